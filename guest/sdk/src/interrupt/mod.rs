//! Closures as interrupt handlers.
//!
//! ```no_run
//! use x68kit_sdk::interrupt::{self, Source};
//!
//! # fn long_calculation() {}
//! let mut frames = 0;
//! interrupt::scope(Source::VerticalBlank, || frames += 1, long_calculation)?;
//! x68kit_sdk::println!("that took {frames} frames");
//! # Ok::<(), x68kit_sdk::InUse>(())
//! ```
//!
//! A handler is like a scoped thread: it may borrow, and shares data through atomics or a
//! [`Shared`]. It cannot allocate, print or use files. A raster's handler interrupts the others,
//! and they can interrupt each other.

pub(crate) mod mfp;
mod preemption;

use core::cell::RefCell;
use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use crate::claim::{Claim, InUse};
use crate::process::ExitHook;
use crate::screen::first_raster;
use crate::sys::iocs::{self, Hook};
use crate::sys::{InterruptEntry, without_interrupts};
use mfp::Channel;

/// The timer's prescaler for counts of 50 µs.
const SLOWEST_PRESCALER: u8 = 7;

/// What calls a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The end of each frame.
    VerticalBlank,
    /// The start of this raster of each frame, 0 to 511 from the top of the picture. A screen of
    /// 256 lines at 31 kHz shows each on two rasters.
    Raster(u16),
    /// Each passing of this many times 50 µs; 0 counts as 256.
    Timer(u8),
    /// The FM chip's timers, which the handler's owner sets and clears through
    /// [`Fm::write`](crate::sound::Fm::write).
    FmTimer,
}

/// A value that the program and its handlers take turns to use.
pub struct Shared<T>(RefCell<T>);

// SAFETY: there is one processor, and the cell is reached only while interrupts are masked. On the
// host, masking them panics before the cell is touched.
#[expect(unsafe_code)]
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// Shares `value`.
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// Lends the value to `action`, during which no interrupt is taken. Keep it short.
    ///
    /// # Panics
    /// If `action` locks the same value again.
    pub fn lock<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        without_interrupts(|| action(&mut self.0.borrow_mut()))
    }
}

type Handler<'a> = &'a mut (dyn FnMut() + Send);

/// One of the IOCS's hooks, and the closure that it is to reach.
struct Slot {
    claim: Claim,
    hook: Hook,
    channel: Channel,
    entry: InterruptEntry,
    /// Points to a [`Handler`] in the frame of [`scope`].
    handler: AtomicPtr<()>,
}

static BLANK: Slot =
    Slot::new("vertical blank interrupt", Hook::VerticalBlank, Channel::TimerA, || BLANK.call());
static RASTER: Slot =
    Slot::new("raster interrupt", Hook::Raster, Channel::Raster, || RASTER.call());
static TIMER: Slot = Slot::new("timer interrupt", Hook::Timer, Channel::TimerD, || TIMER.call());
static FM: Slot = Slot::new("FM sound chip's timer", Hook::Fm, Channel::Fm, || FM.call());
static DETACH_ALL: ExitHook = ExitHook::new(|| {
    for slot in [&BLANK, &RASTER, &TIMER, &FM] {
        slot.detach();
    }
});

/// Runs `body`, during which `source` interrupts it to call `handler`.
///
/// A source has one handler at a time; for several sources, nest the calls. The handler is also
/// removed if the program ends inside `body`.
pub fn scope<T>(
    source: Source,
    mut handler: impl FnMut() + Send,
    body: impl FnOnce() -> T,
) -> Result<T, InUse> {
    let (slot, setting) = match source {
        Source::VerticalBlank => (&BLANK, 1),
        Source::Raster(raster) => (&RASTER, first_raster() + raster.min(511)),
        Source::Timer(count) => (&TIMER, u16::from_be_bytes([SLOWEST_PRESCALER, count])),
        Source::FmTimer => (&FM, 0),
    };
    slot.claim.take()?;
    DETACH_ALL.register();
    let mut handler: Handler = &mut handler;
    slot.handler.store((&raw mut handler).cast(), Ordering::SeqCst);
    if !iocs::attach(slot.hook, setting, slot.entry.address()) {
        slot.claim.release();
        return Err(slot.claim.refusal());
    }
    slot.channel.set_preemptible(true);
    let result = body();
    slot.detach();
    Ok(result)
}

impl Slot {
    const fn new(name: &'static str, hook: Hook, channel: Channel, call: fn()) -> Self {
        let (claim, entry) = (Claim::new(name), InterruptEntry::new(call));
        Self { claim, hook, channel, entry, handler: AtomicPtr::new(ptr::null_mut()) }
    }

    #[expect(unsafe_code)]
    fn call(&self) {
        // SAFETY: the hook is attached only while `scope` keeps the handler alive, since a guest
        // never unwinds. Its interrupt is masked while it runs, so no other reference exists.
        let handler = unsafe { &mut *self.handler.load(Ordering::SeqCst).cast::<Handler>() };
        handler();
    }

    fn detach(&self) {
        if self.claim.release() {
            self.channel.set_preemptible(false);
            iocs::detach(self.hook);
        }
    }
}
