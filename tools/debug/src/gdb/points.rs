//! Breakpoints and watchpoints. They live here and not in guest memory, so they work in ROM, in
//! code that is yet to be loaded, and in the past.

use std::ops::Range;

use gdbstub::target::ext::breakpoints::WatchKind;
use x68kit_m68k::{AccessKind, Address, LoggedAccess, Ram};

/// A watchpoint that has fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(super) kind: WatchKind,
    pub(super) address: u32,
}

struct Watchpoint {
    range: Range<u32>,
    kind: WatchKind,
    /// OS calls and DMA write without the CPU's bus cycles, and are caught by what they change.
    contents: Vec<u8>,
}

impl Watchpoint {
    fn is_touched_by(&self, logged: &LoggedAccess) -> bool {
        let wanted = match logged.kind {
            AccessKind::Fetch => false,
            AccessKind::Read => self.kind != WatchKind::Write,
            AccessKind::Write => self.kind != WatchKind::Read,
        };
        let start = logged.access.address.0;
        wanted && start < self.range.end && self.range.start < start + logged.access.size.bytes()
    }

    fn is_read_in(&self, read: &Range<u32>) -> bool {
        self.kind != WatchKind::Write
            && read.start.max(self.range.start) < read.end.min(self.range.end)
    }

    /// Catches up with memory, and says whether it had been written.
    fn refresh(&mut self, ram: &Ram) -> bool {
        let now = ram.bytes(Address(self.range.start), self.range.len() as u32).unwrap_or_default();
        let changed = self.contents != now;
        if changed {
            now.clone_into(&mut self.contents);
        }
        changed && self.kind != WatchKind::Read
    }
}

#[derive(Default)]
pub(super) struct Points {
    breakpoints: Vec<Address>,
    watchpoints: Vec<Watchpoint>,
}

impl Points {
    pub(super) fn is_empty(&self) -> bool {
        self.breakpoints.is_empty() && self.watchpoints.is_empty()
    }

    pub(super) fn add_breakpoint(&mut self, address: u32) {
        self.breakpoints.push(Address(address).masked());
    }

    pub(super) fn remove_breakpoint(&mut self, address: u32) -> bool {
        let found = self.breakpoints.iter().position(|&set| set == Address(address).masked());
        found.map(|index| self.breakpoints.remove(index)).is_some()
    }

    pub(super) fn breaks_at(&self, pc: Address) -> bool {
        self.breakpoints.contains(&pc.masked())
    }

    pub(super) fn add_watchpoint(&mut self, address: u32, length: u32, kind: WatchKind) {
        self.watchpoints.push(Watchpoint { range: span(address, length), kind, contents: vec![] });
    }

    pub(super) fn remove_watchpoint(&mut self, address: u32, length: u32, kind: WatchKind) -> bool {
        let same = |set: &Watchpoint| set.range == span(address, length) && set.kind == kind;
        self.watchpoints.iter().position(same).map(|index| self.watchpoints.remove(index)).is_some()
    }

    pub(super) fn is_watching(&self) -> bool {
        !self.watchpoints.is_empty()
    }

    /// Takes memory as it is now for unchanged.
    pub(super) fn rearm(&mut self, ram: &Ram) {
        self.check(&[], &[], ram);
    }

    /// The watchpoint that a step has fired, given the CPU's bus cycles and what others have read.
    pub(super) fn check(
        &mut self,
        accesses: &[LoggedAccess],
        other_reads: &[Range<u32>],
        ram: &Ram,
    ) -> Option<Hit> {
        let mut hit = None;
        for point in &mut self.watchpoints {
            if point.refresh(ram)
                || accesses.iter().any(|logged| point.is_touched_by(logged))
                || other_reads.iter().any(|read| point.is_read_in(read))
            {
                hit = Some(Hit { kind: point.kind, address: point.range.start });
            }
        }
        hit
    }
}

fn span(address: u32, length: u32) -> Range<u32> {
    let start = Address(address).masked().0;
    start..start.saturating_add(length)
}
