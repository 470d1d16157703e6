//! The IOCS's calls on floppies.

use x68kit_tests::disk::{self, Sector};
use x68kit_tests::{Run, pack};

use crate::{on_floppy, with_track};

const BUFFER: u32 = 0x1_0000;

/// Makes the call `number` on drive 0 with seek and retries, and puts its result.
fn call(number: u8, place: u32, length: u32) -> String {
    format!(
        "move.w #0x9070,d1; move.l #{place},d2; move.l #{length},d3; lea {BUFFER},a1
         iocs {number}; put d0\n"
    )
}

fn sector(record: u8, flags: [u8; 3]) -> Sector {
    Sector { id: [1, 0, record, 1], flags, data: vec![record; 256] }
}

#[test]
fn a_read_goes_on_over_sides_and_cylinders_and_ends_with_a_whole_sector() {
    let source = call(0x46, 0x0328_0008, 9 * 1024 + 1)
        + "put 0x10000; put 0x10400; put 0x127FC; put 0x12800; put a1";
    let word_twice = |number: u32| number << 16 | number;
    let [first, second, last] = [647, 648, 656].map(word_twice);
    assert_eq!(on_floppy(&source), [41, first, second, last, 0, BUFFER + 10 * 1024]);
}

#[test]
fn what_is_written_verifies_and_reads_back() {
    let source = [
        "move.l #0x12345678,0x107FC\n".into(),
        call(0x45, 0x0305_0103, 2048),
        call(0x41, 0x0305_0103, 2048),
        "clr.l 0x107FC\n".into(),
        call(0x41, 0x0305_0103, 2048),
        call(0x46, 0x0305_0104, 1024),
        "put 0x103FC".into(),
    ];
    assert_eq!(
        on_floppy(&source.concat()),
        [0x0400_0005, 0x0400_0805, 0x0400_0405, 0x0400_0005, 0x1234_5678]
    );
}

#[test]
fn each_flaw_of_a_sector_gives_its_own_status() {
    let track = [[0, 0, 0], [0, 0, 0xB0], [0, 0, 0xA0], [0, 0, 0xF0], [0, 0x10, 0], [0x40, 0, 0]];
    let track = (1..).zip(track).map(|(record, flags)| sector(record, flags)).collect();
    let reads = (1..=6).map(|record| call(0x46, 0x0101_0000 + record, 256));
    let source = reads.collect::<String>() + &call(0x4C, 0x0101_0005, 256) + "put 0x10000";
    let expected = [1, 0x4020_2001, 0x4020_0001, 0x4001_0101, 0x4001, 0x4004_0001, 1, 0x0505_0505];
    assert_eq!(with_track(track, &source), expected);
}

#[test]
fn ids_come_by_in_the_order_of_the_track() {
    let track = [3, 9, 3, 200].map(|record| sector(record, [0; 3])).into();
    let source =
        "moveq #7,d7; 1: move.w #0x9070,d1; move.l #0x80010000,d2; iocs 0x4A; put d2; dbra d7,1b";
    let records: Vec<_> = with_track(track, source).iter().map(|id| id.to_be_bytes()[2]).collect();
    assert!([3, 9, 3, 200].repeat(3).windows(8).any(|turns| turns == records), "{records:?}");
}

#[test]
fn a_track_can_be_formatted_with_any_ids() {
    let ids = "lea 0x10000,a0; move.l #0x4D000102,d0; moveq #14,d7; 1: move.l d0,(a0)+; add.w #256,d0; dbra d7,1b\n";
    let source = [
        ids.into(),
        call(0x4D, 0x0202_00AB, 0),
        call(0x46, 0x0302_0001, 1024),
        "move.w #0x9060,d1; move.l #0x024D000F,d2; moveq #1,d3; lea 0x20000,a1; iocs 0x46
         put d0; put 0x201FC; put 0x20200"
            .into(),
    ];
    assert_eq!(on_floppy(&source.concat()), [0x4D, 0x4004_1002, 0x4E, 0xABAB_ABAB, 0]);
}

#[test]
fn a_drive_tells_whether_it_is_fitted_and_what_is_in_it() {
    let source = "
        move.w #0x91FF,d1; iocs 0x47; swap d0; and.l #0xFF00,d0; put d0
        move.w #0x92FF,d1; iocs 0x47; swap d0; and.l #0xFF00,d0; put d0
        move.w #0x9170,d1; iocs 0x47; swap d0; and.l #0xFF00,d0; put d0
        move.w #0x9000,d1; moveq #8,d2; iocs 0x4E; iocs 0x4E; put d0
        moveq #2,d2; iocs 0x4E; moveq #1,d2; iocs 0x4E; moveq #0,d2; iocs 0x4E; put d0
        iocs 0x4F; iocs 0x4E; put d0
        moveq #8,d2; iocs 0x4E; put d0";
    assert_eq!(on_floppy(source), [0x2100, 0x7200, 0x6900, 1, 0x52, 0x0C, 0xFF]);
}

#[test]
fn a_protected_floppy_takes_no_write() {
    let source = call(0x45, 0x0301_0001, 1024) + "moveq #0,d2; iocs 0x4E; put d0";
    let mut image = disk::d88(&disk::tracks(&disk::floppy(&source, &[])));
    image[0x1A] = 0x10;
    assert_eq!(disk::findings(&disk::boot("a.d88", image).run()), [0x4002_0001, 0x0A]);
}

#[test]
fn under_our_dos_a_mounted_floppy_can_be_read_by_sectors_but_not_written() {
    let source = "
        move.w #0x9170,d1; move.l #0x03000002,d2; moveq #1,d3; lea buffer,a1; iocs 0x46
        report d0; report buffer; moveq #1,d3; iocs 0x45; report d0; exit
        .bss; buffer: .space 2048";
    let run = Run::new(source).setup(|setup| setup.drive_from_bytes('B', "b.xdf", pack::xdf(&[])));
    assert_eq!(run.run().longs(), [0x0100_0000, 0xFEFF_FF00, 0x4102_0000]);
}

#[test]
fn user_characters_come_from_the_table_that_a_system_has_given() {
    let source = "
        move.l #0x10000,d1; moveq #1,d2; iocs 0x38
        move.l #0xCAFEF00D,0x10000+95*32
        move.l #0x00087722,d1; lea 0x20000,a1; iocs 0x19; put 0x20004
        move.w #0x7722,d1; moveq #8,d2; iocs 0x16; put d0";
    assert_eq!(on_floppy(source), [0xCAFE_F00D, 0x1_0000 + 95 * 32]);
}

#[test]
fn the_bell_plays_the_sample_that_it_has_been_given() {
    let ring = "moveq #7,d1; iocs 0x20; iocs 0x66; put d0\n";
    let source = format!("{ring} move.l #0x10000,d1; move.w #999,d2; iocs 0x39\n{ring}");
    assert_eq!(on_floppy(&source), [0, 2]);
}
