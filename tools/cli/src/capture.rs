//! `--screenshot` and `--wav`, for `run` and `play`.

use std::path::{Path, PathBuf};

use x68kit_debug::Session;
use x68kit_harness::Picture;
use x68kit_machine::Sample;

use crate::destination::{Kind, OutputGuard, save};
use crate::peripherals::Peripherals;
use crate::wav::Wav;

#[derive(clap::Args)]
pub(crate) struct CaptureArgs {
    /// Save the last picture as a PNG
    #[arg(long, value_name = "F.png", requires = "command", help_heading = "Output")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the sound of the whole run
    #[arg(long, value_name = "F.wav", requires = "command", help_heading = "Output")]
    wav: Option<PathBuf>,
}

pub(crate) struct Capture {
    screenshot: Option<PathBuf>,
    wav: Option<Wav>,
}

impl CaptureArgs {
    pub(crate) fn check_outputs(&self, guard: &mut OutputGuard) -> anyhow::Result<()> {
        guard.check("--screenshot", self.screenshot.as_deref(), Kind::Png)?;
        guard.check("--wav", self.wav.as_deref(), Kind::Wav)
    }

    pub(crate) fn start(&self, session: &mut Session) -> anyhow::Result<Capture> {
        let wav = self.wav.as_deref().map(Wav::create).transpose()?;
        session.set_listening(wav.is_some());
        Ok(Capture { screenshot: self.screenshot.clone(), wav })
    }
}

impl Capture {
    /// Records the sound since the last call, and passes it on if there are other `listeners`.
    pub(crate) fn take_sound(
        &mut self,
        session: &mut Session,
        peripherals: &mut Peripherals,
        listeners: bool,
    ) -> anyhow::Result<Vec<Sample>> {
        let is_heard = listeners || self.wav.is_some();
        session.set_listening(is_heard);
        let mut samples = session.take_audio();
        peripherals.mix(is_heard.then_some(&mut samples));
        if let Some(wav) = &mut self.wav {
            wav.append(&samples)?;
        }
        Ok(if listeners { samples } else { Vec::new() })
    }

    pub(crate) fn finish(self, session: &mut Session) -> anyhow::Result<()> {
        let sound = self.wav.map_or(Ok(()), Wav::finish);
        sound.and(self.screenshot.map_or(Ok(()), |path| save_screenshot(&path, session)))
    }
}

pub(crate) fn save_screenshot(path: &Path, session: &mut Session) -> anyhow::Result<()> {
    save(path, Picture::from(session.frame()).to_png())
}
