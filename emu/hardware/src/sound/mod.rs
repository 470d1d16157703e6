//! The sound chips: a YM2151 for FM and an MSM6258 for ADPCM samples.
//!
//! Each has a small part that the guest can observe (timers and flags; requests for data), which
//! always runs, and a synthesiser, which runs only while audio is enabled. Sound is made lazily:
//! just before a register changes, the samples up to that moment are made with the old value.
//!
//! Time here is counted in samples, on which every event of both chips falls.
//!
//! References: XEiJ's `OPM.java` and `ADPCM.java`, for how the two are wired.

mod adpcm;
mod opm;

use serde::{Deserialize, Serialize};

use self::adpcm::Adpcm;
use self::opm::Opm;
use crate::chips::dmac;
use crate::device::prelude::*;
use crate::scheduler::MAX_DELAY_SECONDS;
use crate::unsaved::Unsaved;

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
    event_at: Cycles,
    #[serde(skip)]
    output: Unsaved<AudioBuffer>,
}

/// The sound that has been made and not yet taken.
#[derive(Clone, Debug, Default)]
struct AudioBuffer {
    is_enabled: bool,
    samples: Vec<Sample>,
    /// The number of the next sample.
    next: u64,
    /// How many of the samples have their FM. The rest are ADPCM alone, which is caught up with at
    /// every byte, while FM is cheaper in long runs.
    mixed: usize,
}

/// Whether the ADPCM chip asks the DMAC for a byte. The YM2151's interrupt line may have changed.
pub(crate) struct DataRequest(bool);

impl Device for Sound {
    type Output = DataRequest;

    fn new(config: Config) -> Self {
        Self {
            clock: config.clock(),
            opm: Opm::default(),
            opm_register: 0,
            opm_busy_until: Cycles::ZERO,
            adpcm: Adpcm::default(),
            event_at: Cycles::NEVER,
            output: Unsaved::default(),
        }
    }

    fn reset(&mut self, now: Cycles, _: Clock) -> Option<DataRequest> {
        let sample = self.catch_up(now);
        (self.opm, self.opm_register, self.opm_busy_until) = Default::default();
        self.adpcm.command(adpcm::STOP, sample);
        self.adpcm.set_slow_clock(self.opm.ct1());
        self.event_at = self.first_event();
        Some(DataRequest(false))
    }

    /// Only the second of the YM2151's ports gives its status.
    fn peek(&self, request: Request, _: &Hardware) -> Result<u16, BusError> {
        Ok(u16::from(match (request.region, request.register()) {
            (Region::Opm, 0) => 0xFF,
            (Region::Opm, _) if request.now < self.opm_busy_until => self.opm.timers.flags() | BUSY,
            (Region::Opm, _) => self.opm.timers.flags(),
            (_, 0) => self.adpcm.status(),
            _ => adpcm::RECORDED_SILENCE,
        }))
    }

    fn stable_until(&self, Request { now, .. }: Request, _: u16, _: &Hardware) -> Cycles {
        let ready = if now < self.opm_busy_until { self.opm_busy_until } else { Cycles::NEVER };
        ready.min(self.event_at)
    }

    fn write(&mut self, request: Request, lanes: Lanes) -> Written<Self> {
        let write = if request.region == Region::Opm { Self::write_opm } else { Self::write_adpcm };
        write(self, request.register(), lanes.low_byte(), request.now);
        self.event_at = self.first_event();
        Ok(Some(DataRequest(false)))
    }

    fn next_event(&self) -> Cycles {
        self.event_at
    }

    fn run_event(&mut self, now: Cycles, _: Clock) -> Option<DataRequest> {
        let sample = self.catch_up_adpcm(now);
        if self.opm.is_keyed_by_timer() {
            self.catch_up_fm();
        }
        self.opm.run_timers(sample);
        let wants_data = self.adpcm.run(sample);
        self.event_at = self.first_event();
        Some(DataRequest(wants_data))
    }

    fn drive(
        DataRequest(wants_data): DataRequest,
        board: &mut Hardware,
        ram: &mut Ram,
        now: Cycles,
    ) {
        if wants_data {
            dmac::request(dmac::ADPCM_CHANNEL, board, ram, now);
        }
        board.chips.update_gpip(now);
    }

    fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
        let (sample, rate) = (clock.ticks(now, SAMPLE_RATE.into()), u64::from(SAMPLE_RATE));
        self.clock == clock
            && self.due_samples().all(|due| due.abs_diff(sample) < MAX_DELAY_SECONDS * rate)
            && self.event_at == self.first_event()
    }
}

impl Sound {
    /// Port 0 is at $E90001, port 1 at $E90003.
    fn write_opm(&mut self, port: usize, value: u8, now: Cycles) {
        if port == 0 {
            self.opm_register = value;
            return;
        }
        if now < self.opm_busy_until {
            log::debug!("the YM2151 is written while it is busy; a real one may lose the write");
        }
        let sample = self.catch_up(now);
        self.opm.write(self.opm_register, value, sample);
        if !self.output.is_enabled {
            self.opm.skip_releases(self.opm_register, value);
        }
        self.opm_busy_until = self.clock.after(now, BUSY_MICROSECONDS);
        self.adpcm.set_slow_clock(self.opm.ct1());
    }

    /// Port 0 is at $E92001, port 1 at $E92003.
    fn write_adpcm(&mut self, port: usize, value: u8, now: Cycles) {
        if port == 0 {
            let sample = self.catch_up_adpcm(now);
            self.adpcm.command(value, sample);
        } else {
            self.adpcm.feed(value);
        }
    }

    /// Takes the PPI's port C, which has the ADPCM chip's divider and panning.
    pub(crate) fn set_port_c(&mut self, value: u8, now: Cycles) {
        self.catch_up_adpcm(now);
        self.adpcm.set_port_c(value);
    }

    fn first_event(&self) -> Cycles {
        let sample = self.due_samples().min();
        sample.map_or(Cycles::NEVER, |sample| self.clock.time_of(sample, SAMPLE_RATE.into()))
    }

    fn due_samples(&self) -> impl Iterator<Item = u64> {
        self.opm.timers.overflows().into_iter().chain([self.adpcm.next_byte()]).flatten()
    }

    pub(crate) fn forces_floppy_ready(&self) -> bool {
        self.opm.ct2
    }

    /// Whether the YM2151 pulls its interrupt line, which goes to the MFP.
    pub(crate) fn is_interrupting(&self) -> bool {
        self.opm.timers.flags() != 0
    }

    pub(crate) fn set_audio_enabled(&mut self, on: bool, now: Cycles) {
        if on != self.output.is_enabled {
            self.catch_up_fm();
            let next = self.clock.ticks(now, SAMPLE_RATE.into());
            *self.output = AudioBuffer { is_enabled: on, samples: Vec::new(), next, mixed: 0 };
        }
    }

    pub(crate) fn take_samples(&mut self, now: Cycles) -> Vec<Sample> {
        // An event that is overdue will change the sound from its own time on.
        self.catch_up(self.event_at.min(now));
        self.output.mixed = 0;
        std::mem::take(&mut self.output.samples)
    }

    /// Makes the sound up to `now`, and gives the number of the sample that `now` falls in.
    fn catch_up(&mut self, now: Cycles) -> u64 {
        let sample = self.catch_up_adpcm(now);
        self.catch_up_fm();
        sample
    }

    fn catch_up_adpcm(&mut self, now: Cycles) -> u64 {
        let sample = self.clock.ticks(now, SAMPLE_RATE.into());
        let AudioBuffer { is_enabled, samples, next, .. } = &mut *self.output;
        if *is_enabled && *next < sample {
            self.adpcm.play((sample - *next) as usize, samples);
            *next = sample;
        }
        sample
    }

    /// Brings FM as far as ADPCM is.
    fn catch_up_fm(&mut self) {
        let AudioBuffer { samples, mixed, .. } = &mut *self.output;
        // Each chip has the whole 16-bit range to itself, so at half level nothing clips.
        self.opm.mix_into(&mut samples[*mixed..], i16::midpoint);
        *mixed = samples.len();
    }
}
