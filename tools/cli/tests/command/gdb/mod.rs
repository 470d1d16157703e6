//! `--gdb`, with the real gdb.

mod forward;
mod reverse;
mod rust;
mod variables;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use crate::profile::BUSY;
use crate::sandbox::{Finished, Sandbox};

const GDB: &str = "gdb-multiarch";

fn busy() -> Sandbox {
    Sandbox::new().with_program("busy.x", BUSY)
}

/// `x68kit run --gdb`, with gdb attached to it.
struct Debugging {
    emulator: Child,
    stderr: BufReader<std::process::ChildStderr>,
    gdb: Child,
    transcript: std::io::PipeReader,
}

impl Debugging {
    /// `before` are commands for gdb before it connects, and `script` has one on each line.
    fn start(sandbox: &Sandbox, arguments: &str, before: &[&str], script: &str) -> Self {
        let mut emulator = sandbox.command(&format!("run --gdb 0 {arguments}"));
        let mut emulator = emulator.stdin(Stdio::null()).spawn().unwrap();
        let stderr = BufReader::new(emulator.stderr.take().unwrap());
        Self::attach(sandbox, emulator, stderr, before, script)
    }

    /// Starts gdb once the `emulator` says that it waits for one.
    fn attach(
        sandbox: &Sandbox,
        mut emulator: Child,
        mut stderr: BufReader<std::process::ChildStderr>,
        before: &[&str],
        script: &str,
    ) -> Self {
        let mut greeting = String::new();
        stderr.read_line(&mut greeting).unwrap();
        let (_, connect) = greeting.split_once("waiting for gdb: ").expect(&greeting);
        assert!(connect.starts_with("target remote 127.0.0.1:"), "{greeting}");

        let commands = before.iter().copied().chain([connect]).chain(script.lines());
        let (transcript, output) = std::io::pipe().unwrap();
        let gdb = Command::new(GDB)
            .current_dir(sandbox.path(""))
            .args(["-nx", "-batch", "-iex", "set debuginfod enabled off"])
            .args(commands.flat_map(|command| ["-ex", command.trim()]))
            .stdin(Stdio::null())
            .stderr(output.try_clone().unwrap())
            .stdout(output)
            .spawn();
        let gdb = gdb.unwrap_or_else(|error| {
            emulator.kill().unwrap();
            panic!("cannot run {GDB} (tests/run installs it): {error}")
        });
        Self { emulator, stderr, gdb, transcript }
    }

    /// All that gdb has said, and what became of the run.
    fn finish(mut self) -> (String, Finished) {
        let transcript = std::io::read_to_string(self.transcript).unwrap();
        self.gdb.wait().unwrap();
        let output = self.emulator.wait_with_output().unwrap();
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        (
            transcript,
            Finished { status: output.status.code().unwrap(), stdout: output.stdout, stderr },
        )
    }
}

fn debug(sandbox: &Sandbox, arguments: &str, script: &str) -> (String, Finished) {
    Debugging::start(sandbox, arguments, &[], script).finish()
}

#[track_caller]
fn assert_in_order(transcript: &str, parts: &[&str]) {
    parts.iter().fold(transcript, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("expected {part:?} next, in:\n{transcript}"),
    });
}
