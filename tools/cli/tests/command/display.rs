//! A virtual X server, and synthetic input to it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A server of the test's own, which does not outlive it.
pub(crate) struct Display {
    server: Child,
    name: String,
}

impl Display {
    pub(crate) fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"]);
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("Xvfb, which tests/install-tools installs");
        let name = format!(":{}", next_line(&mut server));
        Self { server, name }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Starts `command` with its windows here.
    pub(crate) fn open(&self, mut command: Command) -> Child {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").spawn().unwrap()
    }

    /// Whether xdotool could do what `arguments` say.
    pub(crate) fn xdotool(&self, arguments: &str) -> bool {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.name).output();
        output.expect("xdotool, which tests/install-tools installs").status.success()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

/// A line of `child`'s stdout, read without taking any more.
pub(crate) fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line.trim().into()
}
