//! The best score, which is kept in SRAM.

use x68kit_sdk::sram::{self, NoRoom};

/// The record holds two big-endian longs: the version, and the score in tens.
const NAME: [u8; 8] = *b"DUSKWING";
const VERSION: u32 = 1;

pub(crate) struct BestScore {
    tens: u32,
    /// Whether the record is of another version, and so is left alone.
    is_foreign: bool,
    /// Why the score is not in SRAM.
    failure: Option<NoRoom>,
}

impl BestScore {
    pub(crate) fn load() -> Self {
        let record = sram::load(NAME).map(u64::from_be_bytes);
        let own = record.filter(|record| record >> 32 == VERSION.into());
        Self { tens: own.unwrap_or(0) as u32, is_foreign: own != record, failure: None }
    }

    pub(crate) fn tens(&self) -> u32 {
        self.tens
    }

    /// Keeps a score if it is the best.
    pub(crate) fn offer(&mut self, tens: u32) {
        if tens > self.tens {
            self.tens = tens;
            let record = (u64::from(VERSION) << 32 | u64::from(tens)).to_be_bytes();
            self.failure =
                if self.is_foreign { Some(NoRoom) } else { sram::store(NAME, record).err() };
        }
    }

    /// Why the best score will not be there next time, if it will not.
    pub(crate) fn failure(&self) -> Option<NoRoom> {
        self.failure
    }
}
