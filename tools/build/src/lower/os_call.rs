//! Calls to the OS and to resident drivers, which the SDK declares as external functions with telling
//! names: `x68kit.dos.NAME.NUMBER`, `x68kit.iocs.NAME.NUMBER.REGISTER…` and
//! `x68kit.trap.NAME.NUMBER.TRAP.NUMBER_REGISTER.RESULT_REGISTER.REGISTER…`.

use std::fmt::Write;

use super::expression::Expr;
use super::registers::Assembly;
use super::{Lowering, Parts};
use crate::error::{Problem, Translated};
use crate::ir::Type;

const DOS_OPCODE: u16 = 0xff00;
/// `_EXEC` and `_SUPER_JSR`, which run other code and leave the registers as that does.
const DOS_RUNS_CODE: [u8; 2] = [0x4b, 0xf6];
/// `_SP_REGGT` and `_BGSCRLGT`, and the registers beyond the usual ones that they return results in.
const IOCS_MORE_RESULTS: ([u8; 2], [&str; 3]) = ([0xc7, 0xc9], ["d3", "d4", "d5"]);
/// Without a6, which GCC would take for the frame pointer: see [`changing_all_registers`].
const ALL_REGISTERS: [&str; 14] =
    ["d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5"];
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
        let number = fields.get(3).and_then(|number| number.parse::<u32>().ok()).filter(|_| fits);
        let byte = number.and_then(|number| u8::try_from(number).ok());
        let (call, result_register) = match (fields.as_slice(), number, byte) {
            ([_, "dos", _, _], _, Some(number)) => (dos(number, &arguments), "d0"),
            ([_, "iocs", _, _, registers @ ..], _, Some(number)) => {
                (iocs(number, registers, arguments), "d0")
            }
            ([_, "trap", _, _, vector, selector, result, registers @ ..], Some(number), _) => {
                (trap(vector, (selector, number), registers, arguments), *result)
            }
            _ => (None, ""),
        };
        let result_register = match result_register {
            "" => Some("d0"),
            named => ALL_REGISTERS.into_iter().find(|register| *register == named),
        };
        let unsupported =
            || Problem::Unsupported(format!("the signature of the OS call `{symbol}`"));
        let (mut call, result_register) = call.zip(result_register).ok_or_else(unsupported)?;
        let value = match result {
            Type::Void => None,
            Type::Int(64) if result_register == "d0" => {
                call.outputs = self.receivers(&[Type::Int(32), Type::Int(32)], &["d0", "d1"]);
                Some(Expr::from_words(64, &[call.outputs[1].1.clone(), call.outputs[0].1.clone()]))
            }
            Type::Int(8 | 16 | 32) | Type::Pointer => {
                call.outputs = self.receivers(std::slice::from_ref(result), &[result_register]);
                Some(call.outputs[0].1.clone())
            }
            _ => return Err(unsupported()),
        };
        self.assembly(call);
        Ok(value.into_iter().collect())
    }
}

fn dos(number: u8, arguments: &[Expr]) -> Option<Assembly<'static>> {
    let runs_code = DOS_RUNS_CODE.contains(&number);
    let mut call = Assembly { clobbers: vec!["d0"], ..Assembly::default() };
    let mut pushed = 0;
    for (index, argument) in arguments.iter().enumerate().rev() {
        let (suffix, bytes) = match argument.width() {
            16 => ('w', 2),
            32 => ('l', 4),
            _ => return None,
        };
        // Neither memory nor an address register will do: either may involve the moving sp.
        let source = if runs_code {
            let register = *ALL_REGISTERS[..8].get(index)?;
            call.inputs.push((register, argument.clone()));
            format!("%%{register}")
        } else {
            call.named.push((format!("a{index}"), "di", argument.clone()));
            format!("%[a{index}]")
        };
        let _ = write!(call.code, "move.{suffix} {source},-(%%sp)\\n\\t");
        pushed += bytes;
    }
    let _ = write!(call.code, ".short {:#x}", DOS_OPCODE | u16::from(number));
    if pushed > 0 {
        let _ = write!(call.code, "\\n\\tlea ({pushed},%%sp),%%sp");
    }
    Some(if runs_code { changing_all_registers(call) } else { call })
}

fn iocs<'r>(number: u8, registers: &[&'r str], arguments: Parts) -> Option<Assembly<'r>> {
    let is_valid = registers.len() == arguments.len()
        && registers.iter().all(|register| IOCS_ARGUMENTS.contains(register));
    let mut clobbers = IOCS_CLOBBERS.to_vec();
    let (numbers, more) = IOCS_MORE_RESULTS;
    for register in registers.iter().chain(more.iter().filter(|_| numbers.contains(&number))) {
        if !clobbers.contains(register) {
            clobbers.push(register);
        }
    }
    is_valid.then(|| Assembly {
        code: format!("moveq #{},%%d0\\n\\ttrap #15", number as i8),
        inputs: registers.iter().copied().zip(arguments).collect(),
        clobbers,
        ..Assembly::default()
    })
}

/// Nothing is known of what a driver keeps, so it is taken to change every register.
fn trap<'r>(
    vector: &str,
    (selector, number): (&'r str, u32),
    registers: &[&'r str],
    arguments: Parts,
) -> Option<Assembly<'r>> {
    let vector = vector.parse::<u8>().ok().filter(|vector| *vector < 16)?;
    let is_valid = registers.len() == arguments.len()
        && !registers.contains(&selector)
        && registers.iter().chain([&selector]).all(|register| ALL_REGISTERS.contains(register));
    let arguments = registers.iter().copied().zip(arguments);
    let inputs = arguments.chain([(selector, Expr::number(number, 32))]).collect();
    let call = Assembly { code: format!("trap #{vector}"), inputs, ..Assembly::default() };
    is_valid.then(|| changing_all_registers(call))
}

fn changing_all_registers(call: Assembly) -> Assembly {
    let code = format!("move.l %%a6,-(%%sp)\\n\\t{}\\n\\tmove.l (%%sp)+,%%a6", call.code);
    Assembly { code, clobbers: ALL_REGISTERS.into(), ..call }
}
