//! The bare board, with no firmware, and its reset.

use x68kit_hardware::{Config, Hardware, InputEvent, ROM_BASE, Timing};
use x68kit_m68k::{Address, Bus, Cpu, Cycles, Ram};
use x68kit_tests::assemble;

const CODE: Address = Address(0x4000);
const X_HEADER: usize = 64;

#[derive(Clone, PartialEq)]
pub(crate) struct Board {
    pub(crate) cpu: Cpu,
    pub(crate) ram: Ram,
    pub(crate) hardware: Hardware,
}

impl Board {
    /// About to run `source`, which must be position-independent, and then to `stop`.
    pub(crate) fn new(timing: Timing, source: &str) -> Self {
        let config = Config { ram_size: 0x1_0000, timing, ..Config::default() };
        let (mut cpu, mut ram) = (Cpu::new(), Ram::new(config.ram_size));
        ram.write_bytes(CODE, &assemble(&format!("{source}\n stop #0x2700"))[X_HEADER..]).unwrap();
        cpu.set_ssp(CODE.0);
        cpu.jump(CODE);
        Self { cpu, ram, hardware: Hardware::new(config) }
    }

    pub(crate) fn step_to_stop(mut self) -> Self {
        while !self.cpu.is_stopped() {
            assert!(self.cpu.cycles() < Cycles(1_000_000), "the program never stops");
            self.cpu.step(&mut self.ram, &mut self.hardware, Cycles::NEVER);
        }
        self
    }

    fn peek(&self, address: u32) -> u8 {
        self.hardware.peek(Address(address), self.cpu.cycles()).unwrap()
    }
}

#[test]
fn the_reset_instruction_resets_the_chips_and_keeps_the_memories() {
    let source =
        "lea 0xe84080,a0; move.b #8,4(a0); move.b #5,6(a0); move.l #0x8000,12(a0); move.l #0xe00000,20(a0)
         move.w #60000,10(a0); move.b #0x10,5(a0); move.b #0x80,7(a0)
         move.w #0x1234,0xe7fffe; move.b #0x31,0xe8e00d; move.b #2,0xe92001
         move.b #0x10,0xe90001; move.b #0xff,0xe90003
         move.b #0x14,0xe90001; move.b #0x05,0xe90003; move.w #1999,d0; 1: dbra d0,1b"
    ;
    let registers = [
        ("IERA", 0xE8_8007, 0x18, 0),
        ("TCDCR", 0xE8_801D, 0x77, 0),
        ("CSR", 0xE8_4080, 0x09, 0x01),
        ("NIV", 0xE8_40A5, 0x68, 0x0F),
        ("the YM2151's status", 0xE9_0003, 1, 0),
        ("the MSM6258's status", 0xE9_2001, 0x40, 0xC0),
        ("the CRTC's R20", 0xE8_0029, 0x16, 0),
        ("the video controller's R2", 0xE8_2601, 0x20, 0),
        ("port C", 0xE9_A005, 0x0B, 0),
        ("the I/O controller", 0xE9_C001, 0x0E, 0),
        ("text VRAM", 0xE7_FFFF, 0x34, 0x34),
    ];
    let [before, mut after] = ["nop", "reset"].map(|last| {
        Board::new(Timing::NO_WAITS, &format!("{source}; {last}; move.b #7,0xed0101"))
            .step_to_stop()
    });
    for (name, address, old, new) in registers.into_iter().chain([("SRAM", 0xED_0101, 7, 0)]) {
        assert_eq!((before.peek(address), after.peek(address)), (old, new), "{name}");
    }
    after.hardware.input(InputEvent::Key { code: 0x1E, down: true }, after.cpu.cycles());
    after.cpu.run(&mut after.ram, &mut after.hardware, Cycles(1_000_000));
    assert_eq!(after.hardware.interrupt_level(), 0);
    assert!(after.hardware.is_plausible(after.cpu.cycles()));
}

#[test]
fn a_machine_that_is_reset_starts_from_the_vectors_of_its_rom() {
    let mut board = Board::new(Timing::NO_WAITS, "move.b #9,0xe86001").step_to_stop();
    let rom = format!(".long 0x2000, {ROM_BASE}+8; move.l sp,d0; move sr,d1; stop #0x2700");
    board.hardware.install_rom(&assemble(&rom)[X_HEADER..]);
    board.cpu.set_sr(0x8000);
    board.hardware.reset_machine(&mut board.cpu, &mut board.ram);
    let board = board.step_to_stop();
    assert_eq!((board.cpu.d(0), board.cpu.d(1)), (0x2000, 0x2700));
    assert_eq!((board.ram.supervisor_limit(), board.peek(0xE8_8007)), (Address(0x2000), 0));
}
