//! Saved data in the user's data folder.

mod store;

pub use store::{Store, StoreError, StoredFile};

/// Keeps a [`Store`] up to date with one machine's drives, disks and SRAM.
pub type Autosave = x68kit_human68k::drives::Autosave<Store>;

#[cfg(test)]
mod tests {
    use x68kit_formats::saves::MediumId;
    use x68kit_formats::{Digest, Timestamp};
    use x68kit_human68k::drives::{
        Attributes, Drive, Drives, Existing, FileSystem, GuestPath, Protection,
    };

    use super::*;

    /// An end of central directory record, and nothing else.
    const EMPTY_ZIP: &[u8] = b"PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

    #[test]
    fn a_removal_waits_for_the_file_to_come_back_but_not_past_a_flush() {
        let folder = tempfile::tempdir().unwrap();
        let (store, mut drives) = (Store::in_folder(folder.path()), Drives::new());
        drives.mount(Drive::A, ("a.zip", EMPTY_ZIP.to_vec()), Protection::Writable).unwrap();
        let mut autosave = Autosave::new(store.clone(), &drives, &[0; 256], false);
        let is_saved = || store.get(MediumId::Volume(Digest::of(EMPTY_ZIP))).unwrap().is_some();
        let (path, now) = (GuestPath::root(Drive::A).join(b"SAVE"), Timestamp::default());

        let file = drives.create(&path, Attributes::ARCHIVE, Existing::Replace, now).unwrap();
        autosave.tick(&drives);
        assert!(!is_saved(), "it is empty, and still open");
        drives.close(file, now).unwrap();
        autosave.flush(&drives).unwrap();
        assert!(is_saved());
        drives.remove_file(&path).unwrap();
        autosave.tick(&drives);
        assert!(is_saved() && autosave.is_dirty(&drives));
        autosave.flush(&drives).unwrap();
        assert!(!is_saved());
    }
}
