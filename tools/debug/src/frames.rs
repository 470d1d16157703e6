//! Tells how much of each video frame a program works, and which frames it drops.
//!
//! A program is idle while the CPU is stopped, while an OS call blocks, and while it polls: that is,
//! while it goes round a loop that leaves every register as it was, and stores nothing. A frame is
//! dropped if the program has no time to spare in it. None of this needs the program's help.

use x68kit_m68k::{AccessKind, Cpu};
use x68kit_machine::{Address, Machine, Step};

use crate::observers::Observed;

const STOP: u16 = 0x4E72;
const RTE: u16 = 0x4E73;
/// A loop that takes more cycles than this is work, though it change nothing.
const MAX_POLL_CYCLES: u64 = 4000;
/// A loop may jump back this often, as its calls and returns do.
const MARKS: usize = 8;
/// A wait of a frame's 64th part is time to spare. A shorter one may be for a busy chip.
const SPARE_SHIFT: u32 = 6;
/// Handlers that never return are forgotten at this depth.
const MAX_NESTING: usize = 16;

/// One video frame, from the start of a vertical blank to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameLoad {
    /// Counted from power-on, as input scripts count.
    pub number: u64,
    /// Its length.
    pub cycles: u64,
    /// The part of that in which the program only waited.
    pub idle: u64,
    /// Whether the program had no time to spare in it.
    pub is_dropped: bool,
}

/// The target of a backward jump, and the state in which the program came to it.
#[derive(Clone, Copy, Default)]
struct Mark {
    pc: u32,
    registers: [u32; 16],
    time: u64,
}

/// The main program, or an interrupt handler. Its time stands still while it is interrupted.
#[derive(Default)]
struct Context {
    /// Where the interrupted code goes on.
    resumes_at: Address,
    time: u64,
    marks: [Mark; MARKS],
    next_mark: usize,
    last_store: u64,
    polls_until: u64,
    /// The last step was `stop` or a host call, so a wait is not for DMA.
    may_sleep: bool,
    /// The cycles of the present wait.
    waited: u64,
}

impl Context {
    fn is_waiting(&self) -> bool {
        self.waited > 0
    }

    /// Returns whether the step was idle.
    fn observe(&mut self, step: &Observed, cpu: &Cpu, stack_before: u32) -> bool {
        let cycles = (cpu.cycles() - step.cycle).0;
        let is_idle = if step.kind == Step::Wait && self.may_sleep {
            true
        } else {
            self.may_sleep = matches!(step.kind, Step::HostCall(_)) || step.code.words[0] == STOP;
            self.time += cycles;
            let is_push = cpu.a(7) != stack_before;
            if !is_push && step.accesses.iter().any(|it| it.kind == AccessKind::Write) {
                (self.last_store, self.polls_until) = (self.time, 0);
            }
            if step.kind == Step::Instruction && cpu.pc() <= step.pc {
                self.jump_back(cpu);
            }
            self.time <= self.polls_until
        };
        // A sleeper that wakes to look, and sleeps again, has not stopped waiting.
        if is_idle {
            self.waited += cycles;
        } else if cycles > 0 && !self.may_sleep {
            self.waited = 0;
        }
        is_idle
    }

    fn jump_back(&mut self, cpu: &Cpu) {
        let now = Mark { pc: cpu.pc().0, registers: *cpu.registers(), time: self.time };
        let Some(mark) = self.marks.iter_mut().find(|mark| mark.pc == now.pc) else {
            self.marks[self.next_mark] = now;
            self.next_mark = (self.next_mark + 1) % MARKS;
            return;
        };
        let round = now.time - mark.time;
        if mark.registers == now.registers
            && self.last_store <= mark.time
            && round <= MAX_POLL_CYCLES
        {
            // The rounds of a loop differ a little, as memory's waits do.
            self.polls_until = now.time + round + round / 4;
        }
        *mark = now;
    }
}

pub(crate) struct FrameMeter {
    pub(crate) frames: Vec<FrameLoad>,
    main: Context,
    handlers: Vec<Context>,
    stack_pointer: u32,
    /// The frame that is under way. Its `cycles` are the time at which it began.
    current: FrameLoad,
    longest_wait: u64,
}

impl FrameMeter {
    pub(crate) fn new(machine: &Machine) -> Self {
        Self {
            frames: Vec::new(),
            main: Context::default(),
            handlers: Vec::new(),
            stack_pointer: machine.cpu().a(7),
            current: Self::begin(machine),
            longest_wait: 0,
        }
    }

    fn begin(machine: &Machine) -> FrameLoad {
        let (number, cycles) = (machine.frame_count(), machine.cycles().0);
        FrameLoad { number, cycles, idle: 0, is_dropped: false }
    }

    /// Returns whether the step was idle. It has to have its accesses.
    pub(crate) fn observe(&mut self, step: &Observed, machine: &Machine) -> bool {
        let cpu = machine.cpu();
        let stack_before = std::mem::replace(&mut self.stack_pointer, cpu.a(7));
        let mut is_idle = false;
        if step.kind == Step::Interrupt {
            self.handlers.truncate(MAX_NESTING);
            self.handlers.push(Context { resumes_at: step.pc, ..Context::default() });
        } else {
            let context = self.handlers.last_mut().unwrap_or(&mut self.main);
            is_idle = context.observe(step, cpu, stack_before);
            self.longest_wait = self.longest_wait.max(context.waited);
        }
        if step.kind == Step::Instruction && step.code.words[0] == RTE {
            let ended = self.handlers.iter().rposition(|handler| handler.resumes_at == cpu.pc());
            self.handlers.truncate(ended.unwrap_or(usize::MAX));
        }
        if is_idle {
            self.current.idle += (cpu.cycles() - step.cycle).0;
        }
        if machine.frame_count() != self.current.number {
            self.end_frame(machine);
        }
        is_idle
    }

    fn end_frame(&mut self, machine: &Machine) {
        let frame = std::mem::replace(&mut self.current, Self::begin(machine));
        let cycles = machine.cycles().0.saturating_sub(frame.cycles);
        let mut ends_waiting = false;
        for context in self.handlers.iter_mut().chain([&mut self.main]) {
            ends_waiting |= context.is_waiting();
            // The next frame gets no credit for this one's wait.
            context.waited = context.waited.min(1);
        }
        let has_long_wait = std::mem::take(&mut self.longest_wait) > cycles >> SPARE_SHIFT;
        let has_spare = has_long_wait || ends_waiting && frame.idle > 0;
        self.frames.push(FrameLoad { cycles, is_dropped: !has_spare, ..frame });
    }
}

/// The frames from the first in which the program keeps up. Those before it are its start.
pub fn paced(frames: &[FrameLoad]) -> &[FrameLoad] {
    &frames[frames.iter().position(|frame| !frame.is_dropped).unwrap_or(frames.len())..]
}
