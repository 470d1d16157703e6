//! Human68k's own memory, which programs read directly.
//!
//! The variables from `$1C00` are where Human68k 3.02 has them. The tables that they point to lie
//! in the system's memory block, at addresses of our choosing.

use x68kit_iocs::call::stub;
use x68kit_m68k::Address;

use super::chain::Block;
use super::{Context, Outcome};
use crate::state::handles::HANDLE_COUNT;

/// The end of the memory that can be allocated.
pub(crate) const MEMORY_END: Address = Address(0x1C00);
/// Points to the first memory block.
pub(crate) const FIRST_BLOCK: Address = Address(0x1C04);
/// How many DOS calls are under way, as a word.
pub(crate) const NESTING: Address = Address(0x1C08);
/// The number of the outermost of them, as a byte.
pub(crate) const CALL_NUMBER: Address = Address(0x1C0A);
/// How often to retry after a sharing conflict and how long to wait, as two words.
pub(crate) const RETRIES: Address = Address(0x1C0C);
/// The setting of `_VERIFY`, as a word.
pub(crate) const VERIFY: Address = Address(0x1C10);
/// The setting of `_BREAKCK`, as a byte.
pub(crate) const BREAK_MODE: Address = Address(0x1C12);
/// The current drive as a byte; 0 is A:.
pub(crate) const CURRENT_DRIVE: Address = Address(0x1C15);
/// Points to the first drive's parameter block.
pub(crate) const FIRST_DRIVE_BLOCK: Address = Address(0x1C3C);
/// Points to the record of the running thread.
pub(crate) const CURRENT_THREAD: Address = Address(0x1C54);
/// The highest thread number that there can be, as a word.
pub(crate) const LAST_THREAD: Address = Address(0x1C58);
/// How many threads there are beside the main one, as a word.
pub(crate) const THREAD_COUNT: Address = Address(0x1C5A);
/// Where the outermost DOS call has saved its caller's registers.
pub(crate) const CALLER_FRAME: Address = Address(0x1C5C);
/// A byte for each drive letter: its place among the drive records.
pub(crate) const DRIVE_NUMBERS: Address = Address(0x1C7E);
/// The setting of `_FFLUSH_SET`, as a byte.
pub(crate) const FLUSH_MODE: Address = Address(0x1CBA);
/// Five words, each a control key's code below a byte that switches the key off. Ctrl-C is first.
pub(crate) const CONTROL_KEYS: Address = Address(0x1CBC);
/// The exit code of the last process to end.
pub(crate) const EXIT_CODE: Address = Address(0x1CAE);

/// The supervisor stack grows down from the start of the system.
pub(crate) const SUPERVISOR_STACK: Address = Address(0x6800);
/// The header of the system's own memory block.
pub(crate) const SYSTEM_BLOCK: Address = Address(0x8372);
const DEVICES: Address = Address(0x8500);
/// Two bytes for each handle from 6 up.
pub(crate) const HANDLE_TABLE: Address = Address(0x8600);
/// A record for each drive letter.
pub(crate) const DRIVE_RECORDS: Address = Address(0x8700);
/// A parameter block for each mounted drive.
pub(crate) const DRIVE_BLOCKS: Address = Address(0x9000);
/// A file control block for each open file or device.
pub(crate) const FCBS: Address = Address(0x9800);
pub(crate) const FCB_SIZE: u32 = 96;
/// A record for each thread, the main one first.
pub(crate) const THREADS: Address = Address(0xC000);
/// The mailbox of the main thread.
pub(crate) const MAIN_MAILBOX: Address = Address(0xD000);
/// The stack that interrupts use between one thread and the next.
pub(crate) const SCHEDULER_STACK: Address = Address(0xF000);
/// The request to a resident device driver, and the data after it.
pub(crate) const DRIVER_REQUEST: Address = Address(0xF000);
/// Holds the header of the current process's block.
pub(crate) const CURRENT_PROCESS: Address = Address(0x1_3D0A);
const SYSTEM_END: Address = Address(0x1_4000);

