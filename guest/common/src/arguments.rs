//! A command line that is taken apart piece by piece.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;
use core::str::FromStr;

/// What is wrong with a command line, or with something that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsageError(pub String);

impl Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: core::error::Error> From<E> for UsageError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The words of a command line that nobody has taken yet.
///
/// Take the options before the plain words that may follow them, and call [`Self::finish`] last.
#[derive(Debug)]
pub struct Arguments(Vec<String>);

impl Arguments {
    /// Holds `words`, which do not include the program's name.
    pub fn new<S: Into<String>>(words: impl IntoIterator<Item = S>) -> Self {
        Self(words.into_iter().map(Into::into).collect())
    }

    /// Takes the next word, unless it is an option.
    pub fn word(&mut self) -> Option<String> {
        (!self.0.first()?.starts_with("--")).then(|| self.0.remove(0))
    }

    /// Takes the next word, which the usage text calls `name`.
    pub fn required_word(&mut self, name: &str) -> Result<String, UsageError> {
        self.word().ok_or_else(|| UsageError(format!("{name} is missing")))
    }

    /// Takes the first word as a `T`. It is called `name` if it is missing.
    pub fn parsed<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<T, UsageError> {
        let word = self.required_word(name)?;
        word.parse().map_err(|error| UsageError(format!("{word}: {error}")))
    }

    /// Takes `name`, and tells whether it was there.
    pub fn flag(&mut self, name: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|word| word != name);
        self.0.len() < before
    }

    /// Takes `name VALUE` or `name=VALUE`, and parses the value.
    pub fn option<T: FromStr<Err: Display>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, UsageError> {
        let parse = |text: String| {
            text.parse().map_err(|error| UsageError(format!("{name} {text}: {error}")))
        };
        self.value(name)?.map(parse).transpose()
    }

    /// Takes an option whose value is a whole number in `range`.
    pub fn number(
        &mut self,
        name: &str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, UsageError> {
        let parse = |text: String| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, most) = (range.start(), range.end());
                UsageError(format!("{name} {text}: expected a number from {least} to {most}"))
            })
        };
        self.value(name)?.map(parse).transpose()
    }

    /// Refuses whatever is left.
    pub fn finish(self) -> Result<(), UsageError> {
        match self.0.first() {
            Some(word) => Err(UsageError(format!("unexpected argument '{word}'"))),
            None => Ok(()),
        }
    }

    fn value(&mut self, name: &str) -> Result<Option<String>, UsageError> {
        let Some(index) = self.0.iter().position(|word| word.split('=').next() == Some(name))
        else {
            return Ok(None);
        };
        match self.0.remove(index).split_once('=') {
            Some((_, value)) => Ok(Some(value.to_string())),
            None if index < self.0.len() => Ok(Some(self.0.remove(index))),
            None => Err(UsageError(format!("{name} needs a value"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Arguments {
        Arguments::new(text.split(' '))
    }

    #[test]
    fn options_are_found_anywhere_and_in_both_spellings() {
        let mut arguments = line("solve --seed 7 maze --effort=3 --quiet");
        assert_eq!(arguments.number("--effort", 1..=9), Ok(Some(3)));
        assert_eq!(arguments.option("--seed"), Ok(Some(7_u8)));
        assert_eq!(arguments.number("--level", 1..=3), Ok(None));
        assert!(arguments.flag("--quiet"));
        assert_eq!(arguments.word().as_deref(), Some("solve"));
        assert_eq!(arguments.required_word("MAZE").as_deref(), Ok("maze"));
        assert_eq!(arguments.finish(), Ok(()));
    }

    #[test]
    fn each_mistake_is_named() {
        let level = |text| line(text).number("--level", 1..=3).unwrap_err().0;
        assert_eq!(level("--level"), "--level needs a value");
        assert_eq!(level("--level 4"), "--level 4: expected a number from 1 to 3");
        assert_eq!(line("--fast").required_word("MAZE").unwrap_err().0, "MAZE is missing");
        assert_eq!(line("--fast").finish().unwrap_err().0, "unexpected argument '--fast'");
    }
}
