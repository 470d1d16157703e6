//! LLVM IR, on its way to C.

use super::{Target, choose};

const SAMPLES: [&str; 4] = [
    include_str!("ir/integers.ll"),
    include_str!("ir/memory.ll"),
    include_str!("ir/control.ll"),
    include_str!("ir/floats.ll"),
];
const BUILTINS: &str = include_str!("ir/builtins.ll");

pub(crate) const IR: Target = Target {
    name: "ir",
    sample: |random| choose(random, &SAMPLES).into(),
    check: |input| x68kit_build::check_ir(&String::from_utf8_lossy(input), BUILTINS).is_ok(),
};
