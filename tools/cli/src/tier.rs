//! `--cpu`, which `run`, `play` and `test` share.

use x68kit_machine::Tier;

#[derive(clap::Args)]
pub(crate) struct TierArgs {
    /// interp, jit, or eager to compile everything as a test [default: the fastest available]
    #[arg(long, value_name = "TIER", value_parser = tier)]
    cpu: Option<Tier>,
}

impl TierArgs {
    pub(crate) fn tier(&self) -> Tier {
        self.cpu.unwrap_or_default()
    }
}

fn tier(text: &str) -> Result<Tier, &'static str> {
    let tier = match text {
        "interp" => Tier::Interpreter,
        "jit" => Tier::Jit,
        "eager" => Tier::EagerJit,
        _ => return Err("expected interp, jit or eager"),
    };
    let reason = "this build has no JIT: that needs the feature `jit`, on x86-64 or AArch64";
    tier.is_available().then_some(tier).ok_or(reason)
}
