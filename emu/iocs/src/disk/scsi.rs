//! `_SCSIDRV`, and the SCSI ROM through which Human68k loads the driver that each disk carries.
//!
//! Reference: `misc/include/scsicall.mac` of `XEiJ`, for the functions' numbers.

use x68kit_hardware::{Phase, ROM_START};

use super::scsi_command::{self, Unit, long, short};
use super::{BYTE_CYCLES, REFUSED};
use crate::call::{Family, Stub};
use crate::prelude::*;

pub(crate) const CALLS: &[Call] = calls![
    /// Works the SCSI bus: one phase of it, or a whole command. The unit is above the ID in d4.
    0xF5 SCSIDRV => scsidrv(function: D1, block: D2, count: D3, target: D4, buffer: A1), 600;
];

pub(crate) const CONTINUATIONS: &[Call] = calls![
    /// Loads the driver of the next SCSI disk, from the ID in d2 on.
    0x42 SCSI_INSTALL => install(from: D2, buffer: A1), 2_000;
];
const SCSIDRV: Stub = Family::IOCS.stub(0xF5);
const INSTALL: Stub = Family::CONTINUATION.stub(0x42);

/// The ID of the machine itself, which leaves those below it to the disks.
const OWN_ID: u8 = 7;
/// The version of the X68030's calls.
const LEVEL: u32 = 4;

const SIGNATURE: &[u8] = b"X68SCSI1";
// Where things are on a disk, in bytes.
const BOOT_CODE: usize = 0x400;
const PARTITION_TABLE: usize = 0x800;
const DRIVER: usize = 0xC00;
const DRIVER_END: usize = 0x4000;

/// What is at [`ROM_START`]: for each ID a handle, by which `_BOOTINF` names it; the mark of an
/// internal interface; and before the routine that the handles point at, what Human68k and its
/// FORMAT look for.
pub(crate) fn rom(boot: Address) -> Vec<u8> {
    const JMP: [u8; 2] = [0x4E, 0xF9];
    let routine = (ROM_START + 0x40).0.to_be_bytes();
    let (installer, boot) = (INSTALL.address().0.to_be_bytes(), boot.0.to_be_bytes());
    let handles = routine.repeat(9);
    let calls = SCSIDRV.address().0.to_be_bytes();
    [&handles[..], b"SCSIIN\0\0", b"SCSI", &installer, &calls, b"Human68k", &JMP, &boot].concat()
}

/// The settings that a SCSI ROM keeps in SRAM, and their offset there.
pub(crate) const SRAM_SETTINGS: (usize, [u8; 3]) = (0x6F, [b'V', OWN_ID, 0]);

pub(crate) fn handle(id: u8) -> Address {
    ROM_START + 4 * u32::from(id)
}

/// All that comes before the partitions of the disk `id`, if Human68k's FORMAT has prepared it.
fn system_area(cx: &mut Context, id: u8) -> Option<Vec<u8>> {
    let (bus, unit) = (cx.guest.hardware.scsi_bus(), Unit { id, lun: 0 });
    let area = scsi_command::run(bus, unit, short(0x08, 0, (DRIVER_END / 256) as u8), &[])?.data;
    (area.starts_with(SIGNATURE) && area.len() >= DRIVER_END).then_some(area)
}

/// The first disk that has boot code, and that code.
pub(crate) fn boot_code(cx: &mut Context) -> Option<(u8, Vec<u8>)> {
    (0..OWN_ID).find_map(|id| {
        let code = system_area(cx, id)?[BOOT_CODE..PARTITION_TABLE].to_vec();
        (code[0] == 0x60).then_some((id, code))
    })
}

/// Leaves the next ID in d2, or -1 if no disk is left. The high word counts the partitions up to
/// the one that the system has come from, and the driver finds that count after its header.
fn install(cx: &mut Context, from: u32, buffer: Address) -> Outcome<()> {
    const NAME: &[u8] = b"\x01SCHDISK";
    let has_driver = |area: &Vec<u8>| area[DRIVER + 14..].starts_with(NAME);
    let mut ids = (from as u16).min(OWN_ID.into()) as u8..OWN_ID;
    let Some((id, area)) = ids.find_map(|id| Some((id, system_area(cx, id).filter(has_driver)?)))
    else {
        cx.guest.cpu.set_d(2, u32::MAX);
        return Ok(());
    };
    let usable = area[PARTITION_TABLE..][16..256].chunks(16);
    let flags: Vec<_> =
        usable.filter(|it| it.starts_with(b"Human68k") && it[8] & 1 == 0).map(|it| it[8]).collect();
    let counted = match cx.state.ipl.scsi_id {
        Some(boot) if id > boot => 0,
        Some(boot) if id == boot => {
            flags.iter().position(|&it| it == 0).map_or(flags.len(), |it| it + 1)
        }
        _ => flags.len(),
    };
    let count = (from >> 16) + counted as u32;

    cx.guest.write_bytes(buffer, &area[DRIVER..DRIVER_END])?;
    for entry_point in [buffer + 6, buffer + 10] {
        let offset = cx.guest.read_u32(entry_point)?;
        cx.guest.write_u32(entry_point, (buffer + offset).0)?;
    }
    cx.guest.write_u8(buffer + 22, count as u8)?;
    cx.guest.cpu.set_d(2, count << 16 | u32::from(id + 1));
    Ok(())
}

