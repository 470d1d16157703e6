//! A few bytes that outlast the program, such as a best score, in the battery-backed SRAM.
//!
//! SRAM is one for all programs. Its last 256 bytes are used as 16 records, each a name of 8 bytes
//! and 8 bytes of data. Only a record that is all zeros is taken, and none while SRAM holds a RAM
//! disk or a program.

#![expect(unsafe_code, reason = "SRAM and its lock are hardware")]

use core::fmt::{self, Display};
use core::ptr::with_exposed_provenance_mut;

use crate::sys::supervisor;

/// What SRAM is used for, as SWITCH.X sets it: 0 is nothing.
const USAGE: usize = 0xED_002D;
const RECORDS: usize = 0xED_3F00;
const RECORD_COUNT: usize = 16;

/// The system port's register that lets SRAM be written while it holds [`UNLOCKED`].
const LOCK: usize = 0xE8_E00D;
const UNLOCKED: u8 = 0x31;

/// A name, and its data.
type Record = [[u8; 8]; 2];

/// SRAM is in other use, or all its records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom;

impl Display for NoRoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("SRAM is in other use")
    }
}

impl core::error::Error for NoRoom {}

/// The data last stored under `name`.
pub fn load(name: [u8; 8]) -> Option<[u8; 8]> {
    supervisor(|| records().find(|(_, record)| record[0] == name).map(|(_, record)| record[1]))
}

/// Keeps `data` under `name`, which is not all zeros.
pub fn store(name: [u8; 8], data: [u8; 8]) -> Result<(), NoRoom> {
    supervisor(|| {
        let own = records().find(|(_, record)| record[0] == name);
        let blank = || records().find(|(_, record)| *record == Record::default());
        let (address, _) = own.or_else(blank).ok_or(NoRoom)?;
        let lock = with_exposed_provenance_mut::<u8>(LOCK);
        // SAFETY: both places exist on every model, and the record is blank or the caller's.
        unsafe {
            lock.write_volatile(UNLOCKED);
            with_exposed_provenance_mut::<Record>(address).write_volatile([name, data]);
            lock.write_volatile(0);
        }
        Ok(())
    })
}

/// Each record after its address. It needs supervisor mode.
fn records() -> impl Iterator<Item = (usize, Record)> {
    fn read<T>(address: usize) -> T {
        // SAFETY: SRAM exists on every model, and is read only as bytes.
        unsafe { with_exposed_provenance_mut::<T>(address).read_volatile() }
    }
    let count = if read::<u8>(USAGE) == 0 { RECORD_COUNT } else { 0 };
    (RECORDS..).step_by(size_of::<Record>()).take(count).map(|address| (address, read(address)))
}
