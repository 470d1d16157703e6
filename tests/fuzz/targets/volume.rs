//! Archives and floppy images. One that is accepted has no path that leads out of it.

use std::sync::LazyLock;

use x68kit_formats::saves::{Changes, SavedContents, SavedFile};
use x68kit_formats::{MemberName, Timestamp, Volume, VolumeId, VolumeKind};
use x68kit_tests::{disk, pack};

use super::{Target, choose};

const FILES: pack::Files = &[(b"a..b", &[0; 1500]), (b"LongerThanEight.x", b"contents")];
/// An input is only the start of an XDF image, which has this size.
const XDF_SIZE: usize = 1232 * 1024;
const XDF_USED: usize = 24 * 1024;
const HARD_DISK_USED: usize = 76 * 1024;

static ARCHIVES: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| [pack::lzh(FILES), pack::SQUARES_LZH.to_vec(), pack::zip(FILES)]);
static FLOPPIES: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [pack::xdf(FILES)[..XDF_USED].to_vec(), pack::dim(FILES)]);

static DISKS: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let hard_disk = |is_scsi| disk::hard_disk(is_scsi, 1, &[])[..HARD_DISK_USED].to_vec();
    [disk::d88(&disk::tracks(&pack::xdf(FILES))[..3]), hard_disk(false), hard_disk(true)]
});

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

pub(crate) const DISK: Target = Target {
    name: "disk",
    sample: |random| choose(random, &*DISKS),
    check: |input| {
        let mut hard_disk = input.to_vec();
        hard_disk.resize(1 << 20, 0);
        let d88 = check_disk(input, VolumeKind::D88);
        check_disk(&hard_disk, VolumeKind::Hdf) | check_disk(&hard_disk, VolumeKind::Hds) | d88
    },
};

/// Also does to each disk what a boot does.
fn check_disk(input: &[u8], kind: VolumeKind) -> bool {
    let (path, contents) = (vec![b"NEW".to_vec()], SavedContents::Written(vec![1; 3000]));
    let file = SavedFile { path: path.clone(), attributes: 0x20, modified: Timestamp(0), contents };
    let changes = Changes { files: [(path.clone(), Some(file))].into(), ..Changes::default() };
    for mut disk in kind.parse_disks(&VolumeId::new("", &[]), input.to_vec()).unwrap_or_default() {
        let _ = (disk.check_bootable(), disk.apply(&changes), disk.read_file(&path));
    }
    check(input, kind)
}

fn check(input: &[u8], kind: VolumeKind) -> bool {
    let Ok(volume) = Volume::parse(input, kind) else { return false };
    for member in &volume.members {
        let leaves = |name: &MemberName| matches!(name.spelling(), b"" | b"." | b"..");
        assert!(!member.path.is_empty() && !member.path.iter().any(leaves), "{member:?}");
    }
    true
}
