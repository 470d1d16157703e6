//! SASI and SCSI disks.

use x68kit_tests::disk;

fn on_hard_disk(name: &str, source: &str) -> Vec<u32> {
    let image = disk::hard_disk(name == "a.hds", 1, &disk::boot_code(source));
    disk::findings(&disk::boot(name, image).run())
}

#[test]
fn a_sasi_disk_boots_and_is_read_and_written_by_blocks() {
    let source = "
        iocs 0x8E; put d0
        move.w #0x8000,d1; moveq #4,d2; moveq #4,d3; lea 0x10000,a1; iocs 0x46; put d0; put 0x10000
        move.l #999,d2; move.l #70000,d3; move.l #0xABCD,0x21000; iocs 0x45; put d0; iocs 0x41; put d0
        lea 0x30000,a1; iocs 0x41; put d0; iocs 0x46; put 0x41000
        move.l #4096,d2; iocs 0x46; put d0
        move.w #0x8200,d1; iocs 0x44; put d0";
    let magic = u32::from_be_bytes(*b"X68K");
    assert_eq!(
        on_hard_disk("a.hdf", source),
        [0x80, 0, magic, 0, 0, 0xFFFF_FFFE, 0xABCD, 0xFFFF_FF02, u32::MAX]
    );
}

#[test]
fn the_sasi_port_goes_through_the_phases_of_a_read_with_dma() {
    let source = "
        .macro status
        moveq #0,d0; move.b 0xE96003,d0; put d0
        .endm
        clr.b 0xE9C001; status; move.b #1,0xE96007; status; clr.b 0xE96003; status
        .irp byte,8,0,0,4,1,0
        move.b #\\byte,0xE96001
        .endr
        status
        st 0xE84040; move.b #0xB2,0xE84045; move.l #0x10000,0xE8404C; move.w #256,0xE8404A; move.b #0x80,0xE84047
        1: btst #4,0xE9C001; beq 1b
        status; tst.b 0xE96001; status; tst.b 0xE96001; status; put 0x10010";
    let name = u32::from_be_bytes(*b"Huma");
    assert_eq!(on_hard_disk("a.hdf", source), [0, 0x02, 0x0B, 0x07, 0x0F, 0x1F, 0, name]);
}

#[test]
fn a_scsi_disk_boots_and_answers_commands() {
    let source = "
        .macro scsi function
        moveq #\\function,d1; iocs 0xF5; put d0
        .endm
        put d4; iocs 0x8E; put d0; put 0xFC0024
        lea 0x10000,a1; scsi 0x25; put (a1); put 4(a1)
        moveq #1,d5; moveq #100,d2; moveq #2,d3; move.l #0xABCD,0x103FC; scsi 0x27; scsi 0x28
        lea 0x20000,a1; scsi 0x21; put 0x203FC
        move.l #2048,d2; scsi 0x26; moveq #18,d3; scsi 0x2C; put (a1); put 12(a1)
        moveq #3,d4; scsi 0x24";
    let mark = u32::from_be_bytes(*b"SCSI");
    assert_eq!(
        on_hard_disk("a.hds", source),
        [
            0,
            0xFC_0000,
            mark,
            0,
            2047,
            512,
            0,
            0,
            0,
            0xABCD,
            2,
            0,
            0x7000_0500,
            0x2100_0000,
            u32::MAX
        ]
    );
}

#[test]
fn a_scsi_command_can_be_made_phase_by_phase() {
    let source = "
        .macro scsi function
        moveq #\\function,d1; iocs 0xF5
        .endm
        lea 0x10000,a1; move.l #0x08000004,(a1); move.w #0x0100,4(a1)
        scsi 1; scsi 9; put d0; scsi 3; scsi 9; put d0
        move.l #512,d3; scsi 4; put (a1); scsi 9; put d0; scsi 6; scsi 7; scsi 9; put d0; put (a1)";
    assert_eq!(on_hard_disk("a.hds", source), [0x8A, 0x89, 0x5836_384B, 0x8B, 0, 0x36_384B]);
}

#[test]
fn the_scsi_rom_leads_to_the_routine_of_its_calls() {
    let source = "
        move.l 0xFC0000,a0; move.l -12(a0),a0
        lea 0x10000,a1; moveq #0x25,d1; jsr (a0); put d0; put (a1)";
    assert_eq!(on_hard_disk("a.hds", source), [0, 2047]);
}

#[test]
fn sram_counts_the_sasi_disks() {
    let source = "moveq #0,d0; move.b 0xED005A,d0; put d0";
    assert_eq!([on_hard_disk("a.hdf", source), on_hard_disk("a.hds", source)], [[1], [0]]);
}