fn scsidrv(
    cx: &mut Context,
    function: u32,
    block: u32,
    count: u32,
    target: u32,
    buffer: Address,
) -> Outcome<u32> {
    let unit = Unit { id: target as u8, lun: (target >> 16) as u8 & 7 };
    let bus = cx.guest.hardware.scsi_bus();
    match function {
        0x00 => {
            bus.release();
            Ok(0)
        }
        0x01 | 0x02 => Ok(if bus.select(unit.id) { 0 } else { REFUSED }),
        0x03 => in_phase(cx, Phase::Command, buffer, 12),
        0x04 | 0x0B => in_phase(cx, Phase::DataIn, buffer, count),
        0x05 | 0x0C => in_phase(cx, Phase::DataOut, buffer, count),
        0x06 => in_phase(cx, Phase::Status, buffer, 1),
        0x07 => in_phase(cx, Phase::MessageIn, buffer, 1),
        // The disks have no use for a message.
        0x08 | 0x0D => Ok(0),
        0x09 => Ok(phase_sense(bus.phase())),
        0x0A => Ok(LEVEL),
        _ => whole_command(cx, function, unit, (block, count), buffer),
    }
}

/// The controller's register of the bus's signals: REQ, BSY, MSG, C/D and I/O.
fn phase_sense(phase: Phase) -> u32 {
    let [message, command, input] = phase.signals().map(u32::from);
    if phase == Phase::BusFree { 0 } else { 0x88 | message << 2 | command << 1 | input }
}

/// Moves up to `length` bytes, for as long as the target stays in `phase`.
fn in_phase(cx: &mut Context, phase: Phase, buffer: Address, length: u32) -> Outcome<u32> {
    if cx.guest.hardware.scsi_bus().phase() != phase {
        return Ok(REFUSED);
    }
    for address in (0..length).map(|offset| buffer + offset) {
        let bus = cx.guest.hardware.scsi_bus();
        if bus.phase() != phase {
            break;
        } else if matches!(phase, Phase::Command | Phase::DataOut) {
            let byte = cx.guest.read_u8(address)?;
            cx.guest.hardware.scsi_bus().send(byte);
        } else {
            let byte = bus.receive();
            cx.guest.write_u8(address, byte)?;
        }
        cx.charge(BYTE_CYCLES);
    }
    Ok(0)
}

/// Gives the status. d5 has the size of a block: 256 bytes, shifted left by it.
fn whole_command(
    cx: &mut Context,
    function: u32,
    unit: Unit,
    (block, count): (u32, u32),
    buffer: Address,
) -> Outcome<u32> {
    let (byte, word, block_size) = (count as u8, count as u16, 256 << cx.guest.cpu.d(5).min(3));
    let short_size = (u32::from(byte.wrapping_sub(1)) + 1) * block_size;
    let long_size = u32::from(word) * block_size;
    // With the bytes that go out, and the most that may come in.
    let (command, sent, room) = match function {
        0x20 => (short(0x12, 0, byte), 0, byte.into()),
        0x21 | 0x2E => (short(0x08, block, byte), 0, short_size),
        0x22 => (short(0x0A, block, byte), short_size, 0),
        0x23 => (short(0x04, 0, byte), 0, 0),
        0x24 => (short(0x00, 0, 0), 0, 0),
        0x25 => (long(0x25, 0, 0), 0, 8),
        0x26 => (long(0x28, block, word), 0, long_size),
        0x27 => (long(0x2A, block, word), long_size, 0),
        0x28 => ([&[0x2F, 0x02], &long(0, block, word)[2..]].concat(), long_size, 0),
        0x29 => (short(0x1A, (block & 0xFF) << 8, byte), 0, byte.into()),
        0x2A => (short(0x15, (block & 0xFF) << 16, byte), byte.into(), 0),
        0x2B => (short(0x01, 0, 0), 0, 0),
        0x2C => (short(0x03, 0, byte), 0, byte.into()),
        0x2D => (short(0x0B, block, 0), 0, 0),
        0x2F => (short(0x1B, 0, byte), 0, 0),
        0x30 => (short(0xC1, 0, byte), 0, 0),
        0x31 => (short(0x07, 0, 0), byte.into(), 0),
        0x32 => (short(0x1E, 0, byte), 0, 0),
        0x36 => (short(0xC2, 0, 0), byte.into(), 0),
        0x37 => (short(0x06, block, byte), 0, 0),
        0x38 => (short(0x07, block, byte), 0, 0),
        0x39 => (short(0x0E, block, byte), 4, 0),
        _ => return Ok(REFUSED),
    };
    let data = cx.guest.read_bytes(buffer, sent)?;
    let Some(mut done) = scsi_command::run(cx.guest.hardware.scsi_bus(), unit, command, &data)
    else {
        return Ok(REFUSED);
    };
    done.data.truncate(room as usize);
    cx.charge(BYTE_CYCLES * (data.len() + done.data.len()) as u64);
    cx.guest.write_bytes(buffer, &done.data)?;
    Ok(done.status.into())
}
