//! `_FNCKEY`.

use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::state::function_keys::place;

pub(crate) const CALLS: &[Call] = calls![
    /// Reads or sets the text of one function or editing key, or of all 32.
    0x21 FNCKEY => fnckey(mode, buffer), 1_000;
];

fn fnckey(cx: &mut Context, mode: u16, buffer: Address) -> Outcome<i32> {
    let [is_setting, key] = mode.to_be_bytes();
    let table = &mut cx.state.keys.texts.0;
    let range = usize::from(key).checked_sub(1).map_or(0..table.len(), place);
    let text = table.get_mut(range).ok_or(DosError::BadConsoleParameter)?;
    if is_setting == 0 {
        cx.guest.write_bytes(buffer, text)?;
    } else {
        text.copy_from_slice(&cx.guest.read_bytes(buffer, text.len() as u32)?);
    }
    Ok(0)
}
