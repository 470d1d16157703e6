//! An exact profiler: every step's cycles go to a call path and a source line.
//!
//! Call paths come from a shadow stack. A frame ends when the program arrives at its return
//! address, and not when the stack pointer passes it, because Human68k programs switch stacks
//! whenever they enter supervisor state.

mod flame_graph;
mod report;
mod tree;

use std::collections::{BTreeMap, HashMap};

use x68kit_hardware::ROM_START;
use x68kit_human68k::CallId;
use x68kit_m68k::{Address, Cpu};
use x68kit_machine::{Machine, Step};

use crate::code::{Code, Transfer};
use crate::frames::FrameLoad;
use crate::observers::Observed;
use crate::symbols::{SourceLine, SymbolMap};
use report::Profile;
use tree::{CallTree, Function, Path, ROOT};

/// One entry for each even address. Pages that no code is on are never touched.
const SITE_INDEX_SIZE: usize = (Address::MASK as usize).div_ceil(2);

/// Stands for a callee in which a function waits.
const IDLE: &str = "(idle)";

/// An address that has been executed.
struct CodeLocation {
    function: Option<Function>,
    source: Option<SourceLine>,
    cycles: u64,
}

/// What a frame was made for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Routine(Address),
    System(Option<CallId>),
    Interrupt,
}

impl Callee {
    fn name(self, symbols: &SymbolMap) -> String {
        match self {
            Self::Routine(address) => symbols.place(address).to_string(),
            Self::System(Some(call)) => call.to_string(),
            Self::System(None) => "(trap)".into(),
            Self::Interrupt => "(interrupt)".into(),
        }
    }
}

struct Frame {
    callers: Path,
    /// What to call code without a symbol: the OS call, or the address that was called.
    callee: Function,
    return_address: Address,
    supervisor: bool,
    stack_pointer: u32,
}

pub(crate) struct Profiler {
    tree: CallTree,
    frames: Vec<Frame>,
    sites: Vec<CodeLocation>,
    /// One more than the address's place in `sites`, or zero.
    site_index: Vec<u32>,
    /// The arguments and result of the last `CallTree::extend`, which seldom change.
    current: (Path, Function, Path),
    outermost: Function,
    callees: HashMap<Callee, Function>,
    idle: Function,
    /// The video frame that is under way, and the busy cycles of each function in it.
    video_frame: (u64, Vec<u64>),
    /// For each video frame, the function that has worked longest in it.
    heaviest: HashMap<u64, (Function, u64)>,
}

impl Profiler {
    pub(crate) fn new(machine: &Machine) -> Self {
        let mut tree = CallTree::default();
        let earlier = tree.function("(before the profile)".into());
        let path = tree.extend(ROOT, earlier);
        tree.charge(path, machine.cycles().0);
        Self {
            outermost: tree.function("(top level)".into()),
            idle: tree.function(IDLE.into()),
            video_frame: (machine.frame_count(), Vec::new()),
            heaviest: HashMap::new(),
            tree,
            frames: Vec::new(),
            callees: HashMap::new(),
            sites: Vec::new(),
            site_index: vec![0; SITE_INDEX_SIZE],
            current: (ROOT, earlier, path),
        }
    }

    /// Another program may now lie at the addresses seen so far.
    pub(crate) fn forget_addresses(&mut self) {
        self.site_index = vec![0; SITE_INDEX_SIZE];
        self.callees.clear();
    }

    pub(crate) fn observe(
        &mut self,
        step: &Observed,
        is_idle: bool,
        machine: &Machine,
        symbols: &SymbolMap,
    ) {
        let cpu = machine.cpu();
        let cycles = (cpu.cycles() - step.cycle).0;
        if step.kind == Step::Interrupt {
            let callers = self.charge(step.pc, 0, false, symbols);
            self.enter(callers, Callee::Interrupt, step.pc, cpu, symbols);
            self.charge(cpu.pc(), cycles, false, symbols);
        } else {
            let path = self.charge(step.pc, cycles, is_idle, symbols);
            if step.kind == Step::Instruction {
                self.update_call_stack(&step.code, path, step.pc, machine, symbols);
            }
        }
        if machine.frame_count() != self.video_frame.0 {
            let (number, busy) =
                std::mem::replace(&mut self.video_frame, (machine.frame_count(), Vec::new()));
            let heaviest = busy.into_iter().enumerate().max_by_key(|&(_, cycles)| cycles);
            self.heaviest.extend(heaviest.map(|heaviest| (number, heaviest)));
        }
    }

