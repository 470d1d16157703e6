//! The .Z format: a 28-byte header, then text and data for one address.

use super::{Executable, ExecutableError, Format, Placement, take};
use crate::reader::long_at;

const MAGIC: u16 = 0x601A;
const HEADER_SIZE: u32 = 0x1C;

const TEXT_SIZE: usize = 0x02;
const DATA_SIZE: usize = 0x06;
const BSS_SIZE: usize = 0x0A;
const ADDRESS: usize = 0x16;

pub(super) fn parse(mut bytes: &[u8]) -> Result<Executable, ExecutableError> {
    Format::Z.expect_magic(bytes, MAGIC)?;
    let header = take(&mut bytes, HEADER_SIZE, "header")?;
    Ok(Executable {
        base: long_at(header, ADDRESS),
        entry: long_at(header, ADDRESS),
        placement: Placement::Fixed,
        text: take(&mut bytes, long_at(header, TEXT_SIZE), "text")?.to_vec(),
        data: take(&mut bytes, long_at(header, DATA_SIZE), "data")?.to_vec(),
        bss_size: long_at(header, BSS_SIZE),
        ..Executable::default()
    })
}
