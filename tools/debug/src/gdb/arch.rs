//! The 68000 as gdb's remote protocol describes it.

use gdbstub::arch::Arch;

use crate::registers::{NAMES, PC, Registers};

pub(crate) enum M68000 {}

impl Arch for M68000 {
    type Usize = u32;
    type Registers = Registers;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(include_str!("target.xml"))
    }
}

impl gdbstub::arch::Registers for Registers {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0[PC]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.0.into_iter().flat_map(u32::to_be_bytes).map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let longs: &[[u8; 4]; NAMES.len()] = bytes.as_chunks().0.first_chunk().ok_or(())?;
        self.0 = longs.map(u32::from_be_bytes);
        Ok(())
    }
}
