//! A function's stack frame.

use std::collections::HashMap;
use std::fmt::Write;

use super::expression::Expr;
use super::{Lowering, slots};
use crate::error::{Problem, Translated};
use crate::ir::{LocalId, Type};
use crate::program::ADDRESS_SPACE;

/// The stack pointer is even, and nothing more is known of it.
pub(super) const STACK_ALIGNMENT: u32 = 2;

/// Holds the words of a call that its registers cannot. All of a function's calls use the same two.
#[derive(Clone, Copy)]
pub(super) enum CallBuffer {
    Arguments,
    Results,
}

const CALL_BUFFERS: [&str; 2] = ["more_arguments", "more_results"];

#[derive(Default)]
pub(super) struct Frame {
    /// The slots that need more than [`STACK_ALIGNMENT`] lie in one realigned area.
    aligned_size: u32,
    alignment: u32,
    call_buffers: [u32; 2],
    /// The addresses of the `alloca`s that share their memory.
    shared: HashMap<LocalId, Expr>,
}

impl Frame {
    pub(super) fn declarations(&self) -> String {
        let mut text = String::new();
        for (name, size) in CALL_BUFFERS.iter().zip(self.call_buffers).filter(|it| it.1 > 0) {
            let _ = write!(text, "SLOT({name}, {size}); ");
        }
        if self.alignment > 0 {
            let _ = write!(text, "ALIGNED_FRAME({}, {});", self.aligned_size, self.alignment);
        }
        text
    }

    pub(super) fn call_buffer(&mut self, buffer: CallBuffer, size: u32) -> Expr {
        let largest = &mut self.call_buffers[buffer as usize];
        *largest = size.max(*largest);
        Expr::new(Type::Pointer, CALL_BUFFERS[buffer as usize].into())
    }
}

impl Lowering<'_> {
    pub(super) fn share_slots(&mut self) -> Translated<()> {
        for slot in slots::share(self.function) {
            let address = self.stack_slot(slot.size, slot.alignment)?;
            self.frame.shared.extend(slot.users.into_iter().map(|user| (user, address.clone())));
        }
        Ok(())
    }

    pub(super) fn alloca(&mut self, local: LocalId, size: u32, alignment: u32) -> Translated<Expr> {
        self.frame.shared.get(&local).cloned().map_or_else(|| self.stack_slot(size, alignment), Ok)
    }

    pub(super) fn stack_slot(&mut self, size: u32, alignment: u32) -> Translated<Expr> {
        if size.saturating_add(alignment).max(self.frame.aligned_size) > ADDRESS_SPACE {
            return Err(Problem::TooLarge(size));
        }
        if alignment <= STACK_ALIGNMENT {
            let name = self.fresh_name();
            let _ = write!(self.variables, "SLOT({name}, {}); ", size.max(1));
            return Ok(Expr::new(Type::Pointer, name));
        }
        let frame = &mut self.frame;
        let offset = frame.aligned_size.next_multiple_of(alignment);
        (frame.aligned_size, frame.alignment) = (offset + size, frame.alignment.max(alignment));
        Ok(Expr::new(Type::Pointer, "frame".into()).offset(offset))
    }
}
