//! Tells whether a disk boots.

use super::fat::partitions;
use crate::{Disk, DiskKind};

/// The IPL starts only what begins with a `bra`.
const BRA: u8 = 0x60;
const BOOT_BYTES: usize = 1024;
/// The name that Human68k's boot sector looks for, as a directory has it.
const KERNEL_ENTRY: &[u8] = b"human   sys";

/// Why a real machine would not start from a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum NotBootable {
    #[error("it has no boot code")]
    NoBootCode,
    #[error("its boot code loads HUMAN.SYS, which is not on it")]
    NoKernel,
    #[error("the IPL reads no double-density floppy")]
    DoubleDensity,
}

impl Disk {
    /// Whether a real machine would start from it.
    pub fn check_bootable(&self) -> Result<(), NotBootable> {
        let code = match self.kind() {
            DiskKind::DoubleDensity => return Err(NotBootable::DoubleDensity),
            DiskKind::HighDensity => {
                let mut sectors = self.track(0);
                sectors.retain(|sector| sector.id.record > 0 && !sector.is_fm);
                sectors.sort_by_key(|sector| sector.id.record);
                sectors.into_iter().flat_map(|sector| sector.data).take(BOOT_BYTES).collect()
            }
            DiskKind::Sasi => self.read(0..BOOT_BYTES),
            DiskKind::Scsi => self.read(BOOT_BYTES..2 * BOOT_BYTES),
        };
        if !has_code(&code) {
            return Err(NotBootable::NoBootCode);
        }
        // A hard disk's boot code hands over to a partition's.
        let inner =
            partitions(self).into_iter().map(|it| self.read(it.start..it.start + BOOT_BYTES));
        let wants_kernel = |code: Vec<u8>| {
            code.windows(KERNEL_ENTRY.len()).any(|text| text.eq_ignore_ascii_case(KERNEL_ENTRY))
        };
        if inner.chain([code]).any(wants_kernel) && !self.has_in_root(b"HUMAN.SYS") {
            return Err(NotBootable::NoKernel);
        }
        Ok(())
    }
}

/// Tools that make data disks write the branch, and leave blank what it leads to or loop there.
fn has_code(sector: &[u8]) -> bool {
    let target = match *sector {
        [BRA, 0, high, low, ..] => 2 + isize::from(i16::from_be_bytes([high, low])),
        [BRA, displacement, ..] => 2 + isize::from(displacement.cast_signed()),
        _ => return false,
    };
    let first = usize::try_from(target).ok().and_then(|target| sector.get(target..));
    !matches!(first, None | Some([] | [0, 0, 0, 0, ..] | [0xE5, 0xE5, ..] | [BRA, 0xFE, ..]))
}
