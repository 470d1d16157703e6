//! The tables of stops and edges. Translated code names one by its number, and all that is known
//! about it in advance is looked up here when the run is over.

use std::hint::select_unpredictable;

use x68kit_m68k::{Address, Cpu, JUMP_HISTORY_LEN, Jump, Ram, Retired, Subcycles};

use crate::clock::Ticks;
use crate::context::Context;
use crate::lazy_flags::Recipe;

/// Stands for a target that is computed. No jump of translated code leads to an odd address.
const COMPUTED: Address = Address(1);

/// A jump, together with those that its block's path has taken before it. So a block records just
/// one edge, as it is left.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Edge(pub(crate) u32);

impl Edge {
    pub(crate) const NONE: Self = Self(0);

    fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

/// Why translated code stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The time may not suffice for what follows.
    Late,
    /// The next block is not translated.
    Unlinked,
    /// The next instruction is the interpreter's.
    Declined,
    /// The same, but only because this block took its operands for the usual ones.
    Irregular { block: Address, times: u8 },
}

/// A place where translated code returns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    /// The next instruction.
    pub(crate) pc: Address,
    /// What has been paid for and not run.
    pub(crate) refund: Ticks,
    pub(crate) cause: Cause,
    /// The jumps that the block has taken, and not recorded.
    pub(crate) edge: Edge,
    /// `None` if the flags are in the context, or are those of the last edge.
    pub(crate) flags: Option<Recipe>,
}

impl Stop {
    /// Where a block's way out leads until it is linked.
    pub(crate) fn unlinked(pc: Address) -> Self {
        Self { pc, refund: Ticks::ZERO, cause: Cause::Unlinked, edge: Edge::NONE, flags: None }
    }
}

/// Every run ends by listing many edges, which is quick if each is one copy of a fixed size.
const PATH_JUMPS: usize = 4;

/// The last jumps of an edge.
#[derive(Clone, Copy)]
struct Path {
    /// Oldest first. Only the last `count` are used.
    jumps: [Jump; PATH_JUMPS],
    count: u32,
    /// The edge with the rest.
    earlier: Edge,
}

#[derive(Default)]
pub(crate) struct Exits {
    stops: Vec<Stop>,
    edges: Vec<Path>,
    /// For each edge, the flags if it has not saved them, because the instruction at this address,
    /// straight on from its target, replaces them. Only a stop on the way there needs them.
    unsaved_flags: Vec<Option<(Recipe, Address)>>,
    latest: Latest,
}

impl Exits {
    /// Gives the stop's number, which is not zero.
    pub(crate) fn add_stop(&mut self, stop: Stop) -> u32 {
        if self.stops.last() != Some(&stop) {
            self.stops.push(stop);
        }
        self.stops.len() as u32
    }

    /// With no target, the jump is computed.
    pub(crate) fn add_edge(&mut self, earlier: Edge, from: Address, to: Option<Address>) -> Edge {
        let unfilled = self.edges.get(earlier.index()).filter(|it| it.count < PATH_JUMPS as u32);
        let mut path = *unfilled.unwrap_or(&Path { jumps: Default::default(), count: 0, earlier });
        path.jumps.copy_within(1.., 0);
        path.jumps[PATH_JUMPS - 1] = Jump { from, to: to.unwrap_or(COMPUTED) };
        self.edges.push(Path { count: path.count + 1, ..path });
        self.unsaved_flags.push(None);
        Edge(self.edges.len() as u32)
    }

    pub(crate) fn leave_flags_unsaved(&mut self, edge: Edge, flags: Recipe, replaced_at: Address) {
        self.unsaved_flags[edge.index()] = Some((flags, replaced_at));
    }

    /// Gives the CPU the results of a run that was given `time` and ended at stop `number`.
    #[inline]
    pub(crate) fn finish_run(
        &mut self,
        number: u32,
        context: &mut Context,
        time: Subcycles,
        cpu: &mut Cpu,
        ram: &Ram,
    ) -> &mut Stop {
        let stop = &mut self.stops[number as usize - 1];
        context.clock.refund(stop.refund);
        let instructions = context.clock.instructions_run();
        if instructions == 0 {
            return stop;
        }
        let recipe = stop.flags.or_else(|| {
            let (last, _) = context.recorded_edges().next().filter(|_| stop.edge == Edge::NONE)?;
            let (recipe, replaced_at) = self.unsaved_flags[last.index()]?;
            (stop.pc <= replaced_at).then_some(recipe)
        });
        let flags = recipe.map_or(context.flags, |recipe| recipe.follow(context));
        let time = Subcycles(time.0.wrapping_sub(context.clock.subcycles_left() as u64));
        let jumps = list_jumps(&self.edges, stop.edge, context, &mut self.latest);
        cpu.registers_mut().copy_from_slice(&context.slots[..16]);
        cpu.retire(ram, Retired { pc: stop.pc, flags, time, instructions }, jumps);
        stop
    }
}

/// Room for a run's latest jumps, and before them for the part of a path that is not used.
struct Latest([Jump; PATH_JUMPS + JUMP_HISTORY_LEN]);

impl Default for Latest {
    fn default() -> Self {
        Self([Jump::default(); _])
    }
}

/// The latest jumps of a run whose last edge is not recorded, oldest first.
#[inline]
fn list_jumps<'a>(
    edges: &[Path],
    last: Edge,
    context: &Context,
    Latest(latest): &'a mut Latest,
) -> &'a [Jump] {
    let (mut recorded, mut edge, mut computed) = (context.recorded_edges(), last, COMPUTED);
    let mut oldest = latest.len();
    while oldest > PATH_JUMPS {
        if edge == Edge::NONE {
            let Some(earlier) = recorded.next() else { break };
            (edge, computed) = earlier;
        }
        let (path, listed) = (&edges[edge.index()], &mut latest[oldest - PATH_JUMPS..oldest]);
        listed.copy_from_slice(&path.jumps);
        let to = path.jumps[PATH_JUMPS - 1].to;
        listed[PATH_JUMPS - 1].to = select_unpredictable(to == COMPUTED, computed, to);
        (oldest, edge) = (oldest - path.count as usize, path.earlier);
    }
    &latest[oldest.max(PATH_JUMPS)..]
}
