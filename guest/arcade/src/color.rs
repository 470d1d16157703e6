//! The sixteen colours. In [`Art`](crate::Art), each is the hexadecimal digit of its number.

use x68kit_sdk::screen::{Color, Index4, Ink, WideScreen};

macro_rules! palette {
    ($($(#[$doc:meta])* $number:literal $name:ident $rgb:literal;)*) => {
        $($(#[$doc])* pub const $name: Index4 = Index4::new($number);)*
        const PALETTE: [Color; 16] = [$(Color::hex($rgb)),*];
    };
}

palette! {
    /** 0: the backdrop. */ 0x0 NIGHT 0x10_1428;
    /** 1: panels and boards. */ 0x1 NAVY 0x20_2c50;
    /** 2: edges and grid lines. */ 0x2 SLATE 0x40_5080;
    /** 3 */ 0x3 GRAY 0x98_a4c0;
    /** 4 */ 0x4 WHITE 0xf8_f8f0;
    /** 5 */ 0x5 RED 0xe8_4048;
    /** 6 */ 0x6 ORANGE 0xf8_8830;
    /** 7 */ 0x7 YELLOW 0xf8_d848;
    /** 8 */ 0x8 GREEN 0x50_c058;
    /** 9 */ 0x9 CYAN 0x50_d8e8;
    /** a */ 0xA BLUE 0x38_68e8;
    /** b */ 0xB PURPLE 0x98_50d8;
    /** c */ 0xC PINK 0xf8_98c8;
    /** d */ 0xD BROWN 0x88_5838;
    /** e: a dark green. */ 0xE PINE 0x18_6048;
    /** f: shadows and outlines. */ 0xF BLACK 0x00_0008;
}

/// Eight colours that are easy to tell apart, the first six most of all.
pub const BRIGHT: [Index4; 8] = [RED, YELLOW, GREEN, BLUE, PURPLE, WHITE, ORANGE, CYAN];

pub(crate) fn install(screen: &mut WideScreen) {
    screen.palette.load(&PALETTE);
    for (ink, index) in [(Ink::Cyan, GRAY), (Ink::Yellow, YELLOW), (Ink::White, WHITE)] {
        screen.text.set_color(ink, PALETTE[usize::from(index.get())]);
    }
}
