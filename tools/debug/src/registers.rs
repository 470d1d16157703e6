//! The programmer's view of the CPU, in the order that DWARF and gdb both number it.

use x68kit_m68k::{Address, Cpu};

pub(crate) const NAMES: [&str; 18] = [
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7",
    "sr", "pc",
];
pub(crate) const SP: usize = 15;
pub(crate) const SR: usize = 16;
pub(crate) const PC: usize = 17;

/// A value for each of [`NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Registers(pub(crate) [u32; NAMES.len()]);

impl Registers {
    #[inline]
    pub(crate) fn of(cpu: &Cpu) -> Self {
        let mut values = [0; NAMES.len()];
        values[..SR].copy_from_slice(cpu.registers());
        (values[SR], values[PC]) = (cpu.sr().into(), cpu.pc().0);
        Self(values)
    }

    pub(crate) fn set(cpu: &mut Cpu, number: usize, value: u32) {
        match number {
            SR => cpu.set_sr(value as u16),
            PC => cpu.jump(Address(value)),
            _ => cpu.registers_mut()[number] = value,
        }
    }

    /// The number and value of each register that differs from `earlier`, in order.
    #[inline]
    pub(crate) fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = (usize, u32)> {
        let differs = |number: usize| u32::from(self.0[number] != earlier.0[number]) << number;
        let mut changed = (0..NAMES.len()).fold(0, |mask, number| mask | differs(number));
        std::iter::from_fn(move || {
            let number = changed.trailing_zeros() as usize;
            changed &= changed.wrapping_sub(1);
            Some((number, *self.0.get(number)?))
        })
    }
}
