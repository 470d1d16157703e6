//! Archives and floppy images. One that is accepted has no path that leads out of it.

use std::sync::LazyLock;

use x68kit_formats::{MemberName, Volume, VolumeKind};
use x68kit_tests::pack;

use super::{Target, choose};

const FILES: pack::Files = &[(b"a..b", &[0; 1500]), (b"LongerThanEight.x", b"contents")];
/// An input is only the start of an XDF image, which has this size.
const XDF_SIZE: usize = 1232 * 1024;
const XDF_USED: usize = 24 * 1024;

static ARCHIVES: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| [pack::lzh(FILES), pack::SQUARES_LZH.to_vec(), pack::zip(FILES)]);
static FLOPPIES: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [pack::xdf(FILES)[..XDF_USED].to_vec(), pack::dim(FILES)]);

pub(crate) const ARCHIVE: Target = Target {
    name: "archive",
    sample: |random| choose(random, &*ARCHIVES),
    check: |input| {
        check(input, if input.starts_with(b"PK") { VolumeKind::Zip } else { VolumeKind::Lzh })
    },
};

pub(crate) const FLOPPY: Target = Target {
    name: "floppy",
    sample: |random| choose(random, &*FLOPPIES),
    check: |input| {
        let mut xdf = input.to_vec();
        xdf.resize(XDF_SIZE, 0);
        check(input, VolumeKind::Dim) || check(&xdf, VolumeKind::Xdf)
    },
};

fn check(input: &[u8], kind: VolumeKind) -> bool {
    let Ok(volume) = Volume::parse(input, kind) else { return false };
    for member in &volume.members {
        let leaves = |name: &MemberName| matches!(name.spelling(), b"" | b"." | b"..");
        assert!(!member.path.is_empty() && !member.path.iter().any(leaves), "{member:?}");
    }
    true
}
