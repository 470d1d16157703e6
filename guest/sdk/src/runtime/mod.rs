//! What `entry!` expands to. Not for direct use.

use crate::process::{self, Termination};

/// Names the program's main function, which may return anything that is a
/// [`Termination`](crate::process::Termination).
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[allow(unsafe_code)]
        const _: () = {
            #[unsafe(export_name = "main")]
            extern "C" fn x68kit_entry() -> ! {
                $crate::runtime::start($main)
            }
        };
    };
}

pub fn start<T: Termination>(main: fn() -> T) -> ! {
    process::exit(std::panic::catch_unwind(|| main().report()).unwrap_or(101))
}
