//! Music and effects. Each format becomes a [`Score`] of writes to the FM chip, so the guest needs
//! one small player for all of them.

mod mml;
mod score;
mod vgm;
pub(crate) mod wav;

use std::path::Path;

use x68kit_sdk::sound::Rate;

use crate::Asset;
use crate::error::{Result, bail};
use crate::files::{self, Files};
use crate::output::{self, Output};
use score::Score;

const RATES: [(Rate, f64); 5] = [
    (Rate::Hz3906, 3906.25),
    (Rate::Hz5208, 5208.33),
    (Rate::Hz7813, 7812.5),
    (Rate::Hz10417, 10416.67),
    (Rate::Hz15625, 15625.0),
];
/// What the IOCS plays without making its caller wait.
const MAX_SAMPLE_BYTES: usize = 0xFF00;
const SAMPLE_TYPE: &str = "x68kit_sdk::sound::Sample";

/// Goes by the content, whatever the file's name.
pub(crate) fn read(files: &mut Files, path: &Path) -> Result<Score> {
    let bytes = files.read(path)?;
    match &bytes[..] {
        [b'V', b'g', b'm', b' ', ..] | [0x1F, 0x8B, ..] => vgm::read(&bytes),
        [b'R', b'I', b'F', b'F', ..] => bail!("it is a WAV file: import it with `sample`"),
        _ => {
            let text = files::text(&bytes);
            if text.contains('\0') {
                bail!("it is neither MML nor VGM: export it as VGM, for the YM2151");
            }
            mml::read(&text, &mut |name| {
                let path = path.with_file_name("").join(name.replace('\\', "/"));
                Ok((files.read(&path)?, path))
            })
        }
    }
}

/// ADPCM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    data: Vec<u8>,
    rate: Rate,
}

impl Sample {
    fn new(data: Vec<u8>, rate: Rate) -> Result<Self> {
        if data.len() > MAX_SAMPLE_BYTES {
            let hertz = RATES[rate as usize].1;
            let [length, limit] =
                [data.len(), MAX_SAMPLE_BYTES].map(|bytes| 2.0 * bytes as f64 / hertz);
            bail!(
                "a sample lasts {length:.2} s, and at {hertz:.0} Hz the limit is {limit:.2} s: shorten it, or lower its rate"
            );
        }
        Ok(Self { data, rate })
    }

    fn source(&self) -> String {
        format!(
            "{SAMPLE_TYPE} {{ data: {}, rate: x68kit_sdk::sound::Rate::{:?} }}",
            output::bytes(&self.data),
            self.rate
        )
    }

    pub(crate) fn write(&self, asset: &Asset, output: &mut Output) -> Result<()> {
        output.public(asset, SAMPLE_TYPE, &self.source())
    }
}
