//! What a DMA channel does once started: operands, blocks and chains.

use x68kit_m68k::{AccessSize, BusError};

use super::channel::{ACT, BLC, CNT, ChannelError, DmaChannel, RESULTS, RegisterSet, RequestMode};

/// In DCR: the device port is 16 bits wide.
const DPS: u8 = 0x08;
/// In OCR: from the device to memory.
const DIR: u8 = 0x80;
/// In OCR: the size of an operand.
const SIZE: u8 = 0x30;
const PACKED_BYTES: u8 = 0x00;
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
    /// Takes the time that packing needs, and counts the pair's second operand.
    fn pack(&mut self);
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
    /// Whether its register counts up, down or not at all.
    direction: i32,
    supervisor: bool,
}

impl Operand {
    /// How far the address register moves.
    fn span(self) -> u32 {
        if self.narrow { self.bytes * 2 } else { self.bytes }
    }

    /// The size of each bus cycle, and how many there are. They are two addresses apart.
    fn cycles(self) -> Result<(AccessSize, u32), ChannelError> {
        if self.narrow || self.bytes == 1 {
            Ok((AccessSize::Byte, self.bytes))
        } else if self.address & 1 == 0 {
            Ok((AccessSize::Word, self.bytes / 2))
        } else {
            Err(ChannelError::Address(self.register))
        }
    }

    #[inline]
    fn read(self, bus: &mut impl DmaBus) -> Result<u32, ChannelError> {
        let ((size, count), mut value) = (self.cycles()?, 0);
        for n in 0..count {
            let part = bus.read(self.address.wrapping_add(2 * n), size, self.supervisor);
            let part = part.map_err(|_| ChannelError::Bus(self.register))?;
            value = value << (8 * size.bytes()) | u32::from(part);
        }
        Ok(value)
    }

    #[inline]
    fn write(self, bus: &mut impl DmaBus, value: u32) -> Result<(), ChannelError> {
        let (size, count) = self.cycles()?;
        for n in 0..count {
            let part = (value >> (8 * size.bytes() * (count - 1 - n))) as u16;
            bus.write(self.address.wrapping_add(2 * n), size, self.supervisor, part)
                .map_err(|_| ChannelError::Bus(self.register))?;
        }
        Ok(())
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

    /// The address of the operand that is `count` further on.
    fn stepped(self, count: i32) -> u32 {
        self.address.wrapping_add_signed(self.direction * count * self.span().cast_signed())
    }
}

/// Packing: two byte operands that make up a word take one bus cycle.
impl Operand {
    fn next(self) -> Self {
        Self { address: self.stepped(1), ..self }
    }

    /// The word that this byte and the next make up, if they do.
    fn word(self) -> Option<Self> {
        (self.address ^ self.stepped(1) == 1).then_some(Self {
            address: self.address & !1,
            bytes: 2,
            ..self
        })
    }

    /// Whether to move two bytes at once. The destination decides, since only it can tell.
    fn packs_into(self, to: Self) -> bool {
        to.word().is_some() || self.word().is_some() && (to.narrow || to.direction == 0)
    }

    /// Turns the order of the transfer into that of a word, or back.
    fn in_order(self, [first, second]: [u8; 2]) -> [u8; 2] {
        if self.direction < 0 { [second, first] } else { [first, second] }
    }

    fn read_pair(self, bus: &mut impl DmaBus) -> Result<[u8; 2], ChannelError> {
        Ok(match self.word() {
            Some(word) => self.in_order((word.read(bus)? as u16).to_be_bytes()),
            None => [self.read(bus)? as u8, self.next().read(bus)? as u8],
        })
    }

    fn write_pair(self, pair: [u8; 2], bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        if let Some(word) = self.word() {
            return word.write(bus, u16::from_be_bytes(self.in_order(pair)).into());
        }
        self.write(bus, pair[0].into())?;
        self.next().write(bus, pair[1].into())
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

    /// Moves one operand, or two that are packed, if the channel is running.
    pub(super) fn transfer(&mut self, bus: &mut impl DmaBus) {
        if self.request_mode().is_some()
            && let Err(error) = self.move_operand(bus)
        {
            self.fail(error);
        }
    }

    fn operand(&self, register: RegisterSet, address: u32, bytes: u32) -> Operand {
        let narrow = matches!(register, RegisterSet::Device) && self.dcr & DPS == 0;
        let field = if matches!(register, RegisterSet::Device) { self.scr } else { self.scr >> 2 };
        let direction = [0, 1, -1, 0][usize::from(field & 3)];
        Operand {
            register,
            address,
            bytes,
            narrow,
            direction,
            supervisor: self.is_supervisor(register),
        }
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

    /// Whether two bytes may share a bus cycle. Those that a device asks for go one by one here.
    fn may_pack(&self) -> bool {
        self.ocr & SIZE == PACKED_BYTES
            && self.mtc >= 2
            && self.request_mode() != Some(RequestMode::External)
    }

    fn move_operand(&mut self, bus: &mut impl DmaBus) -> Result<(), ChannelError> {
        let bytes = [1, 2, 4, 1][usize::from(self.ocr >> 4 & 3)];
        let memory = self.operand(RegisterSet::Memory, self.mar, bytes);
        let device = self.operand(RegisterSet::Device, self.dar, bytes);
        let (from, to) = if self.ocr & DIR == 0 { (memory, device) } else { (device, memory) };
        let count = if self.may_pack() && from.packs_into(to) {
            bus.pack();
            to.write_pair(from.read_pair(bus)?, bus)?;
            2
        } else {
            from.copy_to(to, bus)?;
            1
        };
        (self.mar, self.dar) = (memory.stepped(count), device.stepped(count));
        self.mtc = self.mtc.wrapping_sub(count as u16);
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
