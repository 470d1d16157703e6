//! What every game's `main` does.

use x68kit_sdk::{env, eprintln, println};

use crate::{Arguments, UsageError};

/// Runs `command` on the program's arguments, unless they ask for `usage`. Gives the exit status,
/// which is 2 after an error.
pub fn launch(
    name: &str,
    usage: &str,
    command: impl FnOnce(Arguments) -> Result<(), UsageError>,
) -> u8 {
    let mut arguments = Arguments::new(env::args());
    if ["help", "--help", "-h"].into_iter().any(|word| arguments.flag(word)) {
        println!("{usage}");
    } else if let Err(error) = command(arguments) {
        eprintln!("{name}: {error}");
        return 2;
    }
    0
}
