//! Sprites, their patterns and palettes, and the two BG planes.
//!
//! A negative value leaves its field alone. The calls marked as waiting do so until vertical
//! blanking next begins, unless bit 31 of d1 is set.

use crate::palette::SIXTEEN_COLOURS;
use crate::prelude::*;
use crate::{ports, wait};

pub(crate) const CALLS: &[Call] = calls![
    /// Clears sprites, patterns and BG, and loads the default palettes.
    0xC0 SP_INIT => sp_init(), 290_000;
    /// Shows the sprite layer.
    0xC1 SP_ON => sp_on(), 140;
    /// Hides the sprite layer.
    0xC2 SP_OFF => sp_off(), 100;
    /// Clears a 16x16 pattern.
    0xC3 SP_CGCLR => sp_cgclr(pattern: D1), 800;
    /// Defines an 8x8 or a 16x16 pattern.
    0xC4 SP_DEFCG => sp_defcg(pattern: D1, large: D2, data: A1), 2_000;
    /// Reads a pattern.
    0xC5 SP_GTPCG => sp_gtpcg(pattern: D1, large: D2, data: A1), 1_000;
    /// Sets a sprite. Waits.
    0xC6 SP_REGST => sp_regst(sprite: D1, x: D2, y: D3, attribute: D4, priority: D5), 260;
    /// Reads a sprite into d2-d5.
    0xC7 SP_REGGT => sp_reggt(sprite: D1), 200;
    /// Scrolls a BG plane. Waits.
    0xC8 BGSCRLST => bgscrlst(plane: D1, x: D2, y: D3), 200;
    /// Reads a BG plane's scroll position into d2 and d3.
    0xC9 BGSCRLGT => bgscrlgt(plane: D1), 160;
    /// Gives a BG plane its map, and shows or hides it.
    0xCA BGCTRLST => bgctrlst(plane: D1, map: D2, shown: D3), 220;
    /// A BG plane's map, and whether it is shown.
    0xCB BGCTRLGT => bgctrlgt(plane: D1), 140;
    /// Fills a map.
    0xCC BGTEXTCL => bgtextcl(map: D1, entry: D2), 112_000;
    /// Sets an entry of a map.
    0xCD BGTEXTST => bgtextst(map: D1, x: D2, y: D3, entry: D4), 200;
    /// Reads an entry of a map.
    0xCE BGTEXTGT => bgtextgt(map: D1, x: D2, y: D3), 200;
    /// Sets a colour of a sprite palette, and gives the old one. Waits.
    0xCF SPALET => spalet(index: D1, block: D2, colour: D3), 200;
];

const SPRITES: Address = Address(0xEB_0000);
const SPRITE_COUNT: usize = 128;
const BG_SCROLL: Address = Address(0xEB_0800);
const PATTERNS: Address = Address(0xEB_8000);
const PATTERN_MEMORY_BYTES: u32 = 0x8000;
const MAPS: Address = Address(0xEB_C000);
const MAP_SIDE: u32 = 64;
/// In the control register.
const DISPLAY_ON: u16 = 0x0200;
/// With both these bits of the CRTC's R20 set, the picture is too wide for sprites.
const TOO_WIDE: u16 = 0x12;
const NO_SUCH_BLOCK: i32 = -2;

/// Runs `call`, or gives -1 in a mode without sprites.
fn with_sprites(cx: &mut Context, call: impl FnOnce(&mut Context) -> Outcome<i32>) -> Outcome<i32> {
    if cx.guest.hardware.crtc_register(ports::CRTC_MODE) & TOO_WIDE == TOO_WIDE {
        return Ok(-1);
    }
    call(cx)
}

fn wait_unless_negative(cx: &mut Context, d1: i32) -> Outcome<()> {
    if d1 < 0 { Ok(()) } else { wait::for_blanking(cx) }
}

fn sp_init(cx: &mut Context) -> Outcome<i32> {
    with_sprites(cx, |cx| {
        cx.write_words(SPRITES, &[0; 4 * SPRITE_COUNT])?;
        cx.write_words(BG_SCROLL, &[0; 4])?;
        cx.guest.write_u16(ports::SPRITE_CONTROL, 0)?;
        cx.guest.write_bytes(PATTERNS, &vec![0; PATTERN_MEMORY_BYTES as usize])?;
        cx.write_words(ports::TEXT_PALETTE + 32, &SIXTEEN_COLOURS.repeat(15)).map(|()| 0)
    })
}

fn show(cx: &mut Context, bits: u16) -> Outcome<i32> {
    cx.update(ports::LAYERS, ports::SPRITE_LAYER, bits)?;
    cx.update(ports::SPRITE_CONTROL, DISPLAY_ON, bits).map(|()| 0)
}

fn sp_on(cx: &mut Context) -> Outcome<i32> {
    with_sprites(cx, |cx| show(cx, u16::MAX))
}

fn sp_off(cx: &mut Context) -> Outcome<i32> {
    show(cx, 0)
}

/// The address and length of a pattern.
fn locate_pattern(number: u8, large: u8) -> (Address, u32) {
    let length = if large == 0 { 32 } else { 128 };
    (PATTERNS + u32::from(number) * length, length)
}

