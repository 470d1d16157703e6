//! The printer: bytes as they are, or Shift-JIS text in the codes of Sharp's kanji printers.

use x68kit_hardware::Peripheral;
use x68kit_m68k::Cycles;

use crate::call::stub;
use crate::prelude::*;
use crate::{charset, work};

pub(crate) const CALLS: &[Call] = calls![
    /// Sets the table of the printer's control codes, or with 0 the default one.
    0x3A SETPRN => setprn(table: A1), 2_000;
    /// Starts a page of this many lines and columns, each less one or -1. Then as `_SNSPRN`.
    0x3C INIT_PRN => init_prn(lines_and_columns: D1), 200;
    /// `$20` if the printer is ready, and else 0.
    0x3D SNSPRN => snsprn(), 60;
    /// Sends a byte as it is.
    0x3E OUTLPT => outlpt(byte: D1), 200;
    /// Prints a byte of text. Characters that the ROM would print as pictures come out blank.
    0x3F OUTPRN => outprn(byte: D1), 400;
    /// Hooks the interrupt of a printer that has become ready.
    0x6F PRNINTST => prnintst(handler: A1), 240;
];

const DATA: Address = Address(0xE8_C001);
const STROBE: Address = Address(0xE8_C003);
/// The I/O controller's status, which is written to enable its interrupts.
const STATUS: Address = Address(0xE9_C001);
const READY: u8 = 0x20;
const INTERRUPT_ENABLE: u8 = 0x01;
const VECTOR: u8 = 0x63;
/// What the ROM's loop takes to look at the ready line once, and how often it looks.
const POLL_TIME: Cycles = Cycles(50);
const MAX_POLLS: usize = 100;

const TABLE_BYTES: u32 = 98;
// Places in the table, each of a length and that many codes.
const KANJI_ON: u32 = 0x12;
const KANJI_OFF: u32 = 0x1A;
const NEW_LINE: u32 = 0x22;
const DEFAULT_CODES: [(u32, &[u8]); 3] =
    [(KANJI_ON, b"\x1BK\x1CS\x06\x06"), (KANJI_OFF, b"\x1BH"), (NEW_LINE, b"\r\n")];
const UNLIMITED: u8 = 0xFF;
const FORM_FEED: u8 = 0x0C;
const END_OF_TEXT: u8 = 0x1A;
const TAB_STOP: u16 = 8;

pub(crate) fn boot(cx: &mut Context) -> Outcome<()> {
    setprn(cx, Address(0))?;
    init_prn(cx, u16::MAX).map(drop)
}

/// The result is what the ROM's loop leaves in d0.
fn setprn(cx: &mut Context, table: Address) -> Outcome<u32> {
    let mut bytes = vec![0; TABLE_BYTES as usize];
    if table.0 == 0 {
        for (place, codes) in DEFAULT_CODES {
            bytes[place as usize] = codes.len() as u8;
            bytes[place as usize + 1..][..codes.len()].copy_from_slice(codes);
        }
    } else {
        bytes = cx.guest.read_bytes(table, TABLE_BYTES)?;
    }
    cx.guest.write_bytes(work::PRINTER_TABLE, &bytes)?;
    Ok(0xFFFF)
}

fn init_prn(cx: &mut Context, lines_and_columns: u16) -> Outcome<u32> {
    cx.guest.write_u8(STROBE, 1)?;
    for field in [work::PRINTER_IN_KANJI, work::PRINTER_LEAD_BYTE, work::PRINTER_LINE] {
        cx.set(field, 0);
    }
    cx.set(work::PRINTER_COLUMN, 0);
    cx.set_array(work::PRINTER_PAGE, lines_and_columns.to_be_bytes());
    snsprn(cx)
}

/// `_SNSPRN`: not 0 if the printer is ready.
pub fn snsprn(cx: &mut Context) -> Outcome<u32> {
    Ok((cx.guest.read_u8(STATUS)? & READY).into())
}

/// With no printer the ROM would put up its error box.
fn outlpt(cx: &mut Context, byte: u8) -> Outcome<()> {
    if !cx.guest.hardware.is_attached(Peripheral::Printer) {
        cx.tell_once("what the program prints is lost, since there is no printer; see --printer");
        return Ok(());
    }
    for _ in 0..MAX_POLLS {
        if snsprn(cx)? != 0 {
            break;
        }
        cx.guest.cpu.add_cycles(POLL_TIME);
    }
    cx.guest.write_u8(DATA, byte)?;
    cx.guest.write_u8(STROBE, 0)?;
    Ok(cx.guest.write_u8(STROBE, 1)?)
}

