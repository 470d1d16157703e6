//! Records what the host answers, so that a stretch of the run can be repeated without the host.
//!
//! A repeat asks the same questions in the same order, so only the answers are kept. Output and
//! file writes have answers too, and that is why going back never repeats them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use x68kit_formats::Timestamp;
use x68kit_human68k::drives::{
    Access, Attributes, Drive, DriveInfo, Entry, Existing, FileError, FileId, FileSystem,
    GuestPath, Metadata, RestoreError, SavedFiles,
};
use x68kit_human68k::{Host, InputSource, OutputError, StdinRead, Stream};

use super::tape::Tape;
use crate::codec::{decode, encode};

/// A host that answers from the tape while there is tape left, and records from then on.
pub(super) struct Journal<'a> {
    pub(super) host: &'a mut dyn Host,
    pub(super) answers: &'a mut Tape<u8>,
    /// Whether this stretch has been run before.
    pub(super) is_repeat: bool,
}

impl Journal<'_> {
    fn answer<T: Serialize + DeserializeOwned>(
        &mut self,
        ask: impl FnOnce(&mut dyn Host) -> T,
    ) -> T {
        let mut rest = self.answers.ahead();
        if rest.is_empty() {
            let answer = ask(self.host);
            let mut bytes = Vec::new();
            encode(&answer, &mut bytes);
            self.answers.record(bytes);
            return answer;
        }
        let answer = decode(&mut rest).expect("a repeat asks what the run asked");
        self.answers.skip(self.answers.ahead().len() - rest.len());
        answer
    }
}

impl Host for Journal<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), OutputError> {
        self.answer(|host| host.write(stream, bytes))
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        self.host.is_terminal(stream)
    }

    fn input_source(&self) -> InputSource {
        self.host.input_source()
    }

    fn read_stdin(&mut self, wait: bool) -> StdinRead {
        self.answer(|host| host.read_stdin(wait))
    }

    fn notice(&mut self, text: &str) {
        self.answer(|host| host.notice(text));
    }

    fn files(&mut self) -> &mut dyn FileSystem {
        self
    }

    /// When this is called depends on how the run is sliced, so it cannot go on the tape.
    fn save_sram(&mut self, sram: &[u8]) {
        if !self.is_repeat {
            self.host.save_sram(sram);
        }
    }

    /// Nor can this.
    fn save_disk(&mut self, disk: &x68kit_machine::Disk) {
        if !self.is_repeat {
            self.host.save_disk(disk);
        }
    }
}

/// Implements each listed method by way of [`Journal::answer`].
macro_rules! journalled {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&mut self, $($argument: $type),*) -> Result<$answer, FileError> {
            self.answer(|host| host.files().$name($($argument),*))
        }
    )*};
}

impl FileSystem for Journal<'_> {
    journalled! {
        fn drive_info(drive: Drive) -> DriveInfo;
        fn entry(path: &GuestPath) -> Entry;
        fn list(directory: &GuestPath) -> Vec<Entry>;
        fn open(path: &GuestPath, access: Access) -> FileId;
        fn create(path: &GuestPath, attributes: Attributes, existing: Existing, now: Timestamp) -> FileId;
        fn close(file: FileId, now: Timestamp) -> ();
        fn read(file: FileId, position: u32, length: u32) -> Vec<u8>;
        fn write(file: FileId, position: u32, bytes: &[u8]) -> ();
        fn truncate(file: FileId, size: u32) -> ();
        fn metadata(file: FileId) -> Metadata;
        fn set_modified(file: FileId, modified: Timestamp) -> ();
        fn set_attributes(path: &GuestPath, attributes: Attributes) -> ();
        fn remove_file(path: &GuestPath) -> ();
        fn make_directory(path: &GuestPath, now: Timestamp) -> ();
        fn remove_directory(path: &GuestPath) -> ();
        fn rename(from: &GuestPath, to: &GuestPath) -> ();
    }

    // The guest never calls these two, so they are no part of a run.

    fn save(&mut self) -> Result<SavedFiles, FileError> {
        self.host.files().save()
    }

    fn restore(&mut self, saved: &SavedFiles) -> Result<(), RestoreError> {
        self.host.files().restore(saved)
    }
}
