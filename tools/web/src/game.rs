//! A program that is being played, a frame at a time.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::Serialize;
use x68kit_debug::Session;
use x68kit_formats::printable;
use x68kit_formats::saves::MediumId;
use x68kit_machine::{Cycles, Disk, Ending, Event, FirmwareState, Machine, ProgramId, Saves, Tier};
use x68kit_player::{
    FAST_FORWARD_SPEED, Launch, Pacer, Playback, Recording, StepResult, Stop, drive_for_new_floppy,
};

use crate::controls::{Controls, Input};
use crate::host::WebHost;
use crate::picture::{Canvas, Update, is_blank};
use crate::saves::Outbox;
use crate::speaker;

/// The memory that is spent on being able to rewind, in bytes.
const HISTORY_LIMIT: usize = 64 << 20;

/// A built-in game draws its title behind a blank screen, for up to this long. That is not waited for.
const MAX_START_UP: Duration = Duration::from_secs(3);

pub(crate) struct Game {
    session: Session,
    pub(crate) host: WebHost,
    playback: Playback,
    controls: Controls,
    canvas: Canvas,
    pacer: Pacer,
    is_starting_up: bool,
    is_paused: bool,
    speed: u32,
    end: Option<End>,
}

/// How a run has ended.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct End {
    /// The program's own code, or the command's status where it has none.
    status: i16,
    is_crash: bool,
    report: Option<String>,
    screen_text: String,
}

/// All that the page shows of a run, apart from its picture.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    frame: u64,
    cycles: u64,
    seconds: f64,
    end: Option<End>,
    /// Whether it has booted a disk, and so has a reset button and floppies to change.
    is_booted: bool,
    floppies: Vec<String>,
    drives: [Option<usize>; 2],
    keys_are_joystick: bool,
    is_recorded: bool,
    /// What its snapshot is stored under.
    id: Option<String>,
}

impl Game {
    pub(crate) fn start(launch: Launch, outbox: Outbox) -> anyhow::Result<Self> {
        let (booted, now) = (launch.boot(Tier::default(), true)?, outbox.now);
        let mut host = WebHost::new(&booted.machine, booted.drives, outbox, launch.is_replay());
        host.notices = booted.warnings;
        let mut session = Session::new(booted.machine);
        session.set_rendering(true);
        session.keep_history(&mut host, HISTORY_LIMIT);
        let machine = session.machine();
        // A run with too much saved data for a script is not recorded, as its status says.
        let recording = Recording::new(machine, &booted.saves).ok();
        Ok(Self {
            playback: launch.into_playback(machine).recorded(recording).every_frame(),
            controls: Controls::new(machine),
            canvas: Canvas::default(),
            pacer: Pacer::new(now, machine.uptime(), 1),
            is_starting_up: matches!(machine.origin().program, ProgramId::BuiltIn(_)),
            is_paused: false,
            speed: 1,
            end: None,
            session,
            host,
        })
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.session.machine()
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.end.is_none()
    }

    pub(crate) fn set_pace(&mut self, now: Duration, is_paused: bool, is_fast: bool) {
        (self.is_paused, self.speed) = (is_paused, if is_fast { FAST_FORWARD_SPEED } else { 1 });
        self.pacer = Pacer::new(now, self.machine().uptime(), self.speed);
        self.host.write_saves(true);
    }

    /// When the next frame is to run, unless the game stands still.
    pub(crate) fn due(&mut self, now: Duration) -> Option<Duration> {
        if self.is_starting_up {
            self.pacer = Pacer::new(now, self.machine().uptime(), self.speed);
            self.is_starting_up =
                self.machine().uptime() < MAX_START_UP && is_blank(self.session.frame());
        }
        self.is_running().then(|| self.pacer.due(now, self.session.machine().uptime()))
    }

    /// Runs a frame, and gives its sound if that `is_heard`. Fast-forward is silent.
    pub(crate) fn advance(&mut self, is_heard: bool) -> anyhow::Result<Vec<u8>> {
        if self.end.is_some() {
            return Ok(Vec::new());
        }
        if self.playback.is_being_taken_over() {
            self.host.end_replay(self.session.machine());
        }
        self.session.set_listening(is_heard && self.speed == 1 && !self.is_starting_up);
        let result = self.playback.advance(&mut self.session, &mut self.host)?;
        if let StepResult::Stopped(stop) = result {
            self.end = Some(End {
                status: match stop {
                    Stop::Ended(Ending::Exited(code)) => code as i16,
                    _ => stop.status().into(),
                },
                is_crash: matches!(stop, Stop::Ended(Ending::Crashed(_))),
                report: stop.explain(&mut self.session).as_deref().map(printable::text),
                screen_text: printable::text(self.session.screen_text().trim_end()),
            });
        }
        // Nothing is on the far end of any cable.
        self.session.take_sent();
        self.host.write_saves(self.end.is_some());
        Ok(speaker::encode(&self.session.take_audio()))
    }

