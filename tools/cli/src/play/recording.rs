//! Writing down a run's input, so that it can be repeated.

use std::path::{Path, PathBuf};

use anyhow::Context;
use x68kit_formats::host_file::{self, Replacement};
use x68kit_harness::Script;
use x68kit_machine::{Config, Cycles, InputEvent, Machine};

use crate::destination::{failure, save};

pub(super) struct Recording {
    path: PathBuf,
    script: Script,
    /// When each frame took its input, if any, and the frame's number.
    deliveries: Vec<(Cycles, u64)>,
}

impl Recording {
    /// For a run on the machine `config`. A bad path is found now, not after the game.
    pub(super) fn start(path: &Path, config: Config) -> anyhow::Result<Self> {
        let mut script = Script::default();
        script.config = config;
        if !host_file::is_stream(path) {
            Replacement::begin(path).with_context(|| failure(path))?;
        }
        Ok(Self { path: path.into(), script, deliveries: Vec::new() })
    }

    /// Notes the input for the frame that `machine` is about to run.
    pub(super) fn note(&mut self, machine: &Machine, events: &[InputEvent]) {
        let frame = machine.frame_count();
        for &event in events {
            self.script.push(frame, event);
        }
        self.deliveries.push((machine.cycles(), frame));
    }

    /// Forgets the input from `moment` on, and says when input was next taken. A replay will take
    /// it then too, which the machine alone cannot tell if the guest has changed the frame's length.
    pub(super) fn cut(&mut self, moment: Cycles) -> Cycles {
        let kept = self.deliveries.partition_point(|&(at, _)| at < moment);
        let Some((at, frame)) = self.deliveries.drain(kept..).next() else { return moment };
        self.script.truncate(frame);
        at
    }

    pub(super) fn finish(self, machine: &Machine) -> anyhow::Result<()> {
        let (frames, cycles) = (machine.frame_count(), machine.cycles().0);
        let footer = format!("# The run ended after {frames} frames, at cycle {cycles}.\n");
        save(&self.path, Ok(format!("{}{footer}", self.script).into()))
    }
}
