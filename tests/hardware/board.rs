//! The bare board, with no firmware: waits, DMA that holds the bus, and reset.

use x68kit_hardware::{Config, Hardware, InputEvent, ROM_BASE, Region, Timing};
use x68kit_m68k::{Accelerator, AccessSize, Address, Bus, Cpu, Cycles, Ram};
use x68kit_tests::assemble;

const CODE: Address = Address(0x4000);
const X_HEADER: usize = 64;
const DMA_CHANNEL_2: &str = "
    lea 0xe84080,a0; move.b #8,4(a0); move.b #5,6(a0)
    move.w #100,10(a0); move.l #0x8000,12(a0); move.l #0xe00000,20(a0)";

#[derive(Clone, PartialEq)]
struct Board {
    cpu: Cpu,
    ram: Ram,
    hardware: Hardware,
}

impl Board {
    /// About to run `source`, which must be position-independent, and then to `stop`.
    fn new(timing: Timing, source: &str) -> Self {
        let config = Config { ram_size: 0x1_0000, timing, ..Config::default() };
        let (mut cpu, mut ram) = (Cpu::new(), Ram::new(config.ram_size));
        ram.write_bytes(CODE, &assemble(&format!("{source}\n stop #0x2700"))[X_HEADER..]).unwrap();
        cpu.set_ssp(CODE.0);
        cpu.jump(CODE);
        Self { cpu, ram, hardware: Hardware::new(config) }
    }

    fn step_to_stop(mut self) -> Self {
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

/// How much longer `source` takes than with no waits.
fn delay(timing: Timing, source: &str) -> u64 {
    let cycles = |timing| Board::new(timing, source).step_to_stop().cpu.cycles().0;
    cycles(timing) - cycles(Timing::NO_WAITS)
}

#[test]
fn each_bus_cycle_takes_its_region_s_wait() {
    let timing = Timing::NO_WAITS.with_wait(Region::TextVram, 2).with_wait(Region::Mfp, 5);
    for (source, expected) in [
        ("move.b d0,0xe00001", 2),
        ("move.l 0xe00000,0xe00100", 8),
        ("move.w 0xe88000,0xe00000", 7),
        ("move.w 0xc00000,0x8000", 0),
    ] {
        assert_eq!(delay(timing, source), expected, "{source}");
    }
}

#[test]
fn the_firmware_waits_as_the_cpu_would() {
    let Board { mut cpu, mut ram, mut hardware } =
        Board::new(Timing::NO_WAITS.with_wait(Region::Sram, 3), "");
    let (address, size) = (Address(0xED_0000), AccessSize::Word);
    assert_eq!(hardware.read_for_firmware(&mut cpu, &mut ram, address, size), Ok(0x8277));
    assert_eq!(hardware.write_for_firmware(&mut cpu, &mut ram, address, size, 0), Ok(()));
    assert_eq!(cpu.cycles(), Cycles(6));
}

#[test]
fn main_memory_with_a_wait_is_not_reached_directly() {
    struct Offers(u32);
    impl Accelerator for Offers {
        fn run(&mut self, _: &mut Cpu, _: &mut Ram, _: Cycles) {
            self.0 += 1;
        }
    }
    let slow = Timing::NO_WAITS.with_wait(Region::MainMemory, 1);
    // Two fetches fill the queue, and the instruction makes three more, two reads and two writes.
    assert_eq!(delay(slow, "move.l 0x2000.w,0x3000.w"), 2 + 3 + 2 + 2);
    for (timing, is_direct) in [(Timing::NO_WAITS, true), (slow, false)] {
        let Board { mut cpu, mut ram, mut hardware } = Board::new(timing, "1: addq #1,d0; bra 1b");
        let mut offers = Offers(0);
        cpu.run_with(&mut offers, &mut ram, &mut hardware, Cycles(1000));
        assert_eq!(offers.0 > 0, is_direct);
    }
}

#[test]
fn dma_holds_the_bus_for_its_cycles_and_their_waits() {
    let timing = Timing::NO_WAITS.with_dma_cycle(4).with_wait(Region::TextVram, 2);
    // The loop outlasts a transfer at the limited rate.
    for request_mode in [0x10, 0x11] {
        let source = format!(
            "{DMA_CHANNEL_2}; move.b #{request_mode},5(a0); move.b #0x80,7(a0)
             move.w #999,d0; 1: dbra d0,1b"
        );
        assert_eq!(delay(timing, &source), 100 * (4 + 4 + 2), "{request_mode:#x}");
    }
}

#[test]
fn waits_and_holds_do_not_depend_on_how_the_run_is_cut() {
    let waits = Region::ALL[1..].iter().zip(1..);
    let timing = waits.fold(Timing::NO_WAITS.with_dma_cycle(5), |timing, (&region, wait)| {
        timing.with_wait(region, wait)
    });
    // Both loops only poll, so that `run` skips most of them and `step` none.
    let source = format!(
        "{DMA_CHANNEL_2}; move.b #0x10,5(a0); move.b #0x80,7(a0)
         1: btst #7,(a0); beq 1b
         2: btst #4,0xe88001; beq 2b
         3: addq.l #1,d1; bra 3b"
    );
    let (start, end) = (Board::new(timing, &source), Cycles(20_000));
    let mut stepped = start.clone();
    while stepped.cpu.cycles() < end {
        stepped.cpu.step(&mut stepped.ram, &mut stepped.hardware, end);
    }
    assert_ne!(stepped.cpu.d(1), 0);
    for slice in [7, 333, end.0] {
        let mut sliced = start.clone();
        while sliced.cpu.cycles() < end {
            let until = end.min(sliced.cpu.cycles() + Cycles(slice));
            sliced.cpu.run(&mut sliced.ram, &mut sliced.hardware, until);
        }
        assert!(sliced == stepped, "slices of {slice}");
    }
}

#[test]
fn the_reset_instruction_resets_the_chips_and_keeps_the_memories() {
    let source = format!(
        "{DMA_CHANNEL_2}; move.w #9999,10(a0); move.b #0x10,5(a0); move.b #0x80,7(a0)
         move.w #0x1234,0xe7fffe; move.b #0x31,0xe8e00d; move.b #2,0xe92001
         move.b #0x10,0xe90001; move.b #0xff,0xe90003
         move.b #0x14,0xe90001; move.b #0x05,0xe90003; move.w #1999,d0; 1: dbra d0,1b"
    );
    let registers = [
        ("IERA", 0xE8_8007, 0x18, 0),
        ("TCDCR", 0xE8_801D, 0x77, 0),
        ("CSR", 0xE8_4080, 0x08, 0),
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