    pub(crate) fn picture(&mut self) -> Option<Update> {
        self.canvas.update(self.session.frame())
    }

    /// See [`Controls::apply`].
    pub(crate) fn input(&mut self, input: Input) -> Option<&'static str> {
        let is_running = self.is_running();
        self.controls.apply(input, self.session.machine(), self.playback.live_input(), is_running)
    }

    pub(crate) fn set_joystick_keys(&mut self, on: bool) {
        self.controls.joystick_keys = Some(on);
    }

    pub(crate) fn status(&self) -> Status {
        let machine = self.machine();
        let name = |disk: &Disk| {
            printable::name(disk.id.name.rsplit('/').next().unwrap_or_default()).into_owned()
        };
        Status {
            frame: machine.frame_count(),
            cycles: machine.cycles().0,
            seconds: machine.uptime().as_secs_f64(),
            end: self.end.clone(),
            is_booted: self.check_booted().is_ok(),
            floppies: machine.floppies().iter().map(name).collect(),
            drives: [0, 1].map(|drive| machine.floppy_in(drive)),
            keys_are_joystick: self.controls.keys_are_joystick(machine),
            is_recorded: self.playback.recording().is_some(),
            id: self.session.origin().program.title().map(|title| title.to_string()),
        }
    }

    /// The input so far, as a script that repeats the run.
    pub(crate) fn recording(&self) -> Option<String> {
        self.playback.recording().map(|recording| recording.to_text(self.machine()))
    }

    pub(crate) fn snapshot(&mut self) -> anyhow::Result<Vec<u8>> {
        ensure!(self.machine().ending().is_none(), "the program has ended");
        Ok(self.session.snapshot(&mut self.host)?)
    }

    pub(crate) fn restore(&mut self, file: &[u8]) -> anyhow::Result<()> {
        self.host.write_saves(true);
        let origin = self.session.origin().clone();
        self.session.restore(&mut self.host, file, Some(&origin))?;
        self.playback.stop_recording();
        self.resume_after_jump()
    }

    /// Goes back by about a second.
    pub(crate) fn rewind(&mut self) -> anyhow::Result<()> {
        self.host.write_saves(true);
        let second = Cycles(self.machine().clock_hz().into());
        self.session.rewind(&mut self.host, second)?;
        self.resume_after_jump()
    }

    fn resume_after_jump(&mut self) -> anyhow::Result<()> {
        self.end = None;
        self.host.restart_saves(self.session.machine());
        self.playback.resume_after_jump(&mut self.session, &mut self.host)?;
        self.pacer =
            Pacer::new(self.host.autosave.store().now, self.machine().uptime(), self.speed);
        // No picture is stored, so a paused game needs a whole frame to show where it is.
        if self.is_paused {
            self.advance(false)?;
        }
        Ok(())
    }

    fn check_booted(&self) -> anyhow::Result<()> {
        let is_booted =
            matches!(self.machine().firmware(), FirmwareState::Iocs(_) | FirmwareState::None);
        ensure!(is_booted, "this program has not been booted from a disk");
        Ok(())
    }

    pub(crate) fn reset(&mut self) -> anyhow::Result<()> {
        self.check_booted().map(|()| self.playback.live_input().send(Event::Reset))
    }

    /// Puts the floppy with this number in a drive, or empties that. One that is in the other drive
    /// changes places with this drive's.
    pub(crate) fn insert(&mut self, drive: u8, number: Option<usize>) -> anyhow::Result<()> {
        self.check_booted()?;
        let machine = self.machine();
        let is_taken = number.is_some() && machine.floppy_in(drive ^ 1) == number;
        let other = is_taken.then(|| (drive ^ 1, machine.floppy_in(drive)));
        for (drive, number) in [(drive, number)].into_iter().chain(other) {
            let disk = number.map(u8::try_from).transpose().context("too many floppies")?;
            self.playback.live_input().send(Event::Floppy { drive, disk });
        }
        Ok(())
    }

    /// Adds floppies to the set, each with what `saves` has for it. Gives the drive that the first
    /// goes into, and its number.
    pub(crate) fn add_floppies(
        &mut self,
        disks: Vec<Disk>,
        saves: &Saves,
    ) -> anyhow::Result<(u8, usize)> {
        self.check_booted()?;
        let mut numbers = Vec::new();
        for mut disk in disks {
            let digest = disk.id.digest;
            let known = self.machine().floppies().iter().position(|it| it.id.digest == digest);
            if known.is_none() {
                if let Some(saved) = saves.media.get(&MediumId::Volume(digest)) {
                    disk.apply(&saved.changes)?;
                }
                self.host.autosave.watch_disks([&disk]);
                self.playback.stop_recording();
            }
            numbers.push(known.unwrap_or_else(|| self.session.add_floppy(disk)));
        }
        let first = *numbers.first().context("it is no floppy")?;
        let drive = drive_for_new_floppy(self.machine());
        self.insert(drive, Some(first)).map(|()| (drive, first))
    }
}
