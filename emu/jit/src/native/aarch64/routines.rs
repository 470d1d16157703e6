//! Entering and leaving host code on AArch64. x18 is left alone, as Apple and Microsoft ask.

use super::encode::{ADD, B, BLR, BR, CBNZ, Encoder, ORR, RET, SUB, Transfer, WIDE, ZR};
use super::{CLOCK, CONTEXT, FIRST, RAM, RING, SECOND, held};
use crate::context::{offset, slot};
use crate::native::assembler::{Assembler, Destination, Routines};

const STACK: u32 = ZR;
const LINK: u32 = 30;
/// The frame holds x19-x30, and then the return address of a call-out.
const FIRST_SAVED: u32 = 19;
const RETURN_ADDRESS: i32 = 96;
const FRAME: u32 = 112;

pub(super) fn assemble(assembler: &mut Assembler, server: usize) -> Routines {
    let code = &mut Encoder(assembler);

    let enter = code.0.here();
    code.small(SUB | WIDE, STACK, STACK, FRAME);
    move_saved(code, Transfer::Store);
    code.three(ORR | WIDE, CONTEXT, ZR, 0);
    code.three(ORR | WIDE, FIRST, ZR, 1);
    code.transfer(Transfer::Load, 8, RAM, CONTEXT, offset::RAM_BASE);
    code.transfer(Transfer::Load, 8, RING, CONTEXT, offset::RING);
    move_state(code, Transfer::Load);
    code.0.word(BR | FIRST << 5);

    let exit = code.0.here();
    move_state(code, Transfer::Store);
    code.transfer(Transfer::Store, 1, RING, CONTEXT, offset::RING_POSITION);
    code.three(ORR, 0, ZR, FIRST);
    move_saved(code, Transfer::Load);
    code.small(ADD | WIDE, STACK, STACK, FRAME);
    code.0.word(RET);

    let call_out = code.0.here();
    move_state(code, Transfer::Store);
    code.transfer(Transfer::Store, 8, LINK, STACK, RETURN_ADDRESS);
    code.three(ORR | WIDE, 0, ZR, CONTEXT);
    code.three(ORR, 1, ZR, FIRST);
    code.constant(SECOND, server as u64);
    code.0.word(BLR | SECOND << 5);
    code.three(ORR, FIRST, ZR, 0);
    code.transfer(Transfer::Load, 8, LINK, STACK, RETURN_ADDRESS);
    move_state(code, Transfer::Load);
    code.0.word(CBNZ | 2 << 5 | FIRST);
    code.0.word(RET);
    code.0.field(B, Destination::Code(exit));

    Routines { enter, exit, call_out }
}

fn move_saved(code: &mut Encoder<'_>, way: Transfer) {
    for first in (FIRST_SAVED..LINK).step_by(2) {
        code.transfer_pair(way, 8, first, STACK, 8 * (first - FIRST_SAVED) as i32);
    }
}

fn move_state(code: &mut Encoder<'_>, way: Transfer) {
    for first in (0..slot::ZERO).step_by(2) {
        code.transfer_pair(way, 4, held(first), CONTEXT, offset::slot(first));
    }
    code.transfer(way, 8, CLOCK, CONTEXT, offset::CLOCK);
}
