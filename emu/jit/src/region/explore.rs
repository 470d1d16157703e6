//! Region formation: what has been seen to run from an entry, short subroutines included.

use std::collections::HashMap;
use std::ops::Range;

use x68kit_m68k::{Address, Flow, Instruction, Ram, Subcycles};

use super::{Edge, Effects, Node, Region, Route, Source, cycles};
use crate::Settings;
use crate::cache::Cache;
use crate::context::EntryPoint;
use crate::profile::Hotness;

/// The longest subroutine that is copied into its caller, with those that it calls in turn.
const MAX_INLINED_INSTRUCTIONS: usize = 48;
const MAX_INLINING_DEPTH: usize = 3;
/// A loop is unrolled to at most this many instructions and copies.
const MAX_UNROLLED_INSTRUCTIONS: usize = 16;
const MAX_UNROLL_FACTOR: usize = 4;
/// How far to look for a sign that straight code has run.
const LOOKAHEAD: usize = 32;
/// The CPU reads this many bytes ahead.
const PREFETCH: u32 = 4;
/// Guards assume at least this much memory.
pub(crate) const MIN_WINDOW_BYTES: usize = 4096;

/// Tells the copies of one instruction apart.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct InliningContext {
    /// The return addresses of the calls that have been followed, innermost last.
    calls: Vec<Address>,
    /// Which copy of an unrolled loop this is.
    iteration: usize,
}

struct Explorer<'a> {
    entry: EntryPoint,
    ram: &'a Ram,
    window: Range<u32>,
    profile: &'a Hotness,
    cache: &'a Cache,
    max_instructions: usize,
    found: Vec<(Instruction, InliningContext)>,
    numbers: HashMap<(Address, InliningContext), usize>,
}

impl Region {
    /// Gives `None` if not even the first instruction can be compiled.
    pub(crate) fn explore(
        entry: EntryPoint,
        ram: &Ram,
        ram_cycle: Subcycles,
        profile: &Hotness,
        cache: &Cache,
        settings: &Settings,
    ) -> Option<Self> {
        let window = ram.accessible(entry.supervisor);
        if window.len() < MIN_WINDOW_BYTES {
            return None;
        }
        let (found, numbers) = Default::default();
        let max_instructions = settings.max_region_instructions;
        let mut explorer =
            Explorer { entry, ram, window, profile, cache, max_instructions, found, numbers };
        let Route::Node(_) = explorer.edge_to(entry.pc, InliningContext::default()).route else {
            return None;
        };

        let (mut nodes, mut words) = (Vec::new(), Vec::new());
        while let Some((instruction, context)) = explorer.found.get(nodes.len()).cloned() {
            let node = explorer.node_for(instruction, context);
            words.extend(explorer.dependencies(&instruction));
            // `jsr` fetches its target's first word before it pushes.
            if let (Flow::Call(_), Some(edge)) = (instruction.flow(), node.taken) {
                words.push(edge.target.0);
            }
            nodes.push(node);
        }
        Some(Self {
            entry,
            ram_cycle,
            window: explorer.window,
            nodes,
            source: Source::read(ram, words)?,
        })
    }
}

