//! `_COMMON`: named areas through which programs pass data to each other.

use std::ops::Range;

use crate::drives::FileError;
use crate::error::DosError;
use crate::kernel::prelude::*;
use crate::state::areas::OVERHEAD;

pub(crate) const CALLS: &[Call] = calls![
    /// Modes 0 to 5: the size of a named area, read, write, lock, unlock, delete.
    0x85 COMMON => common(mode, name), 1_000;
];

const NAME_LIMIT: usize = 11;

fn common(cx: &mut Context, mode: u16, name: Text) -> Outcome<u32> {
    if name.len() > NAME_LIMIT || mode > 5 {
        return Err(DosError::BadParameter.into());
    }
    let name = name.escape_ascii().to_string();
    if mode == 0 {
        return Ok(cx.state.areas.get(&name)?.bytes.len() as u32);
    } else if mode == 5 {
        return Ok(cx.state.areas.0.remove(&name).map(|_| 0).ok_or(FileError::FileNotFound)?);
    }
    let (position, address, length): (u32, Address, u32) =
        (cx.next("position")?, cx.next("address")?, cx.next("length")?);
    let range = position as usize..position.saturating_add(length) as usize;
    if mode == 2 {
        return write(cx, name, range, address);
    }
    let area = cx.state.areas.get(&name)?;
    match mode {
        1 => {
            area.check_unlocked(&range)?;
            let bytes = area.bytes.get(range.start..range.end.min(area.bytes.len()));
            let bytes = bytes.ok_or(DosError::BadParameter)?;
            cx.guest.write_bytes(address, bytes)?;
            return Ok(bytes.len() as u32);
        }
        3 if area.lock.is_none() => area.lock = Some((range, address)),
        4 if area.lock == Some((range, address)) => area.lock = None,
        _ => return Err(DosError::BadParameter.into()),
    }
    Ok(0)
}

/// Makes the area if need be. Writing no bytes cuts it off.
fn write(cx: &mut Context, name: String, range: Range<usize>, source: Address) -> Outcome<u32> {
    let areas = &mut cx.state.areas;
    let old_size = areas.0.get(&name).map(|area| area.bytes.len());
    if range.start > old_size.unwrap_or(0) {
        return Err(DosError::BadParameter.into());
    } else if OVERHEAD + range.end > areas.free() + old_size.map_or(0, |size| OVERHEAD + size) {
        return Err(DosError::OutOfMemory.into());
    }
    let bytes = cx.guest.read_bytes(source, range.len() as u32)?;
    let area = areas.0.entry(name).or_default();
    area.check_unlocked(&range)?;
    let end = if bytes.is_empty() { area.bytes.len() } else { range.end.min(area.bytes.len()) };
    area.bytes.splice(range.start..end, bytes);
    Ok(range.len() as u32)
}
