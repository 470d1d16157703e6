//! The IOCS work area. Programs read it, and some write it, so it is the only copy of what it holds.

use std::marker::PhantomData;

use x68kit_m68k::Ram;

use crate::prelude::*;

/// An integer that a [`Field`] can hold. Every machine has memory this low, so no access fails.
pub(crate) trait Value: Copy {
    fn load(ram: &Ram, address: Address) -> Self;
    fn store(self, ram: &mut Ram, address: Address);
}

macro_rules! values {
    ($($type:ty: $read:ident, $write:ident;)*) => {$(
        impl Value for $type {
            fn load(ram: &Ram, address: Address) -> Self {
                ram.$read(address).unwrap_or(0) as Self
            }

            fn store(self, ram: &mut Ram, address: Address) {
                let _ = ram.$write(address, self as _);
            }
        }
    )*};
}

values! {
    u8: read_u8, write_u8;
    u16: read_u16, write_u16;
    i16: read_u16, write_u16;
    u32: read_u32, write_u32;
}

/// A variable in the work area.
#[derive(Clone, Copy)]
pub(crate) struct Field<T>(pub(crate) Address, PhantomData<T>);

const fn at<T>(address: u32) -> Field<T> {
    Field(Address(address), PhantomData)
}

impl<T> Field<T> {
    /// An element of the array that starts here.
    pub(crate) const fn nth(self, index: u32) -> Self {
        at(self.0.0 + index * size_of::<T>() as u32)
    }
}

impl Context<'_> {
    pub(crate) fn get<T: Value>(&self, field: Field<T>) -> T {
        T::load(self.guest.ram, field.0)
    }

    pub(crate) fn set<T: Value>(&mut self, field: Field<T>, value: T) {
        value.store(self.guest.ram, field.0);
    }

    pub(crate) fn get_array<T: Value, const N: usize>(&self, first: Field<T>) -> [T; N] {
        std::array::from_fn(|index| self.get(first.nth(index as u32)))
    }

    pub(crate) fn set_array<T: Value, const N: usize>(&mut self, first: Field<T>, values: [T; N]) {
        (0..).zip(values).for_each(|(index, value)| self.set(first.nth(index), value));
    }
}

/// Sixteen bytes, with a bit for each scan code.
pub(crate) const HELD_KEYS: Field<u8> = at(0x800);
pub(crate) const LEDS: Field<u8> = at(0x810);
pub(crate) const SHIFT_STATE: Field<u8> = at(0x811);
pub(crate) const KEYS_BUFFERED: Field<u16> = at(0x812);
/// The address of the ring's slot that was written last.
pub(crate) const LAST_KEY_WRITTEN: Field<u32> = at(0x814);
/// The address of the ring's slot that was read last.
pub(crate) const LAST_KEY_READ: Field<u32> = at(0x818);
pub(crate) const KEY_RING: Field<u16> = at(0x81C);

pub(crate) const SERIAL_BUFFERED: Field<u16> = at(0x89C);
/// The address of the ring's slot that was written last.
pub(crate) const SERIAL_LAST_WRITTEN: Field<u32> = at(0x89E);
/// The address of the ring's slot that was read last.
pub(crate) const SERIAL_LAST_READ: Field<u32> = at(0x8A2);
pub(crate) const SERIAL_RING: Field<u16> = at(0x8A6);
/// What `_SET232C` was given.
pub(crate) const SERIAL_MODE: Field<u16> = at(0x926);
/// The directions in which the eighth bit is shifted to 1.
pub(crate) const SERIAL_SHIFTED: Field<u8> = at(0x928);
/// The directions that XOFF has stopped.
pub(crate) const SERIAL_STOPPED: Field<u8> = at(0x929);
/// The bits that a character has.
pub(crate) const SERIAL_MASK: Field<u8> = at(0xCB5);

