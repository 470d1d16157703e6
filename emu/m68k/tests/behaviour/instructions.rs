//! Each family of instructions: results, flags, time and disassembly.

use x68kit_m68k::{Address, disassemble};

use crate::bench::{Bench, CODE};

/// Applies settings such as `d0=ff a1=2000 ccr=XZ @2000=0102 pc=1004`. Numbers are hexadecimal.
fn apply(bench: &mut Bench, settings: &str) {
    for (name, text) in settings.split_whitespace().map(|part| part.split_once('=').unwrap()) {
        let number = |digits: &str| u32::from_str_radix(digits, 16).unwrap();
        match name.split_at(1) {
            ("d", index) => bench.cpu.set_d(number(index) as usize, number(text)),
            ("a", index) => bench.cpu.set_a(number(index) as usize, number(text)),
            ("@", address) => {
                let bytes = (0..text.len()).step_by(2).map(|at| number(&text[at..at + 2]) as u8);
                let bytes: Vec<u8> = bytes.collect();
                bench.ram.write_bytes(Address(number(address)), &bytes).unwrap();
            }
            _ if name == "pc" => bench.cpu.jump(Address(number(text))),
            _ => {
                let flags = text.chars().map(|flag| 1 << "CVZNX".find(flag).unwrap());
                bench.cpu.set_sr(flags.sum());
            }
        }
    }
}

/// A line for each case: words, mnemonic, state before, what changes, and cycles.
#[track_caller]
fn check(table: &str) {
    for line in table.trim().lines() {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let [words, mnemonic, before, changes, cycles] = cells[..] else { panic!("{line}") };
        let words: Vec<u16> =
            words.split(' ').map(|word| u16::from_str_radix(word, 16).unwrap()).collect();
        let listing = disassemble(CODE, &words);
        assert_eq!((listing.text.split(' ').next(), listing.words), (Some(mnemonic), words.len()));

        let mut bench = Bench::new(&words, 0);
        apply(&mut bench, before);
        let mut expected = bench.clone();
        expected.cpu.jump(CODE + 2 * words.len() as u32);
        apply(&mut expected, changes);
        assert_eq!(bench.step().to_string(), cycles, "the time of {line}");
        let state =
            |Bench { cpu, .. }: &Bench| format!("{:x?}", (cpu.registers(), cpu.sr(), cpu.pc()));
        assert_eq!(state(&bench), state(&expected), "{line}");
        assert!(bench.ram == expected.ram, "memory after {line}");
    }
}

#[test]
fn moves_in_every_addressing_mode() {
    check(
        "
        70ff           | moveq   | ccr=XVC                     | d0=ffffffff ccr=XN       | 4
        1001           | move.b  | d0=12345678 d1=100          | d0=12345600 ccr=Z        | 4
        3010           | move.w  | a0=2000 @2000=8001          | d0=8001 ccr=N            | 8
        2018           | move.l  | a0=2000 @2000=01020304      | d0=1020304 a0=2004       | 12
        1020           | move.b  | a0=2002 @2001=07            | d0=7 a0=2001             | 10
        1f00           | move.b  | d0=5                        | a7=6ffe @6ffe=05         | 8
        3028 fffe      | move.w  | a0=ff002002 @2000=1234      | d0=1234                  | 12
        3030 1004      | move.w  | a0=2000 d1=1fffe @2002=1234 | d0=1234                  | 14
        3038 2000      | move.w  | @2000=1234                  | d0=1234                  | 12
        23c0 0000 2000 | move.l  | d0=1020304                  | @2000=01020304           | 20
        303a 0ffe      | move.w  | @2000=1234                  | d0=1234                  | 12
        303b 1802      | move.w  | d1=ffc @2000=1234           | d0=1234                  | 14
        20bc 0102 0304 | move.l  | a0=2000                     | @2000=01020304           | 20
        3040           | movea.w | d0=8000                     | a0=ffff8000              | 4
    ",
    );
}

#[test]
fn moves_of_several_registers_and_to_peripherals() {
    check(
        "
        48e7 8080 | movem.l | d0=1 a0=2                    | a7=6ff8 @6ff8=0000000100000002 | 24
        4c98 0003 | movem.w | a0=2000 @2000=80000001       | d0=ffff8000 d1=1 a0=2004       | 20
        01c8 0001 | movep.l | d0=1020304 a0=2000           | @2000=0001000200030004         | 24
        0108 0000 | movep.w | d0=ffffffff a0=2000 @2000=010002 | d0=ffff0102                | 16
    ",
    );
}

