//! Each function gives one crate real work, and prints what came of it.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use core::fmt::Write;
use core::hint::black_box;

use sha2::{Digest, Sha256, Sha512};
use x68kit_sdk::println;

const TEXT: &str = include_str!("main.rs");

x68kit_sdk::entry!(main);

fn main() {
    hashes();
    compression();
    json();
    fixed_collections();
    mathematics();
    random_numbers();
    drawing();
    parsing();
}

fn hashes() {
    println!("{:x}\n{:x}", Sha256::digest(TEXT), Sha512::digest(&TEXT[1..]));
}

fn compression() {
    for level in [1, 9] {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(TEXT.as_bytes(), level);
        let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        println!("{} {:x} {}", packed.len(), Sha256::digest(&packed), unpacked == TEXT.as_bytes());
    }
}

fn json() {
    let text = r#"{"name": "X68000 \u8868", "year": 1987, "clock": [10, 16.67, 2.5e1, -9e18],
        "models": {"ACE": null, "XVI": true}, "max": 18446744073709551615}"#;
    let mut value: serde_json::Value = serde_json::from_str(black_box(text)).unwrap();
    value["models"]["030"] = (value["clock"][1].as_f64().unwrap() * 1.5).into();
    println!("{value:#}");
    println!("{}", serde_json::from_str::<serde_json::Value>(black_box("[1,\n 2,]")).unwrap_err());
}

fn fixed_collections() {
    let mut counts = heapless::index_map::FnvIndexMap::<char, u16, 32>::new();
    for letter in TEXT.chars().filter(char::is_ascii_lowercase) {
        *counts.entry(letter).or_insert(0).unwrap() += 1;
    }
    let mut line = heapless::String::<64>::new();
    let overflowed = counts.iter().try_for_each(|(letter, count)| write!(line, "{letter}{count} "));
    println!("{line} {overflowed:?}");
}

/// Negative zero and NaN are left out, since their bits may differ between machines.
fn mathematics() {
    for x in black_box([0.1, 2.5, 700.25, 1e22]) {
        let doubles = [
            libm::sin(x),
            libm::exp(x),
            libm::log(x),
            libm::sqrt(x),
            libm::pow(x, 1.7),
            libm::fma(x, x, -0.01),
        ];
        let x = x as f32;
        println!(
            "{doubles:?} {:?}",
            [libm::cosf(x), libm::atan2f(x, -3.0), libm::cbrtf(x), libm::floorf(x)]
        );
    }
}

fn random_numbers() {
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    let mut wide = rand_xoshiro::Xoshiro256StarStar::seed_from_u64(black_box(68_000));
    let mut narrow = rand_xoshiro::Xoshiro128PlusPlus::from_rng(&mut wide);
    wide.jump();
    let mut bytes = [0; 11];
    narrow.fill_bytes(&mut bytes[1..]);
    println!("{} {} {bytes:?}", wide.next_u64(), narrow.next_u32());
}

fn drawing() {
    use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
    use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
    use embedded_graphics::pixelcolor::{Rgb565, raw::LittleEndian};
    use embedded_graphics::prelude::*;
    use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle};

    let mut screen =
        Framebuffer::<Rgb565, _, LittleEndian, 64, 48, { buffer_size::<Rgb565>(64, 48) }>::new();
    let corner = black_box(Point::new(5, 3));
    let Ok(()) = Circle::new(corner, 40)
        .into_styled(PrimitiveStyle::with_fill(Rgb565::CSS_TEAL))
        .draw(&mut screen);
    let Ok(()) = Line::new(corner, Point::new(70, 40))
        .into_styled(PrimitiveStyle::with_stroke(Rgb565::RED, 5))
        .draw(&mut screen);
    let style = MonoTextStyle::new(&FONT_6X10, Rgb565::WHITE);
    let Ok(end) = embedded_graphics::text::Text::new("X68000", corner * 4, style).draw(&mut screen);
    println!("{end:?} {:x}", Sha256::digest(screen.data()));
}

fn parsing() {
    use nom::character::complete::{char, i64, one_of, space0};
    use nom::{IResult, Parser, branch::alt, multi::many0, sequence::delimited};

    fn factor(input: &str) -> IResult<&str, i64> {
        delimited(space0, alt((i64, delimited(char('('), sum, char(')')))), space0).parse(input)
    }
    fn apply((first, rest): (i64, Vec<(char, i64)>)) -> i64 {
        rest.into_iter().fold(first, |left, (operator, right)| match operator {
            '+' => left + right,
            '-' => left - right,
            '*' => left * right,
            _ => left / right,
        })
    }
    fn product(input: &str) -> IResult<&str, i64> {
        (factor, many0((one_of("*/"), factor))).map(apply).parse(input)
    }
    fn sum(input: &str) -> IResult<&str, i64> {
        (product, many0((one_of("+-"), product))).map(apply).parse(input)
    }
    for text in black_box(["(68000 + -30) * 123456789 / (7 - 2 * 9);", "(1 + )"]) {
        println!("{:?}", sum(text));
    }
}
