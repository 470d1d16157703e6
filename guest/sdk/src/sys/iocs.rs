//! The IOCS calls behind the screen, input and interrupt modules, in forms that are safe to call.

use alloc::vec::Vec;
use core::ptr;

/// Declares calls that take no pointer and touch no memory of the program's, as safe functions.
macro_rules! harmless_calls {
    ($($visibility:vis fn $name:ident($($register:ident: $type:ty),*) $(-> $result:ty)?
        = $number:literal;)*) => {$(
        #[inline]
        $visibility fn $name($($register: $type),*) $(-> $result)? {
            crate::iocs_calls! { fn $name($($register: $type),*) $(-> $result)? = $number; }
            // SAFETY: the call touches only the system's own memory and the hardware.
            unsafe { $name($($register),*) }
        }
    )*};
}

harmless_calls! {
    fn b_keyinp() -> u32 = 0x00;
    fn b_keysns() -> u32 = 0x01;
    fn bitsns(d1: u16) -> u32 = 0x04;
    fn tgusemd(d1: u8, d2: i16) -> u32 = 0x0E;
    fn crtmod(d1: i16) -> i32 = 0x10;
    pub(crate) fn set_contrast(d1: u8) = 0x11;
    pub(crate) fn cursor_left(d1: u8) = 0x29;
    fn b_clr_st(d1: u8) = 0x2A;
    fn joyget(d1: u16) -> u32 = 0x3B;
    fn ms_init() = 0x70;
    fn ms_curon() = 0x71;
    fn ms_curof() = 0x72;
    fn ms_getdt() -> u32 = 0x74;
    fn ms_curgt() -> u32 = 0x75;
    fn ms_curst(d1: u32) = 0x76;
    fn skey_mod(d1: i32, d2: u32) = 0x7D;
    pub(crate) fn clear_and_show_graphics() = 0x90;
    pub(crate) fn show_cursor() = 0xAE;
    pub(crate) fn hide_cursor() = 0xAF;
    fn apage(d1: u8) = 0xB1;
    fn window(d1: u16, d2: u16, d3: u16, d4: u16) = 0xB4;
    fn sp_init() = 0xC0;
    fn sp_on() = 0xC1;
}

crate::iocs_calls! {
    fn b_putmes(d1: u8, d2: u16, d3: u16, d4: u16, a1: *const u8) = 0x2F;
    fn opmintst(a1: *const u8) -> u32 = 0x6A;
    fn timerdst(d1: u16, a1: *const u8) -> u32 = 0x6B;
    fn vdispst(d1: u16, a1: *const u8) -> u32 = 0x6C;
    fn crtcras(d1: u16, a1: *const u8) -> u32 = 0x6D;
    fn symbol(a1: *const SymbolBlock) = 0xBD;
}

crate::dos_calls! {
    fn conctrl(mode: u16, value: i16) -> i32 = 0x23;
}

pub(crate) fn key_waiting() -> bool {
    b_keysns() != 0
}

/// Waits for a key: its scan code in the high byte, and its character in the low.
pub(crate) fn take_key() -> u16 {
    b_keyinp() as u16
}

/// One bit for each of the eight keys from scan code `8 * group`.
pub(crate) fn held_keys(group: u8) -> u8 {
    bitsns(group.into()) as u8
}

/// A 0 for each closed switch.
pub(crate) fn joystick_lines(port: u16) -> u8 {
    joyget(port) as u8
}

/// Resets the mouse, and stops the right button from calling up the on-screen keyboard.
pub(crate) fn start_mouse() {
    ms_init();
    skey_mod(0, 0);
    ms_curof();
    ms_curst(0);
}

pub(crate) fn stop_mouse() {
    ms_curof();
    skey_mod(-1, 0);
}

pub(crate) fn show_pointer(visible: bool) {
    if visible { ms_curon() } else { ms_curof() }
}

pub(crate) fn pointer_position() -> (u16, u16) {
    let position = ms_curgt();
    ((position >> 16) as u16, position as u16)
}

pub(crate) fn move_pointer(x: u16, y: u16) {
    ms_curst(u32::from(x) << 16 | u32::from(y));
}

pub(crate) fn mouse_buttons() -> (bool, bool) {
    let [_, _, left, right] = ms_getdt().to_be_bytes();
    (left != 0, right != 0)
}

/// Whether the system or another program has declared graphics memory its own.
pub(crate) fn graphics_in_use() -> bool {
    matches!(tgusemd(0, -1) as u8, 1 | 2)
}

/// Sets the screen mode, or with -1 returns it.
pub(crate) fn screen_mode(mode: i16) -> i16 {
    crtmod(mode) as i16
}

/// Sets how the function keys' labels are shown, or with -1 returns that.
pub(crate) fn function_key_line(setting: i16) -> i16 {
    const FUNCTION_KEY_MODE: u16 = 14;
    // SAFETY: this mode of the call takes one word, and no pointer.
    unsafe { conctrl(FUNCTION_KEY_MODE, setting) as i16 }
}

pub(crate) fn clear_console() {
    b_clr_st(2);
}

pub(crate) fn put_message(attribute: u8, (column, row): (u16, u16), width: u16, mut text: Vec<u8>) {
    text.push(0);
    // SAFETY: the call only reads the text, up to its NUL.
    unsafe { b_putmes(attribute, column, row, width - 1, text.as_ptr()) }
}

/// Clears the sprites and their patterns, and shows their layer.
pub(crate) fn start_sprites() {
    sp_init();
    sp_on();
}

/// Directs the IOCS's drawing to a page, up to a last column and line.
pub(crate) fn direct_drawing(page: u8, right: u16, bottom: u16) {
    apage(page);
    window(0, 0, right, bottom);
}

#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) scale: u8,
    pub(crate) color: u16,
    pub(crate) font: u8,
}

#[repr(C, packed(2))]
struct SymbolBlock {
    position: [i16; 2],
    text: *const u8,
    scales: [u8; 2],
    color: u16,
    font: u8,
    rotation: u8,
}

pub(crate) fn draw_symbol(Symbol { x, y, scale, color, font }: Symbol, mut text: Vec<u8>) {
    text.push(0);
    let (position, scales) = ([x, y], [scale; 2]);
    let block = SymbolBlock { position, text: text.as_ptr(), scales, color, font, rotation: 0 };
    // SAFETY: the call only reads the block, and the text up to its NUL.
    unsafe { symbol(&raw const block) }
}

#[derive(Clone, Copy)]
pub(crate) enum Hook {
    VerticalBlank,
    Raster,
    Timer,
    Fm,
}

/// `handler` is a static routine that ends with `rte`. Returns false if another has the hook.
pub(crate) fn attach(hook: Hook, setting: u16, handler: *const u8) -> bool {
    set_hook(hook, setting, handler) == 0
}

pub(crate) fn detach(hook: Hook) {
    set_hook(hook, 0, ptr::null());
}

fn set_hook(hook: Hook, setting: u16, handler: *const u8) -> u32 {
    // SAFETY: both callers pass null or a static routine that ends with `rte`.
    unsafe {
        match hook {
            Hook::VerticalBlank => vdispst(setting, handler),
            Hook::Raster => crtcras(setting, handler),
            Hook::Fm => opmintst(handler),
            Hook::Timer => timerdst(setting, handler),
        }
    }
}
