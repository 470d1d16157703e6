//! The numbers of the DOS calls, and their vectors.

use x68kit_iocs::call::Family;
use x68kit_m68k::Address;

/// The opcodes `$FFnn`.
pub(crate) const DOS: Family =
    Family { index: 2, title: "DOS", name_prefix: "_", number_prefix: "$FF" };
pub(crate) const DOS_PREFIX: u8 = 0xFF;

/// This call is not made through its vector, which is a hook that hears of every thread switch.
pub(crate) const CHANGE_PR: u8 = 0xFF;

/// Where a call's vector is.
pub(crate) const fn dos_vector(number: u8) -> Address {
    Address(0x1800 + 4 * number as u32)
}

/// The numbers that version 2 gave to the calls that version 3 has at `$80` to `$AF`.
const OLD_NUMBERS: std::ops::RangeInclusive<u8> = 0x50..=0x7F;
const RENUMBERED_BY: u8 = 0x30;

/// The version 3 number of a call. Programs use both numberings.
pub(crate) fn current_number(number: u8) -> u8 {
    if OLD_NUMBERS.contains(&number) { number + RENUMBERED_BY } else { number }
}

/// The version 2 number of a call, if it differs.
pub(crate) fn old_number(number: u8) -> Option<u8> {
    number.checked_sub(RENUMBERED_BY).filter(|old| OLD_NUMBERS.contains(old))
}
