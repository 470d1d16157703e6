//! Lets a raster interrupt into the other handlers.
//!
//! The MFP's channels share one level of the CPU's, so by default each waits for any other's
//! handler to end. A raster cannot wait.

#![expect(unsafe_code, reason = "this changes exception vectors")]

use core::sync::atomic::{AtomicPtr, Ordering};

use super::mfp::Channel;
use crate::sys::without_interrupts;

#[cfg(target_arch = "m68k")]
core::arch::global_asm!(include_str!("preemption.s"), options(raw));

/// What `preemption.s` has for each channel.
#[repr(C)]
struct Wrapper {
    handler: AtomicPtr<u8>,
    code: [u16; 0],
}

#[cfg(target_arch = "m68k")]
unsafe extern "C" {
    safe static x68kit_preemptible_fm: Wrapper;
    safe static x68kit_preemptible_timer_d: Wrapper;
    safe static x68kit_preemptible_timer_c: Wrapper;
    safe static x68kit_preemptible_keyboard: Wrapper;
    safe static x68kit_preemptible_timer_a: Wrapper;
}

impl Channel {
    /// The two channels of the display have none, as they are the ones that cannot wait.
    #[inline]
    fn wrapper(self) -> Option<&'static Wrapper> {
        #[cfg(not(target_arch = "m68k"))]
        unreachable!("channel {} needs an X68000", self as u8);
        #[cfg(target_arch = "m68k")]
        match self {
            Self::Fm => Some(&x68kit_preemptible_fm),
            Self::TimerD => Some(&x68kit_preemptible_timer_d),
            Self::TimerC => Some(&x68kit_preemptible_timer_c),
            Self::Keyboard => Some(&x68kit_preemptible_keyboard),
            Self::TimerA => Some(&x68kit_preemptible_timer_a),
            Self::VerticalDisplay | Self::Raster => None,
        }
    }

    /// Lets other channels interrupt the handler that this one has now, or undoes that.
    pub(crate) fn set_preemptible(self, preemptible: bool) {
        let Some(wrapper) = self.wrapper() else { return };
        let entry = wrapper.code.as_ptr().cast();
        without_interrupts(|| match (self.handler() == entry, preemptible) {
            (false, true) => {
                wrapper.handler.store(self.handler().cast_mut(), Ordering::Relaxed);
                // SAFETY: the wrapper calls the handler as an interrupt would.
                unsafe { self.set_handler(entry) }
            }
            (true, false) => {
                // SAFETY: this is the handler that the channel had.
                unsafe { self.set_handler(wrapper.handler.load(Ordering::Relaxed)) }
                // The program may be ending inside the handler.
                self.set_unmasked(true);
            }
            _ => {}
        });
    }
}
