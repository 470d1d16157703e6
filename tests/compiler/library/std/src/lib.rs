//! Stands in for `std` in Rust's own tests of `core` and `alloc`. Nearly all of it is those two
//! crates. The rest is what a machine with one thread and no unwinding can make of it.

#![no_std]
#![feature(allocator_api, assert_matches, core_float_math, core_intrinsics)]
#![feature(f16, rustc_attrs)]
#![allow(internal_features, deprecated, deprecated_in_future, clippy::legacy_numeric_constants)]

extern crate alloc as heap;

mod floats;
pub mod sync;
pub mod thread;

pub use core::*;
pub use heap::{borrow, boxed, fmt, format, rc, slice, str, string, vec};

pub mod prelude {
    pub mod rust_2024 {
        pub use core::prelude::rust_2024::*;

        pub use heap::borrow::ToOwned;
        pub use heap::boxed::Box;
        pub use heap::string::{String, ToString};
        pub use heap::vec::Vec;
        pub use heap::{format, vec};

        pub use crate::{dbg, eprintln, print, println, thread_local};
    }
}

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { ::x68kit_sdk::print!($($text)*) };
}

#[macro_export]
macro_rules! println {
    ($($text:tt)*) => { ::x68kit_sdk::println!($($text)*) };
}

#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { ::x68kit_sdk::eprintln!($($text)*) };
}

#[macro_export]
macro_rules! dbg {
    ($value:expr) => {
        $value
    };
}

pub mod alloc {
    pub use heap::alloc::{Global as System, *};
}

pub mod collections {
    pub use heap::collections::*;

    pub type HashMap<K, V> = hashbrown::HashMap<K, V>;
    pub type HashSet<T> = hashbrown::HashSet<T>;
}

pub mod env {
    pub fn var(_: &str) -> Result<heap::string::String, core::fmt::Error> {
        Err(core::fmt::Error)
    }
}

/// A test of sorting would save its input when it fails.
pub mod fs {
    pub fn write<P, C>(_: P, _: C) -> core::fmt::Result {
        Err(core::fmt::Error)
    }
}

pub mod ffi {
    pub use core::ffi::*;

    pub use heap::ffi::{CString, NulError};
}

pub mod hash {
    pub use core::hash::{SipHasher as DefaultHasher, *};

    /// The same in every run.
    pub type RandomState = BuildHasherDefault<DefaultHasher>;
}

pub mod os {
    pub use core::ffi as raw;
}

/// A panic ends the program, so there is nothing to catch.
pub mod panic {
    pub use core::panic::*;

    use heap::boxed::Box;

    type Hook = Box<dyn Fn(&PanicInfo)>;

    pub fn catch_unwind<R>(action: impl FnOnce() -> R) -> crate::thread::Result<R> {
        Ok(action())
    }

    pub fn resume_unwind(_: Box<dyn core::any::Any + Send>) -> ! {
        core::panic!("nothing was unwinding")
    }

    pub fn take_hook() -> Hook {
        Box::new(|_| {})
    }

    pub fn set_hook(_: Hook) {}
}

pub mod task {
    pub use core::task::*;

    pub use heap::task::*;
}

pub mod time {
    pub use core::time::*;

    /// Stands still, so that tests which take a seed from it can be repeated.
    pub struct SystemTime(Duration);

    pub const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

    impl SystemTime {
        pub fn now() -> Self {
            Self(Duration::from_secs(68_000))
        }

        pub fn duration_since(&self, earlier: Self) -> Option<Duration> {
            self.0.checked_sub(earlier.0)
        }
    }
}
