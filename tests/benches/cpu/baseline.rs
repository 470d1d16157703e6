//! The `m68000` crate, over plain memory.

use std::num::Wrapping;

use m68000::cpu_details::Mc68000;
use m68000::{M68000, MemoryAccess};
use x68kit_m68k::Ram;

use crate::{MEMORY, START};

struct Memory(Vec<u8>);

impl MemoryAccess for Memory {
    fn get_byte(&mut self, address: u32) -> Option<u8> {
        self.0.get(address as usize).copied()
    }

    fn get_word(&mut self, address: u32) -> Option<u16> {
        Some(u16::from_be_bytes(*self.0.get(address as usize..)?.first_chunk()?))
    }

    fn set_byte(&mut self, address: u32, value: u8) -> Option<()> {
        self.0.get_mut(address as usize).map(|byte| *byte = value)
    }

    fn set_word(&mut self, address: u32, value: u16) -> Option<()> {
        let word = self.0.get_mut(address as usize..)?.first_chunk_mut()?;
        *word = value.to_be_bytes();
        Some(())
    }

    fn reset_instruction(&mut self) {}
}

pub(crate) fn run(ram: &mut Ram) -> u32 {
    let mut cpu = M68000::<Mc68000>::new_no_reset();
    cpu.regs.sr.s = true;
    (cpu.regs.ssp, cpu.regs.pc) = (Wrapping(MEMORY - 4), Wrapping(START));
    let (_, exception) = cpu.loop_until_exception_stop(&mut Memory(ram.as_slice().to_vec()));
    assert_eq!(exception, None, "the baseline faulted");
    cpu.regs.d[0].0
}
