//! What faults and what does not, and the small things on the bus.

use x68kit_hardware::{Config, Hardware};
use x68kit_machine::{Address, Cycles};
use x68kit_roms::Font;

use crate::guest::{guest, reports};

/// Whether each instruction raises a bus error. It may first leave supervisor mode with `user`.
fn faults(instructions: &[&str]) -> Vec<bool> {
    let probes = instructions.iter().map(|instruction| {
        format!("lea 1f,a4; move.l sp,a5; moveq #1,d7; {instruction}; moveq #0,d7; trap #0\n1: report d7\n")
    });
    let source = format!(
        "   .macro user; andi #0xdfff,sr; .endm
            move.l #caught,2*4; move.l #caught,32*4; bra.s 2f
         caught: move.l a5,sp; jmp (a4)
         2: {}",
        probes.collect::<String>()
    );
    reports(&source).into_iter().map(|faulted| faulted == 1).collect()
}

#[test]
fn user_mode_reaches_nothing_above_main_memory() {
    let addresses = ["GVRAM", "TVRAM", "SHOW", "GPIP-1", "0xed0000", "0xf00000", "0xff0000"];
    for (mode, expected) in [("user", true), ("nop", false)] {
        let probes = addresses.map(|address| format!("{mode}; tst.w {address}"));
        assert_eq!(faults(&probes.each_ref().map(String::as_str)), [expected; 7], "{mode}");
    }
}

#[test]
fn the_area_register_moves_the_supervisor_s_limit_and_cannot_be_read() {
    let probes = [
        "user; tst.w 0x400",
        "move.b #0,0xe86001; user; tst.w 0x2000",
        "user; tst.w 0x1ffe",
        "tst.b 0xe86001",
    ];
    assert_eq!(faults(&probes), [true, false, true, true]);
    assert_eq!(
        faults(&["move.b #1,0xe86001; user; tst.w 0x3ffe", "user; tst.w 0x4000"]),
        [true, false]
    );
}

#[test]
fn absent_boards_and_writes_to_rom_fault() {
    let probes = [
        "tst.w 0xe9e000",
        "tst.w 0xeafa00",
        "tst.w 0xec0000",
        "tst.w 0xe80400",
        "move.w #0,0xf00000",
        "move.w #0,0xff0000",
    ];
    assert_eq!(faults(&probes), [true; 6]);
}

#[test]
fn an_8_bit_chip_takes_words_but_not_even_bytes() {
    assert_eq!(
        faults(&["tst.b 0xe88000", "tst.w 0xe88000", "tst.b 0xe9a000"]),
        [true, false, true]
    );
    assert_eq!(reports("report_at w, VR-1; report_at b, VR+0x1f40"), [0xFF40, 0x40]);
}

#[test]
fn video_memory_that_the_mode_lacks_faults() {
    let probes = [
        "tst.w SPRITES",
        "tst.w PATTERNS",
        "tst.w BG",
        "mode_512 1; tst.w PATTERNS",
        "tst.w 0xcffffe",
        "tst.w 0xd00000",
        "mode_512 3; tst.w 0xc80000",
    ];
    assert_eq!(faults(&probes), [true, true, false, false, false, true, true]);
}

#[test]
fn the_top_byte_of_an_address_is_ignored() {
    assert_eq!(reports("words 0x5a000000+TVRAM, 0x1234; report_at w, 0xff000000+TVRAM"), [0x1234]);
}

#[test]
fn sram_holds_the_memory_size_and_is_written_only_when_unlocked() {
    let longs = reports(
        "report 0xed0000; report 0xed0008
         move.b #0x31,0xe8e00d; move.l #1,0xed0100; clr.b 0xe8e00d; move.l #2,0xed0100; report 0xed0100",
    );
    assert_eq!(longs, [0x8277_3638, 12 << 20, 1]);
}

#[test]
fn the_character_rom_is_at_its_address() {
    let rows = Font::KANJI_16.glyph(0x3021).unwrap()[16..20].try_into().unwrap();
    assert_ne!(rows, [0; 4]);
    assert_eq!(reports("report 0xf05e00+16"), [u32::from_be_bytes(rows)]);
}

#[test]
fn the_system_port_names_the_model_and_reads_back_the_contrast() {
    assert_eq!(
        reports("report_at b, 0xe8e00b; move.b #9,0xe8e001; report_at b, 0xe8e001"),
        [0xFF, 0xF9]
    );
}

#[test]
fn the_host_learns_of_a_change_of_sram_and_can_put_it_back() {
    // A run would take the news itself.
    let left_by = |writes: &[(u32, u8)]| {
        let mut machine = guest("").run().machine;
        for &(address, byte) in writes {
            assert!(machine.poke(Address(address), byte));
        }
        machine.hardware().clone()
    };
    let unlock = (0xE8_E00D, 0x31);
    for unchanged in [&[(0xED_0100, 1)][..], &[unlock, (0xED_0100, 0)]] {
        assert!(!left_by(unchanged).take_sram_written(), "{unchanged:x?}");
    }
    let mut changed = left_by(&[unlock, (0xED_0100, 7)]);
    assert_eq!([changed.take_sram_written(), changed.take_sram_written()], [true, false]);

    let mut next = Hardware::new(Config::default());
    next.sram_mut().copy_from_slice(changed.sram());
    assert_eq!(next.peek(Address(0xED_0100), Cycles::ZERO), Some(7));
    assert!(!next.take_sram_written());
}
