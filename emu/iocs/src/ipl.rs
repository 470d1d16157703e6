//! The IPL: starting from a disk, starting again, and the ways in which a system gives up.

use x68kit_formats::DiskKind;
use x68kit_hardware::FLOPPY_DRIVES;
use x68kit_m68k::{status, vector};

use crate::call::stub::{self, RESET_ENTRY};
use crate::call::{Family, InputSource, Served, Stub};
use crate::disk::floppy::{self, Access};
use crate::disk::{sasi, scsi};
use crate::prelude::*;
use crate::rom::BOOT_ADDRESS;
use crate::state::{BootOptions, Ipl, State};
use crate::work;

pub(crate) const CALLS: &[Call] = calls![
    /// The drive that the machine has started from, or a SCSI disk's handle in ROM. Without a
    /// booted disk it is the first hard disk.
    0x8E BOOTINF => bootinf(), 40;
    /// Lets the keyboard interrupt again, after an error has been dealt with.
    0xFD ABORTRST => abortrst(), 100;
    /// Ends the run, with status 126: boot code has not found its system.
    0xFE IPLERR => iplerr(), 100;
    /// Ends the run, with status 125, unless a DOS has taken the call over to end its program.
    0xFF ABORTJOB => abortjob(), 100;
];

pub(crate) const INTERRUPTS: &[Call] = calls![
    /// `trap #10`: switches the power off, or resets.
    0x2A POWER => power(request: D0), 200;
];

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Boots, as soon as there is a disk that does.
    0x41 BOOT => boot_or_wait(), 2_000;
    /// Where an error's handler returns to.
    0x43 ERROR_RETURN => error_return(), 40;
];
const BOOT: Stub = Family::CONTINUATION.stub(0x41);
const ERROR_RETURN: Stub = Family::CONTINUATION.stub(0x43);

const BOOT_BYTES: u32 = 1024;
const BRA: u8 = 0x60;

const FIRST_SASI: u8 = 0x80;
const FIRST_FLOPPY: u8 = 0x90;
/// MFM, with a seek and retries.
const BOOT_MODE: u8 = 0x70;
const ERROR_TRAP: u8 = vector::TRAP_0 + 14;

/// What a reset undoes of the chips' settings, and the rest of the IOCS takes for granted.
const CHIP_SETTINGS: &[(u32, &[u8])] = &[
    // The MFP, in every second byte: edges and directions; enables; masks, the vector and the
    // timers' modes, after their counts; and the USART.
    (0xE8_8003, &[0x06, 0x00, 0x18, 0x26]),
    (0xE8_801F, &[1, 13, 200, 20, 0x00, 0x88, 0x01, 0x01]),
    (0xE8_8013, &[0xFF, 0xFF, 0x40, 0x08, 0x01, 0x77]),
    // The vectors of the DMAC's channels.
    (0xE8_4025, &[0x64, 0x65]),
    (0xE8_4065, &[0x66, 0x67]),
    (0xE8_40A5, &[0x68, 0x69]),
    (0xE8_40E5, &[0x6A, 0x6B]),
    // The video controller's priorities, the PPI, and the I/O controller.
    (0xE8_2500, &[0x06]),
    (0xE8_2501, &[0xE4]),
    (0xE9_A005, &[0x0B]),
    (0xE9_C001, &[0x0E, 0x60]),
];

/// What the IPL does for the disks before it looks for one that boots.
pub(crate) fn prepare_disks(cx: &mut Context) -> Outcome<()> {
    // Programs that work a controller themselves count on its DMA channel.
    for (channel, port) in [(0xE8_4000, 0xE9_4003), (0xE8_4040, 0xE9_6001)] {
        let channel = Address(channel);
        cx.guest.write_bytes(channel + 0x04, &[0x80, 0x00, 0x04])?;
        cx.guest.write_u32(channel + 0x14, port)?;
    }
    floppy::specify(cx, Address(0))?;
    cx.set(work::BOOT_DEVICE, FIRST_SASI);

    let hardware = &mut *cx.guest.hardware;
    let count = hardware.disks().filter(|disk| disk.kind() == DiskKind::Sasi).count() as u8;
    if !hardware.scsi_bus().is_empty() {
        let (offset, settings) = scsi::SRAM_SETTINGS;
        hardware.sram_mut()[offset..][..settings.len()].copy_from_slice(&settings);
        hardware.install_scsi_rom(0, &scsi::rom(RESET_ENTRY));
    }
    cx.set(work::SASI_COUNT, count);
    Ok(())
}