pub(crate) const MOUSE_BYTES_LEFT: Field<u16> = at(0x92A);
pub(crate) const MOUSE_NEXT_BYTE: Field<u32> = at(0x92C);
/// The packet that is arriving.
pub(crate) const MOUSE_INCOMING: Field<u8> = at(0x930);
/// How far the poll has got.
pub(crate) const MOUSE_POLL: Field<u8> = at(0x933);
/// The two routines that are given each packet.
pub(crate) const SOFT_KEYBOARD_HANDLER: Field<u32> = at(0x934);
pub(crate) const POINTER_HANDLER: Field<u32> = at(0x938);
pub(crate) const MOUSE_BUSY: Field<u8> = at(0xBBF);
/// The last whole packet.
pub(crate) const MOUSE_PACKET: Field<u8> = at(0xCB1);

pub(crate) const PRINTER_IN_KANJI: Field<u8> = at(0xA11);
/// The first byte of an unfinished character.
pub(crate) const PRINTER_LEAD_BYTE: Field<u8> = at(0xA12);
pub(crate) const PRINTER_LINE: Field<u8> = at(0xA13);
pub(crate) const PRINTER_COLUMN: Field<u16> = at(0xA14);
/// The printer's control codes.
pub(crate) const PRINTER_TABLE: Address = Address(0xA16);
/// The last line of a page, and then the last column.
pub(crate) const PRINTER_PAGE: Field<u8> = at(0xA78);

pub(crate) const SCREEN_MODE: Field<u8> = at(0x93C);
pub(crate) const GRAPHICS_PAGES: Field<u8> = at(0x93D);
pub(crate) const TEXT_LINE_BYTES: Field<u32> = at(0x93E);
/// What `_TCOLOR` was given.
pub(crate) const TEXT_PLANE_MASK: Field<u16> = at(0x942);
/// The address of the text plane that the bitmap calls use.
pub(crate) const TEXT_PLANE: Field<u32> = at(0x944);
/// How far into a text plane the console's top left is.
pub(crate) const CONSOLE_OFFSET: Field<u32> = at(0x948);
pub(crate) const LAST_TEXT_PLANE: Field<u32> = at(0x94C);
/// What the `_TX` calls keep to: left, top, and the column and row after the last.
pub(crate) const TEXT_CLIP: Field<i16> = at(0x954);
/// The address of the page that the graphics calls draw on.
pub(crate) const DRAWING_PAGE: Field<u32> = at(0x95C);
pub(crate) const GRAPHICS_LINE_BYTES: Field<u32> = at(0x960);
/// The highest colour of the mode, or 0 while graphics are unusable.
pub(crate) const LAST_COLOUR: Field<u16> = at(0x964);
/// The colour of the pattern calls.
pub(crate) const PEN_COLOUR: Field<u16> = at(0x966);
/// Left, top, right and bottom.
pub(crate) const GRAPHICS_CLIP: Field<i16> = at(0x968);

pub(crate) const LAST_COLUMN: Field<u16> = at(0x970);
pub(crate) const LAST_ROW: Field<u16> = at(0x972);
pub(crate) const COLUMN: Field<u16> = at(0x974);
pub(crate) const ROW: Field<u16> = at(0x976);
pub(crate) const BELL_SAMPLE: Field<u32> = at(0x978);
pub(crate) const BELL_LENGTH: Field<u16> = at(0x97C);
/// The routine for the escape sequences that the console does not know, and where it finds them.
pub(crate) const ESCAPE_HOOK: Field<u32> = at(0x97E);
pub(crate) const ESCAPE_BUFFER: Address = Address(0x986);
/// The first byte of an unfinished character or escape sequence.
pub(crate) const PENDING_BYTE: Field<u8> = at(0x990);
pub(crate) const CURSOR_DRAWN: Field<u8> = at(0x991);
pub(crate) const CURSOR_ON: Field<u8> = at(0x992);
pub(crate) const CURSOR_FORBIDDEN: Field<u8> = at(0x993);
pub(crate) const ATTRIBUTE: Field<u8> = at(0x994);
/// The addresses of the user's glyphs: JIS rows $2C and $2D, rows $76 and $77, and the
/// half-width ones; for 16 dots and then for 24.
pub(crate) const USER_FONTS: Field<u32> = at(0x99A);

/// A periodic job of timer C. Its times are in hundredths of a second.
#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub period: Field<u16>,
    pub countdown: Field<u16>,
    pub routine: Field<u32>,
}

