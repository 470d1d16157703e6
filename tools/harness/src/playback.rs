//! Drives a session frame by frame, giving it a script's input, up to its limits.

use x68kit_debug::{Progress, Session};
use x68kit_machine::{Cycles, Ending, Host, Machine};

use crate::Script;

/// How long a run that nobody watches goes between two looks at the outside world.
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
    pub fn explain(&self, session: &mut Session) -> Option<String> {
        Some(match self {
            Self::Ended(Ending::Crashed(crash)) => session.crash_report(crash),
            Self::Ended(Ending::Starved) => {
                "the program waits for a key, but stdin has ended".into()
            }
            Self::CycleLimit => format!("gave up after {} cycles", session.machine().cycles().0),
            _ => return None,
        })
    }
}

/// What one [`Playback::advance`] came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A frame is complete. Input given now belongs to the next, which is the machine's frame count.
    Frame,
    /// The run goes on.
    Slice,
    /// The run is over.
    Stop(Stop),
}

/// The position of a run in its script.
///
/// Live input and scripted input both arrive between a [`Beat::Frame`] and the next call, which is
/// why a recording repeats its run to the cycle.
pub struct Playback {
    script: Script,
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
            limits,
            every_frame: false,
            next_frame: machine.first_frame_without_input(),
            frame_end: None,
        }
    }

    /// Asks for a [`Beat::Frame`] for every frame, and not only while input or a limit needs it.
    #[must_use]
    pub fn every_frame(self) -> Self {
        Self { every_frame: true, ..self }
    }

    /// Runs on for a frame, or for a moment.
    pub fn advance(&mut self, session: &mut Session, host: &mut dyn Host) -> anyhow::Result<Beat> {
        let (now, frame) = (session.machine().cycles(), session.machine().frame_count());
        let last_cycle = self.limits.cycles.map_or(Cycles::NEVER, Cycles);
        if self.limits.frames.is_some_and(|last| frame >= last) {
            return Ok(Beat::Stop(Stop::FrameLimit));
        } else if now >= last_cycle {
            return Ok(Beat::Stop(Stop::CycleLimit));
        }

        let pending = self.script.events_from(self.next_frame);
        let by_frame = self.every_frame || self.limits.frames.is_some() || !pending.is_empty();
        if self.frame_end.is_none() {
            for &(_, event) in pending.iter().take_while(|&&(at, _)| at <= frame) {
                session.input(event);
            }
            self.next_frame = self.next_frame.max(frame + 1);
            self.frame_end = by_frame.then(|| session.machine().next_frame_at());
        }

        let until = self.frame_end.unwrap_or(now + SLICE);
        Ok(match session.run(host, until.min(last_cycle))? {
            Progress::Ended(ending) => Beat::Stop(Stop::Ended(ending)),
            Progress::Killed => Beat::Stop(Stop::Killed),
            Progress::Reached if until <= last_cycle => {
                let completed =
                    self.frame_end.take().is_some() && session.machine().frame_count() > frame;
                if completed { Beat::Frame } else { Beat::Slice }
            }
            Progress::Reached | Progress::Paused => Beat::Slice,
        })
    }
}
