//! The binary format of the `SingleStepTests/m68000` vectors.

use std::io::Read;
use std::path::Path;

const FILE_TAG: u32 = 0x1A3F_5D71;
const CASE_TAG: u32 = 0xABC1_2367;
const NAME_TAG: u32 = 0x89AB_CDEF;
const STATE_TAG: u32 = 0x0123_4567;
const BUS_LOG_TAG: u32 = 0x4567_89AB;

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) before: State,
    pub(crate) after: State,
    pub(crate) cycles: u64,
    /// The bus cycles that completed.
    pub(crate) transfers: Vec<Transfer>,
}

pub(crate) struct State {
    /// d0-d7 and a0-a6.
    pub(crate) registers: [u32; 15],
    pub(crate) usp: u32,
    pub(crate) ssp: u32,
    pub(crate) sr: u16,
    /// The address of the instruction, not of the next prefetch as in the file.
    pub(crate) pc: u32,
    pub(crate) prefetch: [u16; 2],
    pub(crate) memory: Vec<(u32, u16)>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    pub(crate) start: u64,
    pub(crate) is_write: bool,
    pub(crate) supervisor: bool,
    pub(crate) address: u32,
    pub(crate) bytes: u32,
    pub(crate) value: u16,
}

pub(crate) fn read_cases(path: &Path) -> Vec<Case> {
    let mut bytes = std::fs::read(path).expect("the file can be read");
    if path.extension().is_some_and(|extension| extension == "gz") {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..])
            .read_to_end(&mut bytes)
            .expect("the file is gzip");
    }
    let mut reader = Reader(&bytes);
    assert_eq!(reader.long(), FILE_TAG, "{} holds no vectors", path.display());
    (0..reader.long()).map(|_| reader.case()).collect()
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (taken, rest) = self.0.split_first_chunk().expect("the file is complete");
        self.0 = rest;
        *taken
    }

    fn long(&mut self) -> u32 {
        u32::from_le_bytes(self.take())
    }

    fn block(&mut self, tag: u32) {
        let _length = self.long();
        assert_eq!(self.long(), tag, "the file's blocks are in order");
    }

    fn case(&mut self) -> Case {
        self.block(CASE_TAG);
        self.block(NAME_TAG);
        let name = (0..self.long()).map(|_| char::from(self.take::<1>()[0])).collect();
        let (before, after) = (self.state(), self.state());
        self.block(BUS_LOG_TAG);
        Case { name, before, after, cycles: self.long().into(), transfers: self.transfers() }
    }

    fn state(&mut self) -> State {
        self.block(STATE_TAG);
        State {
            registers: std::array::from_fn(|_| self.long()),
            usp: self.long(),
            ssp: self.long(),
            sr: self.long() as u16,
            pc: self.long().wrapping_sub(4),
            prefetch: [self.long() as u16, self.long() as u16],
            memory: (0..self.long())
                .map(|_| (self.long(), u16::from_le_bytes(self.take())))
                .collect(),
        }
    }

    fn transfers(&mut self) -> Vec<Transfer> {
        const IDLE: u8 = 0;
        const WRITE: u8 = 1;
        const READ: u8 = 2;
        let mut transfers = Vec::new();
        let mut now = 0;
        for _ in 0..self.long() {
            let ([kind], start) = (self.take(), now);
            now += u64::from(self.long());
            if kind == IDLE {
                continue;
            }
            let [function, address, data, upper, lower] = std::array::from_fn(|_| self.long());
            if kind == WRITE || kind == READ {
                transfers.push(Transfer {
                    start,
                    is_write: kind == WRITE,
                    supervisor: function & 4 != 0,
                    address: address | (1 - upper),
                    bytes: upper + lower,
                    value: match (upper, lower) {
                        (1, 0) => data >> 8,
                        (0, 1) => data & 0xFF,
                        _ => data,
                    } as u16,
                });
            }
        }
        transfers
    }
}
