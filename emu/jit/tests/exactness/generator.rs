//! Random programs that mostly run without faults, so that long stretches get compiled.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use x68kit_m68k::decode::Operation;
use x68kit_m68k::{Address, Flow, Instruction, status, vector};

use crate::twins::{CODE, Computer, DEVICE, MEMORY, STACK, TIMER_LEVEL, VIDEO};

pub(crate) const DATA: Range<u32> = 0x1_0000..0x2_0000;
const FAULT_HANDLER: Address = Address(0x800);
const TIMER_HANDLER: Address = Address(0x900);
/// The registers a0-a6 that the program starts, and starts again, with.
const POINTERS: u16 = 0xA00;
const SUBROUTINES: usize = 3;
const RTS: u16 = 0x4E75;

/// A long that is often at an edge of one of the three sizes.
pub(crate) fn value(rng: &mut Rng) -> u32 {
    let edge = rng.choice([0, 0x80, 0x100, 0x8000, 0x1_0000, 0x8000_0000_u32]).unwrap();
    match rng.u8(..4) {
        0 => edge.wrapping_add_signed(rng.i32(-2..2)),
        1 => 2 * rng.u32(..36),
        _ => rng.u32(..),
    }
}

/// An even address among the data, now and then with a top byte that the bus ignores.
pub(crate) fn pointer(rng: &mut Rng) -> u32 {
    rng.u32(DATA) & !1 | if rng.u8(..8) == 0 { rng.u32(..) << 24 } else { 0 }
}

/// The opcode with random extension words, which tend to make good addresses.
pub(crate) fn extend(opcode: u16, rng: &mut Rng) -> Vec<u16> {
    let mut words = vec![opcode];
    words.extend((1..Instruction::MAX_WORDS).map(|_| match rng.u8(..6) {
        0 => 1,
        1 => value(rng) as u16,
        2 => (2 * rng.i16(-8..8)) as u16,
        _ => rng.u16(..) & !1,
    }));
    words.truncate(Instruction::decode(CODE, &words).map_or(1, |found| found.words()));
    words
}

/// The opcodes that go on to the next instruction, by operation.
static STRAIGHT: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
    let mut families: BTreeMap<String, Vec<u16>> = BTreeMap::new();
    for opcode in 0..=u16::MAX {
        let Some(found) = Instruction::decode(CODE, &[opcode, 0, 0, 0, 0]) else { continue };
        let name = match found.operation {
            Operation::Set(_) => "Scc".to_owned(),
            operation => format!("{operation:?}"),
        };
        if found.flow() == Flow::Next && found.operation != Operation::Stop {
            families.entry(name).or_default().push(opcode);
        }
    }
    let common = ["Move", "MoveAddress", "Binary(Add)", "Binary(Subtract)", "Binary(Compare)"];
    let more = common.repeat(5).into_iter().map(|name| families[name].clone());
    more.chain(families.values().cloned()).collect()
});

struct Writer<'a> {
    rng: &'a mut Rng,
    /// Runs each instruction as it is written, to see whether it is worth keeping.
    trial: Computer,
    words: Vec<u16>,
}

/// A program of loops, branches and calls, with a timer interrupt. After a fault it starts again.
pub(crate) fn program(rng: &mut Rng) -> Computer {
    let mut computer = surroundings(rng);
    let mut writer = Writer { rng, trial: computer.clone(), words: Vec::new() };
    let subroutines = (0..SUBROUTINES).fold(Vec::new(), |mut known, _| {
        let start = writer.here();
        writer.body(3..14, &known);
        writer.words.push(RTS);
        known.push(start);
        known
    });
    let start = writer.here();
    writer.words.extend([0x4CF8, 0x7F00, POINTERS]); // movem.l POINTERS.w,a0-a6
    writer.body(8..48, &subroutines);
    writer.words.extend([0x4EF8, start.0 as u16]); // jmp start.w
    computer.put(CODE, &writer.words);

    let [high, low] = [(STACK >> 16) as u16, STACK as u16];
    let state = computer.cpu.sr();
    #[rustfmt::skip]
    computer.put(FAULT_HANDLER, &[
        0xD09F,                 // add.l (sp)+,d0
        0x4FF9, high, low,      // lea STACK,sp
        0x4E67,                 // move sp,usp
        0x4FEF, 0x1000,         // lea $1000(sp),sp
        0x46FC, state,          // move #state,sr
        0x4EF8, start.0 as u16, // jmp start.w
    ]);
    computer.cpu.jump(start);
    computer
}

fn surroundings(rng: &mut Rng) -> Computer {
    let mut computer = Computer::with_code(&[]);
    let Computer { cpu, ram, board } = &mut computer;
    rng.fill(ram.bytes_mut(Address(DATA.start), DATA.len() as u32).unwrap());
    ram.set_supervisor_limit(Address(if rng.bool() { 0x400 } else { 0 }));
    for number in 0..64 {
        let is_timer = number == vector::SPURIOUS_INTERRUPT + TIMER_LEVEL;
        let handler = if is_timer { TIMER_HANDLER } else { FAULT_HANDLER };
        ram.write_u32(Address(4 * u32::from(number)), handler.0).unwrap();
    }
    for number in 0..7 {
        let address = match rng.u8(..32) {
            0 => DEVICE + 0x1_0000,
            1 => CODE.0 + 2 * rng.u32(..100),
            2 => MEMORY - 2 * rng.u32(..8),
            3 => 0x400 + 2 * rng.u32(..8),
            4..8 => VIDEO + pointer(rng),
            _ => pointer(rng),
        };
        ram.write_u32(Address(u32::from(POINTERS) + 4 * number), address).unwrap();
        cpu.set_a(number as usize, address);
    }
    (0..8).for_each(|number| cpu.set_d(number, value(rng)));
    cpu.set_usp(STACK);
    cpu.set_ssp(STACK + 0x1000);
    cpu.set_sr(if rng.bool() { status::SUPERVISOR } else { 0 });
    board.period = rng.u64(700..9000);
    // Folds each interrupt's frame into a sum: move.l d0,-(sp); move.l 4(sp),d0; add.l 6(sp),d0;
    // add.l d0,$B00.w; move.l (sp)+,d0; rte
    computer.put(TIMER_HANDLER, &[0x2F00, 0x202F, 4, 0xD0AF, 6, 0xD1B8, 0xB00, 0x201F, 0x4E73]);
    computer
}

