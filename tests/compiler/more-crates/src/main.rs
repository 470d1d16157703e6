//! Each function gives some crates real work, and prints what came of it.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::string::String;
use alloc::vec::Vec;
use core::hint::black_box;

use x68kit_sdk::println;

const TEXT: &[u8] = include_bytes!("main.rs");

x68kit_sdk::entry!(main);

fn main() {
    hashes();
    ciphers();
    encodings();
    numbers();
    collections();
    text();
}

fn hashes() {
    let text = &black_box(TEXT)[1..];
    println!("{}", blake3::hash(text));
    println!("{:x} {:x}", xxhash_rust::xxh3::xxh3_128(text), xxhash_rust::xxh64::xxh64(text, 1));
    println!("{:x}", crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(text));
}

fn ciphers() {
    use aes::cipher::{BlockEncrypt, KeyInit, KeyIvInit, StreamCipher};

    let mut block = aes::Block::clone_from_slice(&black_box(TEXT)[3..19]);
    aes::Aes128::new(TEXT[..16].into()).encrypt_block(&mut block);
    let mut stream = [0; 70];
    chacha20::ChaCha20::new(black_box(TEXT)[..32].into(), TEXT[32..44].into())
        .apply_keystream(&mut stream[1..]);
    println!("{block:x?} {stream:x?}");
}

fn encodings() {
    use base64::prelude::{BASE64_STANDARD, Engine};

    let packed = lz4_flex::compress_prepend_size(black_box(TEXT));
    println!("{}", lz4_flex::decompress_size_prepended(&packed).unwrap() == TEXT);
    let bytes = postcard::to_allocvec(&black_box((-7_i64 << 40, "text", 1.5_f32, Some(u128::MAX))))
        .unwrap();
    let encoded = BASE64_STANDARD.encode(bytes);
    let bytes = BASE64_STANDARD.decode(&encoded).unwrap();
    println!("{encoded} {:?}", postcard::from_bytes::<(i64, &str, f32, Option<u128>)>(&bytes));
}

fn numbers() {
    let factorial: num_bigint::BigUint = (1..black_box(60_u32)).product();
    let modulus = (num_bigint::BigUint::from(1_u8) << 127_u8) - 1_u8;
    println!("{factorial} {}", factorial.modpow(&65_537_u32.into(), &modulus));
    let price: rust_decimal::Decimal = black_box("369000.125").parse().unwrap();
    println!("{}", price * price / rust_decimal::Decimal::new(-7, 3));
    let half = half::f16::from_f64(black_box(0.1234));
    println!("{}", ryu::Buffer::new().format(half.to_f64() / 3.0));
}

fn collections() {
    static COUNTS: spin::Mutex<Option<hashbrown::HashMap<u8, u32>>> = spin::Mutex::new(None);
    for &byte in TEXT {
        *COUNTS.lock().get_or_insert_default().entry(byte).or_default() += 1;
    }
    let mut counts: smallvec::SmallVec<[_; 8]> =
        COUNTS.lock().take().into_iter().flatten().collect();
    counts.sort_unstable();
    println!("{counts:?}");
}

fn text() {
    use unicode_segmentation::UnicodeSegmentation;

    let words: Vec<String> =
        black_box("can't stop 3.5 か\u{3099}き").split_word_bounds().map(Into::into).collect();
    println!("{words:?}");
    let launch: chrono::NaiveDateTime = black_box("1987-03-28T10:00:00").parse().unwrap();
    println!(
        "{}",
        (launch + chrono::TimeDelta::hours(123_456)).format("%A %e %B %Y, %H:%M, week %V")
    );
    let wanted = semver::VersionReq::parse(black_box(">=3.2.0-beta.11, <4")).unwrap();
    println!("{wanted} {}", wanted.matches(&semver::Version::parse("3.2.0-beta.100").unwrap()));
}
