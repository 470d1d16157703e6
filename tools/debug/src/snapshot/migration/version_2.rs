//! From version 1, which release 0.1.0 writes, to version 2.

use super::{Malformed, Step, Tree};

/// Each step sees the tree as the one before has left it.
pub(super) const STEPS: &[Step] = &[
    sram_has_its_write_enable, //
];

fn sram_has_its_write_enable(tree: &mut Tree) -> Result<(), Malformed> {
    let key: u8 = tree.get("machine.hardware.system_port.sram_key")?;
    tree.rename("machine.hardware.sram", "machine.hardware.sram.bytes")?;
    tree.set("machine.hardware.sram.is_writable", key == 0x31)
}
