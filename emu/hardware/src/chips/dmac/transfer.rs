//! What a DMA channel does once started: operands, blocks and chains.

use x68kit_m68k::{AccessSize, BusError};

use super::channel::{ACT, BLC, CNT, ChannelError, DmaChannel, RESULTS, RegisterSet};

/// In DCR: the device port is 16 bits wide.
const DPS: u8 = 0x08;
/// In OCR: from the device to memory.
const DIR: u8 = 0x80;
/// In OCR: the request mode in which the first operand needs no request.
const FIRST_AUTOMATIC: u8 = 0x03;

/// The memory map, as the DMAC reaches it.
pub(super) trait DmaBus {
    fn read(&mut self, address: u32, size: AccessSize, supervisor: bool) -> Result<u16, BusError>;
    fn write(
        &mut self,
        address: u32,
        size: AccessSize,
        supervisor: bool,
        value: u16,
    ) -> Result<(), BusError>;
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
    register: RegisterSet,
    address: u32,
    bytes: u32,
    /// An 8-bit device has a byte at every second address.
    narrow: bool,
    supervisor: bool,
}

impl Operand {
    /// How far the address register moves.
    fn span(self) -> u32 {
        if self.narrow { self.bytes * 2 } else { self.bytes }
    }

    /// The size of each bus cycle, and their addresses with the shift of their part of the value.
    fn cycles(self) -> Result<(AccessSize, impl Iterator<Item = (u32, u32)>), ChannelError> {
        let (size, bytes) = if self.narrow || self.bytes == 1 {
            (AccessSize::Byte, 1)
        } else {
            (AccessSize::Word, 2)
        };
        if size == AccessSize::Word && self.address & 1 != 0 {
            return Err(ChannelError::Address(self.register));
        }
        let part =
            move |n: u32| (self.address.wrapping_add(n * 2), (self.bytes - (n + 1) * bytes) * 8);
        Ok((size, (0..self.bytes / bytes).map(part)))
    }

    fn read(self, bus: &mut impl DmaBus) -> Result<u32, ChannelError> {
        let (size, mut cycles) = self.cycles()?;
        cycles.try_fold(0, |value, (address, shift)| {
            let part = bus
                .read(address, size, self.supervisor)
                .map_err(|_| ChannelError::Bus(self.register))?;
            Ok(value | u32::from(part) << shift)
        })
    }

    fn write(self, bus: &mut impl DmaBus, value: u32) -> Result<(), ChannelError> {
        let (size, mut cycles) = self.cycles()?;
        cycles.try_for_each(|(address, shift)| {
            bus.write(address, size, self.supervisor, (value >> shift) as u16)
                .map_err(|_| ChannelError::Bus(self.register))
        })
    }

    /// A long goes through the DMAC a word at a time: each is read, and then written.
    fn copy_to(self, to: Self, bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        let part = |operand: Self, index: u32| {
            let part = Self { bytes: operand.bytes.min(2), ..operand };
            Self { address: part.address.wrapping_add(index * part.span()), ..part }
        };
        (0..self.bytes.div_ceil(2)).try_for_each(|index| {
            let value = part(self, index).read(bus)?;
            part(to, index).write(bus, value)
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

impl DmaChannel {
    pub(super) fn start(&mut self, bus: &mut impl DmaBus) {
        match self.begin(bus) {
            Err(error) => self.fail(error),
            Ok(()) if self.ocr & FIRST_AUTOMATIC == FIRST_AUTOMATIC => self.transfer(bus),
            Ok(()) => {}
        }
    }

    /// Moves one operand, if the channel is running.
    pub(super) fn transfer(&mut self, bus: &mut impl DmaBus) {
        if self.request_mode().is_some()
            && let Err(error) = self.move_operand(bus)
        {
            self.fail(error);
        }
    }

    fn operand(&self, register: RegisterSet, address: u32, bytes: u32) -> Operand {
        let narrow = matches!(register, RegisterSet::Device) && self.dcr & DPS == 0;
        Operand { register, address, bytes, narrow, supervisor: self.is_supervisor(register) }
    }

    fn chain(&self) -> Result<Chain, ChannelError> {
        match (self.ocr >> 2 & 3, self.ccr & CNT) {
            (0, _) => Ok(Chain::None),
            (2, 0) => Ok(Chain::Array),
            (3, 0) => Ok(Chain::Linked),
            _ => Err(ChannelError::Configuration),
        }
    }

    fn begin(&mut self, bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        if self.csr & (RESULTS | ACT) != 0 {
            return Err(ChannelError::Timing);
        }
        match self.chain()? {
            Chain::None => self.load_block(self.mar, self.mtc)?,
            Chain::Array if self.btc == 0 => return Err(ChannelError::Count(RegisterSet::Base)),
            chain => self.load_entry(bus, chain)?,
        }
        self.csr |= ACT;
        Ok(())
    }

    fn load_block(&mut self, address: u32, count: u16) -> Result<(), ChannelError> {
        (self.mar, self.mtc) = (address, count);
        if count == 0 { Err(ChannelError::Count(RegisterSet::Memory)) } else { Ok(()) }
    }

    fn load_entry(&mut self, bus: &mut impl DmaBus, chain: Chain) -> Result<(), ChannelError> {
        let (channel, entry) = (*self, self.bar);
        let mut field = |offset: u32, bytes| {
            channel.operand(RegisterSet::Base, entry.wrapping_add(offset), bytes).read(bus)
        };
        let (address, count) = (field(0, 4)?, field(4, 2)?);
        if chain == Chain::Linked {
            self.bar = field(6, 4)?;
        } else {
            self.bar = entry.wrapping_add(6);
            self.btc -= 1;
        }
        self.load_block(address, count as u16)
    }

    fn move_operand(&mut self, bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        let bytes = [1, 2, 4, 1][usize::from(self.ocr >> 4 & 3)];
        let memory = self.operand(RegisterSet::Memory, self.mar, bytes);
        let device = self.operand(RegisterSet::Device, self.dar, bytes);
        let (from, to) = if self.ocr & DIR == 0 { (memory, device) } else { (device, memory) };
        from.copy_to(to, bus)?;
        self.mar = memory.stepped(self.scr >> 2);
        self.dar = device.stepped(self.scr);
        self.mtc = self.mtc.wrapping_sub(1);
        if self.mtc == 0 { self.end_block(bus) } else { Ok(()) }
    }

    fn end_block(&mut self, bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        match self.chain()? {
            Chain::None if self.ccr & CNT != 0 => {
                self.ccr &= !CNT;
                self.csr |= BLC;
                self.load_block(self.bar, self.btc)
            }
            Chain::Array if self.btc != 0 => self.load_entry(bus, Chain::Array),
            Chain::Linked if self.bar != 0 => self.load_entry(bus, Chain::Linked),
            _ => {
                self.finish();
                Ok(())
            }
        }
    }
}