    pub(crate) fn finish(self, frames: &[FrameLoad]) -> Profile {
        let mut lines = BTreeMap::new();
        for CodeLocation { source, cycles, .. } in self.sites {
            if let Some(source) = source.filter(|_| cycles > 0) {
                *lines.entry(source).or_default() += cycles;
            }
        }
        Profile { tree: self.tree, lines, frames: frames.into(), heaviest: self.heaviest }
    }

    /// Returns the path that was charged.
    fn charge(&mut self, pc: Address, cycles: u64, is_idle: bool, symbols: &SymbolMap) -> Path {
        let site = self.site(pc, symbols);
        site.cycles += cycles;
        let named = site.function;
        let (callers, unnamed) =
            self.frames.last().map_or((ROOT, self.outermost), |top| (top.callers, top.callee));
        let function = named.unwrap_or(unnamed);
        if (self.current.0, self.current.1) != (callers, function) {
            self.current = (callers, function, self.tree.extend(callers, function));
        }
        if is_idle {
            let waiting = self.tree.extend(self.current.2, self.idle);
            self.tree.charge(waiting, cycles);
        } else {
            let busy = &mut self.video_frame.1;
            busy.resize(busy.len().max(function + 1), 0);
            busy[function] += cycles;
            self.tree.charge(self.current.2, cycles);
        }
        self.current.2
    }

    fn site(&mut self, pc: Address, symbols: &SymbolMap) -> &mut CodeLocation {
        let index = &mut self.site_index[pc.masked().0 as usize / 2];
        if *index == 0 {
            let symbol = symbols.symbol_at(pc).map(|(symbol, _)| symbol.demangled().into_owned());
            self.sites.push(CodeLocation {
                function: symbol.map(|name| self.tree.function(name)),
                source: symbols.source_at(pc).cloned(),
                cycles: 0,
            });
            *index = self.sites.len() as u32;
        }
        &mut self.sites[*index as usize - 1]
    }

    /// Keeps the shadow stack in step with the instruction that has just run at `pc`.
    fn update_call_stack(
        &mut self,
        code: &Code,
        path: Path,
        pc: Address,
        machine: &Machine,
        symbols: &SymbolMap,
    ) {
        let cpu = machine.cpu();
        let target = cpu.pc().masked();
        match code.transfer() {
            // The ROM's inner calls belong to the OS call that they serve.
            Some(Transfer::Call) if pc.masked() < ROM_START || target < ROM_START => {
                if let Ok(back) = machine.ram().read_u32(Address(cpu.a(7))) {
                    self.enter(path, Callee::Routine(target), Address(back), cpu, symbols);
                }
            }
            Some(Transfer::Trap) => {
                self.enter(path, Callee::System(code.os_call()), pc + 2, cpu, symbols);
            }
            Some(Transfer::Return) => {
                let ended = self.frames.iter().rposition(|frame| frame.return_address == target);
                self.frames.truncate(ended.unwrap_or(usize::MAX));
            }
            _ => {}
        }
    }

    fn enter(
        &mut self,
        callers: Path,
        callee: Callee,
        return_address: Address,
        cpu: &Cpu,
        symbols: &SymbolMap,
    ) {
        let (supervisor, stack_pointer) = (cpu.is_supervisor(), cpu.a(7));
        // A frame whose place on the stack is used again was left by a jump.
        let abandoned =
            |top: &mut Frame| top.supervisor == supervisor && top.stack_pointer <= stack_pointer;
        while self.frames.pop_if(abandoned).is_some() {}
        let callee =
            *self.callees.entry(callee).or_insert_with(|| self.tree.function(callee.name(symbols)));
        let return_address = return_address.masked();
        self.frames.push(Frame { callers, callee, return_address, supervisor, stack_pointer });
    }
}
