//! Lets a playback drive a session.

use x68kit_machine::{Crash, Cycles, Event, Host, Machine};
use x68kit_player::{Emulator, Progress};

use crate::{Error, Session};

impl Emulator for Session {
    type Error = Error;

    fn machine(&self) -> &Machine {
        Session::machine(self)
    }

    fn input(&mut self, event: Event) {
        Session::input(self, event);
    }

    fn run(&mut self, host: &mut dyn Host, until: Cycles) -> Result<Progress, Error> {
        Session::run(self, host, until)
    }

    fn crash_report(&mut self, crash: &Crash) -> String {
        Session::crash_report(self, crash)
    }

    fn panic_report(&mut self) -> Option<String> {
        Session::panic_report(self)
    }
}
