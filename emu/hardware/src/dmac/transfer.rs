//! What a DMA channel does once started: operands, blocks and chains.

use x68kit_m68k::{AccessSize, BusError};

use super::channel::{ACTIVE, BLOCK_DONE, CONTINUE, Channel, Fault, RESULTS, Register};

/// In DCR.
const WIDE_PORT: u8 = 0x08;
/// In OCR.
const DEVICE_TO_MEMORY: u8 = 0x80;
/// In OCR: the request mode in which the first operand needs no request.
const FIRST_AUTOMATIC: u8 = 0x03;

/// The memory map, as the DMAC reaches it.
pub(crate) trait DmaBus {
    fn read(&mut self, address: u32, size: AccessSize) -> Result<u16, BusError>;
    fn write(&mut self, address: u32, size: AccessSize, value: u16) -> Result<(), BusError>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Chain {
    None,
    /// BAR points at BTC entries of address and count.
    Array,
    /// BAR points at an entry of address, count and the next entry's address.
    Linked,
}

/// Where an operand lies, and the bus cycles that reach it.
#[derive(Clone, Copy)]
struct Operand {
    register: Register,
    address: u32,
    bytes: u32,
    /// An 8-bit device has a byte at every second address.
    narrow: bool,
}

impl Operand {
    /// How far the address register moves.
    fn span(self) -> u32 {
        if self.narrow { self.bytes * 2 } else { self.bytes }
    }

    /// The size of each bus cycle, and their addresses with the shift of their part of the value.
    fn cycles(self) -> Result<(AccessSize, impl Iterator<Item = (u32, u32)>), Fault> {
        let (size, bytes) = if self.narrow || self.bytes == 1 {
            (AccessSize::Byte, 1)
        } else {
            (AccessSize::Word, 2)
        };
        if size == AccessSize::Word && self.address & 1 != 0 {
            return Err(Fault::Address(self.register));
        }
        let part =
            move |n: u32| (self.address.wrapping_add(n * 2), (self.bytes - (n + 1) * bytes) * 8);
        Ok((size, (0..self.bytes / bytes).map(part)))
    }

    fn read(self, bus: &mut impl DmaBus) -> Result<u32, Fault> {
        let (size, mut cycles) = self.cycles()?;
        cycles.try_fold(0, |value, (address, shift)| {
            let part = bus.read(address, size).map_err(|_| Fault::Bus(self.register))?;
            Ok(value | u32::from(part) << shift)
        })
    }

    fn write(self, bus: &mut impl DmaBus, value: u32) -> Result<(), Fault> {
        let (size, mut cycles) = self.cycles()?;
        cycles.try_for_each(|(address, shift)| {
            bus.write(address, size, (value >> shift) as u16).map_err(|_| Fault::Bus(self.register))
        })
    }

    /// The address of the next operand, by one of SCR's two fields.
    fn stepped(self, field: u8) -> u32 {
        match field & 3 {
            1 => self.address.wrapping_add(self.span()),
            2 => self.address.wrapping_sub(self.span()),
            _ => self.address,
        }
    }
}

impl Channel {
    pub(crate) fn start(&mut self, bus: &mut impl DmaBus) {
        match self.begin(bus) {
            Err(fault) => self.fail(fault),
            Ok(()) if self.operation & FIRST_AUTOMATIC == FIRST_AUTOMATIC => self.transfer(bus, 1),
            Ok(()) => {}
        }
    }

    /// Moves up to `operands` operands, if the channel is running.
    pub(crate) fn transfer(&mut self, bus: &mut impl DmaBus, operands: u32) {
        for _ in 0..operands {
            if self.pace().is_none() {
                break;
            }
            if let Err(fault) = self.move_operand(bus) {
                self.fail(fault);
            }
        }
    }

    fn chain(&self) -> Result<Chain, Fault> {
        match (self.operation >> 2 & 3, self.control & CONTINUE) {
            (0, _) => Ok(Chain::None),
            (2, 0) => Ok(Chain::Array),
            (3, 0) => Ok(Chain::Linked),
            _ => Err(Fault::Configuration),
        }
    }

    fn begin(&mut self, bus: &mut impl DmaBus) -> Result<(), Fault> {
        if self.status & (RESULTS | ACTIVE) != 0 {
            return Err(Fault::Timing);
        }
        match self.chain()? {
            Chain::None => self.load_block(self.memory_address, self.count)?,
            Chain::Array if self.base_count == 0 => return Err(Fault::Count(Register::Base)),
            chain => self.load_entry(bus, chain)?,
        }
        self.status |= ACTIVE;
        Ok(())
    }

    fn load_block(&mut self, address: u32, count: u16) -> Result<(), Fault> {
        (self.memory_address, self.count) = (address, count);
        if count == 0 { Err(Fault::Count(Register::Memory)) } else { Ok(()) }
    }

    fn load_entry(&mut self, bus: &mut impl DmaBus, chain: Chain) -> Result<(), Fault> {
        let entry = self.base_address;
        let mut field = |offset: u32, bytes| {
            let address = entry.wrapping_add(offset);
            Operand { register: Register::Base, address, bytes, narrow: false }.read(bus)
        };
        let (address, count) = (field(0, 4)?, field(4, 2)?);
        if chain == Chain::Linked {
            self.base_address = field(6, 4)?;
        } else {
            self.base_address = entry.wrapping_add(6);
            self.base_count -= 1;
        }
        self.load_block(address, count as u16)
    }

    fn move_operand(&mut self, bus: &mut impl DmaBus) -> Result<(), Fault> {
        let bytes = [1, 2, 4, 1][usize::from(self.operation >> 4 & 3)];
        let operand = |register, address, narrow| Operand { register, address, bytes, narrow };
        let memory = operand(Register::Memory, self.memory_address, false);
        let narrow = self.device_control & WIDE_PORT == 0;
        let device = operand(Register::Device, self.device_address, narrow);
        let (from, to) = if self.operation & DEVICE_TO_MEMORY == 0 {
            (memory, device)
        } else {
            (device, memory)
        };
        let value = from.read(bus)?;
        to.write(bus, value)?;
        self.memory_address = memory.stepped(self.sequence >> 2);
        self.device_address = device.stepped(self.sequence);
        self.count = self.count.wrapping_sub(1);
        if self.count == 0 { self.end_block(bus) } else { Ok(()) }
    }

    fn end_block(&mut self, bus: &mut impl DmaBus) -> Result<(), Fault> {
        match self.chain()? {
            Chain::None if self.control & CONTINUE != 0 => {
                self.control &= !CONTINUE;
                self.status |= BLOCK_DONE;
                self.load_block(self.base_address, self.base_count)
            }
            Chain::Array if self.base_count != 0 => self.load_entry(bus, Chain::Array),
            Chain::Linked if self.base_address != 0 => self.load_entry(bus, Chain::Linked),
            _ => {
                self.finish();
                Ok(())
            }
        }
    }
}
