//! What makes a floppy boot: parts of the user's system disk, a CONFIG.SYS and an AUTOEXEC.BAT.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use x68kit_formats::pack::BOOT_SECTOR_BYTES;
use x68kit_formats::{Member, MemberName, Volume, VolumeId, VolumeKind, sjis};
use x68kit_host::file;
use x68kit_machine::drives::Attributes;

/// The boot code loads it as one piece, so it comes first.
const KERNEL: &str = "HUMAN.SYS";
const SHELL: &str = "COMMAND.X";
/// Programs in C and BASIC need it for their arithmetic.
const FLOAT_DRIVER: &str = "FLOAT2.X";
const CONFIG: &str = "CONFIG.SYS";
const AUTOEXEC: &str = "AUTOEXEC.BAT";
const PROGRAM_EXTENSIONS: [&str; 4] = [".X", ".R", ".Z", ".BAT"];

pub(super) struct System {
    boot_sector: Vec<u8>,
    /// All of the disk's.
    files: Vec<Member>,
}

fn upper_case_name(member: &Member) -> String {
    member.path.last().map(|name| name.to_string().to_ascii_uppercase()).unwrap_or_default()
}

fn is_at_top(member: &Member, name: &str) -> bool {
    member.path.len() == 1 && upper_case_name(member) == name
}

impl System {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(path)
            .with_context(|| format!("{} is no system disk to pack from", path.display()))
    }

    fn parse(path: &Path) -> anyhow::Result<Self> {
        let bytes = file::read(path, VolumeKind::Hdf.max_megabytes())?;
        let kind = VolumeKind::detect(path.as_os_str().as_encoded_bytes(), &bytes);
        let disks =
            kind.map(|kind| kind.parse_disks(&VolumeId::new("", &[]), bytes)).transpose()?;
        let disk = disks.into_iter().flatten().next().context("it is no disk image")?;
        // The boot code is made for its disk's format.
        let (image, format) = disk.to_file();
        ensure!(format == "xdf", "it is not a 2HD floppy of 1.2 MB");
        disk.check_bootable()?;
        let files = Volume::of_disk(&disk)?.members;
        for name in [KERNEL, SHELL] {
            ensure!(files.iter().any(|file| upper_case_name(file) == name), "it has no {name}");
        }
        Ok(Self { boot_sector: image[..BOOT_SECTOR_BYTES].into(), files })
    }

    pub(super) fn boot_sector(&self) -> &[u8] {
        &self.boot_sector
    }

    /// The user's `members`, after those of the system's files that they lack.
    pub(super) fn complete(
        &self,
        mut members: Vec<Member>,
        start: Option<&str>,
    ) -> anyhow::Result<Vec<Member>> {
        let has = |name: &str| members.iter().any(|member| is_at_top(member, name));
        let copy = |name: &str| {
            let found = self.files.iter().filter(|file| upper_case_name(file) == name);
            let file = found.min_by_key(|file| file.path.len())?;
            Some(Member { path: vec![MemberName::from_unicode(name)], ..file.clone() })
        };
        let modified = members.iter().map(|member| member.modified).max().unwrap_or_default();
        let text_file = |name: &str, contents| {
            let path = vec![MemberName::from_unicode(name)];
            Member { path, attributes: Attributes::ARCHIVE.0, modified, contents }
        };
        let mut added: Vec<_> = [KERNEL, SHELL].into_iter().filter_map(copy).collect();
        if !has(CONFIG) {
            let mut config = String::from("FILES = 30\r\nBUFFERS = 20 1024\r\n");
            if let Some(driver) = copy(FLOAT_DRIVER) {
                config += "DEVICE = \\FLOAT2.X\r\n";
                added.push(driver);
            }
            added.push(text_file(CONFIG, config.into_bytes()));
        }
        if has(AUTOEXEC) {
            ensure!(start.is_none(), "--start cannot change the {AUTOEXEC} that is given");
        } else {
            added.push(text_file(AUTOEXEC, autoexec(&members, start)?));
        }
        added.retain(|member| !has(&upper_case_name(member)));
        members.splice(..0, added);
        members.sort_by_key(|member| !is_at_top(member, KERNEL));
        Ok(members)
    }
}

fn autoexec(members: &[Member], start: Option<&str>) -> anyhow::Result<Vec<u8>> {
    let commands = match start {
        Some(command) => {
            ensure!(!command.contains(char::is_control), "--start takes one line");
            command.into()
        }
        None => commands_for(program(members)?)?,
    };
    match sjis::encode(&format!("ECHO OFF\r\n{commands}\r\n")) {
        Ok(bytes) => Ok(bytes),
        Err(character) => bail!("--start: Shift-JIS has no `{character}`"),
    }
}

fn program(members: &[Member]) -> anyhow::Result<&Member> {
    let is_program = |member: &&Member| {
        let name = upper_case_name(member);
        let is_systems = [SHELL, FLOAT_DRIVER].contains(&&*name);
        !member.is_directory()
            && !is_systems
            && PROGRAM_EXTENSIONS.iter().any(|it| name.ends_with(it))
    };
    let programs: Vec<_> = members.iter().filter(is_program).collect();
    match programs[..] {
        [] => bail!("there is no program for the floppy to start"),
        [only] => Ok(only),
        _ => {
            let names: Vec<_> = programs.iter().map(|it| it.display_path()).collect();
            bail!("choose the program to start with --start: {}", names.join(", "))
        }
    }
}

/// A program finds its files in the current directory, so it starts in its own.
fn commands_for(program: &Member) -> anyhow::Result<String> {
    let names: Vec<_> =
        program.path.iter().map(|name| name.to_string().replace('%', "%%")).collect();
    let path = names.join("\\");
    ensure!(!path.contains([' ', '+']), "COMMAND.X cannot start {path}, for its space or `+`");
    Ok(match path.rsplit_once('\\') {
        Some((directory, _)) => format!("CD \\{directory}\r\n\\{path}"),
        None => format!("\\{path}"),
    })
}
