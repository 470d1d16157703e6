//! Records the machine's sound, sample for sample.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use hound::WavWriter;
use x68kit_harness::WAV_FORMAT;
use x68kit_host::file::{Replacement, Writer};
use x68kit_machine::{SAMPLE_RATE, Sample};

use crate::destination::failure;

/// The format counts its bytes in 32 bits.
const MAX_HOURS: u32 = 4;

/// A WAV file that grows as the run goes on, and takes its name at the end.
pub(crate) struct Wav {
    writer: WavWriter<BufWriter<Writer>>,
    replacement: Replacement,
    path: PathBuf,
    /// Whether the sound has been cut short.
    has_failed: bool,
}

impl Wav {
    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
        let replacement = Replacement::begin(path).with_context(|| failure(path))?;
        let file = BufWriter::new(replacement.writer());
        let writer = WavWriter::new(file, WAV_FORMAT).with_context(|| failure(path))?;
        Ok(Self { writer, replacement, path: path.to_owned(), has_failed: false })
    }

    /// Fails only once, and takes no more sound after that.
    pub(crate) fn append(&mut self, samples: &[Sample]) -> anyhow::Result<()> {
        if self.has_failed {
            return Ok(());
        }
        self.write(samples).inspect_err(|_| self.has_failed = true)
    }

    fn write(&mut self, samples: &[Sample]) -> anyhow::Result<()> {
        let seconds = (self.writer.duration() as usize + samples.len()) / SAMPLE_RATE as usize;
        let fits = seconds < MAX_HOURS as usize * 3600;
        ensure!(fits, "{} is full: it holds the first {MAX_HOURS} hours", self.path.display());
        let levels = samples.as_flattened();
        let mut block = self.writer.get_i16_writer(levels.len() as u32);
        for &level in levels {
            block.write_sample(level);
        }
        block.flush().with_context(|| failure(&self.path))
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.writer.finalize().with_context(|| failure(&self.path))?;
        self.replacement.commit().with_context(|| failure(&self.path))?;
        ensure!(!self.has_failed, "{} lacks the end of the sound", self.path.display());
        Ok(())
    }
}
