//! A machine that can be moved to any moment that its history holds.

use x68kit_human68k::drives::SavedFiles;
use x68kit_machine::{Cycles, Host, Machine, Probes, SentByte, Step};

use super::journal::Journal;
use super::{Heads, History, Intervention};
use crate::Error;

/// How far ahead of its goal a seek leaves the bookmark, for the steps back that tend to follow.
const BOOKMARK_LEAD: Cycles = Cycles(1 << 16);

/// The only way to run or change the machine, so that nothing escapes the recording.
/// Without history, it passes everything straight through.
pub(crate) struct Timeline {
    machine: Machine,
    history: Option<History>,
    /// Whether checkpoints hold the drives too, which only [`Timeline::rewind`] needs.
    saves_files: bool,
    rendering: bool,
    listening: bool,
    /// What peripherals have been sent, and is yet to be taken.
    sent: Vec<SentByte>,
    /// What the machine sends before this time is a repeat.
    sent_until: Cycles,
}

impl Timeline {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            machine,
            history: None,
            saves_files: false,
            rendering: false,
            listening: false,
            sent: Vec::new(),
            sent_until: Cycles::ZERO,
        }
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// For what the guest cannot notice, such as drawing the picture. Nothing here is recorded.
    pub(crate) fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub(crate) fn into_machine(self) -> Machine {
        self.machine
    }

    pub(crate) fn now(&self) -> Cycles {
        self.machine.cycles()
    }

    pub(crate) fn set_rendering(&mut self, on: bool) {
        self.rendering = on;
        self.machine.set_rendering(on);
    }

    pub(crate) fn set_listening(&mut self, on: bool) {
        self.listening = on;
        self.machine.set_listening(on);
    }

    pub(crate) fn take_sent(&mut self) -> Vec<SentByte> {
        self.collect_sent();
        std::mem::take(&mut self.sent)
    }

    fn collect_sent(&mut self) {
        let bytes = self.machine.take_sent();
        self.sent.extend(bytes.iter().filter(|byte| byte.at >= self.sent_until));
        let end = bytes.iter().map(|byte| byte.at + Cycles(1)).max();
        self.sent_until = self.sent_until.max(end.unwrap_or(Cycles::ZERO));
    }

    /// From here on the run differs from any that has been.
    fn forget_sent_future(&mut self) {
        self.sent_until = self.sent_until.min(self.now() + Cycles(1));
    }

    /// Starts history afresh at this moment, within `limit` bytes.
    pub(crate) fn record(&mut self, limit: usize, files: Option<&SavedFiles>) {
        self.history = Some(History::new(&self.machine, files, limit));
    }

    /// As [`record`](Self::record), in a way that allows for [`rewind`](Self::rewind).
    pub(crate) fn record_with_files(&mut self, host: &mut dyn Host, limit: usize) {
        self.saves_files = true;
        self.record(limit, host.files().save().ok().as_ref());
    }

    /// Goes on with a machine whose past is unknown.
    pub(crate) fn replace(&mut self, host: &mut dyn Host, machine: Machine) {
        self.install(machine);
        self.forget_sent_future();
        if let Some(limit) = self.history.take().map(|history| history.limit) {
            self.record(limit, self.files(host).as_ref());
        }
    }

    /// The earliest moment that can be reached.
    pub(crate) fn beginning(&self) -> Cycles {
        self.history.as_ref().map_or(self.now(), |history| history.checkpoints.oldest().at)
    }

    /// The furthest that the run has come.
    pub(crate) fn present(&self) -> Cycles {
        self.history.as_ref().map_or(self.now(), |history| history.present)
    }

    /// Whether running on repeats what has been run before.
    pub(crate) fn is_in_the_past(&self) -> bool {
        self.now() < self.present()
    }

    /// The memory that history takes, in bytes.
    pub(crate) fn size(&self) -> usize {
        self.history.as_ref().map_or(0, History::size)
    }

    /// Runs at full speed to the first moment at or after `until`, or to the program's end.
    pub(crate) fn run(&mut self, host: &mut dyn Host, until: Cycles) {
        while self.now() < until && self.machine.ending().is_none() {
            self.advance(host, until, Machine::run);
        }
    }

    /// Takes one step. `until` only bounds waiting.
    #[inline]
    pub(crate) fn step(&mut self, host: &mut dyn Host, until: Cycles, probes: Probes) -> Step {
        self.advance(host, until, |machine, host, until| machine.step(host, until, probes))
    }

    /// Lets `motion` move the machine, no further than history allows, and keeps history up.
    #[inline]
    pub(crate) fn advance<T>(
        &mut self,
        host: &mut dyn Host,
        until: Cycles,
        motion: impl FnOnce(&mut Machine, &mut dyn Host, Cycles) -> T,
    ) -> T {
        let Some(history) = &mut self.history else {
            return motion(&mut self.machine, host, until);
        };
        let stop = history.next_stop(self.machine.cycles());
        let is_repeat = self.machine.cycles() < history.present;
        let mut journal = Journal { host, answers: &mut history.answers, is_repeat };
        let result = motion(&mut self.machine, &mut journal, until.min(stop));
        history.present = history.present.max(self.machine.cycles());
        if self.now() >= stop {
            self.update_history(host);
        }
        result
    }

    #[cold]
    fn update_history(&mut self, host: &mut dyn Host) {
        let due = self.history.as_ref().is_some_and(|history| history.due <= self.now());
        let files = if due { self.files(host) } else { None };
        let Some(history) = &mut self.history else { return };
        history.repeat_interventions(&mut self.machine);
        if due && self.machine.ending().is_none() {
            history.checkpoint(&self.machine, files.as_ref());
        }
    }

    /// The drives never go back by themselves, so they match the machine only in the present.
    fn files(&self, host: &mut dyn Host) -> Option<SavedFiles> {
        (self.saves_files && !self.is_in_the_past()).then(|| host.files().save().ok()).flatten()
    }

    /// Whether the machine may be changed now. Its past may, as long as nothing has passed between
    /// it and the outside since.
    pub(crate) fn can_intervene(&self) -> bool {
        self.history.as_ref().is_none_or(|history| {
            history.answers.ahead().is_empty() && history.interventions.ahead().is_empty()
        })
    }

    /// Changes the machine, which makes this moment the present.
    pub(crate) fn intervene(&mut self, intervention: Intervention) {
        self.collect_sent();
        self.forget_sent_future();
        intervention.apply(&mut self.machine);
        if let Some(history) = &mut self.history {
            history.erase_future(self.machine.cycles());
            history.interventions.record([(self.machine.cycles(), intervention)]);
        }
    }

    /// A moment before `moment`, unless that is the beginning.
    pub(crate) fn checkpoint_before(&self, moment: Cycles) -> Cycles {
        self.history.as_ref().map_or(moment, |it| it.checkpoints.nearest(moment - Cycles(1)).at)
    }

    /// Goes to the first recorded moment at or after `moment`.
    pub(crate) fn seek(&mut self, host: &mut dyn Host, moment: Cycles) {
        let Some(history) = &self.history else { return };
        let checkpoint = history.checkpoints.nearest(moment);
        let is_on_the_way =
            |(machine, _): &&_| (checkpoint.at..=moment).contains(&Machine::cycles(machine));
        if let Some((machine, heads)) = history.bookmark.as_ref().filter(is_on_the_way) {
            self.return_to(machine.clone(), *heads);
        } else {
            self.return_to(checkpoint.thaw().0, checkpoint.heads);
            self.run(host, moment - BOOKMARK_LEAD);
            if let Some(history) = &mut self.history {
                history.bookmark = Some((self.machine.clone(), history.heads()));
            }
        }
        self.run(host, moment);
    }

    fn return_to(&mut self, machine: Machine, heads: Heads) {
        self.install(machine);
        if let Some(history) = &mut self.history {
            history.wind_to(heads, self.machine.cycles());
            history.repeat_interventions(&mut self.machine);
        }
    }

    /// Takes machine and drives back to a checkpoint at least `span` ago, or to the beginning,
    /// and forgets what came after. On failure nothing changes.
    pub(crate) fn rewind(&mut self, host: &mut dyn Host, span: Cycles) -> Result<(), Error> {
        let history = self.history.as_mut().ok_or(Error::NoHistory)?;
        let checkpoint = history.checkpoints.nearest(self.machine.cycles() - span);
        let ((machine, files), heads) = (checkpoint.thaw(), checkpoint.heads);
        host.files().restore(&files.ok_or(Error::NoHistory)?).map_err(Error::Rewind)?;
        history.wind_to(heads, machine.cycles());
        history.erase_future(machine.cycles());
        self.install(machine);
        self.forget_sent_future();
        Ok(())
    }

    fn install(&mut self, machine: Machine) {
        self.collect_sent();
        self.machine.replace_state(machine);
        self.machine.set_rendering(self.rendering);
        // Sound that the machine still holds has been heard already.
        self.machine.set_listening(false);
        self.machine.set_listening(self.listening);
    }
}