/// Starts the first disk that boots, or else has the CPU wait for one.
pub(crate) fn boot_disk(cx: &mut Context, options: BootOptions) -> Outcome<()> {
    cx.state.ipl = Ipl { options, scsi_id: None };
    cx.guest.cpu.set_sr(status::SUPERVISOR);
    cx.guest.cpu.set_ssp(BOOT_ADDRESS.0);
    if !try_boot(cx)? {
        cx.jump(BOOT.address());
    }
    Ok(())
}

fn try_boot(cx: &mut Context) -> Outcome<bool> {
    let mut order = [load_from_floppy, load_from_sasi, load_from_scsi];
    if cx.state.ipl.options.prefers_hard_disk {
        order.rotate_left(1);
    }
    for load in order {
        if let Some(device) = load(cx)? {
            cx.set(work::BOOT_DEVICE, device);
            cx.guest.cpu.set_d(1, device.into());
            cx.guest.cpu.set_a(1, BOOT_ADDRESS.0);
            cx.jump(BOOT_ADDRESS);
            return Ok(true);
        }
    }
    Ok(false)
}

/// A real IPL would also run boot code that is bound to fail, and eject the other floppies.
fn load_from_floppy(cx: &mut Context) -> Outcome<Option<u8>> {
    for unit in 0..FLOPPY_DRIVES {
        let hardware = &cx.guest.hardware;
        let disk = hardware.floppy_in(unit).and_then(|number| hardware.floppies().get(number));
        let drive = u16::from_be_bytes([FIRST_FLOPPY + unit, BOOT_MODE]);
        if disk.is_none_or(|disk| disk.check_bootable().is_err())
            || (floppy::recalibrate(cx, drive)? | floppy::read_id(cx, drive, 0)?) & floppy::FAILED
                != 0
        {
            continue;
        }
        let [.., size_code] = floppy::last_id(cx, drive)?;
        let first = u32::from_be_bytes([size_code, 0, 0, 1]);
        let result = floppy::transfer(cx, Access::Read, drive, first, BOOT_BYTES, BOOT_ADDRESS)?;
        if result & floppy::FAILED == 0 {
            return Ok(Some(FIRST_FLOPPY + unit));
        }
    }
    Ok(None)
}

fn load_from_sasi(cx: &mut Context) -> Outcome<Option<u8>> {
    for device in FIRST_SASI..FIRST_FLOPPY {
        let result = sasi::read(cx, u16::from(device) << 8, 0, BOOT_BYTES, BOOT_ADDRESS)?;
        if result == 0 && cx.guest.read_u8(BOOT_ADDRESS)? == BRA {
            return Ok(Some(device));
        }
    }
    Ok(None)
}

fn load_from_scsi(cx: &mut Context) -> Outcome<Option<u8>> {
    /// The boot device that stands for any ROM.
    const ROM: u8 = 1;
    let Some((id, code)) = scsi::boot_code(cx) else { return Ok(None) };
    cx.guest.write_bytes(BOOT_ADDRESS, &code)?;
    cx.guest.cpu.set_d(4, id.into());
    cx.state.ipl.scsi_id = Some(id);
    Ok(Some(ROM))
}

