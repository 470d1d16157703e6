//! Declarations of OS calls.
//!
//! `x68kit build` compiles a call to an external function named `x68kit.dos.…` or `x68kit.iocs.…`
//! into the OS call itself, in line. On the host these functions panic.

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
            concat!("x68kit.dos.", stringify!($name), ".", $number),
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
            concat!("x68kit.iocs.", stringify!($name), ".", $number $(, ".", stringify!($register))*),
            $(#[$meta])* $visibility fn $name($($register: $type),*) $(-> $result)?
        }
    )*};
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
        $visibility unsafe fn $name($(_: $type),*) $(-> $result)? {
            panic!(concat!("`", stringify!($name), "` needs an X68000: use `x68kit run`"))
        }
    };
}