fn send_codes(cx: &mut Context, place: u32) -> Outcome<()> {
    let length = cx.guest.read_u8(work::PRINTER_TABLE + place)?;
    let codes = cx.guest.read_bytes(work::PRINTER_TABLE + place + 1, length.into())?;
    codes.into_iter().try_for_each(|code| outlpt(cx, code))
}

fn set_kanji(cx: &mut Context, on: bool) -> Outcome<()> {
    if on != (cx.get(work::PRINTER_IN_KANJI) != 0) {
        cx.set(work::PRINTER_IN_KANJI, on.into());
        send_codes(cx, if on { KANJI_ON } else { KANJI_OFF })?;
    }
    Ok(())
}

fn outprn(cx: &mut Context, byte: u8) -> Outcome<()> {
    let lead = cx.get(work::PRINTER_LEAD_BYTE);
    cx.set(work::PRINTER_LEAD_BYTE, 0);
    match (lead, byte) {
        (0, 0x80..0xA0 | 0xE0..) => cx.set(work::PRINTER_LEAD_BYTE, byte),
        (0, b'\t') => {
            while put(cx, b" ")? && !cx.get(work::PRINTER_COLUMN).is_multiple_of(TAB_STOP) {}
        }
        (0, b'\n') => line_feed(cx)?,
        (0, b'\r') => carriage_return(cx)?,
        (0, FORM_FEED) => {
            cx.set(work::PRINTER_COLUMN, 0);
            form_feed(cx)?;
        }
        (0, END_OF_TEXT) => wrap(cx)?,
        (0, ..b' ') => outlpt(cx, byte)?,
        (0, _) => _ = put(cx, &[byte])?,
        _ => put_double_byte(cx, u16::from_be_bytes([lead, byte]))?,
    }
    Ok(())
}

fn put_double_byte(cx: &mut Context, code: u16) -> Outcome<()> {
    if let Some(jis) = charset::to_jis(code).filter(|&jis| jis < 0x7600) {
        return put(cx, &jis.to_be_bytes()).map(drop);
    }
    cx.report_missing("printing the X68000's own characters");
    put(cx, b" ").map(drop)
}

/// Prints a character of one byte or two, and says whether it has fitted on the line.
fn put(cx: &mut Context, bytes: &[u8]) -> Outcome<bool> {
    let ([_, last], width) = (cx.get_array(work::PRINTER_PAGE), bytes.len() as u16);
    let fits =
        last == UNLIMITED || cx.get(work::PRINTER_COLUMN).saturating_add(width - 1) <= last.into();
    if !fits {
        wrap(cx)?;
    }
    set_kanji(cx, width == 2)?;
    cx.set(work::PRINTER_COLUMN, cx.get(work::PRINTER_COLUMN).wrapping_add(width));
    bytes.iter().try_for_each(|&byte| outlpt(cx, byte))?;
    Ok(fits)
}

fn wrap(cx: &mut Context) -> Outcome<()> {
    carriage_return(cx)?;
    line_feed(cx)
}

fn carriage_return(cx: &mut Context) -> Outcome<()> {
    set_kanji(cx, false)?;
    cx.set(work::PRINTER_COLUMN, 0);
    outlpt(cx, b'\r')
}

fn line_feed(cx: &mut Context) -> Outcome<()> {
    set_kanji(cx, false)?;
    send_codes(cx, NEW_LINE)?;
    let line = cx.get(work::PRINTER_LINE).wrapping_add(1);
    cx.set(work::PRINTER_LINE, line);
    if line > cx.get(work::PRINTER_PAGE) { form_feed(cx) } else { Ok(()) }
}

fn form_feed(cx: &mut Context) -> Outcome<()> {
    cx.set(work::PRINTER_LINE, 0);
    outlpt(cx, FORM_FEED)
}

/// Gives the present handler if the vector is taken.
fn prnintst(cx: &mut Context, handler: Address) -> Outcome<Address> {
    let (slot, installing) = (stub::exception_vector(VECTOR), handler.0 != 0);
    let present = cx.guest.read_address(slot)?;
    if installing && present == present.masked() && present.0 != 0 {
        return Ok(present);
    }
    cx.guest.write_u32(slot, if installing { handler } else { stub::free_vector(VECTOR) }.0)?;
    let others = cx.guest.read_u8(STATUS)? & 0x0F & !INTERRUPT_ENABLE;
    cx.guest.write_u8(STATUS, others | u8::from(installing))?;
    Ok(Address(0))
}