impl Explorer<'_> {
    fn node_for(&mut self, instruction: Instruction, mut context: InliningContext) -> Node {
        let link = |target| Edge { target, route: Route::Link };
        let Instruction { address, .. } = instruction;
        let (flow, end) = (instruction.flow(), instruction.end());
        let iteration = if flow == Flow::Next {
            context.iteration
        } else {
            std::mem::take(&mut context.iteration)
        };
        let (next, taken) = match flow {
            Flow::Next | Flow::Trap => (Some(self.edge_to(end, context)), None),
            Flow::Branch(target) => {
                let (next_iteration, taken_iteration) = if target > address {
                    (iteration, 0)
                } else {
                    (0, (iteration + 1) % self.unroll_factor(target, address))
                };
                let (goes_on, has_jumped) = (self.has_run(end), self.profile.has_jumped(address));
                let mut way = |has_run, to, iteration| {
                    Some(if has_run {
                        self.edge_to(to, InliningContext { iteration, ..context.clone() })
                    } else {
                        link(to)
                    })
                };
                (way(goes_on, end, next_iteration), way(has_jumped, target, taken_iteration))
            }
            Flow::Jump(target) => (None, target.map(|target| self.edge_to(target, context))),
            Flow::Call(fixed) => match self.callee(&instruction) {
                Some(target) if self.is_worth_inlining(target, context.calls.len()) => {
                    context.calls.push(end);
                    (None, Some(self.edge_to(target, context)))
                }
                _ => (None, fixed.map(link)),
            },
            Flow::Return => {
                let target = context.calls.pop().filter(|&target| self.can_fetch(target));
                (None, target.map(|target| self.edge_to(target, context)))
            }
        };
        Node { instruction, next, taken }
    }

    /// How many copies to make of the loop that the branch at `last` closes. They share one look at
    /// the clock, one saving of the flags and often their guards.
    fn unroll_factor(&self, first: Address, last: Address) -> usize {
        let mut address = first;
        for length in 1..=MAX_UNROLLED_INSTRUCTIONS / 2 {
            match Instruction::read(self.ram, address) {
                _ if address == last => {
                    return (MAX_UNROLLED_INSTRUCTIONS / length).min(MAX_UNROLL_FACTOR);
                }
                Some(found) if found.flow() == Flow::Next => address = found.end(),
                _ => break,
            }
        }
        1
    }

    fn edge_to(&mut self, target: Address, context: InliningContext) -> Edge {
        let is_compiled = context == InliningContext::default()
            && self.cache.has(EntryPoint { pc: target, ..self.entry });
        let key = (target, context);
        let route = if let Some(&number) = self.numbers.get(&key) {
            Route::Node(number)
        } else if is_compiled || self.found.len() >= self.max_instructions {
            Route::Link
        } else if let Some(instruction) = self.compilable(target) {
            self.found.push((instruction, key.1.clone()));
            self.numbers.insert(key, self.found.len() - 1);
            Route::Node(self.found.len() - 1)
        } else {
            Route::Interpreter
        };
        Edge { target, route }
    }

    fn can_access(&self, address: Address, bytes: u32) -> bool {
        let is_aligned = bytes == 1 || !address.is_odd();
        is_aligned && self.window.contains(&address.0) && address.0 + bytes <= self.window.end
    }

    fn can_fetch(&self, address: Address) -> bool {
        self.can_access(address, PREFETCH)
    }

    /// The instruction at `address`, unless it is one for the interpreter, is sure to fault or to
    /// reach a device, or keeps being patched.
    fn compilable(&self, address: Address) -> Option<Instruction> {
        let instruction = Instruction::read(self.ram, address)?;
        cycles::of(&instruction)?;
        let can_leave = match instruction.flow() {
            Flow::Branch(target) => self.can_fetch(target) && self.can_fetch(instruction.end()),
            Flow::Jump(target) | Flow::Call(target) => target.is_none_or(|to| self.can_fetch(to)),
            Flow::Return => true,
            Flow::Next | Flow::Trap => self.can_fetch(instruction.end()),
        };
        let can_reach_operands = !Effects::of(&instruction).accesses_operands
            || [instruction.source, instruction.destination]
                .iter()
                .filter_map(|operand| operand.fixed_address())
                .all(|operand| self.can_access(operand.masked(), instruction.size.bytes()));
        let is_steady =
            !self.dependencies(&instruction).any(|word| self.cache.is_self_modified(word));
        (self.can_fetch(address) && can_leave && can_reach_operands && is_steady)
            .then_some(instruction)
    }

    /// The words that must not change under an instruction: its own, and if it writes, those that
    /// the CPU may have prefetched by then. What follows a one-word jump is never used, and is
    /// often a variable.
    fn dependencies(&self, instruction: &Instruction) -> impl Iterator<Item = u32> + use<> {
        let is_last_word = |next: Instruction| {
            next.words() == 1 && matches!(next.flow(), Flow::Jump(_) | Flow::Return)
        };
        let ahead = if instruction.flow() != Flow::Next || !Effects::of(instruction).writes_memory {
            0
        } else if Instruction::read(self.ram, instruction.end()).is_some_and(is_last_word) {
            2
        } else {
            PREFETCH
        };
        (instruction.address.0..(instruction.end() + ahead).0).step_by(2)
    }

    /// Whether the straight code from `address` has run, going by the jumps out of it.
    fn has_run(&self, mut address: Address) -> bool {
        for _ in 0..LOOKAHEAD {
            let Some(instruction) = Instruction::read(self.ram, address) else { break };
            match instruction.flow() {
                Flow::Next => {}
                Flow::Branch(_) if !self.profile.has_jumped(address) => {}
                _ => break,
            }
            address = instruction.end();
        }
        Instruction::read(self.ram, address).is_some_and(|last| last.flow() == Flow::Next)
            || self.profile.has_jumped(address)
    }

    /// The subroutine that a call goes to, or last went to.
    fn callee(&self, call: &Instruction) -> Option<Address> {
        let target = call.source.fixed_address().or_else(|| self.profile.last_target(call.address));
        target.filter(|&target| self.can_fetch(target))
    }

    fn is_worth_inlining(&self, target: Address, depth: usize) -> bool {
        let room =
            MAX_INLINED_INSTRUCTIONS.min(self.max_instructions.saturating_sub(self.found.len()));
        self.subroutine_length(target, depth, room).is_some()
    }

    /// The instructions that a subroutine has run, if they are no more than `room` and all lead
    /// back to the caller.
    fn subroutine_length(&self, start: Address, depth: usize, room: usize) -> Option<usize> {
        if depth >= MAX_INLINING_DEPTH {
            return None;
        }
        let (mut seen, mut waiting, mut length) = (Vec::new(), vec![start], 0);
        while let Some(address) = waiting.pop() {
            if seen.contains(&address) {
                continue;
            }
            seen.push(address);
            length += 1;
            let left = room.checked_sub(length)?;
            let instruction = self.compilable(address)?;
            let end = instruction.end();
            match instruction.flow() {
                Flow::Next | Flow::Trap => waiting.push(end),
                Flow::Branch(target) => {
                    waiting.extend(self.has_run(end).then_some(end));
                    waiting.extend(self.profile.has_jumped(address).then_some(target));
                }
                Flow::Jump(target) => waiting.push(target?),
                Flow::Call(_) => {
                    length +=
                        self.subroutine_length(self.callee(&instruction)?, depth + 1, left)?;
                    waiting.push(end);
                }
                Flow::Return => {}
            }
        }
        Some(length)
    }
}
