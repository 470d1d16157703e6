//! What the back ends share: their interface, and a buffer with labels.

use std::ops::Range;

use x68kit_m68k::Address;

use super::ir::{Label, Op};
use crate::context::Code;

/// A back end.
pub(super) struct Host {
    /// A bit for each slot that stays in a host register.
    pub(super) held_slots: u32,
    /// Whether this processor lacks the optional instructions.
    pub(super) is_baseline: fn() -> bool,
    /// Assembles the routines, given the address of the function that serves call-outs.
    pub(super) routines: fn(&mut Assembler, usize) -> Routines,
    pub(super) encode: fn(&mut Assembler, &Environment, &Op),
    /// Makes a jump's four-byte field, which is at the first offset, lead to the second.
    pub(super) aim: fn(u32, Code, Code) -> u32,
}

/// The code that all blocks share.
#[derive(Clone, Copy)]
pub(super) struct Routines {
    /// A C function of the context and a block's address, which gives the number of a stop.
    pub(super) enter: Code,
    /// Returns from that.
    pub(super) exit: Code,
    pub(super) call_out: Code,
}

/// What a block is assembled for.
pub(super) struct Environment {
    pub(super) routines: Routines,
    pub(super) window: Range<u32>,
    pub(super) supervisor: bool,
    pub(super) is_baseline: bool,
}

/// A jump to another block.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) target: Address,
    /// Where its field is, and what that holds.
    pub(super) at: Code,
    pub(super) field: u32,
    /// Where it leads while there is no such block.
    pub(super) stop: Code,
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    Label(Label),
    Code(Code),
}

#[derive(Default)]
pub(super) struct Assembler {
    origin: Code,
    pub(super) bytes: Vec<u8>,
    labels: Vec<Code>,
    fields: Vec<(Code, Destination)>,
    links: Vec<(Code, Address, Label)>,
}

impl Assembler {
    pub(super) fn restart(&mut self, origin: Code, labels: u32) {
        self.origin = origin;
        self.bytes.clear();
        self.labels.resize(labels as usize, 0);
    }

    pub(super) fn here(&self) -> Code {
        self.origin + self.bytes.len() as Code
    }

    pub(super) fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.here();
    }

    #[inline]
    pub(super) fn word(&mut self, word: u32) {
        self.bytes.extend_from_slice(&word.to_le_bytes());
    }

    /// Adds a jump's field, which is aimed later.
    pub(super) fn field(&mut self, field: u32, destination: Destination) {
        self.fields.push((self.here(), destination));
        self.word(field);
    }

    /// The same for a jump to another block.
    pub(super) fn link_field(&mut self, field: u32, target: Address, stop: Label) {
        self.links.push((self.here(), target, stop));
        self.word(field);
    }

    fn field_at(&mut self, at: Code) -> &mut [u8; 4] {
        self.bytes[(at - self.origin) as usize..].first_chunk_mut().expect("a field is whole")
    }

    fn aim(&mut self, host: &Host, at: Code, to: Code) {
        let field = self.field_at(at);
        *field = (host.aim)(u32::from_le_bytes(*field), at, to).to_le_bytes();
    }

    /// Aims the links at the blocks that `find` knows, and gives them all.
    pub(super) fn link(&mut self, host: &Host, find: impl Fn(&Link) -> Option<Code>) -> Vec<Link> {
        let mut links = Vec::with_capacity(self.links.len());
        while let Some((at, target, stop)) = self.links.pop() {
            let field = u32::from_le_bytes(*self.field_at(at));
            let link = Link { target, at, field, stop: self.labels[stop.0 as usize] };
            self.aim(host, at, find(&link).unwrap_or(link.stop));
            links.push(link);
        }
        links
    }

    /// Aims all other jumps, and gives the code.
    pub(super) fn finish(&mut self, host: &Host) -> &[u8] {
        while let Some((at, destination)) = self.fields.pop() {
            let to = match destination {
                Destination::Label(label) => self.labels[label.0 as usize],
                Destination::Code(code) => code,
            };
            self.aim(host, at, to);
        }
        &self.bytes
    }
}
