//! The keys, by position.

/// A key of the X68000's keyboard, whatever it types. The constants work as patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u8);

impl Key {
    /// The key with this scan code, of which the low seven bits count.
    pub const fn from_code(code: u8) -> Self {
        Self(code & 0x7F)
    }

    /// The scan code.
    pub const fn code(self) -> u8 {
        self.0
    }
}

/// Names runs of keys whose scan codes follow one another.
macro_rules! keys {
    ($($first:literal: $($name:ident)+;)*) => { $(keys!(@run $first, $($name)+);)* };
    (@run $code:expr, $name:ident $($rest:ident)*) => {
        #[doc = concat!("The `", stringify!($name), "` key.")]
        pub const $name: Self = Self($code);
        keys!(@run $code + 1, $($rest)*);
    };
    (@run $code:expr,) => {};
}

impl Key {
    keys! {
        0x01: ESCAPE DIGIT_1 DIGIT_2 DIGIT_3 DIGIT_4 DIGIT_5 DIGIT_6 DIGIT_7 DIGIT_8 DIGIT_9 DIGIT_0
              MINUS CARET YEN BACKSPACE;
        0x10: TAB Q W E R T Y U I O P AT LEFT_BRACKET RETURN;
        0x1E: A S D F G H J K L SEMICOLON COLON RIGHT_BRACKET;
        0x2A: Z X C V B N M COMMA PERIOD SLASH UNDERSCORE SPACE;
        0x36: HOME DELETE ROLL_UP ROLL_DOWN UNDO LEFT UP RIGHT DOWN CLEAR;
        0x40: PAD_DIVIDE PAD_MULTIPLY PAD_MINUS PAD_7 PAD_8 PAD_9 PAD_PLUS PAD_4 PAD_5 PAD_6
              PAD_EQUALS PAD_1 PAD_2 PAD_3 PAD_ENTER PAD_0 PAD_COMMA PAD_PERIOD;
        0x54: HELP XF1 XF2 XF3 XF4 XF5;
        0x5D: CAPS INSERT;
        0x61: BREAK COPY F1 F2 F3 F4 F5 F6 F7 F8 F9 F10;
        0x70: SHIFT CONTROL OPT_1 OPT_2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_of_names_ends_on_its_scan_code() {
        let last = [Key::BACKSPACE, Key::RETURN, Key::RIGHT_BRACKET, Key::SPACE, Key::CLEAR];
        assert_eq!(last.map(Key::code), [0x0F, 0x1D, 0x29, 0x35, 0x3F]);
        assert_eq!([Key::PAD_PERIOD, Key::XF5, Key::F10].map(Key::code), [0x51, 0x59, 0x6C]);
    }
}