fn copy(cx: &mut Context, from: Address, to: Address, length: u32) -> Outcome<i32> {
    with_sprites(cx, |cx| {
        let bytes = cx.guest.read_bytes(from, length)?;
        Ok(cx.guest.write_bytes(to, &bytes).map(|()| 0)?)
    })
}

fn sp_cgclr(cx: &mut Context, pattern: u8) -> Outcome<i32> {
    with_sprites(cx, |cx| cx.write_words(locate_pattern(pattern, 1).0, &[0; 64]).map(|()| 0))
}

fn sp_defcg(cx: &mut Context, pattern: u8, large: u8, data: Address) -> Outcome<i32> {
    let (address, length) = locate_pattern(pattern, large);
    copy(cx, data, address, length)
}

fn sp_gtpcg(cx: &mut Context, pattern: u8, large: u8, data: Address) -> Outcome<i32> {
    let (address, length) = locate_pattern(pattern, large);
    copy(cx, address, data, length)
}

/// Sets consecutive registers, after the wait that `d1` asks for.
fn set_fields(cx: &mut Context, d1: i32, first: Address, values: &[i32]) -> Outcome<i32> {
    with_sprites(cx, |cx| {
        wait_unless_negative(cx, d1)?;
        for (index, &value) in (0..).zip(values) {
            cx.exchange(first + 2 * index, value)?;
        }
        Ok(0)
    })
}

/// Reads `N` consecutive registers into d2 and up.
fn get_fields<const N: usize>(cx: &mut Context, first: Address) -> Outcome<i32> {
    with_sprites(cx, |cx| {
        for (register, value) in (2..).zip(cx.read_words::<N>(first)?) {
            cx.guest.cpu.set_d(register, (value as u16).into());
        }
        Ok(0)
    })
}

fn sprite_registers(sprite: i32) -> Address {
    SPRITES + 8 * (sprite as u32 % SPRITE_COUNT as u32)
}

fn sp_regst(
    cx: &mut Context,
    sprite: i32,
    x: i32,
    y: i32,
    attribute: i32,
    priority: i32,
) -> Outcome<i32> {
    let priority = if priority == -1 { priority } else { priority & 3 };
    set_fields(cx, sprite, sprite_registers(sprite), &[x, y, attribute, priority])
}

fn sp_reggt(cx: &mut Context, sprite: i32) -> Outcome<i32> {
    get_fields::<4>(cx, sprite_registers(sprite))
}

fn scroll_registers(plane: i32) -> Address {
    BG_SCROLL + 4 * (plane as u32 & 1)
}

fn bgscrlst(cx: &mut Context, plane: i32, x: i32, y: i32) -> Outcome<i32> {
    set_fields(cx, plane, scroll_registers(plane), &[x, y])
}

fn bgscrlgt(cx: &mut Context, plane: i32) -> Outcome<i32> {
    get_fields::<2>(cx, scroll_registers(plane))
}

/// Where a plane's three bits of the control register start.
fn control_shift(plane: u8) -> u8 {
    3 * (plane & 1)
}

fn bgctrlst(cx: &mut Context, plane: u8, map: i32, shown: i32) -> Outcome<i32> {
    let mask = if map < 0 { 0 } else { 0b110 } | u16::from(shown >= 0);
    let bits = (map as u16 & 1) << 1 | u16::from(shown as u8 != 0);
    let shift = control_shift(plane);
    with_sprites(cx, |cx| {
        cx.update(ports::SPRITE_CONTROL, mask << shift, bits << shift).map(|()| 0)
    })
}

fn bgctrlgt(cx: &mut Context, plane: u8) -> Outcome<i32> {
    with_sprites(cx, |cx| {
        Ok((cx.guest.read_u16(ports::SPRITE_CONTROL)? >> control_shift(plane) & 0b111).into())
    })
}

fn map_entry(map: u8, x: u8, y: u8) -> Address {
    let [x, y] = [x, y].map(|at| u32::from(at) % MAP_SIDE);
    MAPS + 2 * ((u32::from(map & 1) * MAP_SIDE + y) * MAP_SIDE + x)
}

fn bgtextcl(cx: &mut Context, map: u8, entry: u16) -> Outcome<i32> {
    let entries = [entry; (MAP_SIDE * MAP_SIDE) as usize];
    with_sprites(cx, |cx| cx.write_words(map_entry(map, 0, 0), &entries).map(|()| 0))
}

fn bgtextst(cx: &mut Context, map: u8, x: u8, y: u8, entry: u16) -> Outcome<i32> {
    with_sprites(cx, |cx| cx.write_words(map_entry(map, x, y), &[entry]).map(|()| 0))
}

fn bgtextgt(cx: &mut Context, map: u8, x: u8, y: u8) -> Outcome<i32> {
    with_sprites(cx, |cx| Ok(cx.guest.read_u16(map_entry(map, x, y))?.into()))
}

/// Block 0 is the text's, and stands for the block in bits 7-4 of the index.
fn spalet(cx: &mut Context, index: i32, block: u8, colour: i32) -> Outcome<i32> {
    let entry =
        if block.is_multiple_of(16) { index as u8 } else { block << 4 | index as u8 & 0x0F };
    if entry < 16 {
        return Ok(NO_SUCH_BLOCK);
    }
    wait_unless_negative(cx, index)?;
    cx.exchange(ports::TEXT_PALETTE + 2 * u32::from(entry), colour)
}
