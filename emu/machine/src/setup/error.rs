//! Why a machine cannot start.

use std::fmt::Display;

/// Why a [`Setup`](super::Setup) does not boot. Each message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BootError {
    /// There is no such program.
    #[error("{0}")]
    NotFound(String),
    /// The program is damaged, foreign, unreadable or too large.
    #[error("{0}")]
    Unloadable(String),
    /// A drive, an argument or another setting cannot be used.
    #[error("{0}")]
    Setting(String),
    /// The saved data of a drive, or of SRAM, cannot be read.
    #[error("{0}")]
    Saves(String),
}

impl BootError {
    /// The exit status for a host process, as a shell would choose it.
    pub fn status(&self) -> u8 {
        match self {
            Self::NotFound(_) => 127,
            Self::Unloadable(_) => 126,
            Self::Setting(_) => 2,
            Self::Saves(_) => 1,
        }
    }

    pub(super) fn unloadable(program: impl Display, cause: impl Display) -> Self {
        Self::Unloadable(format!("cannot load {program}: {cause}"))
    }
}
