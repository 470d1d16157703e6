//! Exceptions that nobody handles, and those that a call causes.

use std::fmt;

use serde::{Deserialize, Serialize};
use x68kit_hardware::{HOST_CALL, ROM_START};
use x68kit_m68k::{Address, Cpu, status, vector};

use super::stub::exception_vector;
use super::{Context, Fault, Guest, Request, Served};

/// What a bus or address error pushes before the SR and PC: a status word, the address and the
/// opcode.
const ACCESS_FRAME_SIZE: u32 = 8;
/// In that status word.
const READING: u16 = 1 << 4;
const SUPERVISOR_DATA: u16 = 5;
/// What the CPU takes to enter a bus error's handler.
const ACCESS_ERROR_CYCLES: x68kit_m68k::Cycles = x68kit_m68k::Cycles(50);

/// An exception that reached the system's default handler.
///
/// It displays as one line: `bus error reading $c00000 at $012f40`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    /// The exception's vector number.
    pub vector: u8,
    /// The instruction that caused it, or that made `call`.
    pub pc: Address,
    /// d0-d7 and a0-a7 before the exception pushed its frame.
    pub registers: [u32; 16],
    /// The status register at that moment.
    pub sr: u16,
    /// The user stack pointer at that moment.
    pub usp: u32,
    /// The supervisor stack pointer at that moment.
    pub ssp: u32,
    /// For a bus or address error, the address, and whether it was being written.
    pub access: Option<(Address, bool)>,
    /// The OS call that was given a bad address, if that was the cause.
    pub call: Option<String>,
}

impl Crash {
    /// A crash with the registers as they are now.
    pub fn here(cpu: &Cpu, vector: u8) -> Self {
        let (registers, sr, usp, ssp) = (*cpu.registers(), cpu.sr(), cpu.usp(), cpu.ssp());
        Self { vector, pc: cpu.pc(), registers, sr, usp, ssp, access: None, call: None }
    }

    /// Undoes the exception's entry, as far as its frame can be read.
    fn read_frame(&mut self, guest: &mut Guest) -> Result<(), Fault> {
        let mut frame = guest.stack_pointer();
        if matches!(self.vector, vector::BUS_ERROR | vector::ADDRESS_ERROR) {
            let writing = guest.read_u16(frame)? & READING == 0;
            self.access = Some((guest.read_address(frame + 2)?, writing));
            frame += ACCESS_FRAME_SIZE;
        }
        (self.sr, self.pc) = (guest.read_u16(frame)?, guest.read_address(frame + 2)?);
        self.ssp = (frame + 6).0;
        self.registers[15] = if self.sr & status::SUPERVISOR == 0 { self.usp } else { self.ssp };
        Ok(())
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.access {
            Some((address, writing)) => Fault { vector: self.vector, address, writing }.fmt(f)?,
            None => f.write_str(&vector::name(self.vector))?,
        }
        if let Some(call) = &self.call {
            write!(f, " in {call}")?;
        }
        write!(f, " at {}", self.pc)
    }
}

/// The last call that took an exception, kept for the report in case nothing handles it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FaultedCall {
    name: String,
    stub: Address,
    caller: Address,
}

impl Served {
    /// A jump into the ROM has met the host-call opcode where it is data.
    pub fn illegal_host_call(cpu: &Cpu) -> Self {
        Self::Crashed(Box::new(Crash::here(cpu, vector::ILLEGAL_INSTRUCTION)))
    }
}

impl<S, H: ?Sized> Context<'_, S, H> {
    /// The default handler of every exception.
    pub fn unhandled(&mut self, vector: u8) -> Served {
        let mut crash = Crash::here(self.guest.cpu, vector);
        // With no readable frame, the registers as they are now are the best there is.
        let _ = crash.read_frame(&mut self.guest);
        match (self.common.faulted_call.take(), self.guest.cpu.last_exception()) {
            (Some(call), _) if call.stub == crash.pc => {
                (crash.call, crash.pc) = (Some(call.name), call.caller);
            }
            // The frame's PC is past the instruction, or somewhere inside it.
            (_, Some(exception)) if exception.vector == vector => crash.pc = exception.pc,
            _ => {}
        }
        Served::Crashed(Box::new(crash))
    }

    /// Gives the guest the exception that the real routine would have taken.
    pub fn raise(&mut self, request: &Request, fault: Fault) -> Served {
        let (name, stub) = (request.name.to_string(), request.stub.address());
        let caller = (request.caller)(&self.guest);
        let mut crash = Crash::here(self.guest.cpu, fault.vector);
        if enter_handler(&mut self.guest, stub, fault).is_ok() {
            self.common.faulted_call = Some(FaultedCall { name, stub, caller });
            return Served::Continue;
        }
        // The supervisor stack is bad too, which halts a real CPU.
        crash.access = Some((fault.address, fault.writing));
        crash.call = Some(name);
        if caller.masked() < ROM_START {
            crash.pc = caller;
        }
        Served::Crashed(Box::new(crash))
    }
}

fn enter_handler(guest: &mut Guest, pc: Address, fault: Fault) -> Result<(), Fault> {
    let sr = guest.cpu.sr();
    guest.cpu.set_sr(sr & !status::TRACE | status::SUPERVISOR);
    guest.push_u32(pc.0)?;
    guest.push_u16(sr)?;
    guest.push_u16(HOST_CALL)?;
    guest.push_u32(fault.address.0)?;
    guest.push_u16(SUPERVISOR_DATA | if fault.writing { 0 } else { READING })?;
    let handler = guest.read_address(exception_vector(fault.vector))?;
    guest.cpu.jump(handler);
    guest.cpu.add_cycles(ACCESS_ERROR_CYCLES);
    Ok(())
}
