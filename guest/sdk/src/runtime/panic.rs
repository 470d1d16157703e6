//! The panic handler.

use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering};

use crate::console::Stream;
use crate::process;

static IS_PRINTING: AtomicBool = AtomicBool::new(false);

/// The hooks come first, since restoring the screen clears it.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    crate::sys::process::x68kit_note_panic();
    process::run_exit_hooks();
    if IS_PRINTING.load(Ordering::Relaxed) {
        super::fail("\npanicked while printing the message of a panic\n");
    }
    IS_PRINTING.store(true, Ordering::Relaxed);
    Stream::ERROR.print(format_args!("{info}"), "\n");
    process::exit(super::PANIC_STATUS)
}
