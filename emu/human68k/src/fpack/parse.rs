//! Text to numbers. Each call leaves a0 after what it has read.

use x68kit_iocs::call::describe_bytes;

use super::answer::{Answer, Flags};
use super::float::Float;
use super::prelude::*;

pub(super) const CALLS: &[Call] = calls![
    /// Reads a signed decimal long, after any blanks.
    0x10 STOL => decimal(text: A0), 1_700;
    /// Reads a hexadecimal long.
    0x12 STOH => hexadecimal(text: A0), 2_200;
    /// Reads an octal long.
    0x14 STOO => octal(text: A0), 1_200;
    /// Reads a binary long.
    0x16 STOB => binary(text: A0), 1_100;
    /// As STOD, or reads a long behind `&H`, `&O` or `&B`.
    0x20 VAL => any_base::<f64>(text: A0), 13_000;
    /// Reads a double. If it is written as a long, d2 is $FFFF and d3 the long; else both are 0.
    0x22 STOD => real::<f64>(text: A0), 13_000;
    /// VAL for singles.
    0x50 FVAL => any_base::<f32>(text: A0), 13_000;
    /// STOD for singles.
    0x52 STOF => real::<f32>(text: A0), 13_000;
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

    fn digits(&mut self) -> Outcome<String> {
        std::iter::from_fn(|| self.take(|next| next.is_ascii_digit()).transpose()).collect()
    }

    /// The digits that come next, up to one that would take their value past `largest`.
    fn magnitude(&mut self, radix: u32, largest: u32) -> Outcome<Answer<u32>> {
        let mut answer = Answer::new(0, Flags::SYNTAX);
        while let Some(digit) = self.take(|next| next.is_digit(radix))? {
            let digit = digit.to_digit(radix).unwrap_or(0);
            let value = u64::from(answer.value) * u64::from(radix) + u64::from(digit);
            if value > largest.into() {
                self.taken.pop();
                return Ok(Answer::new(answer.value, Flags::OVERFLOW));
            }
            answer = Answer::ok(value as u32);
        }
        Ok(answer)
    }

    fn unsigned(&mut self, radix: u32) -> Outcome<Answer<u32>> {
        self.magnitude(radix, u32::MAX)
    }

    /// Takes `word` if all of it comes next.
    fn word(&mut self, word: &str) -> Outcome<bool> {
        let before = self.taken.len();
        for letter in word.chars() {
            if self.take(|next| next == letter)?.is_none() {
                self.taken.truncate(before);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn real<F: Float>(&mut self) -> Outcome<Answer<F>> {
        let first = self.taken.len();
        let sign = if self.one_of("+-")? == Some('-') { -1.0 } else { 1.0 };
        for (name, special) in [("#INF", sign * f64::INFINITY), ("#NAN", f64::NAN)] {
            if self.word(name)? {
                return Ok(F::exact(special));
            }
        }
        let mut digits = self.digits()?;
        if self.word(".")? {
            digits += &self.digits()?;
        }
        let syntax_error = Answer::new(F::narrow(0.0), Flags::SYNTAX);
        if digits.is_empty() {
            return Ok(syntax_error);
        } else if self.word(".")? {
            self.taken.pop();
            return Ok(syntax_error);
        }
        if self.one_of("E")?.is_some() {
            self.one_of("+-")?;
            self.digits()?;
        }
        let is_zero = digits.bytes().all(|digit| digit == b'0');
        let in_range = |value| if is_zero { F::exact(0.0) } else { F::scaled(value, &[]) };
        Ok(self.taken[first..].parse().map_or(syntax_error, in_range))
    }

    /// Reads a real number, and tells in d2 and d3 whether it is written as a long.
    fn classified_real<F: Float>(&mut self) -> Outcome<Answer<F>> {
        let answer = self.real()?;
        let long = self.taken.trim_start().parse::<i32>();
        self.cx.guest.cpu.set_d(2, if long.is_ok() { 0xFFFF } else { 0 });
        self.cx.guest.cpu.set_d(3, long.unwrap_or(0) as u32);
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
        let is_negative = scanner.one_of("+-")? == Some('-');
        let read = scanner.magnitude(10, i32::MAX as u32 + u32::from(is_negative))?;
        let value = read.value as i32;
        Ok(Answer::new(if is_negative { value.wrapping_neg() } else { value }, read.flags))
    })
}

fn hexadecimal(cx: &mut Context, text: Address) -> Outcome<Answer<u32>> {
    scan(cx, text, |scanner| scanner.unsigned(16))
}

fn octal(cx: &mut Context, text: Address) -> Outcome<Answer<u32>> {
    scan(cx, text, |scanner| scanner.unsigned(8))
}

fn binary(cx: &mut Context, text: Address) -> Outcome<Answer<u32>> {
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
        Ok(Answer::new(F::narrow(long.value.cast_signed().into()), long.flags))
    })
}
