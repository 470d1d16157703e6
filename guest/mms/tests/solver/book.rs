use mms::best::{Book, BookError};
use mms::{Rules, Turn};

use crate::grid;

/// Version 1: six openings and one reply.
const SAMPLE: &[u8] = b"MMSB\x01\
    \x01\x21\x23\x34\x00\0\0\0\x54\x32\x10\x54\x32\x10\0\0\x54\x32\x10\x54\x32\x10\x01\x23\
    \x76\x54\x32\x10\x70\0\0\0\x54\x32\x10\x54\x32\x17\0\0\x54\x32\x10\x54\x32\x10\x01\x27\
    \xdd\xad\xda\x01\x21\x23\x34\x40";

#[test]
fn a_book_of_version_1_is_read_and_written() {
    let book = Book::parse(SAMPLE).unwrap();
    let openings: Vec<_> = Rules::all().map(|rules| book.guess(rules, &[]).unwrap()).collect();
    assert_eq!(openings[3], grid("765/432/107"));
    assert_eq!(openings[5], grid("5432/1054/3210/0127"));

    let listed = Turn::new(openings[0], &grid("012/123/345"));
    let unlisted = Turn::new(openings[0], &grid("510/351/024"));
    assert_eq!(book.guess(Rules::default(), &[listed]), Some(grid("012/123/344")));
    assert_eq!(book.guess(Rules::default(), &[unlisted]), None);
    assert_eq!(Book::encode(&openings, &[(listed.answer, grid("012/123/344"))]), SAMPLE);
}

#[test]
fn a_damaged_book_is_refused() {
    assert_eq!(Book::parse(b"HU\0\0\0\0").err(), Some(BookError::NotABook));
    assert_eq!(Book::parse(b"MMSB\x02").err(), Some(BookError::Version(2)));
    assert_eq!(Book::parse(&SAMPLE[..SAMPLE.len() - 1]).err(), Some(BookError::Truncated));
}
