//! The text format of traces.
//!
//! ```text
//!         1208 $00a0f4 main+$1c                 7001           moveq   #1,d0 ; d0=00000001 sr=0000
//! ```

use x68kit_machine::{Address, Cycles};

use super::{VERSION, digits};
use crate::code::Code;
use crate::registers::{NAMES, SR};
use crate::symbols::SymbolMap;

const CYCLE_WIDTH: usize = 12;
/// Stands between the instruction and the registers that it has changed.
const SEPARATOR: &str = " ;";
/// Stands before the version, at the end of the first line.
const VERSION_MARK: &str = "  # x68kit trace, version ";

/// Address, symbol, opcode words and disassembly.
pub(crate) fn instruction(pc: Address, code: &Code, symbols: &SymbolMap) -> String {
    let disassembly = code.disassemble(pc);
    let words = code.words[..disassembly.words].iter().map(|word| format!("{word:04x}"));
    let words = words.collect::<Vec<_>>().join(" ");
    format!("{} {:<24} {words:<14} {}", pc.masked(), symbols.place(pc), disassembly.text)
}

#[inline]
pub(super) fn line(
    out: &mut Vec<u8>,
    cycle: Cycles,
    instruction: &str,
    changes: impl Iterator<Item = (usize, u32)>,
) {
    digits::decimal(out, cycle.0, CYCLE_WIDTH);
    out.push(b' ');
    out.extend_from_slice(instruction.as_bytes());
    for (index, (number, value)) in changes.enumerate() {
        if index == 0 {
            out.extend_from_slice(SEPARATOR.as_bytes());
        }
        let (name, digits) = (NAMES[number].as_bytes(), digits::hexadecimal(value));
        out.extend_from_slice(&[b' ', name[0], name[1], b'=']);
        match number {
            SR => out.extend_from_slice(&digits[4..]),
            _ => out.extend_from_slice(&digits),
        }
    }
    out.push(b'\n');
}

/// Adds the version to the line that `out` ends with.
pub(super) fn mark_version(out: &mut Vec<u8>) {
    out.pop();
    out.extend_from_slice(format!("{VERSION_MARK}{VERSION}\n").as_bytes());
}

/// Takes the version out of a line again.
pub(super) fn split_version(line: &str) -> Option<(String, u64)> {
    let (line, version) = line.rsplit_once(VERSION_MARK)?;
    Some((line.to_owned(), version.parse().ok()?))
}

/// Takes a line apart again.
pub(super) fn columns(line: &str) -> [(&'static str, &str); 4] {
    let (line, registers) = line.rsplit_once(SEPARATOR).unwrap_or((line, ""));
    let mut parts = line.trim_start().splitn(3, ' ');
    let [cycle, pc, instruction] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    [("cycle", cycle), ("pc", pc), ("instruction", instruction), ("registers", registers)]
}
