//! An instruction as it lies in the guest's memory.

use x68kit_human68k::CallId;
use x68kit_human68k::Family::Iocs;
use x68kit_m68k::{Address, Disassembly, Instruction, disassemble};
use x68kit_machine::Machine;

const IOCS_TRAP: u16 = 0x4E4F;

/// How an instruction leaves a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transfer {
    /// `jsr` or `bsr`.
    Call,
    /// `trap`, or a line-A or line-F opcode.
    Trap,
    /// `rts`, `rte`, `rtr`, or `jmp (an)`, with which hand-written code returns too.
    Return,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code {
    /// The instruction, and whatever follows it.
    pub(crate) words: [u16; Instruction::MAX_WORDS],
    /// The call number in d0, if this is `trap #15` and it is about to run.
    iocs_number: Option<u8>,
}

impl Code {
    /// Unmapped memory reads as zero.
    #[inline]
    pub(crate) fn at(machine: &Machine, address: Address) -> Self {
        let in_ram = machine.ram().bytes(address, 2 * Instruction::MAX_WORDS as u32).ok();
        let bytes: [u8; 2 * Instruction::MAX_WORDS] = match in_ram.and_then(<[u8]>::first_chunk) {
            Some(bytes) => *bytes,
            None => {
                std::array::from_fn(|n| machine.peek((address + n as u32).masked()).unwrap_or(0))
            }
        };
        let words = std::array::from_fn(|n| u16::from_be_bytes([bytes[2 * n], bytes[2 * n + 1]]));
        Self { words, iocs_number: None }
    }

    /// The instruction that the CPU runs next.
    #[inline]
    pub(crate) fn next(machine: &Machine) -> Self {
        let code = Self::at(machine, machine.cpu().pc());
        Self { iocs_number: (code.words[0] == IOCS_TRAP).then(|| machine.cpu().d(0) as u8), ..code }
    }

    pub(crate) fn os_call(&self) -> Option<CallId> {
        let iocs = self.iocs_number.map(|number| CallId::new(Iocs, number));
        iocs.or_else(|| CallId::from_opcode(self.words[0]))
    }

    /// The disassembly, with an OS call by its name.
    pub(crate) fn disassemble(&self, address: Address) -> Disassembly {
        match self.os_call() {
            Some(call) => Disassembly { text: call.to_string(), words: 1 },
            None => disassemble(address, &self.words),
        }
    }

    /// This is asked of every instruction of a profiled run, so it does not decode operands.
    #[inline]
    pub(crate) fn transfer(&self) -> Option<Transfer> {
        match self.words[0] {
            0x4E80..=0x4EBF | 0x6100..=0x61FF => Some(Transfer::Call),
            0x4E40..=0x4E4F | 0xA000..=0xAFFF | 0xF000..=0xFFFF => Some(Transfer::Trap),
            0x4E73 | 0x4E75 | 0x4E77 | 0x4ED0..=0x4ED7 => Some(Transfer::Return),
            _ => None,
        }
    }
}
