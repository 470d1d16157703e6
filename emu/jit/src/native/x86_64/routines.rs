//! Entering and leaving host code on x86-64, by the System V and the Windows conventions.

use super::encode::{
    Alu, Encoder, RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP, Register, Rm, Width, at,
};
use super::{CLOCK, CONTEXT, HELD, NOT_EQUAL, RAM, RING};
use crate::context::offset;
use crate::native::assembler::{Assembler, Destination, Routines};

const ARGUMENTS: [Register; 2] = if cfg!(windows) { [RCX, RDX] } else { [RDI, RSI] };
/// What either convention wants kept.
const SAVED: [Register; 8] = [RBX, RBP, RSI, RDI, 12, 13, 14, 15];
/// Windows' room for a callee's arguments, and what aligns the stack after a call.
const FRAME: i32 = 40;
const RET: u8 = 0xC3;

pub(super) fn assemble(assembler: &mut Assembler, server: usize) -> Routines {
    let code = &mut Encoder(assembler);
    let stack = Rm::Register(RSP);

    let enter = code.0.here();
    for register in SAVED {
        code.with_register(Width::Long, &[0x50], register);
    }
    code.alu_constant(Alu::Sub, Width::Quad, stack, FRAME);
    code.load(Width::Quad, CONTEXT, Rm::Register(ARGUMENTS[0]));
    code.load(Width::Quad, RAX, Rm::Register(ARGUMENTS[1]));
    code.load(Width::Quad, RAM, at(CONTEXT, offset::RAM_BASE));
    code.load(Width::Quad, RING, at(CONTEXT, offset::RING));
    load_state(code);
    code.with_rm(Width::Long, &[0xFF], 4, Rm::Register(RAX));

    // A call-out that stops drops its return address, and exits.
    let stopped = code.0.here();
    code.alu_constant(Alu::Add, Width::Quad, stack, 8);
    let exit = code.0.here();
    store_state(code);
    code.store(Width::Byte, at(CONTEXT, offset::RING_POSITION), RING);
    code.alu_constant(Alu::Add, Width::Quad, stack, FRAME);
    SAVED.into_iter().rev().for_each(|register| code.with_register(Width::Long, &[0x58], register));
    code.byte(RET);

    let call_out = code.0.here();
    store_state(code);
    code.load(Width::Quad, ARGUMENTS[0], Rm::Register(CONTEXT));
    code.load(Width::Long, ARGUMENTS[1], Rm::Register(RAX));
    code.with_register(Width::Quad, &[0xB8], RAX);
    code.0.bytes.extend((server as u64).to_le_bytes());
    code.alu_constant(Alu::Sub, Width::Quad, stack, FRAME);
    code.with_rm(Width::Long, &[0xFF], 2, Rm::Register(RAX));
    code.alu_constant(Alu::Add, Width::Quad, stack, FRAME);
    load_state(code);
    code.alu_constant(Alu::Cmp, Width::Long, Rm::Register(RAX), 0);
    code.jump_if(NOT_EQUAL, Destination::Code(stopped));
    code.byte(RET);

    Routines { enter, exit, call_out }
}

fn load_state(code: &mut Encoder<'_>) {
    for (slot, register) in HELD {
        code.load(Width::Long, register, at(CONTEXT, offset::slot(slot)));
    }
    code.load(Width::Quad, CLOCK, at(CONTEXT, offset::CLOCK));
}

fn store_state(code: &mut Encoder<'_>) {
    for (slot, register) in HELD {
        code.store(Width::Long, at(CONTEXT, offset::slot(slot)), register);
    }
    code.store(Width::Quad, at(CONTEXT, offset::CLOCK), CLOCK);
}
