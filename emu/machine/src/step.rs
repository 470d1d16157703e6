//! What x68kit's own debugger needs: single steps, and the machine's parts.
//!
//! None of it is part of the library's stable interface.

use std::ops::Range;

use x68kit_hardware::Hardware;
use x68kit_human68k::{CallRecord, Host};
use x68kit_m68k::{Cpu, Cycles, Exit, LoggedAccess, Ram};

use crate::{FirmwareState, Machine, Origin};

/// Where a step logs what it does.
#[derive(Default)]
pub struct Probes<'a> {
    /// The CPU's bus cycles.
    pub accesses: Option<&'a mut Vec<LoggedAccess>>,
    /// The addresses that the firmware and DMA read.
    pub other_reads: Option<&'a mut Vec<Range<u32>>>,
    /// The OS calls that finish.
    pub calls: Option<&'a mut Vec<CallRecord>>,
}

/// What a step was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An instruction, with any exception that it caused.
    Instruction,
    /// The entry to an interrupt or trace handler.
    Interrupt,
    /// An attempt at the host call with this id. It may take no cycles.
    HostCall(u16),
    /// Time passing in `stop`, in a blocked call, or while DMA holds the bus.
    Wait,
}

#[doc(hidden)]
impl Machine {
    /// Does the next smallest thing that [`run`](Self::run) would. `until` only bounds waiting.
    #[inline]
    pub fn step(&mut self, host: &mut dyn Host, until: Cycles, mut probes: Probes) -> Step {
        let Some(reads) = probes.other_reads.take() else {
            return self.take_step(host, until, probes);
        };
        self.hardware.log_reads();
        let step = self.take_step(host, until, probes);
        reads.extend(self.hardware.take_reads());
        step
    }

    #[inline]
    fn take_step(&mut self, host: &mut dyn Host, until: Cycles, probes: Probes) -> Step {
        if self.ending.is_some() {
            return Step::Wait;
        }
        if self.blocked {
            self.wait(until);
            self.end_step(until);
            return Step::Wait;
        }
        let (instructions, stack_pointer) = (self.cpu.instructions(), self.cpu.ssp());
        let exit = match probes.accesses {
            Some(log) => self.cpu.step_logged(&mut self.ram, &mut self.hardware, until, log),
            None => self.cpu.step(&mut self.ram, &mut self.hardware, until),
        };
        self.handle_exit(exit, host, probes.calls);
        self.end_step(until);
        self.report_saves(host);
        match exit {
            Exit::HostCall(id) => Step::HostCall(id),
            _ if self.cpu.instructions() != instructions => Step::Instruction,
            _ if self.cpu.ssp() == stack_pointer => Step::Wait,
            _ => Step::Interrupt,
        }
    }

    #[inline]
    fn end_step(&mut self, until: Cycles) {
        self.run_due_events();
        // DMA may have held the bus past `until`. As in `run`, the events up to there are then due.
        if self.cycles() >= until {
            self.run_due_events();
        }
    }

    /// The first frame that has had no input, where a script takes up a restored machine.
    pub fn first_frame_without_input(&self) -> u64 {
        self.frame_count() + u64::from(self.input_frame == Some(self.frame_count()))
    }

    /// Becomes `state`, but keeps what the front end has chosen for this run.
    pub fn replace_state(&mut self, mut state: Self) {
        state.hardware.take_images_of(&self.hardware);
        let engine = std::mem::take(&mut self.engine);
        *self = Self { interactive: self.interactive, engine, ..state };
    }

    #[inline]
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    #[inline]
    pub fn ram(&self) -> &Ram {
        &self.ram
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn hardware(&self) -> &Hardware {
        &self.hardware
    }

    pub fn firmware(&self) -> &FirmwareState {
        &self.firmware
    }

    pub fn firmware_mut(&mut self) -> &mut FirmwareState {
        &mut self.firmware
    }
}
