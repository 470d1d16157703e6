//! Declarations of OS calls, and of foreign files.
//!
//! `x68kit build` compiles a call to an external function named `x68kit.dos.…`, `x68kit.iocs.…`
//! or `x68kit.trap.…` into the OS call itself, in line. On the host these functions panic.

/// Declares DOS calls as `unsafe` functions that return d0.
///
/// Arguments are listed as in the manual, the one at the lowest address first. A 16-bit type is
/// pushed as a word, a 32-bit type or a pointer as a long.
///
/// ```
/// x68kit_sdk::dos_calls! {
///     /// `_WRITE`
///     pub fn write(handle: u16, buffer: *const u8, length: usize) -> i32 = 0x40;
/// }
/// ```
#[macro_export]
macro_rules! dos_calls {
    ($($(#[$meta:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? = $number:literal;)*) => {$(
        $crate::os_call! {
            concat!("x68kit.dos.", module_path!(), "::", stringify!($name), ".", $number),
            $(#[$meta])* $visibility fn $name($($argument: $type),*) $(-> $result)?
        }
    )*};
}

/// Declares IOCS calls as `unsafe` functions.
///
/// Each argument is named after the register that carries it, `d1` to `d7` or `a1` to `a4`. The
/// result is d0; a `u64` has d0 in its high half and d1 in its low half.
///
/// ```
/// x68kit_sdk::iocs_calls! {
///     /// `_B_LOCATE`: column, row.
///     pub fn b_locate(d1: i16, d2: i16) -> i32 = 0x23;
/// }
/// ```
#[macro_export]
macro_rules! iocs_calls {
    ($($(#[$meta:meta])* $visibility:vis fn $name:ident($($register:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? = $number:literal;)*) => {$(
        $crate::os_call! {
            concat!(
                "x68kit.iocs.", module_path!(), "::", stringify!($name), ".", $number
                $(, ".", stringify!($register))*
            ),
            $(#[$meta])* $visibility fn $name($($register: $type),*) $(-> $result)?
        }
    )*};
}

/// Declares the calls of a resident driver, which takes a `trap` with a number in a register.
///
/// Each argument is named after the register that carries it. The result is d0, or d0 and d1 for a
/// `u64`, or the register after `=>`. The driver may change every register.
///
/// ```
/// x68kit_sdk::trap_calls! {
///     trap 3, number in d1;
///     /// Z-MUSIC's `m_tempo`.
///     pub fn m_tempo(d2: i32) -> i32 = 0x05;
///     /// Its `buffer_info`.
///     pub fn buffer_info() -> *const u8 = 0x50 => a0;
/// }
/// ```
#[macro_export]
macro_rules! trap_calls {
    (trap $trap:literal, number in $selector:ident;
        $($(#[$meta:meta])* $visibility:vis fn $name:ident($($register:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? = $number:literal $(=> $result_register:ident)?;)*) => {$(
        $crate::os_call! {
            concat!(
                "x68kit.trap.", module_path!(), "::", stringify!($name), ".", $number, ".", $trap, ".",
                stringify!($selector), ".", $(stringify!($result_register),)?
                $(".", stringify!($register),)*
            ),
            $(#[$meta])* $visibility fn $name($($register: $type),*) $(-> $result)?
        }
    )*};
}

/// Adds a file to the program: C, assembly for GNU as, or an object file or archive of Human68k.
///
/// The path starts at the package's folder. Flags for GCC may follow it. On the host this does nothing.
///
/// ```
/// x68kit_sdk::link!("lib/XSP2lib.o");
/// x68kit_sdk::link!("c/noise.c", "-DOCTAVES=3", "-Ic/include");
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! link {
    ($path:expr $(, $flag:expr)* $(,)?) => {
        #[cfg(target_arch = "m68k")]
        ::core::arch::global_asm!(
            concat!("| link\t", env!("CARGO_MANIFEST_DIR"), "\t", $path $(, "\t", $flag)*),
            options(raw)
        );
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! os_call {
    ($symbol:expr, $(#[$meta:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),*)
        $(-> $result:ty)?) => {
        #[cfg(target_arch = "m68k")]
        #[allow(unsafe_code)]
        unsafe extern "C" {
            $(#[$meta])*
            #[link_name = $symbol]
            $visibility fn $name($($argument: $type),*) $(-> $result)?;
        }

        #[cfg(not(target_arch = "m68k"))]
        $(#[$meta])*
        #[allow(unsafe_code, clippy::missing_safety_doc, clippy::missing_panics_doc)]
        #[allow(clippy::too_many_arguments)]
        $visibility unsafe fn $name($(_: $type),*) $(-> $result)? {
            panic!(concat!("`", stringify!($name), "` needs an X68000: use `x68kit run`"))
        }
    };
}
