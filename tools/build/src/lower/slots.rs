//! Lets stack slots whose lifetimes never overlap share their memory, as LLVM's stack colouring does.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;

use crate::ir::{Block, DebugRecord, Function, LocalId, Operand, Operation, Value};

/// GCC keeps a slot of up to this size in registers, unless it shares with one that escapes.
const MAX_REGISTER_BYTES: u32 = 16;

/// Memory for one or more `alloca`s.
pub(super) struct Slot {
    pub(super) size: u32,
    pub(super) alignment: u32,
    pub(super) users: Vec<LocalId>,
}

fn local(operand: &Operand) -> Option<LocalId> {
    if let Value::Local(local) = operand.value { Some(local) } else { None }
}

/// The slot of a lifetime marker, and whether the marker starts its life.
fn marker(operation: &Operation) -> Option<(LocalId, bool)> {
    let Operation::Call(call) = operation else { return None };
    let kind = call.intrinsic()?.strip_prefix("lifetime.")?;
    Some((local(&call.arguments.last()?.operand)?, kind.starts_with("start")))
}

/// The values that an operation hands to other code.
fn escaping(operation: &Operation) -> Vec<LocalId> {
    match operation {
        Operation::Call(call) if call.intrinsic().is_none() => {
            call.arguments.iter().filter_map(|argument| local(&argument.operand)).collect()
        }
        Operation::Opaque(operands) => operands.iter().filter_map(local).collect(),
        Operation::Assembly(assembly) => assembly.operands.iter().filter_map(local).collect(),
        Operation::Debug(DebugRecord { source: Some((operand, _)), .. }) => {
            local(operand).into_iter().collect()
        }
        Operation::Store(value, _) => local(value).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// Slots for the `alloca`s that have lifetimes and gain by sharing. The others are left out.
pub(super) fn share(function: &Function) -> Vec<Slot> {
    let instructions = || function.blocks.iter().flat_map(|block| &block.instructions);
    let markers = instructions().filter_map(|instruction| marker(&instruction.operation));
    let started: HashSet<_> = markers.filter(|marker| marker.1).map(|marker| marker.0).collect();
    let escaped: HashSet<_> = instructions().flat_map(|it| escaping(&it.operation)).collect();
    let mut allocas: Vec<_> = instructions()
        .filter_map(|instruction| match instruction.operation {
            Operation::Alloca { size, alignment } => Some((instruction.result?, size, alignment)),
            _ => None,
        })
        .filter(|(id, ..)| started.contains(id))
        .filter(|(id, size, _)| *size > MAX_REGISTER_BYTES || escaped.contains(id))
        .collect();
    allocas.sort_by_key(|&(_, size, _)| Reverse(size));
    let numbers = allocas.iter().enumerate().map(|(number, (id, ..))| (*id, number)).collect();

    // Each slot, with the allocas that overlap any of its users.
    let mut slots: Vec<(Slot, FixedBitSet)> = Vec::new();
    let overlaps = overlaps(&function.blocks, &numbers);
    for (number, ((id, size, alignment), own)) in allocas.into_iter().zip(overlaps).enumerate() {
        if let Some((slot, barred)) = slots.iter_mut().find(|(_, barred)| !barred[number]) {
            slot.alignment = slot.alignment.max(alignment);
            slot.users.push(id);
            barred.union_with(&own);
        } else {
            slots.push((Slot { size, alignment, users: vec![id] }, own));
        }
    }
    slots.into_iter().map(|(slot, _)| slot).collect()
}

/// For each alloca, those that may be alive with it. Of two such, one starts while the other lives.
fn overlaps(blocks: &[Block], numbers: &HashMap<LocalId, usize>) -> Vec<FixedBitSet> {
    let none = FixedBitSet::with_capacity(numbers.len());
    let mut overlaps = vec![none.clone(); numbers.len()];
    let mut at_entry = HashMap::new();
    let mut has_changed = !numbers.is_empty();
    while std::mem::take(&mut has_changed) {
        for block in blocks {
            let mut alive = at_entry.get(&block.id).unwrap_or(&none).clone();
            let markers = block.instructions.iter().filter_map(|it| marker(&it.operation));
            for (&number, starts) in markers.filter_map(|(id, s)| Some((numbers.get(&id)?, s))) {
                if starts {
                    overlaps[number].union_with(&alive);
                }
                alive.set(number, starts);
            }
            for successor in block.successors() {
                let known = at_entry.entry(successor).or_insert_with(|| none.clone());
                has_changed |= !alive.is_subset(known);
                known.union_with(&alive);
            }
        }
    }
    for number in 0..overlaps.len() {
        for other in overlaps[number].clone().ones() {
            overlaps[other].insert(number);
        }
    }
    overlaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Definition, Module};

    /// `+a` starts a lifetime and `-a` ends it. Gives the sizes of the slots.
    fn sizes(body: &[&str]) -> Vec<u32> {
        let line = |line: &&str| match line.split_at(1) {
            ("+", name) => format!("  call void @llvm.lifetime.start.p0(ptr %{name})\n"),
            ("-", name) => format!("  call void @llvm.lifetime.end.p0(ptr %{name})\n"),
            _ => format!("{line}\n"),
        };
        let head = "define void @f(i1 %c) {\n%a = alloca [300 x i8]\n%b = alloca [200 x i8]\n";
        let text = format!("{head}{}ret void\n}}\n", body.iter().map(line).collect::<String>());
        let Ok(Definition::Function(function)) = Module::index(&text).unwrap().parse("f") else {
            panic!("not a function: {text}")
        };
        share(&function).iter().map(|slot| slot.size).collect()
    }

    #[test]
    fn only_slots_that_are_never_alive_together_share() {
        assert_eq!(sizes(&["+a", "-a", "+b", "-b"]), [300]);
        assert_eq!(sizes(&["+a", "+b", "-a", "-b"]), [300, 200]);
        assert_eq!(sizes(&["+b", "+a", "-a", "-b"]), [300, 200]);
        let branch = "br i1 %c, label %x, label %y";
        assert_eq!(sizes(&[branch, "x:", "+a", "ret void", "y:", "+b"]), [300]);
    }

    #[test]
    fn a_slot_that_lives_round_a_loop_does_not_share() {
        let again = "br i1 %c, label %x, label %y";
        assert_eq!(sizes(&["br label %x", "x:", "+b", "-b", "+a", again, "y:"]), [300, 200]);
        assert_eq!(sizes(&["br label %x", "x:", "+b", "-b", "+a", "-a", again, "y:"]), [300]);
    }
}
