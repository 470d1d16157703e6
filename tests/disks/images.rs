//! Reading images, and the files on them.

use x68kit_formats::saves::{Changes, SavedContents, SavedFile};
use x68kit_formats::{
    Disk, DiskKind, EditError, NotBootable, Timestamp, Volume, VolumeId, VolumeKind,
};
use x68kit_tests::{disk, pack};

use crate::parse;

const FILES: pack::Files = &[(b"A.TXT", &[7; 2500])];

fn files(disk: &Disk) -> Vec<(String, Vec<u8>)> {
    let members =
        Volume::of_disk(disk).unwrap().members.into_iter().filter(|it| !it.is_directory());
    let mut files: Vec<_> = members.map(|it| (it.display_path(), it.contents)).collect();
    files.sort();
    files
}

fn changes(files: &[(&str, Option<&[u8]>)]) -> Changes {
    let change = |&(name, bytes): &(&str, Option<&[u8]>)| {
        let path: Vec<_> = name.split('/').map(|name| name.as_bytes().to_vec()).collect();
        let file = bytes.map(|bytes| SavedFile {
            path: path.clone(),
            attributes: 0x20,
            modified: Timestamp::default(),
            contents: SavedContents::Written(bytes.to_vec()),
        });
        (path.iter().map(|name| name.to_ascii_uppercase()).collect(), file)
    };
    Changes { files: files.iter().map(change).collect(), ..Changes::default() }
}

#[test]
fn one_floppy_has_the_same_files_in_every_kind_of_image() {
    let xdf = pack::xdf(FILES);
    let mut interleaved = disk::tracks(&xdf);
    for track in &mut interleaved {
        track.rotate_left(3);
    }
    let images = [("a.dim", pack::dim(FILES)), ("a.d88", disk::d88(&interleaved)), ("a.img", xdf)];
    for (name, image) in images {
        assert_eq!(files(&parse(name, image)[0]), [("DIR/A.TXT".into(), vec![7; 2500])], "{name}");
    }
}

#[test]
fn each_type_of_dim_has_its_own_ids() {
    let types = [
        (0, 8 * 1024, [[0, 0, 1, 3], [0, 0, 2, 3], [0, 1, 8, 3]]),
        (1, 9 * 1024, [[0, 0, 1, 3], [0, 0, 11, 3], [0, 1, 18, 3]]),
        (2, 15 * 512, [[0, 0, 1, 2], [0, 0, 2, 2], [0, 1, 15, 2]]),
        (3, 9 * 1024, [[0, 0, 1, 3], [0, 0x80, 2, 3], [0, 0x81, 9, 3]]),
        (9, 18 * 512, [[0, 0, 1, 2], [0, 0, 2, 2], [0, 1, 18, 2]]),
        (17, 26 * 256, [[0, 0, 1, 1], [0, 0, 2, 1], [0, 1, 26, 1]]),
    ];
    for (kind, track_size, expected) in types {
        let mut image = pack::dim(&[])[..256].to_vec();
        image[..171].fill(0);
        (image[0], image[2]) = (kind, 1);
        image.extend(vec![0x11; track_size]);
        let disk = &parse("a.dim", image)[0];
        let (first, second) = (disk.track(0), disk.track(1));
        let ids = [&first[0], &first[1], second.last().unwrap()].map(|it| <[u8; 4]>::from(it.id));
        assert_eq!((ids, first[0].data[0], second[0].data[0]), (expected, 0xE5, 0x11), "{kind}");
    }
}

#[test]
fn raw_images_of_one_size_are_told_apart_by_their_fats() {
    for (fat, media, root, sectors) in
        [(512, 0xF0, 19 * 512, 18), (1024, 0xF8, 7168, 9), (1024, 0xFB, 4096, 9)]
    {
        let mut image = vec![0; 1440 << 10];
        image[fat..][..3].copy_from_slice(&[media, 0xFF, 0xFF]);
        image[root..][..12].copy_from_slice(b"EMPTY      \x20");
        let disk = &parse("a.img", image)[0];
        assert_eq!((disk.track(5).len(), files(disk)), (sectors, vec![("EMPTY".into(), vec![])]));
    }
}

