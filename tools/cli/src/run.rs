//! `x68kit run`: a program with no window.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use x68kit_harness::Animation;
use x68kit_player::StepResult;

use crate::destination::{Kind, save};
use crate::launch::{FrontEnd, LaunchArgs, Run};

const EXAMPLES: &str = "\
Examples:
  x68kit run mms solve --secret 510/351/024
  x68kit run HAS060.X -o main.o main.s
  x68kit run --frames 300 --input play.txt --screenshot last.png game.x
  x68kit run TOOLS.LZH/wc.x notes.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .x, .r, .z, ELF or .bat file, an archive, a disk image or an .m3u list of them, the folder
    /// of a Rust guest, or a built-in (mms, pacman, reversi, tictactoe, lostwoods, duskwing); all
    /// that follows it is the guest's
    #[arg(value_names = ["PROGRAM", "ARGS"], required = true, num_args = 1.., trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    launch: LaunchArgs,
    /// Save the whole run as an animated PNG
    #[arg(long, value_name = "F.png", help_heading = "Output")]
    animation: Option<PathBuf>,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let path = self.animation.as_deref();
        self.launch
            .check_outputs(&self.command, |guard| guard.check("--animation", path, Kind::Png))?;
        let front_end = FrontEnd::Terminal { is_animated: path.is_some() };
        let mut run =
            Run::start(&self.launch, Path::new(&self.command[0]), &self.command[1..], front_end)?;
        let mut animation = path.map(|_| Animation::default());
        let status = self.run_to_the_end(&mut run, animation.as_mut());
        let animated = path.zip(animation).map(|(path, animation)| save(path, animation.to_png()));
        let outcome = status.and_then(|status| animated.transpose().map(|_| status));
        run.finish(&self.launch, outcome).map(ExitCode::from)
    }

    /// Gives the exit status.
    fn run_to_the_end(
        &self,
        run: &mut Run,
        mut animation: Option<&mut Animation>,
    ) -> anyhow::Result<u8> {
        loop {
            let result = run.advance()?;
            if let Some(animation) = animation.as_mut().filter(|_| result != StepResult::Running) {
                animation.offer(run.session.machine().uptime(), || run.session.frame().into())?;
            }
            run.take_sound(false)?;
            run.peripherals.keep_pace(run.session.machine());
            if !self.launch.observe.is_watching() {
                run.console.show_progress(run.session.machine().uptime());
            }
            if let Some(status) = run.console.interruption() {
                return Ok(status);
            } else if let StepResult::Stopped(stop) = result {
                return Ok(stop.status());
            }
        }
    }
}
