//! Finds the places where an instruction certainly starts, so that data among the code cannot
//! throw the listing out of step.

use std::collections::BTreeSet;

use x68kit_human68k::{CallId, Family};
use x68kit_m68k::Flow;

use super::Image;

/// The DOS calls that do not return: `_EXIT`, `_KEEPPR` and `_EXIT2`.
const ENDINGS: [u8; 3] = [0x00, 0x31, 0x4C];

/// The instructions that are reached from the entry without an indirect jump.
pub(super) fn reachable(image: &Image) -> BTreeSet<u32> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![image.program.entry]);
    while let Some(address) = pending.pop() {
        if !address.is_multiple_of(2) || image.from(address).is_empty() || !found.insert(address) {
            continue;
        }
        let call = image.words(address).first().copied().and_then(CallId::from_opcode);
        if call.is_some_and(|call| call.family != Family::Dos || !ENDINGS.contains(&call.number)) {
            pending.push(address + 2);
        }
        let Some(instruction) = image.instruction(address) else { continue };
        let (target, goes_on) = match instruction.flow() {
            Flow::Next | Flow::Trap => (None, true),
            Flow::Branch(target) => (Some(target), true),
            Flow::Call(target) => (target, true),
            Flow::Jump(target) => (target, false),
            Flow::Return => (None, false),
        };
        pending.extend(target.into_iter().chain(goes_on.then(|| instruction.end())).map(|it| it.0));
    }
    found
}
