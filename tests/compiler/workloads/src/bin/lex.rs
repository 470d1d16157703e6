//! A lexer with a hashed table of symbols, as in an assembler.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use workloads::{random, report};

x68kit_sdk::entry!(main);

fn main() -> x68kit_sdk::io::Result<()> {
    report(run)
}

const TEXT_BYTES: usize = 32768;
const LONGEST_NAME: usize = 31;

struct Symbol {
    next: Option<u16>,
    name: core::ops::Range<usize>,
    uses: u32,
}

struct Table {
    buckets: [Option<u16>; 256],
    symbols: Vec<Symbol>,
    names: Vec<u8>,
}

impl Table {
    #[inline(never)]
    fn intern(&mut self, name: &[u8]) -> u32 {
        let factor = core::hint::black_box(16_777_619);
        let hash = name
            .iter()
            .fold(2_166_136_261, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(factor));
        let bucket = &mut self.buckets[(hash >> 8) as usize % 256];
        let mut link = *bucket;
        while let Some(index) = link {
            let symbol = &mut self.symbols[usize::from(index)];
            if self.names[symbol.name.clone()] == *name {
                symbol.uses += 1;
                return symbol.uses;
            }
            link = symbol.next;
        }
        let start = self.names.len();
        self.names.extend_from_slice(name);
        let next = bucket.replace(self.symbols.len() as u16);
        self.symbols.push(Symbol { next, name: start..self.names.len(), uses: 0 });
        name.len() as u32 + 1
    }
}

#[inline(never)]
fn lex(mut text: &[u8], table: &mut Table) -> u32 {
    let mut sum = 0_u32;
    while let [first, rest @ ..] = text {
        let mut length = 1;
        sum = match first {
            b' ' => sum,
            b'\n' => sum.wrapping_add(3),
            b',' => sum ^ 5,
            b'(' => sum << 1,
            b')' => sum >> 1,
            b'+' => sum.wrapping_add(7),
            b'-' => sum.wrapping_sub(9),
            b'#' => !sum,
            b'0'..=b'9' => {
                length += rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let digits = text[..length].iter().map(|digit| u32::from(digit - b'0'));
                sum.wrapping_add(digits.fold(0, |value, digit| value * 10 + digit))
            }
            _ => {
                length += rest
                    .iter()
                    .take(LONGEST_NAME - 1)
                    .take_while(|byte| byte.is_ascii_lowercase())
                    .count();
                sum.wrapping_add(table.intern(&text[..length]))
            }
        };
        text = &text[length..];
    }
    sum
}

fn make_text() -> Vec<u8> {
    let (mut text, mut state) = (Vec::with_capacity(TEXT_BYTES), 3);
    while text.len() < TEXT_BYTES - 32 {
        let choice = random(&mut state);
        if choice & 3 == 0 {
            text.extend((0..=choice >> 4 & 3).map(|_| b'0' + (random(&mut state) & 7) as u8));
        } else {
            let mut word = (choice >> 4 & 1023) + 1;
            random(&mut word);
            let length = 3 + (random(&mut word) >> 8 & 7);
            text.extend((0..length).map(|_| b'a' + (random(&mut word) >> 8 & 15) as u8));
        }
        text.push(b" \n,()+-#"[(choice >> 20 & 7) as usize]);
    }
    text
}

fn run(count: u32) -> u32 {
    let text = make_text();
    let mut table = Table { buckets: [None; 256], symbols: Vec::new(), names: Vec::new() };
    (0..count * 6).fold(0, |sum: u32, _| {
        table.buckets.fill(None);
        table.symbols.clear();
        table.names.clear();
        sum.wrapping_mul(33).wrapping_add(lex(&text, &mut table))
    })
}
