//! Exception vector numbers. A vector's handler is the long at four times its number.

/// Nothing answered a bus cycle.
pub const BUS_ERROR: u8 = 2;
/// A word or long access at an odd address.
pub const ADDRESS_ERROR: u8 = 3;
/// An opcode that the 68000 does not have.
pub const ILLEGAL_INSTRUCTION: u8 = 4;
/// `divu` or `divs` by zero.
pub const ZERO_DIVIDE: u8 = 5;
/// `chk` out of bounds.
pub const CHK: u8 = 6;
/// `trapv` with overflow set.
pub const TRAPV: u8 = 7;
/// A supervisor instruction in user state.
pub const PRIVILEGE_VIOLATION: u8 = 8;
/// An instruction ended that began with the trace bit set.
pub const TRACE: u8 = 9;
/// An opcode `$Axxx`.
pub const LINE_A: u8 = 10;
/// An opcode `$Fxxx`.
pub const LINE_F: u8 = 11;
/// An interrupt that no device acknowledged. The autovectors of levels 1 to 7 follow it.
pub const SPURIOUS_INTERRUPT: u8 = 24;
/// `trap #0`. The other fifteen follow it.
pub const TRAP_0: u8 = 32;

/// The name of a vector, for reports.
pub fn name(vector: u8) -> String {
    match vector {
        BUS_ERROR => "bus error".into(),
        ADDRESS_ERROR => "address error".into(),
        ILLEGAL_INSTRUCTION => "illegal instruction".into(),
        ZERO_DIVIDE => "division by zero".into(),
        CHK => "chk out of bounds".into(),
        TRAPV => "trapv overflow".into(),
        PRIVILEGE_VIOLATION => "privilege violation".into(),
        TRACE => "trace".into(),
        LINE_A => "line A instruction".into(),
        LINE_F => "line F instruction".into(),
        SPURIOUS_INTERRUPT => "spurious interrupt".into(),
        25..TRAP_0 => format!("level {} interrupt", vector - SPURIOUS_INTERRUPT),
        TRAP_0..48 => format!("trap #{}", vector - TRAP_0),
        _ => format!("vector ${vector:02x}"),
    }
}
