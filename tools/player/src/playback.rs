//! Drives a machine frame by frame up to its limits, and gives it all its input.

use x68kit_machine::{Cycles, Ending, Event, Host, Machine};

use crate::input::{InputQueue, iocs_pointer};
use crate::{Emulator, Progress, Recording, Script};

/// How long one step runs when nothing needs it to stop at each frame.
const SLICE: Cycles = Cycles(2_000_000);

/// Where a run is given up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Cycles since power-on.
    pub cycles: Option<u64>,
    /// Video frames since power-on.
    pub frames: Option<u64>,
}

/// Why a playback is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The machine will run no further.
    Ended(Ending),
    /// The cycles ran out.
    CycleLimit,
    /// The last frame is complete.
    FrameLimit,
    /// The debugger ended the run.
    Killed,
}

impl Stop {
    /// The exit status for a host process.
    pub fn status(&self) -> u8 {
        /// What a shell reports for a process that `SIGKILL` ended.
        const KILLED: u8 = 137;
        match self {
            Self::Ended(ending) => ending.status(),
            Self::CycleLimit => Ending::LIMIT_STATUS,
            Self::FrameLimit => 0,
            Self::Killed => KILLED,
        }
    }

    /// What a person should be told, if the guest did not end by its own will.
    pub fn explain(&self, emulator: &mut impl Emulator) -> Option<String> {
        Some(match self {
            Self::Ended(Ending::Crashed(crash)) => emulator.crash_report(crash),
            Self::Ended(Ending::Exited(_)) => emulator.panic_report()?,
            Self::Ended(Ending::Starved) => {
                "the program waits for a key, but stdin has ended".into()
            }
            Self::CycleLimit => format!("gave up after {} cycles", emulator.machine().cycles().0),
            _ => return None,
        })
    }
}

/// What one [`Playback::advance`] came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepResult {
    /// A frame is complete.
    Frame,
    /// The run goes on, in the middle of a frame.
    Running,
    /// The run is over.
    Stopped(Stop),
}

/// The position of a run in its script, and the live input that waits for the next frame.
///
/// Both are delivered here and nowhere else, at the start of a frame. That is why a recording
/// repeats its run to the cycle.
pub struct Playback {
    script: Script,
    live: InputQueue,
    /// Lets go of what was held at the moment that the machine has jumped to.
    releases: Vec<Event>,
    recording: Option<Recording>,
    limits: Limits,
    every_frame: bool,
    /// The first frame whose events are yet to be given.
    next_frame: u64,
    /// When the present frame was due to end as it began. A guest may change the mode meanwhile,
    /// and asking again would make the result depend on where the run paused.
    frame_end: Option<Cycles>,
}

impl Playback {
    /// Plays `script` to `machine`, from the frame that it is at.
    pub fn new(machine: &Machine, script: Script, limits: Limits) -> Self {
        Self {
            script,
            live: InputQueue::default(),
            releases: Vec::new(),
            recording: None,
            limits,
            every_frame: false,
            next_frame: machine.first_frame_without_input(),
            frame_end: None,
        }
    }

    /// Asks for a [`StepResult::Frame`] for every frame, and not only while the script or a limit
    /// needs it. Live input needs this.
    #[must_use]
    pub fn every_frame(self) -> Self {
        Self { every_frame: true, ..self }
    }

    /// Notes all input that is delivered, scripted or live, in `recording`.
    #[must_use]
    pub fn recorded(self, recording: Option<Recording>) -> Self {
        Self { recording, ..self }
    }

    /// The input so far, if it is being recorded.
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    /// Gives the recording up, as when the run does something that no script can repeat.
    pub fn stop_recording(&mut self) {
        self.recording = None;
    }

    /// Takes what a person does.
    pub fn live_input(&mut self) -> &mut InputQueue {
        &mut self.live
    }

    /// Whether the script is over, and a person's key or button is about to be delivered.
    pub fn is_being_taken_over(&self) -> bool {
        self.live.has_press() && self.script.events_from(self.next_frame).is_empty()
    }

    /// Goes on with a machine that has been rewound or loaded: with nothing held, and no script.
    pub fn resume_after_jump<E: Emulator>(
        &mut self,
        emulator: &mut E,
        host: &mut dyn Host,
    ) -> Result<(), E::Error> {
        if let Some(recording) = &mut self.recording {
            let next_delivery = recording.truncate(emulator.machine().cycles());
            emulator.run(host, next_delivery)?;
        }
        let machine = emulator.machine();
        *self = Self {
            releases: machine.releases(),
            recording: self.recording.take(),
            every_frame: self.every_frame,
            ..Self::new(machine, Script::default(), self.limits)
        };
        Ok(())
    }

    /// Runs on for a frame, or for a moment.
    pub fn advance<E: Emulator>(
        &mut self,
        emulator: &mut E,
        host: &mut dyn Host,
    ) -> Result<StepResult, E::Error> {
        let (now, frame) = (emulator.machine().cycles(), emulator.machine().frame_count());
        let last_cycle = self.limits.cycles.map_or(Cycles::NEVER, Cycles);
        if self.limits.frames.is_some_and(|last| frame >= last) {
            return Ok(StepResult::Stopped(Stop::FrameLimit));
        } else if now >= last_cycle {
            return Ok(StepResult::Stopped(Stop::CycleLimit));
        }

        if self.frame_end.is_none() {
            let by_frame = self.every_frame
                || self.limits.frames.is_some()
                || !self.script.events_from(self.next_frame).is_empty();
            if frame >= self.next_frame {
                self.deliver_input(emulator, frame);
            }
            self.frame_end = by_frame.then(|| emulator.machine().next_frame_at());
        }

        let until = self.frame_end.unwrap_or(now + SLICE);
        Ok(match emulator.run(host, until.min(last_cycle))? {
            Progress::Ended(ending) => StepResult::Stopped(Stop::Ended(ending)),
            Progress::Killed => StepResult::Stopped(Stop::Killed),
            Progress::Reached if until <= last_cycle => {
                let completed =
                    self.frame_end.take().is_some() && emulator.machine().frame_count() > frame;
                if completed { StepResult::Frame } else { StepResult::Running }
            }
            Progress::Reached | Progress::Paused => StepResult::Running,
        })
    }

    fn deliver_input(&mut self, emulator: &mut impl Emulator, frame: u64) {
        let mut events = std::mem::take(&mut self.releases);
        let scripted = self.script.events_from(self.next_frame).iter();
        events.extend(scripted.take_while(|&&(at, _)| at <= frame).map(|&(_, event)| event));
        let changes = self.live.next_frame(iocs_pointer(emulator.machine()));
        events.extend(changes.into_iter().map(Event::Input).chain(self.live.take_immediate()));
        self.next_frame = frame + 1;
        if let Some(recording) = &mut self.recording {
            recording.record(emulator.machine(), &events);
        }
        for event in events {
            emulator.input(event);
        }
    }
}
