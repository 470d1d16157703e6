//! A flag for each setting of the machine's configuration.

use clap::{Arg, ArgAction, ArgMatches, Command};
use x68kit_machine::Config;
use x68kit_machine::config::Setting;

pub(crate) struct ConfigArgs(pub(crate) Config);

impl clap::Args for ConfigArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::ALL.iter().map(|setting| {
            let check =
                |text: &str| setting.set(&mut Config::default(), text).map(|()| text.to_owned());
            Arg::new(setting.name)
                .long(setting.name)
                .value_name(setting.value_name)
                .help(setting.help)
                .action(if setting.repeats { ArgAction::Append } else { ArgAction::Set })
                .value_parser(check)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ConfigArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self(Config::default());
        args.update_from_arg_matches(matches).map(|()| args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let invalid = |reason| clap::Error::raw(clap::error::ErrorKind::ValueValidation, reason);
        for setting in Setting::ALL {
            for text in matches.get_many::<String>(setting.name).into_iter().flatten() {
                setting.set(&mut self.0, text).map_err(invalid)?;
            }
        }
        Ok(())
    }
}
