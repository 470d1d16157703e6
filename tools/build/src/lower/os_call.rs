//! DOS and IOCS calls, which the SDK declares as external functions with telling names:
//! `x68kit.dos.NAME.NUMBER` and `x68kit.iocs.NAME.NUMBER.REGISTER.REGISTER…`.

use std::fmt::Write;

use super::expression::Expr;
use super::registers::Assembly;
use super::{Lowering, Parts};
use crate::error::{Problem, Translated};
use crate::ir::Type;

const DOS_OPCODE: u16 = 0xff00;
const IOCS_ARGUMENTS: [&str; 11] =
    ["d1", "d2", "d3", "d4", "d5", "d6", "d7", "a1", "a2", "a3", "a4"];
/// The IOCS returns further results in some of these, whatever it was given.
const IOCS_CLOBBERS: [&str; 6] = ["d0", "d1", "d2", "a0", "a1", "a2"];

impl Lowering<'_> {
    pub(super) fn os_call(
        &mut self,
        symbol: &str,
        arguments: Parts,
        result: &Type,
    ) -> Translated<Parts> {
        let fields: Vec<_> = symbol.split('.').collect();
        let fits = arguments.iter().all(|argument| argument.width() <= 32);
        let call = match (fields.as_slice(), fields.get(3).and_then(|number| number.parse().ok())) {
            ([_, "dos", _, _], Some(number)) if fits => dos(number, &arguments),
            ([_, "iocs", _, _, registers @ ..], Some(number)) if fits => {
                iocs(number, registers, arguments)
            }
            _ => None,
        };
        let unsupported =
            || Problem::Unsupported(format!("the signature of the OS call `{symbol}`"));
        let mut call = call.ok_or_else(unsupported)?;
        let value = match result {
            Type::Void => None,
            Type::Int(64) => {
                call.outputs = self.receivers(&[Type::Int(32), Type::Int(32)], &["d0", "d1"]);
                Some(Expr::from_words(64, &[call.outputs[1].1.clone(), call.outputs[0].1.clone()]))
            }
            Type::Int(8 | 16 | 32) | Type::Pointer => {
                call.outputs = self.receivers(std::slice::from_ref(result), &["d0"]);
                Some(call.outputs[0].1.clone())
            }
            _ => return Err(unsupported()),
        };
        self.assembly(call);
        Ok(value.into_iter().collect())
    }
}

fn dos(number: u8, arguments: &[Expr]) -> Option<Assembly<'static>> {
    let mut call = Assembly { clobbers: vec!["d0"], ..Assembly::default() };
    let mut pushed = 0;
    for (index, argument) in arguments.iter().enumerate().rev() {
        let (suffix, bytes) = match argument.width() {
            16 => ('w', 2),
            32 => ('l', 4),
            _ => return None,
        };
        // Neither memory nor an address register will do: either may involve the moving sp.
        call.named.push((format!("a{index}"), "di", argument.clone()));
        let _ = write!(call.code, "move.{suffix} %[a{index}],-(%%sp)\\n\\t");
        pushed += bytes;
    }
    let _ = write!(call.code, ".short {:#x}", DOS_OPCODE | u16::from(number));
    if pushed > 0 {
        let _ = write!(call.code, "\\n\\tlea ({pushed},%%sp),%%sp");
    }
    Some(call)
}

fn iocs<'r>(number: u8, registers: &[&'r str], arguments: Parts) -> Option<Assembly<'r>> {
    let is_valid = registers.len() == arguments.len()
        && registers.iter().all(|register| IOCS_ARGUMENTS.contains(register));
    let mut clobbers = IOCS_CLOBBERS.to_vec();
    clobbers.extend(registers.iter().filter(|register| !IOCS_CLOBBERS.contains(register)));
    is_valid.then(|| Assembly {
        code: format!("moveq #{},%%d0\\n\\ttrap #15", number as i8),
        inputs: registers.iter().copied().zip(arguments).collect(),
        clobbers,
        ..Assembly::default()
    })
}
