//! A scratch folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub(crate) struct Sandbox {
    current: PathBuf,
    _root: TempDir,
    /// Stands in for the user's data folder.
    data: TempDir,
}

/// What a command did.
#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) status: i32,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { current: root.path().into(), _root: root, data: tempfile::tempdir().unwrap() }
    }

    /// Goes on in a folder inside this one.
    pub(crate) fn enter(&mut self, folder: &str) {
        self.current.push(folder);
    }

    /// Adds a file, making its folders.
    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Adds a .X file, assembled from `source`.
    pub(crate) fn with_program(self, name: &str, source: &str) -> Self {
        self.with(name, x68kit_tests::assemble(source))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.current.join(name)
    }

    pub(crate) fn data(&self) -> &Path {
        self.data.path()
    }

    /// A command in this folder, which cannot reach the real data folder.
    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.current)
            .env("XDG_DATA_HOME", self.data())
            .env("APPDATA", self.data());
        command
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `x68kit` with arguments that are quoted as in a shell, in this folder.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(&executable());
        command.args(shlex::split(arguments).unwrap());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn x68kit(&self, arguments: &str) -> Finished {
        self.x68kit_with_stdin(arguments, b"")
    }

    pub(crate) fn x68kit_with_stdin(&self, arguments: &str, stdin: &[u8]) -> Finished {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs a line of `sh` in this folder, with `x68kit` on its path.
    pub(crate) fn shell(&self, line: &str) -> Finished {
        self.shell_command(line).output().unwrap().into()
    }

    pub(crate) fn shell_command(&self, line: &str) -> Command {
        let folder = Path::new(&executable()).with_file_name("");
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = self.program("sh");
        shell.args(["-ec", line]).env("PATH", path);
        shell
    }
}

/// `tests/hosts/run` puts the build for another host in its place.
fn executable() -> String {
    std::env::var("X68KIT_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_x68kit").into())
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Self { status: output.status.code().unwrap(), stdout: output.stdout, stderr }
    }
}

impl Finished {
    /// Stdout, which must be UTF-8, of a command that must have ended with `status`.
    #[track_caller]
    pub(crate) fn ends_with(&self, status: i32) -> &str {
        let stdout = str::from_utf8(&self.stdout).unwrap();
        assert_eq!(self.status, status, "stdout: {stdout}\nstderr: {}", self.stderr);
        stdout
    }

    /// The command must have ended with `status`, and said `reason` on stderr.
    #[track_caller]
    pub(crate) fn fails_with(&self, status: i32, reason: &str) {
        self.ends_with(status);
        assert_contains(&self.stderr, reason);
    }
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
