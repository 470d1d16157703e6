//! Finds the places where an instruction certainly starts, so that data among the code cannot
//! throw the listing out of step.

use std::collections::{BTreeSet, VecDeque};

use x68kit_human68k::{CallId, Family};
use x68kit_m68k::Flow;

use super::Image;

/// The DOS calls that do not return: `_EXIT`, `_KEEPPR` and `_EXIT2`.
const ENDINGS: [u8; 3] = [0x00, 0x31, 0x4C];

/// The instructions that are reached from the entry without an indirect jump.
pub(super) fn reachable(image: &Image) -> BTreeSet<u32> {
    let (mut found, mut pending) = (BTreeSet::new(), VecDeque::from([image.program.entry]));
    while let Some(address) = pending.pop_front() {
        let Some((size, flow)) = step(image, address) else { continue };
        let next = address + size;
        let is_start = |at| found.contains(&at) || image.program.symbols.at(at).next().is_some();
        if (address + 1..next).any(is_start) || !found.insert(address) {
            continue;
        }
        match flow {
            Flow::Next | Flow::Trap | Flow::Branch(_) => pending.push_front(next),
            // Data may follow a call, so what is more certain comes first.
            Flow::Call(_) => pending.push_back(next),
            Flow::Jump(_) | Flow::Return => {}
        }
        if let Flow::Branch(target) | Flow::Call(Some(target)) | Flow::Jump(Some(target)) = flow {
            pending.push_front(target.0);
        }
    }
    found
}

/// The size of the instruction or OS call at `address`, and where it leads.
fn step(image: &Image, address: u32) -> Option<(u32, Flow)> {
    let opcode = *image.words(address).first().filter(|_| address.is_multiple_of(2))?;
    if let Some(call) = CallId::from_opcode(opcode) {
        let ends = call.family == Family::Dos && ENDINGS.contains(&call.number);
        return Some((2, if ends { Flow::Return } else { Flow::Next }));
    }
    image.instruction(address).map(|it| (2 * it.words() as u32, it.flow()))
}
