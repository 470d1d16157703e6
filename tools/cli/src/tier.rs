//! `--cpu`, which `run`, `play` and `test` share.

use x68kit_machine::Tier;

#[derive(clap::Args)]
pub(crate) struct TierArgs {
    /// jit or interp; for tests, eager or reference [default: the fastest available]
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
        "reference" => Tier::Reference,
        _ => return Err("expected jit, interp, eager or reference"),
    };
    let reason = "this build has no JIT: that needs the feature `jit`, on x86-64 or AArch64";
    tier.is_available().then_some(tier).ok_or(reason)
}