impl Writer<'_> {
    fn here(&self) -> Address {
        CODE + 2 * self.words.len() as u32
    }

    fn body(&mut self, lengths: Range<usize>, subroutines: &[Address]) {
        let (mut starts, mut branches) = (Vec::new(), Vec::new());
        for number in 0..self.rng.usize(lengths) {
            starts.push(self.words.len());
            match (self.rng.u8(..18), self.rng.choice(subroutines)) {
                (17, _) => self.table_lookup(),
                (16, _) => self.short_loop(),
                (0..3, _) => {
                    branches.push(number);
                    let condition = self.rng.u16(1..16) << 8;
                    let is_counted = condition == 0x100 || self.rng.u8(..5) == 0;
                    let kind = if is_counted { 0x50C8 | self.rng.u16(..8) } else { 0x6000 };
                    self.words.extend([kind | condition, 0]);
                }
                (3, Some(&target)) => self.call(target),
                _ => self.straight(),
            }
        }
        starts.push(self.words.len());
        for number in branches {
            let back = if self.rng.u8(..6) == 0 { 6 } else { 0 };
            let target = (number + self.rng.usize(1..6)).saturating_sub(back).min(starts.len() - 1);
            let displacement = starts[number] + 1;
            self.words[displacement] = (starts[target].wrapping_sub(displacement) << 1) as u16;
        }
    }

    /// andi.l #mask,dn; add.l dn,dn; lsl.l #k,dn; addq.l #1,dm; move.w 2(ax,dn.l),dj
    fn table_lookup(&mut self) {
        let [n, m, j, x] = [4, 8, 8, 4].map(|count| self.rng.u16(..count));
        let (top, count) = (if self.rng.u8(..4) == 0 { 0xC000 } else { 0 }, self.rng.u16(1..4));
        self.words.extend([0x0280 | n, top, 0xFF, 0xD080 | n << 9 | n, 0xE188 | count << 9 | n]);
        self.words.extend([0x5280 | m, 0x3030 | j << 9 | x, n << 12 | 0x802]);
    }

    /// moveq #n,dn; one or two instructions; dbcc dn,those
    fn short_loop(&mut self) {
        let counter = self.rng.u16(..8);
        self.words.push(0x7000 | counter << 9 | self.rng.u16(..12));
        let start = self.words.len();
        (0..self.rng.u8(1..3)).for_each(|_| self.straight());
        let condition = if self.rng.bool() { 1 } else { self.rng.u16(..16) };
        let displacement = (start.wrapping_sub(self.words.len() + 1) << 1) as u16;
        self.words.extend([0x50C8 | condition << 8 | counter, displacement]);
    }

    fn call(&mut self, target: Address) {
        let (relative, absolute) = ((target - self.here() - 2) as u16, target.0 as u16);
        let back = self.here().0 as u16 + 10;
        self.words.extend(match self.rng.u8(..5) {
            // bsr.w target
            0 => vec![0x6100, relative],
            // jsr target.w
            1 => vec![0x4EB8, absolute],
            // move.w #target,d7; jsr (pc,d7.w)
            2 => vec![0x3E3C, relative.wrapping_sub(4), 0x4EBB, 0x7000],
            // exg d7,a5; lea target.w,a5; bra.s *+4; nop; jsr (a5); exg d7,a5
            3 => vec![0xCF8D, 0x4BF8, absolute, 0x6002, 0x4E71, 0x4E95, 0xCF8D],
            // pea back.w; pea target.w; rts
            _ => vec![0x4878, back, 0x4878, absolute, RTS],
        });
    }

    fn straight(&mut self) {
        loop {
            let family = self.rng.choice(&*STRAIGHT).unwrap();
            let words = extend(*self.rng.choice(family).unwrap(), self.rng);
            let (before, start) = (self.trial.cpu.clone(), self.here());
            self.trial.board.period = 0;
            self.trial.put(start, &words);
            self.trial.cpu.jump(start);
            self.trial.step();
            let after = &self.trial.cpu;
            let stays_near =
                |number| after.a(number).abs_diff(before.a(number)) < DATA.len() as u32;
            let is_tame = after.pc() == start + 2 * words.len() as u32
                && (0..7).all(|number| stays_near(number) && after.a(number).is_multiple_of(2))
                && (after.a(7), after.sr() >> 8) == (before.a(7), before.sr() >> 8);
            if !is_tame {
                self.trial.cpu = before;
            }
            if is_tame || self.rng.u8(..100) == 0 {
                return self.words.extend(words);
            }
        }
    }
}