fn boot_or_wait(cx: &mut Context) -> Outcome<()> {
    if try_boot(cx)? {
        return Ok(());
    }
    let hardware = &cx.guest.hardware;
    let is_coming = (0..FLOPPY_DRIVES).filter_map(|unit| hardware.floppy_in(unit)).any(|number| {
        hardware.floppies().get(number).is_some_and(|disk| disk.check_bootable().is_ok())
    });
    if is_coming {
        return Err(Failure::Blocked);
    }
    cx.tell_once("no drive has a disk that boots");
    let can_change = cx.host.input_source() == InputSource::Keyboard;
    Err(if can_change { Failure::Blocked } else { Failure::Stop(Served::Exited(126)) })
}

fn bootinf(cx: &mut Context) -> u32 {
    cx.state.ipl.scsi_id.map_or(cx.get(work::BOOT_DEVICE).into(), |id| scsi::handle(id).0)
}

fn power(cx: &mut Context, request: u32) -> Outcome<()> {
    const POWER_PORT: Address = Address(0xE8_E00F);
    if let [b'X', b'6', b'8', 1..=3] = request.to_be_bytes() {
        [0x00, 0x0F, 0x0F].into_iter().try_for_each(|code| cx.guest.write_u8(POWER_PORT, code))?;
        return Err(Failure::Stop(Served::Exited(0)));
    }
    cx.jump(RESET_ENTRY);
    Ok(())
}

/// Puts the chips and low memory back as they are at power-on. Gives how to boot again.
pub(crate) fn reset(cx: &mut Context) -> Outcome<BootOptions> {
    let options = cx.state.ipl.options;
    if !options.is_unsupervised {
        cx.tell_once("the program has reset the machine, which ends the run");
        return Err(Failure::Stop(Served::Exited(0)));
    }
    cx.guest.hardware.reset_machine(cx.guest.cpu, cx.guest.ram);
    for &(first, values) in CHIP_SETTINGS {
        let places = (first..).step_by(2).map(Address);
        places.zip(values).try_for_each(|(place, &value)| cx.guest.write_u8(place, value))?;
    }
    cx.guest.write_bytes(Address(0), &[0; BOOT_ADDRESS.0 as usize])?;
    *cx.state = State::default();
    Ok(options)
}

fn abortrst(cx: &mut Context) -> Outcome<()> {
    const MFP_IMRA: Address = Address(0xE8_8012);
    cx.update(MFP_IMRA, 0x10, 0x10)
}

fn iplerr(cx: &mut Context) -> Outcome<()> {
    cx.tell_once("the disk's boot code has not been able to start its system");
    Err(Failure::Stop(Served::Exited(126)))
}

fn abortjob(cx: &mut Context) -> Outcome<()> {
    cx.tell_once("the program has given up, through IOCS _ABORTJOB");
    Err(Failure::Stop(Served::Exited(125)))
}

/// The default handler of an exception. A booted system that has taken `trap #14` gets it there,
/// with the vector's number in d7 and a6 at the saved SR, and deals with it in its own way.
pub(crate) fn unhandled(cx: &mut Context, number: u8) -> Outcome<()> {
    let handler = cx.guest.read_address(stub::exception_vector(ERROR_TRAP))?;
    let is_taken = handler == handler.masked() && cx.state.ipl.options.is_unsupervised;
    let crash = match cx.unhandled(number) {
        Served::Crashed(crash) if is_taken && number != ERROR_TRAP => crash,
        served => return Err(Failure::Stop(served)),
    };
    cx.tell_once(&format!("{crash}, which the disk's system is left to deal with"));
    let frame = crash.ssp.wrapping_sub(6);
    cx.guest.cpu.set_d(7, number.into());
    cx.guest.cpu.set_a(6, frame);
    cx.guest.cpu.set_a(7, frame);
    cx.guest.push_u32(ERROR_RETURN.address().0)?;
    cx.guest.push_u16(cx.guest.cpu.sr())?;
    cx.jump(handler);
    Ok(())
}

fn error_return(cx: &mut Context) -> Outcome<()> {
    let handler = cx.guest.read_address(stub::iocs_vector(0xFF))?;
    Ok(cx.call_guest(handler, ERROR_RETURN)?)
}
