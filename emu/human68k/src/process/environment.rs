//! Environment blocks: a size, then `name=value` strings, then an empty one.

use x68kit_iocs::call::{Fault, Guest};

use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::kernel::psp::{Field, Process};

pub(crate) const CALLS: &[Call] = calls![
    /// Sets a variable, or removes it if the value is empty.
    0x82 SETENV => setenv(name, environment, value), 2_000;
    /// Copies up to 255 bytes of a variable's value. If it is not set, the buffer stays as it is.
    0x83 GETENV => getenv(name, environment, buffer), 1_000;
];

const SIZE_FIELD: u32 = 4;
/// What fits in the buffer of `_GETENV`.
const VALUE_LIMIT: usize = 255;
const NONE: Address = Address(u32::MAX);
const CYCLES_PER_BYTE: u64 = 20;

/// An environment block, read from guest memory.
pub(crate) struct Environment {
    address: Address,
    size: u32,
    /// Each as `name=value`.
    entries: Vec<Vec<u8>>,
}

impl Environment {
    /// Writes an empty block of `size` bytes.
    pub(crate) fn create(guest: &mut Guest, address: Address, size: u32) -> Result<Self, Fault> {
        guest.write_u32(address, size)?;
        guest.write_u8(address + SIZE_FIELD, 0)?;
        Ok(Self { address, size, entries: Vec::new() })
    }

    /// The block at `address`, or with 0 the current process's.
    pub(crate) fn read(cx: &mut Context, mut address: Address) -> Outcome<Self> {
        let guest = &mut cx.guest;
        if address.0 == 0 {
            address = Process::current(guest)?.get(guest, Field::Environment)?;
        }
        let size = if address == NONE { 0 } else { guest.read_u32(address)? };
        let (mut entries, mut offset) = (Vec::new(), SIZE_FIELD);
        while offset < size.min(guest.ram.len()) && guest.read_u8(address + offset)? != 0 {
            let entry = guest.read_string(address + offset)?;
            offset += entry.len() as u32 + 1;
            entries.push(entry);
        }
        cx.charge(CYCLES_PER_BYTE * u64::from(offset));
        Ok(Self { address, size, entries })
    }

    pub(crate) fn entries(&self) -> &[Vec<u8>] {
        &self.entries
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<&[u8]> {
        self.entries.iter().find_map(|entry| value_of(entry, name))
    }

    /// Changes a variable, which moves to the end, and stores the block. An empty value removes it.
    pub(crate) fn set(&mut self, guest: &mut Guest, name: &[u8], value: &[u8]) -> Outcome<()> {
        self.entries.retain(|entry| value_of(entry, name).is_none());
        self.entries.extend((!value.is_empty()).then(|| [name, b"=", value].concat()));
        self.store(guest)
    }

    /// Makes a block of `size` bytes with the same variables.
    pub(crate) fn copy_to(self, guest: &mut Guest, address: Address, size: u32) -> Outcome<()> {
        Self { entries: self.entries, ..Self::create(guest, address, size)? }.store(guest)
    }

    fn store(&self, guest: &mut Guest) -> Outcome<()> {
        let strings = self.entries.iter().flat_map(|entry| entry.iter().copied().chain([0]));
        let bytes: Vec<u8> = strings.chain([0]).collect();
        if SIZE_FIELD as usize + bytes.len() > self.size as usize {
            return Err(DosError::EnvironmentFull.into());
        }
        Ok(guest.write_bytes(self.address + SIZE_FIELD, &bytes)?)
    }
}

fn value_of<'a>(entry: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    entry.strip_prefix(name)?.strip_prefix(b"=")
}

fn setenv(cx: &mut Context, name: Text, environment: Address, value: Address) -> Outcome<i32> {
    let value = if value.0 == 0 { Vec::new() } else { cx.guest.read_string(value)? };
    Environment::read(cx, environment)?.set(&mut cx.guest, &name, &value)?;
    Ok(0)
}

fn getenv(cx: &mut Context, name: Text, environment: Address, buffer: Address) -> Outcome<i32> {
    let environment = Environment::read(cx, environment)?;
    let value = environment.get(&name).ok_or(DosError::Unset)?;
    cx.guest.write_string(buffer, &value[..value.len().min(VALUE_LIMIT)])?;
    Ok(0)
}
