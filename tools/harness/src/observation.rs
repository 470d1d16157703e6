//! What a case takes from a run as it goes: pictures of given frames, sound, and the frames' load.

use std::collections::BTreeMap;

use x68kit_debug::{FrameLoad, Session, paced};

use crate::Picture;
use crate::case::Expectations;
use crate::sound::Sound;

const FRAMES_SHOWN: usize = 10;

#[derive(Default)]
pub(crate) struct Observation {
    /// By the number of frames that were complete.
    pub(crate) pictures: BTreeMap<u64, Picture>,
    pub(crate) sound: Sound,
    loads: Vec<FrameLoad>,
    /// The frame that the last stretch of the run began in.
    frame: u64,
}

impl Expectations {
    fn listens(&self) -> bool {
        self.sound.is_some() || !self.audible.is_empty() || !self.silent.is_empty()
    }

    /// Whether the run has to pause after each frame.
    pub(crate) fn needs_every_frame(&self) -> bool {
        self.listens() || !self.pictures.is_empty() || self.max_dropped_frames.is_some()
    }
}

impl Observation {
    pub(crate) fn start(expect: &Expectations, session: &mut Session) -> anyhow::Result<Self> {
        session.set_rendering(expect.picture.is_some() || !expect.pictures.is_empty());
        session.set_listening(expect.listens());
        let mut this = Self { sound: Sound::new(expect.sound.is_some()), ..Self::default() };
        this.update(expect, session)?;
        Ok(this)
    }

    /// Takes what the last stretch of the run has brought.
    pub(crate) fn update(
        &mut self,
        expect: &Expectations,
        session: &mut Session,
    ) -> anyhow::Result<()> {
        let frame = session.machine().frame_count();
        if expect.listens() {
            self.sound.add(self.frame, &session.take_audio())?;
        }
        // One long OS call may take several frames.
        for (&number, _) in
            expect.pictures.iter().filter(|(it, _)| (self.frame + 1..=frame).contains(it))
        {
            self.pictures.insert(number, session.frame().into());
        }
        // A frame early, so that the first one that counts is measured whole.
        if expect.max_dropped_frames.is_some()
            && frame + 1 >= expect.dropped_frames_from.unwrap_or(0)
        {
            session.measure_frames();
            self.loads.extend(&session.frame_loads()[self.loads.len()..]);
        }
        self.frame = self.frame.max(frame);
        Ok(())
    }

    pub(crate) fn too_many_dropped_frames(&self, expect: &Expectations) -> Option<String> {
        let limit = expect.max_dropped_frames?;
        let counted = match expect.dropped_frames_from {
            Some(first) => &self.loads[self.loads.partition_point(|frame| frame.number < first)..],
            None => paced(&self.loads),
        };
        if counted.is_empty() {
            return Some(match expect.dropped_frames_from {
                Some(first) => format!("the run ended before frame {first} did"),
                None => "the program keeps up with no frame: it never waits".into(),
            });
        }
        let dropped = counted.iter().filter(|frame| frame.is_dropped);
        let count = dropped.clone().count();
        let shown: Vec<_> = dropped.take(FRAMES_SHOWN).map(|it| it.number.to_string()).collect();
        let more = if count > FRAMES_SHOWN { ", ..." } else { "" };
        (count as u64 > limit).then(|| {
            format!(
                "dropped {count} of {} frames, over the limit of {limit}: {}{more}",
                counted.len(),
                shown.join(", ")
            )
        })
    }
}
