//! Text to numbers. Each call leaves a0 after what it has read.

use super::answer::{Answer, Flags};
use super::convert::as_long;
use super::float::Float;
use crate::call::describe_bytes;
use crate::call::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Reads a signed decimal long, after any blanks.
    0x10 STOL => decimal(text: A0), 700;
    /// Reads a hexadecimal long.
    0x12 STOH => hexadecimal(text: A0), 500;
    /// Reads an octal long.
    0x14 STOO => octal(text: A0), 500;
    /// Reads a binary long.
    0x16 STOB => binary(text: A0), 900;
    /// As STOD, or reads a long behind `&H`, `&O` or `&B`.
    0x20 VAL => any_base::<f64>(text: A0), 8_000;
    /// Reads a double. If it is a long too, d2 is $FFFF and d3 the long.
    0x22 STOD => real::<f64>(text: A0), 8_000;
    /// VAL for singles.
    0x50 FVAL => any_base::<f32>(text: A0), 8_000;
    /// STOD for singles.
    0x52 STOF => real::<f32>(text: A0), 8_000;
];

/// Reads guest memory only as far as the number goes, since no NUL need follow it.
struct Scanner<'c, 'a> {
    cx: &'c mut Context<'a>,
    start: Address,
    taken: String,
}

impl Scanner<'_, '_> {
    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Outcome<Option<char>> {
        let next = char::from(self.cx.guest.read_u8(self.start + self.taken.len() as u32)?);
        let taken = (next.is_ascii() && wanted(next)).then_some(next.to_ascii_uppercase());
        self.taken.extend(taken);
        Ok(taken)
    }

    /// Takes one of some upper-case `characters`, in either case.
    fn one_of(&mut self, characters: &str) -> Outcome<Option<char>> {
        self.take(|next| characters.contains(next.to_ascii_uppercase()))
    }

    fn skip_blanks(&mut self) -> Outcome<()> {
        while self.one_of(" \t")?.is_some() {}
        Ok(())
    }

    fn digits(&mut self, radix: u32) -> Outcome<String> {
        std::iter::from_fn(|| self.take(|next| next.is_digit(radix)).transpose()).collect()
    }

    /// An integer of `sign` and the digits that come next, which has to lie in `range`.
    fn integer(&mut self, sign: i64, radix: u32, range: [i64; 2]) -> Outcome<Answer<i32>> {
        let digits = self.digits(radix)?;
        Ok(match i64::from_str_radix(&digits, radix).map(|magnitude| sign * magnitude) {
            _ if digits.is_empty() => Answer::new(0, Flags::SYNTAX),
            Ok(value) if (range[0]..=range[1]).contains(&value) => Answer::ok(value as i32),
            _ => Answer::new(0, Flags::OVERFLOW),
        })
    }

    fn unsigned(&mut self, radix: u32) -> Outcome<Answer<i32>> {
        self.integer(1, radix, [0, u32::MAX.into()])
    }

    /// The number that comes next, if any, and whether it is written as finite.
    fn real(&mut self) -> Outcome<Option<(f64, bool)>> {
        let first = self.taken.len();
        let sign = if self.one_of("+-")? == Some('-') { -1.0 } else { 1.0 };
        if self.one_of("#")?.is_some() {
            while self.one_of("AFIN")?.is_some() {}
            return Ok(match self.taken.rsplit('#').next() {
                Some("INF") => Some((sign * f64::INFINITY, false)),
                Some("NAN") => Some((f64::NAN, false)),
                _ => None,
            });
        }
        self.digits(10)?;
        if self.one_of(".")?.is_some() {
            self.digits(10)?;
        }
        if self.one_of("E")?.is_some() {
            self.one_of("+-")?;
            self.digits(10)?;
        }
        // Adding zero makes -0 positive.
        Ok(self.taken[first..].parse().ok().map(|value: f64| (value + 0.0, true)))
    }

    /// Reads a real number, and tells in d2 and d3 whether it is a long.
    fn classified_real<F: Float>(&mut self) -> Outcome<Answer<F>> {
        let answer = match self.real()? {
            Some((value, true)) => F::bounded(value, &[]),
            Some((special, false)) => F::exact(special),
            None => Answer::new(F::narrow(0.0), Flags::SYNTAX),
        };
        let long = as_long(answer.value.into()).filter(|_| answer.flags == Flags::OK);
        let cpu = &mut *self.cx.guest.cpu;
        cpu.set_d(2, if long.is_some() { 0xFFFF } else { 0 });
        cpu.set_d(3, long.map_or(cpu.d(3), i32::cast_unsigned));
        Ok(answer)
    }
}

fn scan<T>(
    cx: &mut Context,
    start: Address,
    read: impl FnOnce(&mut Scanner) -> Outcome<T>,
) -> Outcome<T> {
    let mut scanner = Scanner { cx, start, taken: String::new() };
    let value = read(&mut scanner)?;
    let Scanner { taken, .. } = scanner;
    cx.note("read", || describe_bytes(taken.as_bytes()));
    cx.guest.cpu.set_a(0, (start + taken.len() as u32).0);
    Ok(value)
}

fn decimal(cx: &mut Context, text: Address) -> Outcome<Answer<i32>> {
    scan(cx, text, |scanner| {
        scanner.skip_blanks()?;
        let sign = if scanner.one_of("+-")? == Some('-') { -1 } else { 1 };
        scanner.integer(sign, 10, [i32::MIN.into(), i32::MAX.into()])
    })
}

fn hexadecimal(cx: &mut Context, text: Address) -> Outcome<Answer<i32>> {
    scan(cx, text, |scanner| scanner.unsigned(16))
}

fn octal(cx: &mut Context, text: Address) -> Outcome<Answer<i32>> {
    scan(cx, text, |scanner| scanner.unsigned(8))
}

fn binary(cx: &mut Context, text: Address) -> Outcome<Answer<i32>> {
    scan(cx, text, |scanner| scanner.unsigned(2))
}

fn real<F: Float>(cx: &mut Context, text: Address) -> Outcome<Answer<F>> {
    scan(cx, text, |scanner| {
        scanner.skip_blanks()?;
        scanner.classified_real()
    })
}

fn any_base<F: Float>(cx: &mut Context, text: Address) -> Outcome<Answer<F>> {
    scan(cx, text, |scanner| {
        scanner.skip_blanks()?;
        if scanner.one_of("&")?.is_none() {
            return scanner.classified_real();
        }
        let long = match scanner.one_of("HOB")? {
            Some('H') => scanner.unsigned(16)?,
            Some('O') => scanner.unsigned(8)?,
            Some(_) => scanner.unsigned(2)?,
            None => Answer::new(0, Flags::SYNTAX),
        };
        Ok(Answer::new(F::narrow(long.value.into()), long.flags))
    })
}