#[test]
fn addresses_frames_and_exchanges() {
    check(
        "
        43f0 0002 | lea   | a0=2000 d0=10            | a1=2012                         | 12
        4850      | pea   | a0=12345678              | a7=6ffc @6ffc=12345678          | 12
        4e56 fff8 | link  | a6=1234                  | a6=6ffc a7=6ff4 @6ffc=00001234  | 16
        4e5e      | unlk  | a6=2000 @2000=00001234   | a6=1234 a7=2004                 | 12
        c188      | exg   | d0=1 a0=2                | d0=2 a0=1                       | 6
        4840      | swap  | d0=18000                 | d0=80000001 ccr=N               | 4
        4880      | ext.w | d0=12340080              | d0=1234ff80 ccr=N               | 4
        48c0      | ext.l | d0=12340000              | d0=0 ccr=Z                      | 4
    ",
    );
}

#[test]
fn addition_subtraction_and_comparison() {
    check(
        "
        d001           | add.b  | d0=17f d1=1                 | d0=180 ccr=NV          | 4
        d081           | add.l  | d0=ffffffff d1=1            | d0=0 ccr=XZC           | 8
        d150           | add.w  | d0=1 a0=2000 @2000=00ff     | @2000=0100             | 12
        5248           | addq.w | a0=ffff ccr=Z               | a0=10000               | 8
        d0c0           | adda.w | d0=ffff a0=10               | a0=f                   | 8
        9041           | sub.w  | d0=0 d1=1                   | d0=ffff ccr=XNC        | 4
        0480 0000 0001 | subi.l | d0=80000000                 | d0=7fffffff ccr=V      | 16
        b041           | cmp.w  | d0=1 d1=2                   | ccr=NC                 | 4
        b0c0           | cmpa.w | d0=ffff a0=ffffffff ccr=X   | ccr=XZ                 | 6
        b308           | cmpm.b | a0=2000 a1=2001 @2000=0505  | a0=2001 a1=2002 ccr=Z  | 12
        4400           | neg.b  | d0=80                       | ccr=XNVC               | 4
        4a80           | tst.l  | d0=80000000 ccr=VC          | ccr=N                  | 4
    ",
    );
}

#[test]
fn extended_and_decimal_arithmetic() {
    check(
        "
        d181 | addx.l | d0=ffffffff ccr=X               | d0=0 ccr=XC                       | 8
        d181 | addx.l | d0=ffffffff ccr=XZ              | d0=0 ccr=XZC                      | 8
        9149 | subx.w | a0=2002 a1=2004 @2000=00050002 ccr=XZ | a0=2000 a1=2002 @2000=0002 ccr= | 18
        4040 | negx.w | ccr=XZ                          | d0=ffff ccr=XNC                   | 4
        c101 | abcd   | d0=19 d1=28 ccr=XZ              | d0=48 ccr=                        | 6
        c101 | abcd   | d0=99 d1=1 ccr=Z                | d0=0 ccr=XZC                      | 6
        8101 | sbcd   | d0=42 d1=13                     | d0=29                             | 6
        4800 | nbcd   | d0=1                            | d0=99 ccr=XNC                     | 6
    ",
    );
}

#[test]
fn multiplication_and_division_take_time_by_their_operands() {
    check(
        "
        c0c1 | mulu.w | d0=12340005          | d0=0 ccr=Z          | 38
        c0c1 | mulu.w | d0=ffff d1=ffff      | d0=fffe0001 ccr=N   | 70
        c1c1 | muls.w | d0=3 d1=ffff         | d0=fffffffd ccr=N   | 40
        c1c1 | muls.w | d0=1 d1=5555         | d0=5555             | 70
        80c1 | divu.w | d1=1                 | ccr=Z               | 136
        80c1 | divu.w | d0=ffff d1=1         | ccr=N               | 106
        80c1 | divu.w | d0=10000 d1=1        | ccr=NV              | 10
        81c1 | divs.w | d0=fffffff9 d1=2     | d0=fffffffd ccr=N   | 154
    ",
    );
}

