//! Starts a program on the real Human68k of a system disk.

use x68kit_formats::{Disk, Executable, Format, Timestamp, VolumeId};
use x68kit_hardware::FLOPPY_DRIVES;
use x68kit_human68k::drives::{
    Attributes, Drive, Existing, FileError, FileSystem, GuestPath, Protection,
};
use x68kit_human68k::system_disk::{self, Launch, SystemDisk};
use x68kit_human68k::{BootConfig, LoadedProgram};
use x68kit_iocs::BootOptions;
use x68kit_m68k::Address;

use super::BootError;
use super::board::Board;
use super::media::Media;
use crate::FirmwareState;

/// Boots `disk`, so that it will start the program of `boot`.
pub(super) fn boot(
    board: &mut Board,
    media: &mut Media,
    disk: Disk,
    mut boot: BootConfig,
) -> Result<FirmwareState, BootError> {
    let name = disk.id.name.clone();
    let unfit = |why: String| BootError::Setting(format!("{name} is no system disk: {why}"));
    let mut disk = media.with_saves(disk)?;
    disk.check_bootable().map_err(|why| unfit(why.to_string()))?;
    disk.read_file(&[b"HUMAN.SYS".into()]).ok_or_else(|| unfit("it has no HUMAN.SYS".into()))?;
    system_disk::prepare(&mut disk).map_err(|why| unfit(why.to_string()))?;
    let program = place_program(media, &mut boot)?;

    let is_floppy = disk.kind().is_floppy();
    let first_floppy = if is_floppy { 0 } else { disk.partition_count() as u8 };
    let (number, mut floppies) = (board.hardware.add_disk(disk), Vec::new());
    if is_floppy {
        board.hardware.start_with_floppy(0, number);
        floppies.push(None);
    }
    for drive in Drive::all() {
        let Some(mount) = media.disk(drive).filter(|it| it.disk.kind().is_floppy()).cloned() else {
            continue;
        };
        // One disk cannot be in two drives. Its other letters, and further floppies, are remote.
        let is_taken = board.hardware.disks().any(|it| it.id.digest == mount.disk.id.digest);
        if !is_taken && floppies.len() < FLOPPY_DRIVES.into() {
            let mut disk = media.with_saves(mount.disk)?;
            disk.is_protected |= mount.protection == Protection::ReadOnly;
            let number = board.hardware.add_disk(disk);
            board.hardware.start_with_floppy(floppies.len() as u8, number);
            floppies.push(Some(drive));
            media.unmount(drive);
        }
    }
    media.check_file_systems()?;
    board.hardware.lock_floppies();

    let remote = Drive::all().filter(|&drive| media.drives.drive_info(drive).is_ok()).collect();
    let launch = Launch::new(boot, program, floppies, first_floppy);
    let iocs =
        board.boot_disk(BootOptions { prefers_hard_disk: !is_floppy, is_unsupervised: false });
    Ok(FirmwareState::SystemDisk(SystemDisk::new(&mut board.hardware, iocs, remote, launch).into()))
}

/// Human68k loads the program from a drive. One that is on none, or is of a format that only
/// x68kit knows, gets a drive of its own.
fn place_program(media: &mut Media, boot: &mut BootConfig) -> Result<LoadedProgram, BootError> {
    let shown = boot.program.to_string();
    let mut name = boot.program.name().unwrap_or_default().to_vec();
    let mut program = LoadedProgram {
        path: boot.program.clone(),
        checksum: None,
        load: Address(0),
        size: 0,
        base: 0,
        symbols: std::sync::Arc::default(),
        block: Address(0),
    };
    let mut contents = std::mem::take(&mut boot.contents);
    let mut is_on_drive = media.drives.read_file(&boot.program).is_ok_and(|it| it == contents);
    if !name.to_ascii_lowercase().ends_with(b".bat") {
        let parsed = Executable::detect_and_parse(&name, &contents);
        let parsed = parsed.map_err(|cause| BootError::unloadable(&shown, cause))?;
        if Format::from_name(&name).is_none_or(|format| format == Format::Elf)
            || Format::detect(&name, &contents) == Ok(Format::Elf)
        {
            contents = parsed.to_x().map_err(|cause| BootError::unloadable(&shown, cause))?;
            name.truncate(name.iter().position(|&byte| byte == b'.').unwrap_or(name.len()));
            name.extend(b".x");
            is_on_drive = false;
        }
        (program.size, program.base) = (parsed.memory_size(), parsed.base);
        program.symbols = parsed.symbols.into();
    }
    if !is_on_drive {
        let owner = VolumeId::new(&shown, &contents);
        let root = media
            .mount_for_program(|drives, it| drives.mount_blank(it, &owner).map(|()| Vec::new()))?;
        program.path = root.join(&name);
        let stored = store(&mut media.drives, &program.path, &contents);
        stored.map_err(|cause| BootError::unloadable(&shown, cause))?;
    }
    Ok(program)
}

fn store(files: &mut dyn FileSystem, path: &GuestPath, bytes: &[u8]) -> Result<(), FileError> {
    let file = files.create(path, Attributes::ARCHIVE, Existing::Replace, Timestamp::default())?;
    files.write(file, 0, bytes).and(files.close(file, Timestamp::default()))
}
