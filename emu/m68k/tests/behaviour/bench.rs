//! A CPU on a test bench: a little memory, a vector table and one interrupting device.

use x68kit_m68k::{Access, Address, Bus, BusError, Cpu, Cycles, Exit, Ram, Response, vector};

pub(crate) const CODE: Address = Address(0x1000);
pub(crate) const USER_STACK: u32 = 0x7000;
pub(crate) const SUPERVISOR_STACK: u32 = 0x8000;
/// A byte that is 1 from [`Device::due`] on.
pub(crate) const READY: Address = Address(0xE0_0001);

/// Where a vector leads. The handler is one `rte`.
pub(crate) fn handler(vector: u8) -> Address {
    Address(0x800 + 4 * u32::from(vector))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Device {
    /// When it becomes ready, and the interrupt level that it then requests.
    pub(crate) due: Option<(Cycles, u8)>,
    pub(crate) level: u8,
    /// Whether it goes on requesting after the acknowledgement.
    pub(crate) is_persistent: bool,
    pub(crate) reads: u64,
}

impl Bus for Device {
    fn read(&mut self, _: &mut Ram, access: Access) -> Response<u16> {
        self.reads += 1;
        (access.address == READY).then_some(self.due.is_none().into()).ok_or(BusError).into()
    }

    fn write(&mut self, _: &mut Ram, _: Access, _: u16) -> Response<()> {
        Err(BusError).into()
    }

    fn advance(&mut self, _: &mut Ram, now: Cycles) -> Cycles {
        if let Some((_, level)) = self.due.take_if(|&mut (moment, _)| moment <= now) {
            self.level = level;
        }
        Cycles::ZERO
    }

    fn next_event(&self) -> Cycles {
        self.due.map_or(Cycles::NEVER, |(moment, _)| moment)
    }

    fn interrupt_level(&self) -> u8 {
        self.level
    }

    fn acknowledge(&mut self, level: u8) -> u8 {
        self.level = if self.is_persistent { level } else { 0 };
        vector::SPURIOUS_INTERRUPT + level
    }

    fn stable_until(&self, _: Address, _: u16, _: Cycles) -> Cycles {
        Cycles::NEVER
    }
}

#[derive(Clone)]
pub(crate) struct Bench {
    pub(crate) cpu: Cpu,
    pub(crate) ram: Ram,
    pub(crate) device: Device,
}

impl Bench {
    /// About to run `code`, with this status register.
    pub(crate) fn new(code: &[u16], sr: u16) -> Self {
        let (mut cpu, mut ram) = (Cpu::new(), Ram::new(0x1_0000));
        for vector in 0..64 {
            ram.write_u32(Address(4 * u32::from(vector)), handler(vector).0).unwrap();
            ram.write_u16(handler(vector), 0x4E73).unwrap();
        }
        for (offset, &word) in (0..).step_by(2).zip(code) {
            ram.write_u16(CODE + offset, word).unwrap();
        }
        cpu.set_usp(USER_STACK);
        cpu.set_ssp(SUPERVISOR_STACK);
        cpu.set_sr(sr);
        cpu.jump(CODE);
        Self { cpu, ram, device: Device::default() }
    }

    /// Gives the cycles that the step took.
    pub(crate) fn step(&mut self) -> u64 {
        let before = self.cpu.cycles();
        self.cpu.step(&mut self.ram, &mut self.device, Cycles::NEVER);
        (self.cpu.cycles() - before).0
    }

    pub(crate) fn run(&mut self, until: u64) -> Exit {
        self.cpu.run(&mut self.ram, &mut self.device, Cycles(until))
    }

    /// All the words on the supervisor stack, from the top.
    pub(crate) fn frame(&self) -> Vec<u16> {
        let addresses = (self.cpu.ssp()..SUPERVISOR_STACK).step_by(2);
        addresses.map(|address| self.ram.read_u16(Address(address)).unwrap()).collect()
    }
}
