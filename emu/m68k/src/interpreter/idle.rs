//! Idle-loop detection and skipping.
//!
//! Now and then a few instructions are run under observation. If they bring the CPU back to the
//! state that it started from, having changed no memory and read only what stays as it is, then the
//! loop will repeat until something outside happens. Those repeats are counted instead of run.

use super::Core;
use super::dispatch::Table;
use crate::decode::{
    BinaryOperation, BitOperation, Condition, Flow, Instruction, Operand, Operation,
};
use crate::{AccessKind, Address, Cycles, Exit, Subcycles};

/// The longest loop that is recognised, in instructions.
const MAX_LOOP_INSTRUCTIONS: usize = 24;
const MIN_PROBE_INTERVAL: u64 = 256;
const MAX_PROBE_INTERVAL: u64 = 1 << 22;

/// When to look for an idle loop. Each miss lengthens the interval by half, so busy code pays next
/// to nothing. The guest cannot tell when it is probed, so this is no part of the CPU's state: all
/// schedules are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProbeSchedule {
    last: Cycles,
    interval: u64,
}

impl ProbeSchedule {
    #[inline]
    pub(super) fn due(self) -> Cycles {
        self.last + Cycles(self.interval.max(MIN_PROBE_INTERVAL))
    }

    fn plan(&mut self, now: Cycles, was_idle: bool) {
        let longer = (self.interval * 3 / 2).clamp(MIN_PROBE_INTERVAL, MAX_PROBE_INTERVAL);
        *self = Self { last: now, interval: if was_idle { 0 } else { longer } };
    }
}

impl PartialEq for ProbeSchedule {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ProbeSchedule {}

/// How watching for a loop ended.
enum ProbeResult {
    /// One round has run, and the same will happen until this time.
    Idle(Cycles),
    Busy,
    /// An event came first.
    Interrupted,
    /// The last instruction was aborted.
    Aborted,
}

impl Core<'_> {
    /// Runs at least one instruction and, if they form an idle loop, skips towards `horizon`.
    pub(super) fn probe_for_idle_loop(
        &mut self,
        table: &mut Table,
        horizon: Cycles,
    ) -> Option<Exit> {
        let (start, instructions) = (self.cpu.time, self.cpu.instructions);
        let jumps = self.cpu.history.count();
        self.log = Some(Vec::new());
        self.adjust_window();
        let result = self.trace_one_iteration(table, horizon);
        self.log = None;
        self.adjust_window();

        let mut skipped = 0;
        if let ProbeResult::Idle(until) = result
            && until != Cycles::NEVER
        {
            // The last round runs for real: it refreshes whatever holds the bits that the loop
            // reads but ignores.
            let period = self.cpu.time - start;
            skipped = ((Subcycles::from(until) - self.cpu.time()).0 / period).saturating_sub(1);
            self.cpu.time += skipped * period;
            self.cpu.instructions += skipped * (self.cpu.instructions - instructions);
            self.cpu.history.repeat(self.cpu.history.count().wrapping_sub(jumps).max(1), skipped);
        }
        let was_idle = skipped > 0
            || matches!(result, ProbeResult::Interrupted) && self.cpu.probe_schedule.interval == 0;
        self.cpu.probe_schedule.plan(self.cpu.cycles(), was_idle);
        if matches!(result, ProbeResult::Aborted) { self.handle_abort() } else { None }
    }

    fn trace_one_iteration(&mut self, table: &mut Table, horizon: Cycles) -> ProbeResult {
        let state = |core: &Self| (core.cpu.registers, core.cpu.flags, core.cpu.prefetch);
        let (start, before) = (self.cpu.pc, state(self));
        let (system_bits, other_stack) = (self.cpu.system_bits, self.cpu.inactive_stack_pointer);
        let mut until = horizon;
        self.has_written = false;
        for _ in 0..MAX_LOOP_INSTRUCTIONS {
            let registers = self.cpu.registers;
            if self.execute(table).is_err() {
                return ProbeResult::Aborted;
            }
            if self.has_written || self.cpu.system_bits != system_bits || self.cpu.is_stopped() {
                return ProbeResult::Busy;
            }
            until = until.min(self.reads_stable_until(&registers));
            if self.now() >= until {
                return if self.now() >= horizon {
                    ProbeResult::Interrupted
                } else {
                    ProbeResult::Busy
                };
            }
            if self.cpu.pc == start {
                let is_same =
                    state(self) == before && self.cpu.inactive_stack_pointer == other_stack;
                return if is_same { ProbeResult::Idle(until) } else { ProbeResult::Busy };
            }
        }
        ProbeResult::Busy
    }

    /// How long the devices that the last instruction read will answer the same. `registers` are
    /// those that it began with.
    fn reads_stable_until(&mut self, registers: &[u32; 16]) -> Cycles {
        let mut log = self.log.take().unwrap_or_default();
        let mut until = Cycles::NEVER;
        for entry in log.drain(..).filter(|entry| entry.access.address.0 >= self.ram.len()) {
            let bits = match entry.kind {
                AccessKind::Read => self.bits_that_matter(registers),
                _ => None,
            };
            let (address, now) = (entry.access.address, entry.access.now);
            until = until.min(self.bus.stable_until(address, bits.unwrap_or(u16::MAX), now));
        }
        self.log = Some(log);
        until
    }

    /// The only bits of its operand that the last instruction's loop looks at, if it is one of the
    /// usual ways to poll a register whose other bits change much faster.
    fn bits_that_matter(&self, registers: &[u32; 16]) -> Option<u16> {
        const TEST_BIT: Operation = Operation::Bit(BitOperation::Test);
        const AND: Operation = Operation::Binary(BinaryOperation::And);
        let value = |operand| value_of(operand, registers);
        let read = Instruction::read(self.ram, Address(self.start))?;
        let bits = match (read.operation, read.destination) {
            _ if read.size.bytes() > 2 => return None,
            (TEST_BIT, _) => 1 << (value(read.source)? % 8),
            (AND, Operand::Register(_)) => value(read.destination)?,
            (Operation::Move, Operand::Register(_)) => {
                let next = Instruction::read(self.ram, read.end())?;
                if next.destination != read.destination || next.source == read.destination {
                    return None;
                }
                match next.operation {
                    AND if next.size.bytes() >= read.size.bytes() => value(next.source)?,
                    TEST_BIT => {
                        let bit = 1 << (value(next.source)? % 32);
                        let is_clear = value_of(read.destination, &self.cpu.registers)? & bit == 0;
                        // The other bits stay in the register, so the loop may hold nothing else.
                        self.branches_back(next.end(), read.address, is_clear).then_some(bit)?
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(bits as u16)
    }

    /// Whether the instruction at `address` branches to `target` on nothing but this zero flag.
    fn branches_back(&self, address: Address, target: Address, zero: bool) -> bool {
        let taken = Operation::Branch(if zero { Condition::Equal } else { Condition::NotEqual });
        Instruction::read(self.ram, address).is_some_and(|branch| {
            branch.operation == taken && branch.flow() == Flow::Branch(target)
        })
    }
}

fn value_of(operand: Operand, registers: &[u32; 16]) -> Option<u32> {
    match operand {
        Operand::Immediate(value) => Some(value),
        Operand::Register(number) => Some(registers[usize::from(number)]),
        _ => None,
    }
}
