//! Records a run's input as a script that repeats it.

use x68kit_machine::{Cycles, Event, Machine, Saves};

use crate::{SavesTooLarge, Script};

/// The input that a run has had.
pub struct Recording {
    script: Script,
    /// When each frame took its input, if any, and the frame's number.
    deliveries: Vec<(Cycles, u64)>,
}

impl Recording {
    /// For a run of `machine`, which was booted with `saves`.
    pub fn new(machine: &Machine, saves: &Saves) -> Result<Self, SavesTooLarge> {
        let script = Script::header(machine.config().clone().completed(), saves)?;
        Ok(Self { script, deliveries: Vec::new() })
    }

    /// Notes the input for the frame that `machine` is about to run.
    pub(crate) fn record(&mut self, machine: &Machine, events: &[Event]) {
        let frame = machine.frame_count();
        for &event in events {
            self.script.push(frame, event);
        }
        self.deliveries.push((machine.cycles(), frame));
    }

    /// Forgets the input from `moment` on, and says when input was next taken. A replay will take
    /// it then too, which the machine alone cannot tell if the guest has changed the frame's length.
    pub(crate) fn truncate(&mut self, moment: Cycles) -> Cycles {
        let kept = self.deliveries.partition_point(|&(at, _)| at < moment);
        let Some((at, frame)) = self.deliveries.drain(kept..).next() else { return moment };
        self.script.truncate(frame);
        at
    }

    /// The script's file, for a run that has got as far as `machine`.
    pub fn to_text(&self, machine: &Machine) -> String {
        let (script, frames, cycles) = (&self.script, machine.frame_count(), machine.cycles().0);
        format!("{script}# The run ended after {frames} frames, at cycle {cycles}.\n")
    }
}
