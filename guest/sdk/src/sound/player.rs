//! Music and effects in the background, on the FM chip's timer.

#![expect(unsafe_code, reason = "the program and the timer's handler take turns with one state")]

use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicBool, AtomicU16, Ordering, compiler_fence};

use super::opm::{self, RUN_TIMER_A, STOP_TIMERS, TIMER_A_HIGH, TIMER_A_LOW, TIMER_CONTROL};
use super::sequencer::Sequencer;
use super::{Adpcm, Effect, Fm, Music, Sample};
use crate::claim::{Claim, InUse};
use crate::interrupt::mfp::Channel;
use crate::process::ExitHook;
use crate::sys::iocs::{self, Hook};
use crate::sys::{InterruptEntry, supervisor};

/// 120 ticks a second, in counts of timer A.
const FIRST_TICK: u16 = 521;
const LONGEST_TICK: u16 = 1024;

static TIMER: Claim = Claim::new("FM sound chip's timer");
static STOP: ExitHook = ExitHook::new(stop);
static ON_TIMER: InterruptEntry = InterruptEntry::new(on_timer);

/// The program raises `is_held` while it uses the sequencer, and the handler then passes its turn.
/// Unlike masking interrupts, that never makes a raster effect late.
struct State {
    sequencer: UnsafeCell<Sequencer>,
    is_held: AtomicBool,
    /// The time of the turns that were passed.
    owed: AtomicU16,
    /// How much time can be owed before anything is due.
    quiet_for: AtomicU16,
    /// The tick that the timer is counting, and the one that it will load next.
    ticks: [AtomicU16; 2],
}

// SAFETY: there is one processor. `Player` is not `Send`, so it never interrupts the handler.
unsafe impl Sync for State {}

static STATE: State = State {
    sequencer: UnsafeCell::new(Sequencer::new()),
    is_held: AtomicBool::new(false),
    owed: AtomicU16::new(0),
    quiet_for: AtomicU16::new(0),
    ticks: [const { AtomicU16::new(0) }; 2],
};

/// Owns both sound chips, and plays one piece of music with effects over it.
///
/// The music keeps its own time, whatever the frame rate. Each method returns at once, and is heard
/// within 16 ms; music takes 8 ms more for each of its channels, so that starting it drops no frame.
pub struct Player {
    _chips: (Fm, Adpcm),
    not_send: PhantomData<*const ()>,
}

impl Player {
    /// Takes the chips. It fails if a resident music driver has the timer.
    pub fn open() -> Result<Self, InUse> {
        TIMER.take()?;
        STATE.is_held.store(true, Ordering::SeqCst);
        if !iocs::attach(Hook::Fm, 0, ON_TIMER.address()) {
            TIMER.release();
            return Err(TIMER.refusal());
        }
        let chips = Fm::open().and_then(|fm| Ok((fm, Adpcm::open()?)));
        let chips = chips.inspect_err(|_| detach())?;
        let mut player = Self { _chips: chips, not_send: PhantomData };
        STOP.register();
        Channel::Fm.set_preemptible(true);
        player.with(|sequencer| {
            *sequencer = Sequencer::new();
            supervisor(|| {
                opm::write(TIMER_CONTROL, STOP_TIMERS);
                sequencer.mixer.reset();
                set_tick(FIRST_TICK);
                STATE.ticks[0].store(FIRST_TICK, Ordering::Relaxed);
                opm::write(TIMER_CONTROL, RUN_TIMER_A);
            });
        });
        Ok(player)
    }

    /// Starts a piece of music, in place of the one that is playing.
    pub fn play_music(&mut self, music: &'static Music) {
        self.with(|sequencer| sequencer.set_music(Some(music)));
    }

    /// Ends the music. Effects go on.
    pub fn stop_music(&mut self) {
        self.with(|sequencer| sequencer.set_music(None));
    }

    /// Holds the music where it is, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.with(|sequencer| {
            if paused && !sequencer.is_paused {
                sequencer.silence_music();
            }
            sequencer.is_paused = paused;
        });
    }

    /// Whether there is music that has yet to end. Music with a loop never does.
    pub fn has_music(&mut self) -> bool {
        self.with(|sequencer| sequencer.has_music())
    }

    /// Makes the music's FM channels quieter, in steps of 0.75 dB. From about 64 nothing is heard.
    pub fn set_attenuation(&mut self, steps: u8) {
        self.with(|sequencer| sequencer.attenuation = steps);
    }

    /// Plays an effect on the channels that it was written for, unless one of a higher priority has
    /// any of them. The music takes each channel back at its first note after the effect.
    pub fn play_effect(&mut self, effect: &'static Effect, priority: u8) {
        self.with(|sequencer| sequencer.start_effect(effect, priority));
    }

    /// Plays a sample in place of the one that is playing, unless that has a higher priority. The
    /// music's own samples give way to any.
    pub fn play_sample(&mut self, sample: &'static Sample, priority: u8) {
        self.with(|sequencer| sequencer.samples.start(sample, Some(priority)));
    }

    #[expect(clippy::unused_self, reason = "the borrow is what makes this exclusive")]
    #[inline]
    fn with<T>(&mut self, action: impl FnOnce(&mut Sequencer) -> T) -> T {
        STATE.is_held.store(true, Ordering::Relaxed);
        compiler_fence(Ordering::SeqCst);
        // SAFETY: the handler leaves the sequencer alone while it is held.
        let result = action(unsafe { &mut *STATE.sequencer.get() });
        STATE.quiet_for.store(0, Ordering::Relaxed);
        STATE.is_held.store(false, Ordering::Release);
        result
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        stop();
    }
}

fn on_timer() {
    opm::write(TIMER_CONTROL, RUN_TIMER_A);
    let [finished, counting] = STATE.ticks.each_ref().map(|tick| tick.load(Ordering::Relaxed));
    STATE.ticks[0].store(counting, Ordering::Relaxed);
    let elapsed = STATE.owed.load(Ordering::Relaxed).saturating_add(finished);
    if elapsed < STATE.quiet_for.load(Ordering::Relaxed) || STATE.is_held.load(Ordering::Acquire) {
        STATE.owed.store(elapsed, Ordering::Relaxed);
    } else {
        take_turn(elapsed, counting);
    }
}

#[inline(never)]
fn take_turn(elapsed: u16, tick: u16) {
    // SAFETY: the program does not hold it, and the handler never interrupts itself.
    let sequencer = unsafe { &mut *STATE.sequencer.get() };
    if let Some(tick) = sequencer.tick(elapsed, tick) {
        set_tick(tick);
    }
    STATE.owed.store(0, Ordering::Relaxed);
    STATE.quiet_for.store(sequencer.due_in.saturating_sub(tick / 2), Ordering::Relaxed);
}

fn set_tick(tick: u16) {
    let start = LONGEST_TICK - tick;
    opm::write(TIMER_A_HIGH, (start >> 2) as u8);
    opm::write(TIMER_A_LOW, start as u8 & 3);
    STATE.ticks[1].store(tick, Ordering::Relaxed);
}

/// The owners of the chips then silence them, and stop the timer.
fn stop() {
    Channel::Fm.set_preemptible(false);
    detach();
}

fn detach() {
    if TIMER.release() {
        iocs::detach(Hook::Fm);
    }
}
