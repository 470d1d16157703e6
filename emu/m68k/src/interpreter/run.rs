//! The run loop: events, interrupts and trace exceptions between runs of instructions.

use super::Core;
use super::dispatch::{TABLE, Table};
use super::exceptions::AbortCause;
use super::memory::Window;
use crate::accelerator::Unaccelerated;
use crate::cpu::Activity;
use crate::timing::BUS_CYCLE;
use crate::{
    Accelerator, Bus, Cpu, Cycles, Exit, LoggedAccess, NextOffer, Ram, Stretch, Subcycles, status,
};

const NON_MASKABLE: u8 = 7;

impl Cpu {
    /// Runs until the first instruction boundary at or after `until`, or until a host call.
    ///
    /// How a run is cut into calls of this and of [`step`](Self::step) makes no difference to the
    /// guest.
    pub fn run(&mut self, ram: &mut Ram, bus: &mut dyn Bus, until: Cycles) -> Exit {
        self.run_with(&mut Unaccelerated, ram, bus, until)
    }

    /// As [`run`](Self::run), with the help of a faster tier.
    pub fn run_with(
        &mut self,
        accelerator: &mut impl Accelerator,
        ram: &mut Ram,
        bus: &mut dyn Bus,
        until: Cycles,
    ) -> Exit {
        self.with_core(ram, bus, |core| {
            TABLE.with_borrow_mut(|table| core.run(table, accelerator, until))
        })
    }

    /// Does one thing: runs an instruction (with any exception that it causes), enters an interrupt
    /// or trace handler, waits for the bus, or waits in `stop` for the next event or for `until`.
    pub fn step(&mut self, ram: &mut Ram, bus: &mut dyn Bus, until: Cycles) -> Exit {
        self.with_core(ram, bus, |core| core.step(until))
    }

    /// As [`step`](Self::step), appending every completed bus cycle to `log`.
    pub fn step_logged(
        &mut self,
        ram: &mut Ram,
        bus: &mut dyn Bus,
        until: Cycles,
        log: &mut Vec<LoggedAccess>,
    ) -> Exit {
        self.with_core(ram, bus, |core| {
            core.log = Some(std::mem::take(log));
            let exit = core.step(until);
            *log = core.log.take().unwrap_or_default();
            exit
        })
    }

    #[inline]
    fn with_core(
        &mut self,
        ram: &mut Ram,
        bus: &mut dyn Bus,
        job: impl FnOnce(&mut Core<'_>) -> Exit,
    ) -> Exit {
        let mut core = Core::new(self.clone(), ram, bus);
        let exit = job(&mut core);
        *self = core.cpu;
        exit
    }
}

/// What follows the work that is due between two instructions.
enum Next {
    /// An instruction, and more of them until this event.
    Instructions(Cycles),
    /// Nothing for now: an exception was taken, or the CPU has waited.
    Nothing,
    Halt,
}

impl<'a> Core<'a> {
    #[inline]
    fn new(cpu: Cpu, ram: &'a mut Ram, bus: &'a mut dyn Bus) -> Self {
        Self {
            cpu,
            ram,
            ram_cycle: (Subcycles::from(Cycles(BUS_CYCLE.into())) + bus.ram_wait()).0,
            bus,
            window: Window::default(),
            limit: 0,
            opcode: 0,
            start: 0,
            cause: AbortCause::HostCall,
            log: None,
            has_written: false,
        }
    }

    fn step(&mut self, until: Cycles) -> Exit {
        match self.service_pending(until) {
            Next::Instructions(_) => TABLE.with_borrow_mut(|table| self.execute_traced(table)),
            Next::Nothing => None,
            Next::Halt => Some(Exit::Halted),
        }
        .unwrap_or(Exit::Deadline)
    }

    fn run<A: Accelerator>(
        &mut self,
        table: &mut Table,
        accelerator: &mut A,
        until: Cycles,
    ) -> Exit {
        while self.now() < until {
            let exit = match self.service_pending(until) {
                Next::Instructions(_) if self.is_tracing() => self.execute_traced(table),
                Next::Instructions(event) => {
                    let probe = self.cpu.probe_schedule.due();
                    if self.now() >= probe {
                        self.probe_for_idle_loop(table, event.min(until))
                    } else if self.cpu.pc().masked().0 >= self.ram.len() {
                        // Each fetch from the bus ends a stretch, so there is none to offer.
                        self.limit = 0;
                        self.execute_traced(table)
                    } else {
                        let event = if A::IS_ACTIVE { self.bus.next_disturbance() } else { event };
                        self.limit = Subcycles::from(event.min(until).min(probe)).0;
                        self.execute_until_limit(table, accelerator)
                    }
                }
                Next::Nothing => None,
                Next::Halt => Some(Exit::Halted),
            };
            if let Some(exit) = exit {
                if A::IS_ACTIVE && matches!(exit, Exit::HostCall(_)) {
                    // The host is to see the events that have been passed.
                    let held = self.bus.advance(self.ram, self.now());
                    debug_assert_eq!(held, Cycles::ZERO);
                }
                return exit;
            }
        }
        Exit::Deadline
    }

