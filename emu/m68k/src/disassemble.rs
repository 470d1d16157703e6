//! Instructions as text, in Motorola syntax.
//!
//! The `m68000` crate names the instruction. It is asked only about words that our own decoder has
//! accepted, since it panics on a missing extension word and misjudges some opcodes. The operands
//! come from our decoder too, which resolves targets and spells out register lists.

use std::fmt;

use crate::Address;
use crate::decode::{Index, Instruction, Operand, Operation, Size};

/// One disassembled instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    /// Such as `move.w 4(a0),d1`.
    pub text: String,
    /// The instruction's length in words.
    pub words: usize,
}

/// Disassembles the start of `words`, which lie at `address`. An illegal or cut-off instruction
/// gives one `dc.w`, and no words at all give nothing.
pub fn disassemble(address: Address, words: &[u16]) -> Disassembly {
    let text = Instruction::decode(address, words)
        .and_then(|instruction| Some((format(&instruction, words)?, instruction.words())));
    let (text, words) = match (text, words.first()) {
        (Some(found), _) => found,
        (None, Some(word)) => (format!("dc.w ${word:04x}"), 1),
        (None, None) => (String::new(), 0),
    };
    Disassembly { text, words }
}

fn format(instruction: &Instruction, words: &[u16]) -> Option<String> {
    let is_branch = matches!(
        instruction.operation,
        Operation::Branch(_) | Operation::BranchToSubroutine | Operation::DecrementAndBranch(_)
    );
    let operands: Vec<String> = [instruction.source, instruction.destination]
        .into_iter()
        .filter_map(|operand| match operand {
            Operand::None => None,
            Operand::Relative(target) if is_branch => Some(target.to_string()),
            Operand::Immediate(size) if instruction.operation == Operation::Link => {
                Some(format!("#{}", Number((size as i16).into())))
            }
            _ => Some(operand.to_string()),
        })
        .collect();
    let line = format!("{} {}", mnemonic(instruction, words)?, operands.join(","));
    Some(line.trim_end().to_owned())
}

fn mnemonic(instruction: &Instruction, words: &[u16]) -> Option<String> {
    use m68000::MemoryAccess;

    let named =
        m68000::instruction::Instruction::from_memory(&mut Words(words).iter_u16(0)).ok()?;
    let name = named.disassemble().split(' ').next()?.to_ascii_lowercase();
    Some(match (instruction.operation, name.as_str()) {
        (Operation::Branch(_) | Operation::BranchToSubroutine, _) => {
            name + if instruction.size == Size::Byte { ".s" } else { ".w" }
        }
        (_, "moveq.l") => "moveq".to_owned(),
        (_, "link.w") => "link".to_owned(),
        (_, "dbf") => "dbra".to_owned(),
        _ => name,
    })
}

/// Read-only memory for the `m68000` crate: the given words from address 0, then zeros.
struct Words<'a>(&'a [u16]);

impl m68000::MemoryAccess for Words<'_> {
    fn get_byte(&mut self, address: u32) -> Option<u8> {
        Some(self.get_word(address)?.to_be_bytes()[address as usize % 2])
    }

    fn get_word(&mut self, address: u32) -> Option<u16> {
        Some(self.0.get(address as usize / 2).copied().unwrap_or(0))
    }

    fn set_byte(&mut self, _: u32, _: u8) -> Option<()> {
        None
    }

    fn set_word(&mut self, _: u32, _: u16) -> Option<()> {
        None
    }

    fn reset_instruction(&mut self) {}
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Register(register) => write!(out, "{}", Register(register)),
            Self::Indirect(base) => write!(out, "({})", Register(base)),
            Self::PostIncrement(base) => write!(out, "({})+", Register(base)),
            Self::PreDecrement(base) => write!(out, "-({})", Register(base)),
            Self::Displacement(base, offset) => {
                write!(out, "{}({})", Number(offset.into()), Register(base))
            }
            Self::Indexed(base, offset, index) => {
                write!(out, "{}({},{index})", Number(offset.into()), Register(base))
            }
            Self::AbsoluteShort(address) => write!(out, "${:04x}.w", address.0),
            Self::AbsoluteLong(address) => write!(out, "{address}"),
            Self::Relative(address) => write!(out, "{address}(pc)"),
            Self::RelativeIndexed(address, index) => write!(out, "{address}(pc,{index})"),
            Self::Immediate(value) => write!(out, "#{}", Number(value.into())),
            Self::Quick(value) => write!(out, "#{}", value as i32),
            Self::RegisterList(list) => out.write_str(&register_list(list)),
            Self::Status => out.write_str("sr"),
            Self::ConditionCodes => out.write_str("ccr"),
            Self::UserStack => out.write_str("usp"),
            Self::None => Ok(()),
        }
    }
}

impl fmt::Display for Index {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", Register(self.register), if self.long { 'l' } else { 'w' })
    }
}

struct Register(u8);

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            crate::STACK_POINTER => out.write_str("sp"),
            number @ 8.. => write!(out, "a{}", number - 8),
            number => write!(out, "d{number}"),
        }
    }
}

/// Hexadecimal, unless it is a single decimal digit.
struct Number(i64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            -9..=9 => write!(out, "{}", self.0),
            ..=-10 => write!(out, "-${:x}", -self.0),
            _ => write!(out, "${:x}", self.0),
        }
    }
}

fn register_list(registers: u16) -> String {
    if registers == 0 {
        return "#0".to_owned();
    }
    let mut runs = Vec::new();
    for (bank, mut bits) in ['d', 'a'].into_iter().zip(registers.to_le_bytes().map(u32::from)) {
        while bits != 0 {
            let first = bits.trailing_zeros();
            let last = first + (bits >> first).trailing_ones() - 1;
            runs.push(if first == last {
                format!("{bank}{first}")
            } else {
                format!("{bank}{first}-{bank}{last}")
            });
            bits &= u32::MAX << (last + 1);
        }
    }
    runs.join("/")
}