#[test]
fn a_d88_file_may_hold_several_floppies_and_is_written_as_it_was_read() {
    let mut tracks = disk::tracks(&pack::xdf(FILES));
    tracks[9] =
        vec![disk::Sector { id: [9, 8, 7, 1], flags: [0x40, 0x10, 0xB0], data: vec![5; 77] }];
    let (odd, plain) = (disk::d88(&tracks), pack::xdf(&[]));
    let disks = parse("a.d88", [odd.clone(), disk::d88(&disk::tracks(&plain))].concat());
    assert!(disks.iter().map(Disk::to_file).eq([(odd, "d88"), (plain, "xdf")]));
    assert_ne!(disks[0].id.digest, disks[1].id.digest);
}

#[test]
fn damage_is_named() {
    let d88 = disk::d88(&disk::tracks(&pack::xdf(&[]))[..2]);
    let mut astray = d88.clone();
    astray[0x27] = 0x7F;
    let mut dim = pack::dim(&[]);
    dim[0] = 5;
    for (kind, image, cause) in [
        (VolumeKind::D88, d88[..9000].to_vec(), "it is shorter than it says"),
        (VolumeKind::D88, astray, "track 1 is not all there"),
        (VolumeKind::D88, vec![0; 2000], "it has no header"),
        (VolumeKind::Dim, dim, "floppy type 5"),
        (VolumeKind::Xdf, vec![0; 5000], "5000 bytes is not the size"),
        (VolumeKind::Hdf, vec![0; 5000], "too small for a hard disk"),
    ] {
        let error = kind.parse_disks(&VolumeId::new("", &[]), image).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_hard_disk_shows_all_its_partitions_with_either_size_of_fat() {
    for (name, megabytes) in [("a.hdf", 1), ("a.hds", 10)] {
        let disk = &parse(name, disk::hard_disk(name == "a.hds", megabytes, &[]))[0];
        let expected = [("FILE.TXT", b'1'), ("PARTITION2/FILE.TXT", b'2')];
        assert_eq!(files(disk), expected.map(|(name, digit)| (name.into(), vec![digit; 1500])));
        assert_eq!(disk.kind() == DiskKind::Scsi, name == "a.hds");
    }
}

#[test]
fn files_are_written_into_a_file_system_and_removed_from_it() {
    let many: Vec<_> = (0..40).map(|number| format!("NEW/LongerThanEight{number}.x")).collect();
    for (name, image, old) in [
        ("a.xdf", pack::xdf(FILES), "DIR/A.TXT"),
        ("a.hds", disk::hard_disk(true, 10, &[]), "PARTITION2/FILE.TXT"),
    ] {
        let mut disk = parse(name, image).remove(0);
        let mut expected = files(&disk);
        let mut wanted: Vec<_> =
            many.iter().map(|name| (&name[..], Some(name.as_bytes()))).collect();
        wanted.extend([("BIG", Some(&[9; 5000][..])), (old, None)]);
        disk.apply_files(&changes(&wanted)).unwrap();
        expected.retain(|(name, _)| name != old);
        expected.extend(wanted.iter().filter_map(|&(name, it)| Some((name.into(), it?.to_vec()))));
        expected.sort();
        assert!(files(&disk) == expected, "{name}");
    }
}

#[test]
fn files_that_do_not_fit_leave_the_disk_as_it_was() {
    let mut disk = parse("a.xdf", pack::xdf(FILES)).remove(0);
    let too_much = changes(&[("DIR/A.TXT", None), ("BIG", Some(&vec![1; 1232 << 10]))]);
    assert_eq!(disk.apply_files(&too_much), Err(EditError::Full("BIG".into())));
    assert!(disk.changes().is_empty());
}

#[test]
fn a_disk_boots_if_it_has_code_and_what_that_code_looks_for() {
    let check = |image| parse("a.xdf", image)[0].check_bootable();
    assert_eq!(check(disk::floppy("nop", &[])), Ok(()));
    let mut blank = pack::xdf(&[]);
    blank[..2].copy_from_slice(&[0x60, 0x3C]);
    assert_eq!(check(blank), Err(NotBootable::NoBootCode));

    let mut disk = parse("a.xdf", disk::floppy(".ascii \"human   sys \"", &[])).remove(0);
    assert_eq!(disk.check_bootable(), Err(NotBootable::NoKernel));
    disk.apply_files(&changes(&[("Human.sys", Some(b"HU"))])).unwrap();
    assert_eq!(disk.check_bootable(), Ok(()));
}
