//! File control blocks: the copy of a channel that programs can read in the work area.

use crate::drives::Metadata;
use crate::kernel::prelude::*;
use crate::kernel::work;
use crate::state::channel::{Device, Target};
use crate::state::handles::Slot;
use crate::storage::{self, PaddedName, devices};

const OWNER: u32 = 0x02;
const POSITION: u32 = 0x06;
const MODE: u32 = 0x0E;
const NAME: u32 = 0x24;
const TIME: u32 = 0x3A;
const DATE: u32 = 0x3C;
const SIZE: u32 = 0x40;
/// The handle table in the work area leaves out the handles below this.
const FIRST_IN_TABLE: u16 = 6;

pub(crate) fn address(slot: Slot) -> Address {
    work::FCBS + u32::from(slot) * work::FCB_SIZE
}

/// Brings a handle's entry in the table, and its FCB, up to date.
pub(crate) fn publish(cx: &mut Context, handle: u16) -> Outcome<()> {
    let slot = cx.state.handles.slot(handle).ok();
    if let Some(index) = handle.checked_sub(FIRST_IN_TABLE) {
        let entry = work::HANDLE_TABLE + 2 * u32::from(index);
        cx.guest.write_u16(entry, slot.map_or(u16::MAX, u16::from))?;
    }
    let Some(slot) = slot else { return Ok(()) };
    let references = cx.state.handles.references(slot) as u8;
    let channel = cx.state.handles.channel(handle)?;
    let (name, metadata) = match channel.target {
        Target::Device(device) => (devices::name(&mut cx.guest, device)?, Metadata::default()),
        Target::HostStdin => (b"STDIN".to_vec(), Metadata::default()),
        Target::File(file) => {
            (channel.path.name().unwrap_or_default().to_vec(), cx.host.files().metadata(file)?)
        }
    };
    let name = PaddedName::new(&name);
    let owner = match channel.target {
        Target::Device(Device::Resident(header)) => header,
        Target::Device(_) => work::device_header(name.head()).unwrap_or_default(),
        _ => storage::drive_block(channel.path.drive),
    };

    let (guest, fcb) = (&mut cx.guest, address(slot));
    guest.write_bytes(fcb, &[references, channel.information() as u8])?;
    guest.write_u32(fcb + OWNER, owner.0)?;
    guest.write_u32(fcb + POSITION, channel.position)?;
    guest.write_u8(fcb + MODE, channel.mode as u8)?;
    let entry = [name.head(), name.extension(), &[metadata.attributes.0], &name.tail()];
    guest.write_bytes(fcb + NAME, &entry.concat())?;
    guest.write_u16(fcb + TIME, metadata.modified.time())?;
    guest.write_u16(fcb + DATE, metadata.modified.date())?;
    Ok(guest.write_u32(fcb + SIZE, metadata.size)?)
}
