//! Supervisor mode, the interrupt mask and interrupt entry.

use core::sync::atomic::{AtomicBool, AtomicU8, Ordering};

crate::os_call! { "x68kit_enter_supervisor", fn enter_supervisor() -> u32 }
crate::os_call! { "x68kit_leave_supervisor", fn leave_supervisor(supervisor_stack: u32) }
crate::os_call! { "x68kit_mask_interrupts", fn mask_interrupts() -> u64 }
crate::os_call! { "x68kit_restore_interrupts", fn restore_interrupts(state: u64) }

#[cfg(target_arch = "m68k")]
unsafe extern "C" {
    /// Until a Rust handler exists, atomic operations need not mask interrupts.
    #[link_name = "x68kit_has_handlers"]
    safe static HAS_HANDLERS: AtomicBool;
    #[link_name = "x68kit_interrupt_depth"]
    safe static INTERRUPT_DEPTH: AtomicU8;
}

#[cfg(not(target_arch = "m68k"))]
static HAS_HANDLERS: AtomicBool = AtomicBool::new(false);
#[cfg(not(target_arch = "m68k"))]
static INTERRUPT_DEPTH: AtomicU8 = AtomicU8::new(0);

/// Runs `action` in supervisor mode, which video memory and the chips' registers require.
///
/// Calls may nest, and may be made from an interrupt handler.
#[inline]
pub fn supervisor<T>(action: impl FnOnce() -> T) -> T {
    // SAFETY: the stack stays the same, and the mode is put back below.
    let supervisor_stack = unsafe { enter_supervisor() };
    let result = action();
    // SAFETY: this is the value that `enter_supervisor` gave.
    unsafe { leave_supervisor(supervisor_stack) };
    result
}

/// Runs `action` in supervisor mode with interrupts masked. Calls may nest.
#[inline]
pub fn without_interrupts<T>(action: impl FnOnce() -> T) -> T {
    // SAFETY: the stack stays the same, and the mode and the mask are put back below.
    let state = unsafe { mask_interrupts() };
    let result = action();
    // SAFETY: this is the value that `mask_interrupts` gave.
    unsafe { restore_interrupts(state) };
    result
}

/// Whether the caller runs inside an [`InterruptEntry`].
#[inline]
pub fn in_interrupt() -> bool {
    INTERRUPT_DEPTH.load(Ordering::Relaxed) != 0
}

/// Machine code that runs a Rust function as an interrupt handler, and ends with `rte`.
///
/// The function runs in supervisor mode, on a stack of its own, with the registers saved. It
/// cannot allocate, and must make no DOS call.
///
/// ```
/// use x68kit_sdk::sys::InterruptEntry;
///
/// static ON_BLANK: InterruptEntry = InterruptEntry::new(|| { /* … */ });
/// let vector = ON_BLANK.address();
/// ```
#[repr(C, packed(2))]
pub struct InterruptEntry {
    push_opcode: u16,
    handler: fn(),
    jump_opcode: u16,
    dispatcher: unsafe extern "C" fn(),
}

#[cfg(target_arch = "m68k")]
unsafe extern "C" {
    fn x68kit_interrupt();
    fn x68kit_interrupt_subroutine();
}

#[cfg(not(target_arch = "m68k"))]
unsafe extern "C" fn x68kit_interrupt() {}
#[cfg(not(target_arch = "m68k"))]
unsafe extern "C" fn x68kit_interrupt_subroutine() {}

impl InterruptEntry {
    const PEA_ABSOLUTE: u16 = 0x4879;
    const JMP_ABSOLUTE: u16 = 0x4ef9;

    /// The entry for `handler`.
    pub const fn new(handler: fn()) -> Self {
        Self {
            push_opcode: Self::PEA_ABSOLUTE,
            handler,
            jump_opcode: Self::JMP_ABSOLUTE,
            dispatcher: x68kit_interrupt,
        }
    }

    /// The same, but ending with `rts`: for a driver that calls a hook from its own interrupt handler.
    pub const fn subroutine(handler: fn()) -> Self {
        Self { dispatcher: x68kit_interrupt_subroutine, ..Self::new(handler) }
    }

    /// The address to put in a vector, or to give to an IOCS call such as `_VDISPST`.
    pub fn address(&'static self) -> *const u8 {
        HAS_HANDLERS.store(true, Ordering::SeqCst);
        core::ptr::from_ref(self).cast()
    }
}
