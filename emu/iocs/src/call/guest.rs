//! The machine as a call sees it: registers, and memory through fallible copies.

use std::fmt;

use x68kit_hardware::Hardware;
use x68kit_m68k::{AccessSize, Address, Cpu, Ram, vector};

/// The parts of a machine that the operating system works on.
pub struct Guest<'a> {
    /// The processor.
    pub cpu: &'a mut Cpu,
    /// Main memory.
    pub ram: &'a mut Ram,
    /// Everything else on the bus.
    pub hardware: &'a mut Hardware,
}

/// An access that would have been a bus or address error had the CPU made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The exception.
    pub vector: u8,
    /// What was accessed.
    pub address: Address,
    /// Whether it was being written.
    pub writing: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.writing { "writing" } else { "reading" };
        write!(f, "{} {verb} {}", vector::name(self.vector), self.address)
    }
}

/// Accesses are made in supervisor state and reach the whole map, devices included.
impl Guest<'_> {
    /// Reads a byte.
    pub fn read_u8(&mut self, address: Address) -> Result<u8, Fault> {
        self.hardware.note_read(address, 1);
        match self.ram.read_u8(address) {
            Ok(byte) => Ok(byte),
            Err(_) => Ok(self.read_device(address, AccessSize::Byte)? as u8),
        }
    }

    /// Reads a word.
    pub fn read_u16(&mut self, address: Address) -> Result<u16, Fault> {
        check_even(address, false)?;
        self.hardware.note_read(address, 2);
        self.ram.read_u16(address).or_else(|_| self.read_device(address, AccessSize::Word))
    }

    /// Reads a long.
    #[inline]
    pub fn read_u32(&mut self, address: Address) -> Result<u32, Fault> {
        if !address.is_odd()
            && let Ok(long) = self.ram.read_u32(address)
        {
            self.hardware.note_read(address, 4);
            return Ok(long);
        }
        Ok(u32::from(self.read_u16(address)?) << 16 | u32::from(self.read_u16(address + 2)?))
    }

    /// Reads a pointer.
    #[inline]
    pub fn read_address(&mut self, address: Address) -> Result<Address, Fault> {
        self.read_u32(address).map(Address)
    }

    /// Writes a byte as the CPU would in supervisor state, and says whether anything took it.
    pub fn poke(&mut self, address: Address, value: u8) -> bool {
        self.write_u8(address, value).is_ok()
    }

    /// Writes a byte.
    pub fn write_u8(&mut self, address: Address, value: u8) -> Result<(), Fault> {
        let written = self.ram.write_u8(address, value);
        written.or_else(|_| self.write_device(address, AccessSize::Byte, value.into()))
    }

    /// Writes a word.
    pub fn write_u16(&mut self, address: Address, value: u16) -> Result<(), Fault> {
        check_even(address, true)?;
        let written = self.ram.write_u16(address, value);
        written.or_else(|_| self.write_device(address, AccessSize::Word, value))
    }

    /// Writes a long.
    pub fn write_u32(&mut self, address: Address, value: u32) -> Result<(), Fault> {
        self.write_u16(address, (value >> 16) as u16)?;
        self.write_u16(address + 2, value as u16)
    }

    /// Copies `length` bytes out. An absurd length meets a hole in the map long before it costs
    /// the host much.
    pub fn read_bytes(&mut self, start: Address, length: u32) -> Result<Vec<u8>, Fault> {
        if let Ok(bytes) = self.ram.bytes(start, length) {
            self.hardware.note_read(start, length);
            return Ok(bytes.to_vec());
        }
        (0..length).map(|offset| self.read_u8(start + offset)).collect()
    }

    /// Copies bytes in. Devices get whole words where possible, since sprite memory takes
    /// nothing else.
    pub fn write_bytes(&mut self, start: Address, bytes: &[u8]) -> Result<(), Fault> {
        if self.ram.write_bytes(start, bytes).is_ok() {
            return Ok(());
        }
        let (mut address, mut rest) = (start, bytes);
        loop {
            let size = match *rest {
                [] => return Ok(()),
                [high, low, ..] if !address.is_odd() => {
                    self.write_u16(address, u16::from_be_bytes([high, low])).map(|()| 2)?
                }
                [byte, ..] => self.write_u8(address, byte).map(|()| 1)?,
            };
            address += size;
            rest = &rest[size as usize..];
        }
    }

    /// The NUL-terminated string at `start`, without its NUL.
    pub fn read_string(&mut self, start: Address) -> Result<Vec<u8>, Fault> {
        let in_ram = self.ram.as_slice().get(start.masked().0 as usize..).unwrap_or_default();
        if let Some(length) = in_ram.iter().position(|&byte| byte == 0) {
            self.hardware.note_read(start, length as u32 + 1);
            return Ok(in_ram[..length].to_vec());
        }
        let bytes = (0..=Address::MASK).map(|offset| self.read_u8(start + offset));
        bytes.take_while(|byte| *byte != Ok(0)).collect()
    }

    /// Stores `text` and a NUL, and gives the address of that NUL.
    pub fn write_string(&mut self, start: Address, text: &[u8]) -> Result<Address, Fault> {
        let end = start + text.len() as u32;
        self.write_bytes(start, text)?;
        self.write_u8(end, 0)?;
        Ok(end)
    }

    /// The same machine, for a while.
    pub fn reborrow(&mut self) -> Guest<'_> {
        Guest { cpu: self.cpu, ram: self.ram, hardware: self.hardware }
    }

    /// Where a call that has arguments on the stack finds them: at a6.
    pub fn stack_arguments(&self) -> Address {
        Address(self.cpu.a(6))
    }

    /// The active stack pointer.
    pub fn stack_pointer(&self) -> Address {
        Address(self.cpu.a(7))
    }

    /// Pushes a word.
    pub fn push_u16(&mut self, value: u16) -> Result<(), Fault> {
        let top = self.stack_pointer() - 2;
        self.write_u16(top, value)?;
        self.cpu.set_a(7, top.0);
        Ok(())
    }

    /// Pushes a long.
    pub fn push_u32(&mut self, value: u32) -> Result<(), Fault> {
        let top = self.stack_pointer() - 4;
        self.write_u32(top, value)?;
        self.cpu.set_a(7, top.0);
        Ok(())
    }

    /// Pops a long.
    pub fn pop_u32(&mut self) -> Result<u32, Fault> {
        let top = self.stack_pointer();
        let value = self.read_u32(top)?;
        self.cpu.set_a(7, (top + 4).0);
        Ok(value)
    }

    fn read_device(&mut self, address: Address, size: AccessSize) -> Result<u16, Fault> {
        let fault = Fault { vector: vector::BUS_ERROR, address, writing: false };
        self.hardware.read_for_firmware(self.cpu, self.ram, address, size).map_err(|_| fault)
    }

    fn write_device(
        &mut self,
        address: Address,
        size: AccessSize,
        value: u16,
    ) -> Result<(), Fault> {
        let fault = Fault { vector: vector::BUS_ERROR, address, writing: true };
        self.hardware
            .write_for_firmware(self.cpu, self.ram, address, size, value)
            .map_err(|_| fault)
    }
}

fn check_even(address: Address, writing: bool) -> Result<(), Fault> {
    if address.is_odd() {
        return Err(Fault { vector: vector::ADDRESS_ERROR, address, writing });
    }
    Ok(())
}
