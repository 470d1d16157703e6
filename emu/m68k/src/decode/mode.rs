//! Addressing modes, and the classes of them that instructions allow.

/// How an operand is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Register,
    Indirect,
    PostIncrement,
    PreDecrement,
    Displacement,
    Indexed,
    AbsoluteShort,
    AbsoluteLong,
    Relative,
    RelativeIndexed,
    Immediate,
    /// A signed byte in the opcode.
    Quick,
    /// A branch displacement in the opcode.
    ShortRelative,
    RegisterList,
    Status,
    ConditionCodes,
    UserStack,
    None,
}

impl Mode {
    /// Whether the operand lies in program space.
    #[inline]
    pub(crate) fn is_relative(self) -> bool {
        matches!(self, Self::Relative | Self::RelativeIndexed)
    }
}

/// What the opcode word says about one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) mode: Mode,
    /// The register, with a0-a7 as 8-15; or the value that the opcode holds.
    pub(crate) number: u8,
}

/// A set of effective addresses: a bit each for modes 0 to 6, then for the five forms of mode 7.
#[derive(Clone, Copy)]
pub(super) struct Class(u16);

impl Class {
    pub(super) const ALL: Self = Self(0b1111_1111_1111);
    pub(super) const DATA: Self = Self(0b1111_1111_1101);
    pub(super) const DATA_BUT_IMMEDIATE: Self = Self(0b0111_1111_1101);
    pub(super) const ALTERABLE: Self = Self(0b0001_1111_1111);
    pub(super) const DATA_ALTERABLE: Self = Self(0b0001_1111_1101);
    pub(super) const MEMORY_ALTERABLE: Self = Self(0b0001_1111_1100);
    pub(super) const CONTROL: Self = Self(0b0111_1110_0100);
    pub(super) const CONTROL_OR_POST_INCREMENT: Self = Self(0b0111_1110_1100);
    pub(super) const CONTROL_ALTERABLE_OR_PRE_DECREMENT: Self = Self(0b0001_1111_0100);
}

impl Field {
    pub(crate) const NONE: Self = Self::plain(Mode::None);
    pub(super) const IMMEDIATE: Self = Self::plain(Mode::Immediate);

    pub(super) const fn plain(mode: Mode) -> Self {
        Self { mode, number: 0 }
    }

    pub(super) fn quick(value: u8) -> Self {
        Self { mode: Mode::Quick, number: value }
    }

    pub(super) fn data(register: u8) -> Self {
        Self { mode: Mode::Register, number: register }
    }

    pub(super) fn address(register: u8) -> Self {
        Self::through(Mode::Register, register)
    }

    /// A mode that uses address register `register`.
    pub(super) fn through(mode: Mode, register: u8) -> Self {
        Self { mode, number: register + 8 }
    }

    /// The effective address that a mode and a register field encode, if `class` has it.
    pub(super) fn effective(mode: u8, register: u8, class: Class) -> Option<Self> {
        const MODES: [Mode; 12] = [
            Mode::Register,
            Mode::Register,
            Mode::Indirect,
            Mode::PostIncrement,
            Mode::PreDecrement,
            Mode::Displacement,
            Mode::Indexed,
            Mode::AbsoluteShort,
            Mode::AbsoluteLong,
            Mode::Relative,
            Mode::RelativeIndexed,
            Mode::Immediate,
        ];
        let form = if mode < 7 { mode } else { mode + register };
        (class.0 >> form & 1 != 0).then(|| match form {
            0 => Self::data(register),
            _ => Self::through(MODES[usize::from(form)], register),
        })
    }

    pub(super) fn is_address_register(self) -> bool {
        self.mode == Mode::Register && self.number >= 8
    }

    /// The index into the register file.
    #[inline]
    pub(crate) fn register(self) -> usize {
        usize::from(self.number & 15)
    }

    /// The value that the opcode holds, sign-extended.
    #[inline]
    pub(crate) fn value(self) -> u32 {
        i32::from(self.number as i8) as u32
    }
}
