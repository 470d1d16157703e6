//! Recognises a crash that comes from code for a later CPU, as Debian's GCC makes by default.
//!
//! Reference: Motorola, "M68000 Family Programmer's Reference Manual", section 8.

use x68kit_m68k::vector;

/// The instructions of the 68010 and 68020 that a 68000 takes for illegal, as mask, bits and name.
const LATER_INSTRUCTIONS: [(u16, u16, &str); 14] = [
    (0xFFF8, 0x49C0, "extb.l"),
    (0xFFF8, 0x4808, "link.l"),
    (0xFFC0, 0x4C00, "a 32-bit multiplication"),
    (0xFFC0, 0x4C40, "a 32-bit division"),
    (0xF8C0, 0xE8C0, "a bit field instruction"),
    (0xFF78, 0x4A48, "tst.w of an address register"),
    (0xFFF8, 0x4A88, "tst.l of an address register"),
    (0xFF3E, 0x4A3A, "tst relative to the PC"),
    (0xFF3E, 0x0C3A, "cmpi relative to the PC"),
    (0xF1C0, 0x00C0, "cas, chk2 or cmp2"),
    (0xF0F8, 0x50F8, "trapcc"),
    (0xFFC0, 0x42C0, "move from ccr"),
    (0xFFFE, 0x4E7A, "movec"),
    (0xFFFF, 0x4E74, "rtd"),
];

/// What to tell the user, if `opcode` raising the exception `vector` points to such code.
pub(super) fn hint(vector: u8, opcode: u16) -> Option<String> {
    let instruction = match (vector, opcode.to_be_bytes()) {
        (vector::ILLEGAL_INSTRUCTION, _) => {
            LATER_INSTRUCTIONS.iter().find(|&&(mask, bits, _)| opcode & mask == bits)?.2
        }
        // To a 68000, the mark of a 32-bit displacement is a branch to an odd address.
        (vector::ADDRESS_ERROR, [0x60..=0x6F, 0xFF]) => "a branch with a 32-bit displacement",
        (vector::LINE_F, [0xF2, _]) => "an instruction of the 68881 FPU",
        _ => return None,
    };
    Some(format!(
        "On a later CPU this is {instruction}, which the 68000 lacks. Compile everything with \
         -m68000, libraries too: Debian's GCC and its libgcc are for the 68020."
    ))
}
