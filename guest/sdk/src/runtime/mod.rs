//! What `entry!` expands to, and what `core` and `alloc` ask of a platform. Not for direct use.

#[cfg(target_arch = "m68k")]
mod allocator;
#[cfg(any(test, target_arch = "m68k"))]
mod heap;
#[cfg(target_arch = "m68k")]
mod panic;
#[cfg(target_arch = "m68k")]
mod unit_tests;

#[cfg(target_arch = "m68k")]
pub use unit_tests::run_tests;

use core::panic::UnwindSafe;

use crate::console::Stream;
use crate::process::{self, Termination};

const PANIC_STATUS: u16 = 101;

/// Names the program's main function, which may return anything that is a
/// [`Termination`](crate::process::Termination).
///
/// The stack gets what the deepest chain of calls needs, and for recursion a sixteenth of the free
/// memory. `entry!(main, stack = 200_000)` gives recursion that many bytes instead.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "rustc puts the tests' main in the caller's crate")]
macro_rules! entry {
    ($main:path $(, stack = $bytes:expr)? $(,)?) => {
        #[allow(unsafe_code, dead_code)]
        const _: () = {
            #[cfg_attr(not(test), unsafe(export_name = "main"))]
            // The tests have a `main` from rustc, unless the crate is `no_main` for them too.
            #[cfg_attr(all(test, target_arch = "m68k"), unsafe(export_name = "x68kit_test_entry"))]
            extern "C" fn x68kit_entry() -> ! {
                #[cfg(all(test, target_arch = "m68k"))]
                crate::x68kit_test_main();
                $crate::runtime::start($main)
            }
            $(
                #[used]
                #[unsafe(export_name = "x68kit_stack_size")]
                static STACK_SIZE: u32 = $bytes;
            )?
        };
    };
}

/// Takes no pointer, so that the compiler's sums for the stack need not allow for calls to `main`.
#[inline]
pub fn start<T: Termination>(main: impl Fn() -> T + UnwindSafe) -> ! {
    #[cfg(target_arch = "m68k")]
    process::exit(main().report());
    #[cfg(not(target_arch = "m68k"))]
    process::exit(std::panic::catch_unwind(move || main().report()).unwrap_or(PANIC_STATUS));
}

/// Ends the program as a panic does, without the cost of `core::fmt`.
#[cold]
#[inline(never)]
pub(crate) fn fail(message: &str) -> ! {
    process::run_exit_hooks();
    Stream::ERROR.print_plain(message);
    process::exit(PANIC_STATUS)
}
