//! The sound chips: a YM2151 for FM and an MSM6258 for ADPCM samples.
//!
//! Each has a small part that the guest can observe (timers and flags; requests for data), which
//! always runs, and a synthesiser, which runs only while somebody listens. Sound is made lazily:
//! just before a register changes, the samples up to that moment are made with the old value.
//!
//! Time here is counted in samples, on which every event of both chips falls.

mod adpcm;
mod opm;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use x68kit_m68k::Cycles;

use self::adpcm::Adpcm;
use self::opm::Opm;
use crate::clock::Clock;

/// Samples a second: the YM2151's own rate, which each ADPCM rate divides.
pub const SAMPLE_RATE: u32 = 62_500;

/// The level of the left and of the right output at one moment.
pub type Sample = [i16; 2];

/// How long the YM2151 takes over a write to a register.
const BUSY_MICROSECONDS: u64 = 16;
const BUSY: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sound {
    clock: Clock,
    opm: Opm,
    opm_register: u8,
    opm_busy_until: Cycles,
    adpcm: Adpcm,
    #[serde(skip)]
    listener: Listener,
}

/// The sound that has been made and not yet taken. It is no part of the machine's state.
#[derive(Clone, Debug, Default)]
struct Listener {
    is_listening: bool,
    samples: Vec<Sample>,
    /// The number of the next sample.
    next: u64,
}

impl PartialEq for Listener {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Listener {}

impl Sound {
    pub(crate) fn new(clock: Clock) -> Self {
        Self {
            clock,
            opm: Opm::default(),
            opm_register: 0,
            opm_busy_until: Cycles::ZERO,
            adpcm: Adpcm::default(),
            listener: Listener::default(),
        }
    }

    pub(crate) fn is_plausible(&self, clock: Clock, near: Range<Cycles>) -> bool {
        let [start, end] = [near.start, near.end].map(|time| clock.ticks(time, SAMPLE_RATE.into()));
        self.clock == clock && self.due_samples().all(|sample| (start..end).contains(&sample))
    }

    /// The YM2151's status, which both its ports give.
    pub(crate) fn opm_status(&self, now: Cycles) -> u8 {
        self.opm.timers.flags() | if now < self.opm_busy_until { BUSY } else { 0 }
    }

    /// The first time at which either chip's ports may read differently, unless they are written.
    pub(crate) fn next_change(&self, now: Cycles) -> Cycles {
        let ready = if now < self.opm_busy_until { self.opm_busy_until } else { Cycles::NEVER };
        ready.min(self.next_event().unwrap_or(Cycles::NEVER))
    }

    /// Port 0 is at $E90001, port 1 at $E90003.
    pub(crate) fn write_opm(&mut self, port: usize, value: u8, now: Cycles) {
        if port == 0 {
            self.opm_register = value;
            return;
        }
        let sample = self.catch_up(now);
        self.opm.write(self.opm_register, value, sample);
        if !self.listener.is_listening {
            self.opm.skip_releases(self.opm_register, value);
        }
        self.opm_busy_until = self.clock.after(now, BUSY_MICROSECONDS);
        self.adpcm.set_slow_clock(self.opm.ct1());
    }

    /// Port 0 is at $E92001, port 1 at $E92003.
    pub(crate) fn peek_adpcm(&self, port: usize) -> u8 {
        if port == 0 { self.adpcm.status() } else { adpcm::RECORDED_SILENCE }
    }

    pub(crate) fn write_adpcm(&mut self, port: usize, value: u8, now: Cycles) {
        if port == 0 {
            let sample = self.catch_up(now);
            self.adpcm.command(value, sample);
        } else {
            self.adpcm.feed(value);
        }
    }

    /// Takes the PPI's port C, which has the ADPCM chip's divider and panning.
    pub(crate) fn set_port_c(&mut self, value: u8, now: Cycles) {
        self.catch_up(now);
        self.adpcm.set_port_c(value);
    }

    /// When [`Self::run`] is next due. It is asked again after every call that takes `&mut self`.
    pub(crate) fn next_event(&self) -> Option<Cycles> {
        Some(self.clock.time_of(self.due_samples().min()?, SAMPLE_RATE.into()))
    }

    fn due_samples(&self) -> impl Iterator<Item = u64> {
        self.opm.timers.overflows().into_iter().chain([self.adpcm.next_byte()]).flatten()
    }

    /// Runs the events that are due, and says whether the ADPCM chip asks the DMAC for a transfer.
    pub(crate) fn run(&mut self, now: Cycles) -> bool {
        let sample = self.catch_up(now);
        self.opm.run_timers(sample);
        self.adpcm.run(sample)
    }

    /// Whether the YM2151 pulls its interrupt line, which goes to the MFP.
    pub(crate) fn is_interrupting(&self) -> bool {
        self.opm.timers.flags() != 0
    }

    pub(crate) fn set_listening(&mut self, on: bool, now: Cycles) {
        if on != self.listener.is_listening {
            let next = self.clock.ticks(now, SAMPLE_RATE.into());
            self.listener = Listener { is_listening: on, samples: Vec::new(), next };
        }
    }

    pub(crate) fn take_samples(&mut self, now: Cycles) -> Vec<Sample> {
        // An event that is overdue will change the sound from its own time on.
        self.catch_up(self.next_event().map_or(now, |due| due.min(now)));
        std::mem::take(&mut self.listener.samples)
    }

    /// Makes the sound up to `now`, and gives the number of the sample that `now` falls in.
    fn catch_up(&mut self, now: Cycles) -> u64 {
        let sample = self.clock.ticks(now, SAMPLE_RATE.into());
        let Listener { is_listening, samples, next } = &mut self.listener;
        while *is_listening && *next < sample {
            let (fm, adpcm) = (self.opm.sample(), self.adpcm.sample());
            // Each chip has the whole 16-bit range to itself, so at half level nothing clips.
            samples.push([0, 1].map(|side| i16::midpoint(fm[side], adpcm[side])));
            *next += 1;
        }
        sample
    }
}