const fn timer(address: u32) -> Timer {
    Timer { period: at(address), countdown: at(address + 2), routine: at(address + 4) }
}

pub(crate) const MOUSE_TIMER: Timer = timer(0x9B2);
pub(crate) const CURSOR_TIMER: Timer = timer(0x9BA);
pub(crate) const MOTOR_TIMER: Timer = timer(0x9C2);
pub(crate) const MINUTE_TIMER: Timer = timer(0x9CA);
pub(crate) const MINUTES: Field<u32> = at(0x9D6);
/// What the FM chip's register $1B holds.
pub(crate) const OPM_PINS: Field<u8> = at(0x9DA);
/// Who uses the graphics screen, and then who uses the text screen.
pub(crate) const SCREEN_USERS: Field<u8> = at(0x9DC);

/// The physical drive address that the machine has started from.
pub(crate) const BOOT_DEVICE: Field<u8> = at(0x9E0);
/// For each floppy drive, its lamp and its locks.
pub(crate) const DRIVE_STATES: Field<u8> = at(0x9E2);
/// For each floppy drive, its status, and -1 if that has changed since somebody asked.
pub(crate) const DRIVE_CHANGES: Field<u8> = at(0x9E6);

/// The addresses of text planes 3 and 2.
pub(crate) const POINTER_PLANES: Field<u32> = at(0xA7A);
/// How many packets each shape of an animation lasts.
pub(crate) const ANIMATION_PERIOD: Field<u16> = at(0xA86);
/// Where the pointer can be drawn, with x in bytes.
pub(crate) const POINTER_CLIP: Field<u16> = at(0xA8C);
/// Left, top, right and bottom.
pub(crate) const MOUSE_LIMITS: Field<i16> = at(0xA9A);
pub(crate) const MOUSE_SHOWN: Field<u8> = at(0xAA2);
/// The addresses of the rows of the shapes that take turns, and then 0.
pub(crate) const ANIMATION: Field<u32> = at(0xAA4);
pub(crate) const ANIMATION_STEP_AND_COUNT: Field<u16> = at(0xAC0);
pub(crate) const IS_ANIMATED: Field<u8> = at(0xAC4);
/// Left and right, each -1 while it is held.
pub(crate) const MOUSE_BUTTONS: Field<i16> = at(0xAC6);
/// X and y.
pub(crate) const MOUSE_POSITION: Field<i16> = at(0xACE);
pub(crate) const HOT_SPOT: Field<u16> = at(0xAD6);
/// What the pointer covers of planes 2 and 3.
pub(crate) const POINTER_BACKGROUNDS: [Field<u8>; 2] = [at(0xAF0), at(0xB30)];
/// The addresses of the sixteen shapes.
pub(crate) const POINTER_SHAPES: Field<u32> = at(0xB70);

/// What `_ADPCMSNS` returns.
pub(crate) const ADPCM_ACTIVITY: Field<u8> = at(0xC32);
/// What `_DMAMODE` returns, and the error code of the last such transfer.
pub(crate) const DMA_ACTIVITY: Field<u8> = at(0xC34);
pub(crate) const DMA_ERROR: Field<u8> = at(0xC35);
/// Where `_FNTADR` builds the glyphs that are in no ROM.
pub(crate) const GLYPH_BUFFER: Address = Address(0xC46);
/// A bit for each unit of which an interrupt has brought a result.
pub(crate) const FDC_FLAGS: Field<u8> = at(0xC8F);
/// Eight bytes for each unit: the floppy controller's last result.
pub(crate) const FDC_RESULTS: Address = Address(0xC90);
pub(crate) const SASI_COUNT: Field<u8> = at(0xCB4);
/// The CPU's speed, running from ROM and from RAM. Programs size their delay loops by it.
pub(crate) const LOOPS_A_MILLISECOND: Field<u16> = at(0xCB8);
/// 1 takes the extra pixel off the lines of `_TXXLINE` and `_TXYLINE`.
pub(crate) const LENGTHS_COUNT_PIXELS: Field<i16> = at(0xD1C);
