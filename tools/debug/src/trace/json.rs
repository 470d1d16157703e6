//! The JSON Lines format of traces. `docs/debugging.md` lists the fields.
//!
//! What depends only on an instruction's address is serialised once and reused. The rest is numbers
//! under fixed names, which need no escaping.

use serde::Serialize;
use x68kit_m68k::{AccessKind, LoggedAccess};
use x68kit_machine::{Address, Cycles};

use super::{VERSION, digits};
use crate::code::Code;
use crate::registers::NAMES;
use crate::symbols::SymbolMap;

/// How each line begins.
pub(super) const OPENING: &str = r#"{"cycle":"#;
/// Stands before the version, in the last field of the first line.
const VERSION_MARK: &str = r#","version":"#;

#[derive(Serialize)]
struct Instruction<'a> {
    pc: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    words: &'a [u16],
    text: &'a str,
}

/// The fields that depend only on the code and its address, without braces.
pub(super) fn instruction(pc: Address, code: &Code, symbols: &SymbolMap) -> String {
    let (disassembly, place, source) =
        (code.disassemble(pc), symbols.place(pc), symbols.source_at(pc));
    let fields = Instruction {
        pc: pc.masked().0,
        symbol: place.name.as_deref(),
        offset: place.name.as_ref().map(|_| place.offset),
        file: source.map(|source| &*source.file),
        line: source.map(|source| source.line),
        words: &code.words[..disassembly.words],
        text: &disassembly.text,
    };
    let object = serde_json::to_string(&fields).expect("the fields are plain data");
    object[1..object.len() - 1].to_owned()
}

pub(super) fn line(
    out: &mut Vec<u8>,
    cycle: Cycles,
    instruction: &str,
    changes: impl Iterator<Item = (usize, u32)>,
    accesses: &[LoggedAccess],
) {
    out.push(b'{');
    number(out, "cycle", cycle.0);
    out.extend_from_slice(instruction.as_bytes());
    out.extend_from_slice(br#","registers":{"#);
    for (register, value) in changes {
        number(out, NAMES[register], value.into());
    }
    close(out, br#"},"memory":["#);
    for logged in accesses {
        let direction = match logged.kind {
            AccessKind::Fetch => continue,
            AccessKind::Read => "read",
            AccessKind::Write => "write",
        };
        out.push(b'{');
        number(out, direction, logged.access.address.0.into());
        number(out, "size", logged.access.size.bytes().into());
        number(out, "value", logged.value.into());
        close(out, b"},");
    }
    close(out, b"]}\n");
}

/// Adds the version to the line that `out` ends with.
pub(super) fn mark_version(out: &mut Vec<u8>) {
    out.truncate(out.len() - b"}\n".len());
    out.extend_from_slice(format!("{VERSION_MARK}{VERSION}}}\n").as_bytes());
}

/// Takes the version out of a line again.
pub(super) fn split_version(line: &str) -> Option<(String, u64)> {
    let (line, version) = line.strip_suffix('}')?.rsplit_once(VERSION_MARK)?;
    Some((format!("{line}}}"), version.parse().ok()?))
}

/// Appends `"name":value,`.
fn number(out: &mut Vec<u8>, name: &str, value: u64) {
    out.push(b'"');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b"\":");
    digits::decimal(out, value, 0);
    out.push(b',');
}

/// Ends a list, whose last item must not be followed by a comma.
fn close(out: &mut Vec<u8>, ending: &[u8]) {
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(ending);
}