/// The register that sets how much of memory is closed to user state, in steps of 8 KB.
const SUPERVISOR_AREA: Address = Address(0xE8_6001);
const SUPERVISOR_AREA_STEP: u32 = 0x2000;

/// The names and attribute words in the chain of device headers.
const DEVICE_CHAIN: [(&[u8; 8], u16); 8] = [
    (b"NUL     ", 0x8024),
    (b"CON     ", 0x8003),
    (b"AUX     ", 0x8000),
    (b"PRN     ", 0x8000),
    (b"LPT     ", 0x8000),
    (b"CLOCK   ", 0x8008),
    (b"\x01HOSTFS ", 0x2000),
    (b"FLOAT*/-", 0x8000),
];
const DEVICE_HEADER_SIZE: u32 = 0x20;
/// The last header of the chain, by whose name programs know that FLOAT2.X is there.
const LAST_DEVICE: Address =
    Address(DEVICES.0 + (DEVICE_CHAIN.len() as u32 - 1) * DEVICE_HEADER_SIZE);
/// Stands for the driver of every drive.
pub(crate) const DRIVE_DEVICE: Address = Address(LAST_DEVICE.0 - DEVICE_HEADER_SIZE);

/// Resident programs that add a device walk the chain from here.
const CLOCK_DEVICE: Address = Address(DRIVE_DEVICE.0 - DEVICE_HEADER_SIZE);

/// The variables that only programs read.
const POINTERS: [(u32, Address); 9] = [
    (0x1C1C, LAST_DEVICE),
    (0x1C20, SYSTEM_BLOCK),
    (0x1C24, SYSTEM_END),
    (0x1C28, CURRENT_PROCESS),
    (0x1C2C, HANDLE_TABLE),
    (0x1C30, Address(FCBS.0 + 6 * FCB_SIZE)),
    (0x1C38, DRIVE_RECORDS),
    (0x1C50, THREADS),
    (0x1CB6, CLOCK_DEVICE),
];
const HIGHEST_HANDLE: Address = Address(0x1C6E);
const LAST_DRIVE: Address = Address(0x1C73);

/// The header of the device with this space-padded name.
pub(crate) fn device_header(name: &[u8]) -> Option<Address> {
    let index = DEVICE_CHAIN.iter().position(|(known, _)| *known == name)?;
    Some(DEVICES + index as u32 * DEVICE_HEADER_SIZE)
}

/// Fills in all that does not depend on the drives or the program.
pub(crate) fn install(cx: &mut Context) -> Outcome<()> {
    let guest = &mut cx.guest;
    guest.write_u8(SUPERVISOR_AREA, (SYSTEM_END.0 / SUPERVISOR_AREA_STEP - 1) as u8)?;
    guest.write_u32(MEMORY_END, guest.ram.len())?;
    guest.write_u32(FIRST_BLOCK, SYSTEM_BLOCK.0)?;
    guest.write_u32(CURRENT_PROCESS, SYSTEM_BLOCK.0)?;
    Block(SYSTEM_BLOCK).set_end(guest, SYSTEM_END)?;
    for (variable, value) in POINTERS {
        guest.write_u32(Address(variable), value.0)?;
    }
    guest.write_u8(FLUSH_MODE, 1)?;
    guest.write_bytes(CONTROL_KEYS, b"\0\x03\0\x0E\0\x10\0\x11\0\x13")?;
    guest.write_u16(RETRIES, 3)?;
    guest.write_u16(RETRIES + 2, 100)?;
    guest.write_u16(HIGHEST_HANDLE, HANDLE_COUNT - 1)?;
    guest.write_u8(LAST_DRIVE, crate::drives::Drive::COUNT - 1)?;

    let mut header = DEVICES;
    for (name, attributes) in DEVICE_CHAIN {
        let next = header + DEVICE_HEADER_SIZE;
        guest.write_u32(header, if header == LAST_DEVICE { u32::MAX } else { next.0 })?;
        guest.write_u16(header + 4, attributes)?;
        guest.write_u32(header + 6, stub::RTS.0)?;
        guest.write_u32(header + 10, stub::RTS.0)?;
        guest.write_bytes(header + 14, name)?;
        header = next;
    }
    Ok(())
}
