//! gdb's requests. Those that set the machine moving are only noted here, for the server to run.

use std::convert::Infallible;

use gdbstub::common::Signal;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::reverse_exec::{
    ReverseCont, ReverseContOps, ReverseStep, ReverseStepOps,
};
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwBreakpoint, HwBreakpointOps, HwWatchpoint, HwWatchpointOps,
    SwBreakpoint, SwBreakpointOps, WatchKind,
};
use gdbstub::target::ext::exec_file::ExecFileOps;
use gdbstub::target::ext::host_io::HostIoOps;
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps};
use gdbstub::target::ext::section_offsets::SectionOffsetsOps;
use gdbstub::target::{Target, TargetError, TargetResult};
use gdbstub::{output, outputln};
use x68kit_hardware::ROM_START;
use x68kit_m68k::Address;

use super::Debuggee;
use super::arch::M68000;
use super::motion::{Backward, Forward, Motion, StopReason};
use crate::history::Intervention;
use crate::registers::Registers;
use crate::report::Backtrace;

impl Debuggee {
    fn intervene(
        &mut self,
        changes: impl IntoIterator<Item = Intervention>,
    ) -> TargetResult<(), Self> {
        if !self.timeline.can_intervene() {
            return Err(TargetError::NonFatal);
        }
        changes.into_iter().for_each(|change| self.timeline.intervene(change));
        Ok(())
    }

    fn go_forward(&mut self, outcome: Option<StopReason>, signal: Option<Signal>) {
        self.motion = Some(Motion::Forward(Forward::new(outcome)));
        self.fault_is_fatal = signal.is_some();
    }
}

impl Target for Debuggee {
    type Arch = M68000;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, M68000, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_monitor_cmd(&mut self) -> Option<MonitorCmdOps<'_, Self>> {
        Some(self)
    }

    fn support_section_offsets(&mut self) -> Option<SectionOffsetsOps<'_, Self>> {
        Some(self)
    }

    fn support_exec_file(&mut self) -> Option<ExecFileOps<'_, Self>> {
        self.program.is_some().then_some(self)
    }

    fn support_host_io(&mut self) -> Option<HostIoOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Debuggee {
    fn read_registers(&mut self, registers: &mut Registers) -> TargetResult<(), Self> {
        *registers = Registers::of(self.machine().cpu());
        Ok(())
    }

    fn write_registers(&mut self, registers: &Registers) -> TargetResult<(), Self> {
        let old = Registers::of(self.machine().cpu());
        let changes = registers.changed_since(&old);
        self.intervene(changes.map(|(number, value)| Intervention::Register { number, value }))
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let readable = addresses(start).map_while(|address| self.machine().peek(address));
        match bytes.iter_mut().zip(readable).map(|(byte, value)| *byte = value).count() {
            0 if !bytes.is_empty() => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, start: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let is_writable = |address| address < ROM_START && self.machine().peek(address).is_some();
        if !addresses(start).take(bytes.len()).all(is_writable) {
            return Err(TargetError::NonFatal);
        }
        let pokes = addresses(start).zip(bytes);
        self.intervene(pokes.map(|(address, &value)| Intervention::Poke { address, value }))
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

fn addresses(start: u32) -> impl Iterator<Item = Address> {
    (0..).map(move |offset| (Address(start) + offset).masked())
}

impl SingleThreadResume for Debuggee {
    fn resume(&mut self, signal: Option<Signal>) -> Result<(), Infallible> {
        self.go_forward(None, signal);
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_reverse_step(&mut self) -> Option<ReverseStepOps<'_, (), Self>> {
        Some(self)
    }

    fn support_reverse_cont(&mut self) -> Option<ReverseContOps<'_, (), Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Debuggee {
    fn step(&mut self, signal: Option<Signal>) -> Result<(), Infallible> {
        self.go_forward(Some(StopReason::Stepped), signal);
        Ok(())
    }
}

impl ReverseStep<()> for Debuggee {
    fn reverse_step(&mut self, (): ()) -> Result<(), Infallible> {
        self.motion = Some(Motion::Backward(Backward::new(Some(StopReason::Stepped))));
        Ok(())
    }
}

impl ReverseCont<()> for Debuggee {
    fn reverse_cont(&mut self) -> Result<(), Infallible> {
        self.motion = Some(Motion::Backward(Backward::new(None)));
        Ok(())
    }
}

impl Breakpoints for Debuggee {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.points.add_breakpoint(address);
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self.points.remove_breakpoint(address))
    }
}

impl HwBreakpoint for Debuggee {
    fn add_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.add_sw_breakpoint(address, kind)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.remove_sw_breakpoint(address, kind)
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.points.add_watchpoint(address, length, kind);
        Ok(true)
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        Ok(self.points.remove_watchpoint(address, length, kind))
    }
}

impl MonitorCmd for Debuggee {
    fn handle_monitor_cmd(
        &mut self,
        command: &[u8],
        mut out: ConsoleOutput,
    ) -> Result<(), Infallible> {
        self.observers.refresh_symbols(self.timeline.machine());
        let (timeline, machine, symbols) =
            (&self.timeline, self.machine(), &self.observers.symbols);
        let (pc, registers) = (machine.cpu().pc(), *machine.cpu().registers());
        match command {
            b"backtrace" => output!(out, "{}", Backtrace { machine, symbols, pc, registers }),
            b"when" => outputln!(
                out,
                "cycles={} instructions={}",
                machine.cycles(),
                machine.instructions()
            ),
            b"history" => outputln!(
                out,
                "cycles {} to {}, in {} bytes",
                timeline.beginning(),
                timeline.present(),
                timeline.size()
            ),
            _ => outputln!(
                out,
                "monitor backtrace  the callers, also of code that gdb cannot unwind\n\
                 monitor when       the cycles and instructions up to this moment\n\
                 monitor history    the moments that can be reached, and their memory"
            ),
        }
        Ok(())
    }
}
