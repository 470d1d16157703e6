//! Character devices by name: the system's own, and those that resident programs add to the chain.

use x68kit_formats::sjis;
use x68kit_iocs::call::{Fault, Guest, Stream};
use x68kit_m68k::Address;

use super::{Name, pattern};
use crate::kernel::{Context, work};
use crate::state::channel::Device;

/// In a device's header.
const ATTRIBUTES: u32 = 4;
const NAME: u32 = 14;
const NAME_SIZE: u32 = 8;
const IS_CHARACTER_DEVICE: u16 = 0x8000;
/// A longer chain is taken to be a loop.
const MAX_CHAIN: usize = 64;

const DEVICE_NAMES: [(&[u8], Device); 6] = [
    (b"CON", Device::Console(Stream::Stdout)),
    (b"NUL", Device::Null),
    (b"AUX", Device::Aux),
    (b"PRN", Device::Printer),
    (b"LPT", Device::RawPrinter),
    (b"CLOCK", Device::Clock),
];

/// The device that a name stands for, in whatever directory and with whatever extension.
///
/// A host may have a file such as `aux.c`, which no real disk can, and that comes first.
pub(crate) fn named(cx: &mut Context, name: &Name) -> Result<Option<Device>, Fault> {
    let (stem, _) = pattern::split(&name.file);
    let own = DEVICE_NAMES.iter().find(|(known, _)| sjis::eq_ignore_case(known, stem));
    let device = own.map(|&(_, device)| device).or(find_resident(&mut cx.guest, stem)?);
    let is_file =
        |cx| name.has_extension() && super::entry(cx, &name.directory.join(&name.file)).is_ok();
    Ok(if device.is_some() && is_file(cx) { None } else { device })
}

/// Few would guess why there can be no `clock.o`.
pub(super) fn explain_refusal(cx: &mut Context, name: &Name) {
    if name.has_extension() {
        let name = sjis::decode(&name.file);
        cx.tell_once(&format!("{name} cannot be a file: to Human68k it names a device"));
    }
}

pub(crate) fn name(guest: &mut Guest, device: Device) -> Result<Vec<u8>, Fault> {
    if let Device::Resident(header) = device {
        return Ok(guest.read_bytes(header + NAME, NAME_SIZE)?.trim_ascii_end().to_vec());
    }
    let own = DEVICE_NAMES.iter().find(|&&(_, known)| known == device);
    Ok(own.unwrap_or(&DEVICE_NAMES[0]).0.to_vec())
}

fn find_resident(guest: &mut Guest, wanted: &[u8]) -> Result<Option<Device>, Fault> {
    let mut header = work::DRIVE_DEVICE;
    for _ in 0..MAX_CHAIN {
        header = guest.read_address(header)?;
        if header == Address(u32::MAX) {
            break;
        }
        let device = Device::Resident(header);
        let is_character_device = guest.read_u16(header + ATTRIBUTES)? & IS_CHARACTER_DEVICE != 0;
        if is_character_device && sjis::eq_ignore_case(&name(guest, device)?, wanted) {
            return Ok(Some(device));
        }
    }
    Ok(None)
}
