//! A whole command on a SASI or SCSI bus, from the selection to the message.

use x68kit_hardware::{DiskBus, Phase};

/// A disk on a bus.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub(super) id: u8,
    pub(super) lun: u8,
}

/// How a command has ended.
pub(super) struct Completion {
    pub(super) status: u8,
    /// What the disk has sent.
    pub(super) data: Vec<u8>,
}

/// A command of six bytes.
pub(super) fn short(opcode: u8, block: u32, count: u8) -> Vec<u8> {
    let [_, high, middle, low] = block.to_be_bytes();
    vec![opcode, high & 0x1F, middle, low, count, 0]
}

/// A command of ten bytes.
pub(super) fn long(opcode: u8, block: u32, count: u16) -> Vec<u8> {
    [&[opcode, 0][..], &block.to_be_bytes(), &[0], &count.to_be_bytes(), &[0]].concat()
}

/// `None` if the target is not there. If it wants more than `data`, it gets zeros.
pub(super) fn run(
    bus: &mut DiskBus,
    unit: Unit,
    mut command: Vec<u8>,
    data: &[u8],
) -> Option<Completion> {
    bus.select(unit.id).then_some(())?;
    command[1] |= unit.lun << 5;
    for byte in command {
        bus.send(byte);
    }
    let (mut sent, mut received) = (data.iter().copied(), Vec::new());
    loop {
        match bus.phase() {
            Phase::DataOut => bus.send(sent.next().unwrap_or(0)),
            Phase::DataIn => received.push(bus.receive()),
            _ => break,
        }
    }
    let status = bus.receive();
    bus.release();
    Some(Completion { status, data: received })
}
