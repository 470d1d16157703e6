//! The compilation queue, served on this thread or in the background.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use super::compiler::Compiler;
use super::{BackendError, Compiled};
use crate::region::Region;

pub(super) enum Queue {
    Here {
        compiler: Box<Compiler>,
        waiting: Vec<Region>,
    },
    /// The thread ends when these are dropped.
    Background {
        regions: Sender<Region>,
        results: Receiver<Result<Compiled, BackendError>>,
    },
}

impl Queue {
    pub(super) fn new(mut compiler: Compiler, in_background: bool) -> Result<Self, BackendError> {
        if !in_background {
            return Ok(Self::Here { compiler: Box::new(compiler), waiting: Vec::new() });
        }
        let (regions, inbox) = mpsc::channel();
        let (outbox, results) = mpsc::channel();
        let work = move || inbox.iter().all(|region| outbox.send(compiler.compile(region)).is_ok());
        thread::Builder::new().name("jit".into()).spawn(work).map_err(|_| BackendError::Thread)?;
        Ok(Self::Background { regions, results })
    }

    pub(super) fn submit(&mut self, region: Region) {
        match self {
            Self::Here { waiting, .. } => waiting.push(region),
            // If the thread has ended, `take_finished` says so.
            Self::Background { regions, .. } => drop(regions.send(region)),
        }
    }

    pub(super) fn take_finished(&mut self) -> Result<Option<Compiled>, BackendError> {
        match self {
            Self::Here { compiler, waiting } => {
                waiting.pop().map(|region| compiler.compile(region)).transpose()
            }
            Self::Background { results, .. } => match results.try_recv() {
                Ok(result) => result.map(Some),
                Err(TryRecvError::Empty) => Ok(None),
                Err(TryRecvError::Disconnected) => Err(BackendError::Thread),
            },
        }
    }
}
