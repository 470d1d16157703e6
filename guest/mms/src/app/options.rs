//! The options that all commands share.

use alloc::format;

use games_common::{Arguments, Random, UsageError};
use mms::{Grid, GridError, Level, Palette, Rules, Strategy};
use x68kit_sdk::time;

/// What the command line asks for. The secret, if there is one, keeps to [`Self::rules`].
pub(crate) struct Options {
    pub(crate) level: Option<Level>,
    pub(crate) palette: Palette,
    pub(crate) strategy: Option<Strategy>,
    pub(crate) secret: Option<Grid>,
    pub(crate) seed: Option<u32>,
}

impl Options {
    pub(crate) fn take_from(arguments: &mut Arguments) -> Result<Self, UsageError> {
        let secret: Option<Grid> = arguments.option("--secret")?;
        let palette = arguments.option("--colours")?.or(arguments.option("--colors")?);
        let options = Self {
            level: arguments.option("--level")?.or(secret.map(|secret| secret.level())),
            palette: palette.unwrap_or_default(),
            strategy: arguments.option("--strategy")?,
            secret,
            seed: arguments.number("--seed", 0..=u32::MAX)?,
        };
        let Some(secret) = secret else { return Ok(options) };
        options.rules().check(&secret).map_err(|error| {
            let cure = match error {
                GridError::NoSuchColour { colour: 6 | 7, .. } => " (--colours 8 adds 6 and 7)",
                _ => "",
            };
            UsageError(format!("--secret {secret}: {error}{cure}"))
        })?;
        Ok(options)
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { level: self.level.unwrap_or_default(), palette: self.palette }
    }

    /// The dealer's random numbers, which come from the clock unless a seed is given.
    pub(crate) fn random(&self) -> Random {
        Random::new(self.seed.unwrap_or_else(time::seed))
    }

    /// The secret that is given, or else a dealt one.
    pub(crate) fn first_secret(&self) -> Grid {
        self.secret.unwrap_or_else(|| self.rules().deal(&mut self.random()))
    }
}
