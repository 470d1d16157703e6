//! Parses a record such as `#dbg_value(i32 %3, !12, !DIExpression(), !34)`, which says where a
//! variable is from there on.

use std::ops::Range;

use super::cursor::Cursor;
use super::{Operand, Value};

#[derive(Debug)]
pub(crate) struct DebugRecord<'a> {
    /// A `DILocalVariable`.
    pub(crate) variable: u32,
    /// A `DILocation`.
    pub(crate) location: u32,
    /// Which of the variable's bytes it is about, unless all.
    pub(crate) fragment: Option<Range<u32>>,
    /// `None` if they are lost, or LLVM works them out in a way that is not understood here.
    pub(crate) source: Option<(Operand<'a>, Whereabouts)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    /// They are the operand plus this.
    Value(i64),
    /// The operand plus the first offset is their address. Each further offset is added to the
    /// pointer that lies there.
    Memory(Vec<u32>),
}

fn whereabouts(mut operations: &[&str], is_address: bool) -> Option<Whereabouts> {
    let mut offsets = vec![0_i64];
    loop {
        let (step, rest) = match operations {
            ["DW_OP_plus_uconst", n, rest @ ..] | ["DW_OP_constu", n, "DW_OP_plus", rest @ ..] => {
                (n.parse::<i64>().ok()?, rest)
            }
            ["DW_OP_constu", n, "DW_OP_minus", rest @ ..] => {
                (n.parse::<i64>().ok()?.checked_neg()?, rest)
            }
            ["DW_OP_deref"] if !is_address => break,
            ["DW_OP_deref", rest @ ..] => {
                offsets.push(0);
                (0, rest)
            }
            [] if is_address => break,
            [] if offsets == [0] => return Some(Whereabouts::Value(0)),
            ["DW_OP_stack_value"] if !is_address && offsets.len() == 1 => {
                return Some(Whereabouts::Value(offsets[0]));
            }
            _ => return None,
        };
        let last = offsets.last_mut()?;
        (*last, operations) = (last.wrapping_add(step), rest);
    }
    Some(Whereabouts::Memory(offsets.into_iter().map(|offset| offset as u32).collect()))
}

impl<'a> Cursor<'_, 'a> {
    /// Any other kind of record is left out.
    pub(super) fn debug_record(&mut self, statement: &'a str) -> Option<DebugRecord<'a>> {
        let (kind, rest) = statement.trim().strip_suffix(')')?.split_once('(')?;
        let is_address = kind == "#dbg_declare";
        let (head, tail) =
            rest.split_once(", !DIExpression(").filter(|_| is_address || kind == "#dbg_value")?;
        let ((operand, variable), (expression, location)) =
            (head.rsplit_once(", !")?, tail.rsplit_once("), !")?);
        let mut operations: Vec<_> = expression.split(", ").filter(|it| !it.is_empty()).collect();
        let mut fragment = None;
        if let [.., "DW_OP_LLVM_fragment", start, length] = operations[..] {
            let (start, length) = (start.parse::<u32>().ok()?, length.parse::<u32>().ok()?);
            fragment = Some(start / 8..start.checked_add(length)?.div_ceil(8));
            operations.truncate(operations.len() - 3);
        }
        let is_lost = operand.ends_with(" poison") || operand.ends_with(" undef");
        let operand = self.restart(operand).and_then(|()| self.operand()).ok();
        // A symbol that only a record names must not come into the program.
        let is_plain =
            |it: &Operand| matches!(it.value, Value::Local(_) | Value::Bits(_) | Value::Zero);
        let source =
            operand.filter(|it| !is_lost && is_plain(it)).zip(whereabouts(&operations, is_address));
        Some(DebugRecord {
            variable: variable.parse().ok()?,
            location: location.parse().ok()?,
            fragment,
            source,
        })
    }
}
