//! Runs one program on the real Human68k of a system disk.
//!
//! The disk boots with two lines added to its `CONFIG.SYS`. One installs a remote driver, which
//! serves the host's drives and streams. The other replaces the shell by a launcher, which gives
//! the drives their letters and starts the program. Both are host code behind a few stubs, and use
//! nothing but what Human68k offers any driver or program, so they work on any IPL ROM.

mod launch;
mod prepare;
mod remote;
mod request;

use serde::{Deserialize, Serialize};
use x68kit_hardware::{HOST_CALL, Hardware, ROM_START};
use x68kit_iocs::Iocs;
use x68kit_iocs::call::{
    CallRecord, Console, Crash, Fault, Guest, InputSource, OutputError, Served, StdinRead, Stream,
};
use x68kit_m68k::Address;

pub use self::launch::Launch;
pub use self::prepare::prepare;
use self::remote::Remote;
use crate::drives::Drive;
use crate::{Host, LoadedProgram};

/// A real floppy takes less than half of this, with all the drivers of Sharp's disk.
const MAX_BOOT_SECONDS: u64 = 120;

/// The routines that the driver's and the launcher's files call. Each is a host call and an `rts`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stub {
    Strategy,
    Interrupt,
    Launch,
    Loaded,
    Exit,
}

impl Stub {
    const ALL: [Self; 5] =
        [Self::Strategy, Self::Interrupt, Self::Launch, Self::Loaded, Self::Exit];
    /// Beyond the IOCS's host calls.
    const FIRST_ID: u16 = 0x1000;
    /// In the SCSI ROM's socket, past what the IOCS may put there.
    const OFFSET: u32 = 0x100;
    const SIZE: u32 = 6;

    fn address(self) -> Address {
        ROM_START + Self::OFFSET + self as u32 * Self::SIZE
    }

    fn install(hardware: &mut Hardware) {
        const RTS: u16 = 0x4E75;
        let code =
            Self::ALL.map(|it| [HOST_CALL, Self::FIRST_ID + it as u16, RTS].map(u16::to_be_bytes));
        hardware.install_scsi_rom(Self::OFFSET as usize, code.as_flattened().as_flattened());
    }
}

/// What runs on the host beneath a real Human68k. It is plain data, so a clone is a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemDisk {
    /// With a ROM of the user's, only its part that deals with the host's streams is used.
    pub iocs: Iocs,
    remote: Remote,
    launch: Launch,
    /// Empty until the program has been loaded.
    programs: Vec<LoadedProgram>,
}

impl SystemDisk {
    /// For a machine that is about to boot a disk which has been [prepared](prepare). `drives` are
    /// the host's to serve, and `iocs` is `None` if a ROM of the user's takes its place.
    pub fn new(
        hardware: &mut Hardware,
        iocs: Option<Iocs>,
        drives: Vec<Drive>,
        launch: Launch,
    ) -> Self {
        Stub::install(hardware);
        let remote = Remote::new(drives, iocs.is_some());
        Self { iocs: iocs.unwrap_or_default(), remote, launch, programs: Vec::new() }
    }

    /// The program, once it has been loaded.
    pub fn programs(&self) -> &[LoadedProgram] {
        &self.programs
    }

    /// Serves the host call `id` that the CPU has stopped on. An IOCS call that ends is appended
    /// to `trace`.
    pub fn serve(
        &mut self,
        id: u16,
        mut guest: Guest,
        mut host: &mut dyn Host,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        let Some(&stub) = Stub::ALL.get(usize::from(id.wrapping_sub(Stub::FIRST_ID))) else {
            return if self.programs.is_empty() {
                self.serve_while_booting(id, guest, host, trace)
            } else {
                self.iocs.serve(id, guest, &mut host, trace)
            };
        };
        let served = self.run(stub, &mut guest, host).unwrap_or_else(|fault| {
            let access = Some((fault.address, fault.writing));
            let call = Some("the driver of the host's drives".into());
            Served::Crashed(Crash { access, call, ..Crash::here(guest.cpu, fault.vector) }.into())
        });
        if served == Served::Continue {
            guest.cpu.jump(stub.address() + (Stub::SIZE - 2));
        }
        served
    }

    fn run(&mut self, stub: Stub, guest: &mut Guest, host: &mut dyn Host) -> Result<Served, Fault> {
        let result = guest.cpu.d(0);
        match stub {
            Stub::Strategy => self.remote.request = Address(guest.cpu.a(5)),
            Stub::Interrupt => return self.remote.serve(guest, host, &mut self.iocs),
            Stub::Launch => self.launch.write_code(guest, host, &self.remote)?,
            Stub::Loaded if result.cast_signed() < 0 => {
                let (path, code) = (&self.launch.program.path, result.cast_signed());
                host.notice(&format!("cannot load {path}: the disk's Human68k gives error {code}"));
                return Ok(Served::Exited(126));
            }
            Stub::Loaded => self.programs = vec![self.launch.loaded(Address(guest.cpu.a(0)))],
            Stub::Exit => return Ok(Served::Exited(result as u16)),
        }
        Ok(Served::Continue)
    }

    /// What Human68k and its drivers print as they start is not the program's output.
    fn serve_while_booting(
        &mut self,
        id: u16,
        guest: Guest,
        host: &mut dyn Host,
        trace: Option<&mut Vec<CallRecord>>,
    ) -> Served {
        let now = guest.cpu.cycles();
        if now.0 > MAX_BOOT_SECONDS * u64::from(guest.hardware.clock_hz().max(10_000_000)) {
            let screen = x68kit_iocs::screen_text(guest.hardware, now);
            host.notice(&format!("the system disk has not come to its shell; it shows:\n{screen}"));
            return Served::Exited(126);
        }
        self.iocs.serve(id, guest, &mut Muted(host), trace)
    }
}

/// A host with no streams.
struct Muted<'a>(&'a mut dyn Host);

impl Console for Muted<'_> {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), OutputError> {
        Ok(())
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }

    fn input_source(&self) -> InputSource {
        InputSource::Keyboard
    }

    fn read_stdin(&mut self, _: bool) -> StdinRead {
        StdinRead::NotYet
    }

    fn notice(&mut self, text: &str) {
        self.0.notice(text);
    }
}
