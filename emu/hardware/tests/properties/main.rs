//! Properties that hold whatever a guest does, checked by driving the bus at random.

mod any_guest;
mod layers;

use x68kit_hardware::{Config, Hardware};
use x68kit_m68k::{Access, AccessSize, Address, Bus, BusError, Cycles, Ram};

/// The hardware with a supervisor in place of the CPU.
#[derive(Clone, PartialEq)]
struct Bench {
    hardware: Hardware,
    ram: Ram,
    now: Cycles,
}

impl Bench {
    fn new() -> Self {
        let config = Config { ram_size: 0x1_0000, ..Config::default() };
        Self { hardware: Hardware::new(config), ram: Ram::new(config.ram_size), now: Cycles::ZERO }
    }

    fn access(&self, address: u32) -> Access {
        let size = if Address(address).is_odd() { AccessSize::Byte } else { AccessSize::Word };
        Access::supervisor(Address(address), size, self.now)
    }

    /// Reads a word, or a byte if the address is odd.
    fn read(&mut self, address: u32) -> Result<u16, BusError> {
        let access = self.access(address);
        self.hardware.read(&mut self.ram, access).result
    }

    fn write(&mut self, address: u32, value: u16) -> Result<(), BusError> {
        let access = self.access(address);
        self.hardware.write(&mut self.ram, access, value).result
    }

    fn wait(&mut self, cycles: u64) {
        self.now += Cycles(cycles);
        assert_eq!(self.hardware.advance(&mut self.ram, self.now), Cycles::ZERO);
    }
}
