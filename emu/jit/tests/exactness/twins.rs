//! Two small computers, of which one has a JIT.

use x68kit_jit::{Jit, Settings, Statistics, Target};
use x68kit_m68k::{
    Access, AccessKind, Address, Bus, BusError, Cpu, Cycles, Exit, Ram, Response, Subcycles, vector,
};

pub(crate) const MEMORY: u32 = 0x3_0000;
pub(crate) const CODE: Address = Address(0x1000);
pub(crate) const STACK: u32 = 0x2_C000;
/// From here to the end of the bus, a read gives the time.
pub(crate) const DEVICE: u32 = 0xE0_0000;
/// From here on, that device counts as a memory, which translated code may reach.
pub(crate) const VIDEO: u32 = 0xF0_0000;
const MAX_WAIT: u16 = 200;
pub(crate) const TIMER_LEVEL: u8 = 4;

pub(crate) const EAGER: Settings = Settings::EAGER;
/// Goes by a profile, as in real use, but soon.
pub(crate) const LOW_THRESHOLD: Settings = Settings { threshold: 6, ..EAGER };

/// The settings, for each kind of translation.
pub(crate) fn on_each_target(settings: Settings) -> [Settings; 3] {
    [Target::Threaded, Target::Native, Target::NativeBaseline]
        .map(|target| Settings { target, ..settings })
}

/// A timer that interrupts, holds the bus and may write to memory, and a device with waits that
/// remembers every access.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    /// Zero for no timer.
    pub(crate) period: u64,
    /// Each tick writes the count of ticks to this word.
    pub(crate) dma_target: Option<Address>,
    ticks: u64,
    is_interrupting: bool,
    pub(crate) accesses: Vec<(Access, u16)>,
}

impl Bus for Board {
    fn read(&mut self, ram: &mut Ram, access: Access) -> Response<u16> {
        let value = access.now.0 as u16;
        let Response { result, wait } = self.write(ram, access, value);
        Response { result: result.map(|()| value), wait }
    }

    fn write(&mut self, _: &mut Ram, access: Access, value: u16) -> Response<()> {
        let taken = (access.address.0 >= DEVICE).then(|| self.accesses.push((access, value)));
        Response { result: taken.ok_or(BusError), wait: Subcycles((value % MAX_WAIT).into()) }
    }

    fn advance(&mut self, ram: &mut Ram, now: Cycles) -> Cycles {
        if now < self.next_event() {
            return Cycles::ZERO;
        }
        (self.ticks, self.is_interrupting) = (now.0 / self.period, true);
        if let Some(target) = self.dma_target {
            ram.write_u16(target, self.ticks as u16).unwrap();
        }
        Cycles(self.ticks % 3)
    }

    /// It differs from an idle cycle, so that the tiers must also count the same bus cycles.
    fn ram_wait(&self) -> Subcycles {
        Subcycles(11)
    }

    fn memory_wait(&self, start: Address, bytes: u32, _: AccessKind) -> Option<Subcycles> {
        (start.0 >= VIDEO && start.0 + bytes <= 1 << 24).then_some(Subcycles(MAX_WAIT.into()))
    }

    fn next_event(&self) -> Cycles {
        if self.period == 0 { Cycles::NEVER } else { Cycles((self.ticks + 1) * self.period) }
    }

    fn interrupt_level(&self) -> u8 {
        if self.is_interrupting { TIMER_LEVEL } else { 0 }
    }

    fn acknowledge(&mut self, level: u8) -> u8 {
        self.is_interrupting = false;
        vector::SPURIOUS_INTERRUPT + level
    }
}

#[derive(Clone)]
pub(crate) struct Computer {
    pub(crate) cpu: Cpu,
    pub(crate) ram: Ram,
    pub(crate) board: Board,
}

impl Computer {
    /// In supervisor state with interrupts masked, about to run `code`.
    pub(crate) fn with_code(code: &[u16]) -> Self {
        let mut computer = Self { cpu: Cpu::new(), ram: Ram::new(MEMORY), board: Board::default() };
        computer.put(CODE, code);
        computer.cpu.set_ssp(STACK);
        computer.cpu.jump(CODE);
        computer
    }

    pub(crate) fn put(&mut self, address: Address, words: &[u16]) {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        self.ram.write_bytes(address, &bytes).unwrap();
    }

    pub(crate) fn step(&mut self) {
        self.cpu.step(&mut self.ram, &mut self.board, Cycles::NEVER);
    }

    #[track_caller]
    pub(crate) fn assert_same_as(&self, expected: &Self, case: &str) {
        let summary = |Self { cpu, .. }: &Self| {
            let (registers, sr, pc) = (cpu.registers(), cpu.sr(), cpu.pc());
            format!("{registers:x?} sr {sr:04x} pc {pc} cycle {}", cpu.cycles())
        };
        assert_eq!(summary(self), summary(expected), "{case}");
        assert_eq!(self.cpu, expected.cpu, "{case}");
        if self.ram != expected.ram {
            let mut pairs = self.ram.as_slice().iter().zip(expected.ram.as_slice());
            panic!("{case}: memory differs at {:x?}", pairs.position(|(a, b)| a != b));
        }
        assert!(self.board == expected.board, "{case}: the devices saw different things");
    }
}

pub(crate) struct Twins {
    pub(crate) interpreted: Computer,
    pub(crate) compiled: Computer,
    pub(crate) jit: Jit,
    target: Target,
}

impl Twins {
    pub(crate) fn new(computer: Computer, settings: Settings) -> Self {
        let (jit, target) = (Jit::new(settings), settings.target);
        Self { interpreted: computer.clone(), compiled: computer, jit, target }
    }

    pub(crate) fn change(&mut self, change: impl Fn(&mut Computer)) {
        change(&mut self.interpreted);
        change(&mut self.compiled);
    }

    /// Runs both for this much longer, and compares them.
    #[track_caller]
    pub(crate) fn run(&mut self, cycles: u64, case: &str) -> Exit {
        let until = self.interpreted.cpu.cycles() + Cycles(cycles);
        let Computer { cpu, ram, board } = &mut self.interpreted;
        let expected = cpu.run(ram, board, until);
        let Computer { cpu, ram, board } = &mut self.compiled;
        let exit = cpu.run_with(&mut self.jit, ram, board, until);
        let Statistics { blocks, native_blocks, .. } = self.jit.statistics();
        let is_native = self.target != Target::Threaded && self.target.is_available();
        assert_eq!(native_blocks, if is_native { blocks } else { 0 }, "{case}");
        let case = &format!("{case}, {:?}", self.target);
        self.compiled.assert_same_as(&self.interpreted, case);
        assert_eq!(exit, expected, "{case}");
        exit
    }

    /// The part of all instructions that ran as compiled code.
    pub(crate) fn compiled_share(&self) -> f64 {
        self.jit.statistics().instructions_run as f64 / self.compiled.cpu.instructions() as f64
    }
}
