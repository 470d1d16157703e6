//! `x68kit play`: a program in a window, at the real machine's speed.

mod app;
mod audio;
mod caption;
mod display;
mod floppies;
mod game;
mod gamepad;
mod menu;
mod player;
mod speaker;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use x68kit_player::input::{self, PadKey};

use self::app::App;
use crate::destination::Kind;
use crate::launch::LaunchArgs;

const EXAMPLES: &str = "\
Examples:
  x68kit play
  x68kit play game.x
  x68kit play --record keys.txt game.x
  x68kit play --hold PNGEX.X picture.png";

/// When the arrows, Z and X work the first joystick instead of being keys.
#[derive(Clone, Copy, clap::ValueEnum)]
enum JoystickKeys {
    /// While the program reads the joystick
    Auto,
    On,
    Off,
}

#[derive(clap::Args)]
#[command(after_help = format!("Keys:\n{}\n{EXAMPLES}", input::help()))]
pub(crate) struct Args {
    /// A program as for `run`, and its arguments [default: a menu of the built-in games]
    #[arg(value_names = ["PROGRAM", "ARGS"], num_args = 1.., trailing_var_arg = true)]
    command: Vec<OsString>,
    /// Start in full screen
    #[arg(long, help_heading = "Window")]
    full_screen: bool,
    /// Keep the last picture in the window when the program ends
    #[arg(long, help_heading = "Window")]
    hold: bool,
    /// Start with the sound off
    #[arg(long, help_heading = "Window")]
    mute: bool,
    /// When the arrows, Z and X work the joystick instead of being keys
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Window")]
    joystick_keys: JoystickKeys,
    /// Have a gamepad's button work a key, as in start=F1
    #[arg(long, value_name = "BUTTON=KEY", help_heading = "Window")]
    pad_key: Vec<PadKey>,
    /// Write all input as a script, which --input repeats to the cycle
    #[arg(long, value_name = "FILE", requires = "command", help_heading = "Window")]
    record: Option<PathBuf>,

    #[command(flatten)]
    launch: LaunchArgs,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let record = self.record.as_deref();
        self.launch
            .check_outputs(&self.command, |guard| guard.check("--record", record, Kind::Script))?;
        let event_loop = display::connect()?;
        let mut app = App::new(self)?;
        let shown = display::run(event_loop, &mut app);
        app.finish(shown)
    }
}