    /// Does what is due before the next instruction, in the chip's order of priority.
    fn service_pending(&mut self, until: Cycles) -> Next {
        if self.cpu.activity == Activity::Halted {
            return Next::Halt;
        }
        let mut event = self.bus.next_event();
        if event <= self.now() {
            let held = self.bus.advance(self.ram, self.cpu.cycles());
            if held != Cycles::ZERO {
                self.cpu.add_cycles(held);
                return Next::Nothing;
            }
            event = self.bus.next_event();
        }
        self.adjust_window();
        if self.cpu.trace_is_pending {
            self.take_trace();
            return Next::Nothing;
        }
        if self.cpu.prefetch_is_stale && !self.refill_prefetch() {
            return Next::Nothing;
        }
        if let Some(level) = self.accept_interrupt() {
            self.take_interrupt(level);
            return Next::Nothing;
        }
        if self.cpu.activity == Activity::Running {
            return Next::Instructions(event);
        }
        match event.min(until) {
            Cycles::NEVER => Next::Halt,
            wake => {
                self.cpu.time = Subcycles::from(wake.max(self.now() + Cycles(1))).0;
                Next::Nothing
            }
        }
    }

    fn accept_interrupt(&mut self) -> Option<u8> {
        let level = self.bus.interrupt_level();
        let is_edge = level == NON_MASKABLE && !self.cpu.level_7_is_taken;
        self.cpu.level_7_is_taken = level == NON_MASKABLE;
        let mask = (self.cpu.system_bits & status::INTERRUPT_MASK) >> 8;
        (is_edge || u16::from(level) > mask).then_some(level)
    }

    pub(super) fn adjust_window(&mut self) {
        self.window = if self.log.is_some() {
            Window::default()
        } else {
            Window::new(self.ram, self.cpu.is_supervisor(), self.cpu.pc())
        };
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.cpu.system_bits & status::TRACE != 0
    }

    /// The loop in which the interpreter spends its time. Runs at least one instruction.
    #[inline(never)]
    fn execute_until_limit<A: Accelerator>(
        &mut self,
        table: &mut Table,
        accelerator: &mut A,
    ) -> Option<Exit> {
        let (ram_cycle, limit) = (Subcycles(self.ram_cycle), Subcycles(self.limit));
        loop {
            let mut jumps = self.cpu.history.count();
            if A::IS_ACTIVE {
                let stretch = Stretch { ram: self.ram, bus: self.bus, ram_cycle, limit };
                jumps = match accelerator.run(&mut self.cpu, stretch) {
                    NextOffer::Now => continue,
                    NextOffer::AfterInstruction => self.cpu.history.count().wrapping_sub(1),
                    NextOffer::AfterJump => self.cpu.history.count(),
                };
            }
            loop {
                if self.execute(table).is_err() {
                    return self.handle_abort();
                }
                if self.cpu.time >= self.limit {
                    return None;
                }
                if A::IS_ACTIVE && self.cpu.history.count() != jumps {
                    break;
                }
            }
        }
    }

    /// Runs one instruction. If it began with the trace bit set and was not aborted, its trace
    /// exception comes next.
    fn execute_traced(&mut self, table: &mut Table) -> Option<Exit> {
        let is_traced = self.is_tracing();
        if self.execute(table).is_err() {
            return self.handle_abort();
        }
        self.cpu.trace_is_pending = is_traced;
        None
    }

    #[inline(always)]
    pub(super) fn execute(&mut self, table: &mut Table) -> super::Execution {
        (self.opcode, self.start) = (self.cpu.prefetch[0], self.cpu.pc);
        self.cpu.instructions += 1;
        match table.entry(self.opcode) {
            Some(&(handler, operands)) => handler(self, operands),
            None => table.decode_and_run(self),
        }
    }

    /// Takes the exception, or the exit, of an aborted instruction.
    pub(super) fn handle_abort(&mut self) -> Option<Exit> {
        match self.cause {
            AbortCause::HostCall => {
                self.cpu.instructions -= 1;
                return Some(Exit::HostCall(self.cpu.prefetch[1]));
            }
            AbortCause::BusFault(fault) => self.take_fault(fault),
            AbortCause::Illegal(vector) => self.take_illegal(vector),
        }
        None
    }
}
