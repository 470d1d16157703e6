//! Help and completions, which must know of commands whose options are built only on demand.

use crate::sandbox::{Sandbox, assert_contains};

#[test]
fn each_command_opens_its_help_with_its_line_in_the_list() {
    let sandbox = Sandbox::new();
    let help = sandbox.x68kit("-h");
    let list = help.ends_with(0).lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = list.map_while(|line| line.trim().split_once(' '));
    let commands: Vec<_> = commands.filter(|&(name, _)| name != "help").collect();
    assert!(commands.len() > 10);
    for (name, description) in commands {
        let help = sandbox.x68kit(&format!("{name} -h"));
        assert_eq!(help.ends_with(0).lines().next(), Some(description.trim()));
    }
}

#[test]
fn completions_have_options_and_nested_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "fish", "zsh"] {
        let script = sandbox.x68kit(&format!("completions {shell}"));
        assert_contains(script.ends_with(0), "max-cycles");
        assert_contains(script.ends_with(0), "export");
    }
}
