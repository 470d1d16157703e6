//! Sound output for `play`.
//!
//! The guest makes a video frame's worth of sound at a time, paced by the wall clock, and the
//! device takes a few milliseconds' worth at a time, paced by its own. An [`AudioQueue`] lies between.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
mod device;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use x68kit_machine::Sample;
use x68kit_player::AudioQueue;

use device::Device;

/// An open output device. Dropping it stops the sound.
pub(crate) struct Audio {
    queue: Shared,
    _device: Device,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<AudioQueue>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, AudioQueue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Audio {
    /// Opens the system's default device, at full volume.
    pub(crate) fn open() -> anyhow::Result<Self> {
        let queue = Shared::default();
        Ok(Self { _device: Device::open(queue.clone())?, queue })
    }

    /// Plays the sound of the frame that is being shown.
    pub(crate) fn play(&self, samples: &[Sample]) {
        self.queue.lock().push(samples);
    }

    /// Sets the volume, from 0 for silence to 1.
    pub(crate) fn set_gain(&self, gain: f32) {
        self.queue.lock().gain = gain;
    }
}