#[test]
fn logic() {
    check(
        "
        c041      | and.w  | d0=ff00ff d1=f0f ccr=XVC | d0=ff000f ccr=X | 4
        8090      | or.l   | d0=1 a0=2000 @2000=80    | d0=80000001 ccr=N | 14
        b101      | eor.b  | d0=55 d1=155             | d1=100 ccr=Z    | 4
        4680      | not.l  |                          | d0=ffffffff ccr=N | 6
        4250      | clr.w  | a0=2000 @2000=ffffff     | @2000=0000 ccr=Z | 12
    ",
    );
}

#[test]
fn shifts_and_rotations() {
    check(
        "
        e300 | asl.b  | d0=40               | d0=80 ccr=NV        | 8
        e440 | asr.w  | d0=8002             | d0=e000 ccr=XNC     | 10
        e3a8 | lsl.l  | d0=1 d1=20          | d0=0 ccr=XZC        | 72
        e268 | lsr.w  | d0=1 d1=40 ccr=XC   | ccr=X               | 6
        e118 | rol.b  | d0=81               | ccr=NC              | 22
        e298 | ror.l  | d0=1                | d0=80000000 ccr=NC  | 10
        e350 | roxl.w | d0=8000 ccr=X       | d0=1 ccr=XC         | 8
        e230 | roxr.b | d0=1 ccr=X          | ccr=XC              | 6
        e2d0 | lsr    | a0=2000 @2000=0003  | @2000=0001 ccr=XC   | 12
    ",
    );
}

#[test]
fn single_bits_and_truth_values() {
    check(
        "
        0300      | btst | d0=2 d1=21 ccr=ZC   | ccr=C              | 6
        08d0 0009 | bset | a0=2000             | @2000=02 ccr=Z     | 16
        0380      | bclr | d0=80000000 d1=1f   | d0=0               | 10
        0340      | bchg |                     | d0=1 ccr=Z         | 6
        4ad0      | tas  | a0=2000             | @2000=80 ccr=Z     | 14
        57c0      | seq  | d0=100 ccr=Z        | d0=1ff             | 6
        5ec0      | sgt  | d0=1ff ccr=N        | d0=100             | 4
    ",
    );
}

#[test]
fn branches_calls_and_returns() {
    check(
        "
        6010           | bra.s |                          | pc=1012                        | 10
        6d10           | blt.s | ccr=NV                   |                                | 8
        6200 fffe      | bhi.w |                          | pc=1000                        | 10
        6200 fffe      | bhi.w | ccr=Z                    |                                | 12
        51c8 fffe      | dbra  | d0=10001                 | d0=10000 pc=1000               | 10
        51c8 fffe      | dbra  | d0=10000                 | d0=1ffff                       | 14
        57c8 fffe      | dbeq  | d0=5 ccr=Z               |                                | 12
        6110           | bsr.s |                          | a7=6ffc @6ffc=00001002 pc=1012 | 18
        4ed0           | jmp   | a0=2000                  | pc=2000                        | 8
        4eb9 0000 2000 | jsr   |                          | a7=6ffc @6ffc=00001006 pc=2000 | 20
        4e75           | rts   | @7000=00002000           | a7=7004 pc=2000                | 16
        4e77           | rtr   | @7000=271f00002000       | a7=7006 pc=2000 ccr=XNZVC      | 20
    ",
    );
}

#[test]
fn the_condition_codes_as_a_register() {
    check(
        "
        40c0      | move   | d0=ffffffff ccr=XC | d0=ffff0011 | 6
        44c0      | move   | d0=2704            | ccr=Z       | 12
        003c 0001 | ori    | ccr=N              | ccr=NC      | 20
        023c 00fe | andi   | ccr=NC             | ccr=N       | 20
        4e71      | nop    |                    |             | 4
        4e76      | trapv  | ccr=C              |             | 4
    ",
    );
}

#[test]
fn the_prefetch_queue_hides_a_write_to_the_next_instruction() {
    // move.w d0,(a0); moveq #1,d1; nop; moveq #1,d2
    for (offset, expected) in [(2, (1, 1)), (6, (1, 0))] {
        let mut bench = Bench::new(&[0x3080, 0x7201, 0x4E71, 0x7401], 0);
        bench.cpu.set_d(0, 0x4E71);
        bench.cpu.set_a(0, CODE.0 + offset);
        bench.run(20);
        assert_eq!((bench.cpu.d(1), bench.cpu.d(2)), expected);
    }
}
