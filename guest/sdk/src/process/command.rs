//! Starting another program.

use alloc::string::String;
use alloc::vec::Vec;

use crate::io;
use crate::sys::dos::{self, Name};

/// A program to run, with its arguments. It shares this one's streams, variables and directory.
///
/// ```no_run
/// use x68kit_sdk::process::Command;
///
/// let status = Command::new("ZMUSIC").args(["-T100", "-P0"]).status()?;
/// # Ok::<(), x68kit_sdk::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Command {
    program: String,
    arguments: Vec<String>,
}

impl Command {
    /// A name without a directory is looked for in the current one, and then along `path`. One
    /// without an extension may be a .R, .Z or .X file.
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), arguments: Vec::new() }
    }

    /// Adds an argument. One with spaces or quotes is quoted as the HUPAIR convention says.
    pub fn arg(&mut self, argument: &str) -> &mut Self {
        self.arguments.push(argument.into());
        self
    }

    /// Adds several.
    pub fn args<S: AsRef<str>>(&mut self, arguments: impl IntoIterator<Item = S>) -> &mut Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    /// Runs the program until it ends or goes resident, and gives its exit code.
    ///
    /// The program gets half of the free memory. The rest is kept for this one's heap, which could
    /// not grow past a program that stays resident. The arguments may take 255 bytes.
    pub fn status(&self) -> io::Result<u16> {
        let words: Vec<_> = self.arguments.iter().map(|argument| quoted(argument)).collect();
        let line = Name::new(&words.join(" ")).or(Err(io::Error::INVALID_ARGUMENT))?;
        dos::execute(&Name::new(&self.program)?, &line)
    }
}

/// Each run of characters stands between the kind of quote that it does not hold.
fn quoted(argument: &str) -> String {
    if !argument.is_empty() && !argument.contains([' ', '"', '\'']) {
        return argument.into();
    }
    ["\"", &argument.replace('"', "\"'\"'\""), "\""].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_argument_arrives_as_it_was_given() {
        let arguments = ["plain", "", "two words", "say \"it's\"", "表"];
        let line = arguments.map(super::quoted).join(" ");
        assert_eq!(crate::env::split(&crate::sjis::encode(&line)), arguments);
    }
}
