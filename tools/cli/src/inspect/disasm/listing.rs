//! Writes the lines of a disassembly.
//!
//! All of the text section is taken for code, except the strings that instructions point at, and
//! of the data section only what is known to be reached.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use x68kit_formats::sjis;
use x68kit_human68k::{CallId, Family};
use x68kit_m68k::decode::{Operand, Operation};
use x68kit_m68k::{Address, Flow, Instruction, disassemble};

use super::{Image, reach};

const IOCS_TRAP: u16 = 0x4E4F;
const BYTES_A_LINE: usize = 8;
const SHORTEST_STRING: usize = 4;
const LONGEST_QUOTE: usize = 48;

pub(super) struct Listing<'a> {
    image: &'a Image<'a>,
    reached: BTreeSet<u32>,
    /// The addresses that start a line, whatever comes before them.
    starts: BTreeSet<u32>,
    /// The number that the code so far has put in d0, which an IOCS call goes by.
    d0: Option<u8>,
}

struct Line {
    size: u32,
    text: String,
    comments: Vec<String>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(image: &'a Image<'a>) -> Self {
        let program = image.program;
        let reached = reach::reachable(image);
        let mut starts = reached.clone();
        let named = program.symbols.iter().map(|symbol| symbol.address);
        starts.extend(named.filter(|&address| program.symbols.at(address).next().is_some()));
        starts.insert(program.base + program.text.len() as u32);
        Self { image, reached, starts, d0: None }
    }

    pub(super) fn write(&mut self, out: &mut impl Write, range: Range<u32>) -> io::Result<()> {
        let program = self.image.program;
        let data = program.base + program.text.len() as u32;
        let mut address = range.start;
        while address < range.end {
            if address == data {
                writeln!(out, "\n; data")?;
            }
            if address == program.entry {
                writeln!(out, "\n; entry")?;
            }
            for symbol in program.symbols.at(address) {
                writeln!(out, "{}:", symbol.demangled())?;
            }
            let room = self.starts.range(address + 1..).next().map_or(range.end, |&it| it);
            let room = room.min(range.end) - address;
            let is_reached = self.reached.contains(&address);
            let is_code = is_reached || address < data && self.string(address).is_none();
            let code = (is_code && address.is_multiple_of(2)).then(|| self.code(address));
            let line = match code.flatten().filter(|line| line.size <= room) {
                Some(line) => line,
                None => self.data(address, if is_code { room.min(2 - address % 2) } else { room }),
            };
            self.write_line(out, address, &line)?;
            address += line.size;
        }
        Ok(())
    }

    fn write_line(&self, out: &mut impl Write, address: u32, line: &Line) -> io::Result<()> {
        let bytes =
            &self.image.from(address)[..(line.size as usize).min(2 * Instruction::MAX_WORDS)];
        let word = |pair: &[u8]| pair.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>();
        let words: Vec<_> = bytes.chunks(2).map(|pair| word(pair).concat()).collect();
        let start = format!("{address:06x}  {:24}  {}", words.join(" "), line.text);
        if line.comments.is_empty() {
            return writeln!(out, "{start}");
        }
        writeln!(out, "{start:63} ; {}", line.comments.join(", "))
    }

    fn code(&mut self, address: u32) -> Option<Line> {
        let words = self.image.words(address);
        if let Some(call) = CallId::from_opcode(*words.first()?) {
            self.d0 = None;
            return Some(Line { size: 2, text: call.to_string(), comments: Vec::new() });
        }
        let instruction = self.image.instruction(address)?;
        let size = 2 * instruction.words() as u32;
        let mut comments: Vec<_> =
            self.references(&instruction).filter_map(|target| self.describe(target)).collect();
        if words[0] == IOCS_TRAP {
            comments.extend(self.d0.map(|number| CallId::new(Family::Iocs, number).to_string()));
        }
        self.d0 = match (instruction.operation, instruction.source, instruction.destination) {
            (Operation::Move, Operand::Quick(n) | Operand::Immediate(n), Operand::Register(0)) => {
                Some(n as u8)
            }
            (_, _, Operand::Register(0)) => None,
            _ => self.d0.filter(|_| instruction.flow() == Flow::Next),
        };
        Some(Line { size, text: disassemble(Address(address), &words).text, comments })
    }

    /// The places in the program that an instruction names. A number that the loader does not
    /// relocate only looks like one.
    fn references(&self, instruction: &Instruction) -> impl Iterator<Item = u32> {
        let is_fixed = self.image.program.fixed_address().is_some();
        let unrelocated = move |operand| match operand {
            Operand::Relative(target) | Operand::RelativeIndexed(target, _) => Some(target.0),
            Operand::AbsoluteLong(target) if is_fixed => Some(target.0),
            _ => None,
        };
        let stored = self.image.pointers(instruction.address.0..instruction.end().0);
        let operands = [instruction.source, instruction.destination];
        operands.into_iter().filter_map(unrelocated).chain(stored.map(|(_, target)| target))
    }

    /// The symbol for `target`, and the string that lies there.
    fn describe(&self, target: u32) -> Option<String> {
        let program = self.image.program;
        let is_inside = target.wrapping_sub(program.base) <= program.memory_size();
        let name = program.symbols.containing(target).filter(|_| is_inside);
        let name = name.map(|(symbol, offset)| match (symbol.demangled(), offset) {
            (name, 0) => name.into_owned(),
            (name, _) => format!("{name}+${offset:x}"),
        });
        let parts: Vec<_> = name.into_iter().chain(self.string(target).map(quote)).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// The text at `address` without its NUL, if what lies there looks more like text than code.
    fn string(&self, address: u32) -> Option<&[u8]> {
        const LONGEST: usize = 1024;
        let rest = self.image.from(address);
        let text = &rest[..rest.iter().take(LONGEST).position(|&byte| byte == 0)?];
        let is_text = |character: &[u8]| match character {
            [single] => single.is_ascii_graphic() || b" \t\r\n\x1B".contains(single),
            _ => sjis::decode_character(character).is_some(),
        };
        let span = address..address + text.len() as u32;
        let is_code = self.reached.range(span.clone()).next().is_some()
            || self.image.pointers(span.start..span.end + 1).next().is_some();
        (text.len() >= SHORTEST_STRING && !is_code && sjis::characters(text).all(is_text))
            .then_some(text)
    }

    /// A pointer, a string or some bytes, of at most `room` bytes.
    fn data(&self, address: u32, room: u32) -> Line {
        let mut size = room.min(BYTES_A_LINE as u32);
        match self.image.pointers(address..address + size).next() {
            Some((place, target)) if place == address && room >= 4 => {
                let comments = self.describe(target).into_iter().collect();
                return Line { size: 4, text: format!("dc.l {}", Address(target)), comments };
            }
            Some((place, _)) if place > address => size = place - address,
            _ => {}
        }
        if let Some(text) = self.string(address).filter(|text| text.len() < room as usize) {
            let size = text.len() as u32 + 1;
            let text = format!("dc.b {:?},0", sjis::decode(text));
            return Line { size, text, comments: Vec::new() };
        }
        let size = (1..size).find(|&n| self.string(address + n).is_some()).unwrap_or(size);
        let bytes = &self.image.from(address)[..size as usize];
        let bytes: Vec<_> = bytes.iter().map(|byte| format!("${byte:02x}")).collect();
        Line { size, text: format!("dc.b {}", bytes.join(",")), comments: Vec::new() }
    }
}

fn quote(text: &[u8]) -> String {
    let text = sjis::decode(text);
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{start:?}{}", if start == text { "" } else { "..." })
}
