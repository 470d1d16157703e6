//! The driver of remote drives: Human68k hands it whole file operations, and never asks for sectors.

use serde::{Deserialize, Serialize};
use x68kit_formats::{DateTime, Timestamp};
use x68kit_iocs::Iocs;
use x68kit_iocs::call::{CallError, Failure, Fault, Guest, Served, Stream};
use x68kit_m68k::{Address, Cycles};

use super::request::{self, Namests, Request, fcb};
use crate::Host;
use crate::drives::{
    Access, Attributes, Drive, Entry, Existing, FileError, FileId, FileSystem, GuestPath, Metadata,
};
use crate::error::DosError;
use crate::kernel::Outcome;
use crate::state::searches::Searches;
use crate::storage::{self, PaddedName};

/// The names under which the launcher opens stdin, stdout and stderr, once each.
pub(super) const STREAM_NAMES: [&[u8]; 3] = [b"$STDIN$", b"$STDOUT$", b"$STDERR$"];
/// In a file control block, the first of three numbers that stand for those.
const FIRST_STREAM: u32 = 0xFFFF_FF00;

const INITIALISE: u8 = 0x40;
/// What a driver takes at the least, with its header.
const RESIDENT_BYTES: u32 = 0x40;
const REQUEST_CYCLES: Cycles = Cycles(500);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Remote {
    /// The host's drive for each unit. With none there is still one unit, for the streams.
    units: Vec<Drive>,
    /// The number that Human68k has given the first unit; 0 is A:.
    pub(super) first_drive: u8,
    /// What the strategy routine has been given.
    pub(super) request: Address,
    searches: Searches,
    /// Whether the IOCS is ours, and so can show on the screen what goes to a stream.
    has_console: bool,
    opened_streams: [bool; 3],
}

impl Remote {
    pub(super) fn new(units: Vec<Drive>, has_console: bool) -> Self {
        let (request, searches) = (Address(0), Searches::default());
        Self { units, first_drive: 0, request, searches, has_console, opened_streams: [false; 3] }
    }

    /// Each unit's number among Human68k's drives, and the letter that it is to have.
    pub(super) fn letters(&self) -> impl Iterator<Item = (u8, Drive)> {
        (self.first_drive..Drive::COUNT).zip(self.units.iter().copied())
    }

    /// The interrupt routine.
    pub(super) fn serve(
        &mut self,
        guest: &mut Guest,
        host: &mut dyn Host,
        iocs: &mut Iocs,
    ) -> Result<Served, Fault> {
        let request = Request::read(guest, self.request)?;
        let mut call = Call { remote: self, guest: guest.reborrow(), host, iocs, request };
        let result = match call.run() {
            Ok(result) => result,
            Err(Failure::Error(error)) => error.code().cast_unsigned(),
            Err(Failure::Fault(fault)) => return Err(fault),
            Err(Failure::Blocked | Failure::Diverted) => return Ok(Served::Blocked),
            Err(Failure::Stop(served)) => return Ok(served),
        };
        guest.write_bytes(request.address + Request::ERROR, &[0, 0])?;
        guest.write_u32(request.address + Request::RESULT, result)?;
        guest.cpu.add_cycles(REQUEST_CYCLES);
        Ok(Served::Continue)
    }
}

/// One request, and all that it can reach.
struct Call<'a> {
    remote: &'a mut Remote,
    guest: Guest<'a>,
    host: &'a mut dyn Host,
    iocs: &'a mut Iocs,
    request: Request,
}

impl Call<'_> {
    fn run(&mut self) -> Outcome<u32> {
        let Request { mode, pointer, parameter, .. } = self.request;
        match self.request.command {
            INITIALISE => self.initialise(),
            0x41 => self.change_directory(),
            0x42 => self.on_path(|files, path, now| files.make_directory(path, now)),
            0x43 => self.on_path(|files, path, _| files.remove_directory(path)),
            0x44 => {
                let target = self.name(Address(parameter))?.path();
                self.on_path(|files, path, _| files.rename(path, &target))
            }
            0x45 => self.on_path(|files, path, _| files.remove_file(path)),
            0x46 if mode == 0xFF => {
                let path = self.name(pointer)?.path();
                Ok(self.host.files().entry(&path)?.metadata.attributes.0.into())
            }
            0x46 => self.on_path(|files, path, _| files.set_attributes(path, Attributes(mode))),
            0x47 => self.find_first(),
            0x48 => self.find_next(),
            0x49 => self.create(),
            0x4A => self.open(),
            0x4B..=0x4F => match self.guest.read_u32(self.request.fcb + fcb::FILE)? {
                stream @ FIRST_STREAM.. => self.on_stream(stream - FIRST_STREAM),
                file => self.on_file(FileId(file)),
            },
            0x50 => self.free_space(),
            0x51 => self.drive_state(),
            // A drive's parameters, of which a sector size of 0 says that it has none.
            0x52 => Ok(self.guest.write_bytes(pointer, &[0; 16]).map(|()| 0)?),
            // Flushing, a check for a change of medium, and a lock.
            0x56..=0x58 => Ok(0),
            _ => Err(DosError::BadParameter.into()),
        }
    }

    fn initialise(&mut self) -> Outcome<u32> {
        let address = self.request.address;
        self.remote.first_drive = self.guest.read_u8(address + Request::FCB)?;
        self.guest.write_u8(address + Request::MODE, self.remote.units.len().max(1) as u8)?;
        // Human68k calls a driver with a1 at its header.
        let end = Address(self.guest.cpu.a(1)) + RESIDENT_BYTES;
        Ok(self.guest.write_u32(address + Request::POINTER, end.0).map(|()| 0)?)
    }

    fn drive(&self) -> Outcome<Drive> {
        Ok(*self.remote.units.get(usize::from(self.request.unit)).ok_or(FileError::BadDrive)?)
    }

    fn name(&mut self, address: Address) -> Outcome<Namests> {
        let drive = self.drive()?;
        Ok(Namests::read(&mut self.guest, address, drive)?)
    }

    fn now(&self) -> Timestamp {
        let seconds = self.guest.hardware.calendar(self.guest.cpu.cycles());
        DateTime::from_seconds_since_1980(seconds).timestamp()
    }

    fn on_path(
        &mut self,
        work: impl FnOnce(&mut dyn FileSystem, &GuestPath, Timestamp) -> Result<(), FileError>,
    ) -> Outcome<u32> {
        let (path, now) = (self.name(self.request.pointer)?.path(), self.now());
        Ok(work(self.host.files(), &path, now).map(|()| 0)?)
    }

    fn change_directory(&mut self) -> Outcome<u32> {
        let directory = self.name(self.request.pointer)?.directory;
        let entry = self.host.files().entry(&directory);
        let is_directory = entry.is_ok_and(|entry| entry.metadata.attributes.is_directory());
        Ok(is_directory.then_some(0).ok_or(FileError::DirectoryNotFound)?)
    }

    fn find_first(&mut self) -> Outcome<u32> {
        let (name, mask) = (self.name(self.request.pointer)?, Attributes(self.request.mode));
        let (files, pattern) = (self.host.files(), PaddedName::new(&name.name()));
        let mut entries = files.list(&name.directory).map_err(|_| FileError::DirectoryNotFound)?;
        if !name.directory.components.is_empty() {
            let metadata = files.entry(&name.directory)?.metadata;
            entries.splice(..0, [".", ".."].map(|name| Entry { name: name.into(), metadata }));
        }
        entries.retain(|it| pattern.matches(&it.name) && storage::search::is_wanted(it, mask));
        if entries.is_empty() {
            return Err(FileError::FileNotFound.into());
        }
        let id = self.remote.searches.begin(name.directory, entries);
        self.give_entry(id, 0)
    }

    fn find_next(&mut self) -> Outcome<u32> {
        let bytes = self.guest.read_bytes(Address(self.request.parameter) + 2, 8)?;
        let long = |at: usize| u32::from_be_bytes(std::array::from_fn(|index| bytes[at + index]));
        self.give_entry(long(0), long(4))
    }

    /// The driver's part of the buffer of `_FILES` names the search, and counts what it has given.
    fn give_entry(&mut self, id: u32, position: u32) -> Outcome<u32> {
        let search = self.remote.searches.resume(id, position as usize);
        let entry = search.and_then(|search| search.entries.get(position as usize));
        let (buffer, entry) =
            (Address(self.request.parameter), entry.ok_or(DosError::NoMoreFiles)?);
        self.guest.write_bytes(buffer + 21, &request::found(entry))?;
        self.guest
            .write_bytes(buffer + 2, [id, position + 1].map(u32::to_be_bytes).as_flattened())?;
        Ok(0)
    }

    fn create(&mut self) -> Outcome<u32> {
        let (name, now) = (self.name(self.request.pointer)?, self.now());
        let existing =
            if self.request.parameter == 0 { Existing::Refuse } else { Existing::Replace };
        let attributes = Attributes(self.request.mode);
        let file = self.host.files().create(&name.path(), attributes, existing, now)?;
        self.attach(&name, file)
    }

    fn open(&mut self) -> Outcome<u32> {
        let Request { pointer, fcb, .. } = self.request;
        let name = Namests::read(&mut self.guest, pointer, Drive::A)?;
        let stream = STREAM_NAMES.iter().position(|stream| *stream == name.name());
        if let Some(stream) = stream.filter(|&stream| !self.remote.opened_streams[stream]) {
            self.remote.opened_streams[stream] = true;
            let metadata =
                Metadata { attributes: Attributes::ARCHIVE, modified: self.now(), size: 0 };
            name.describe(&mut self.guest, fcb, metadata)?;
            return Ok(self
                .guest
                .write_u32(fcb + fcb::FILE, FIRST_STREAM + stream as u32)
                .map(|()| 0)?);
        }
        let is_read_only = self.guest.read_u8(fcb + fcb::OPEN_MODE)?.trailing_zeros() >= 2;
        let access = if is_read_only { Access::Read } else { Access::ReadWrite };
        let name = self.name(pointer)?;
        let file = self.host.files().open(&name.path(), access)?;
        self.attach(&name, file)
    }

    fn attach(&mut self, name: &Namests, file: FileId) -> Outcome<u32> {
        name.describe(&mut self.guest, self.request.fcb, self.host.files().metadata(file)?)?;
        Ok(self.guest.write_u32(self.request.fcb + fcb::FILE, file.0).map(|()| 0)?)
    }

    /// Where a seek leads from `position`, in a file of `size` bytes.
    fn seek_target(&self, position: u32, size: u32) -> Outcome<u32> {
        let origins = [0, position, size];
        let origin = origins.get(usize::from(self.request.mode)).ok_or(DosError::BadParameter)?;
        let target = origin.checked_add_signed(self.request.parameter.cast_signed());
        Ok(target.filter(|&target| target <= size).ok_or(DosError::CannotSeek)?)
    }

    fn on_file(&mut self, file: FileId) -> Outcome<u32> {
        let Request { command, pointer, parameter, fcb, .. } = self.request;
        let (position, now) = (self.guest.read_u32(fcb + fcb::POSITION)?, self.now());
        let files = self.host.files();
        let (result, position) = match (command, parameter) {
            (0x4B, _) => return Ok(files.close(file, now).map(|()| 0)?),
            (0x4C, length) => {
                let bytes = files.read(file, position, length.min(Address::MASK + 1))?;
                self.guest.write_bytes(pointer, &bytes)?;
                (bytes.len() as u32, position.saturating_add(bytes.len() as u32))
            }
            (0x4D, 0) => files.truncate(file, position).map(|()| (0, position))?,
            (0x4D, length) => {
                files.write(file, position, &self.guest.read_bytes(pointer, length)?)?;
                (length, position.saturating_add(length))
            }
            (0x4E, _) => {
                let size = files.metadata(file)?.size;
                self.seek_target(position, size).map(|target| (target, target))?
            }
            (_, 0) => (files.metadata(file)?.modified.0, position),
            (_, stamp) => {
                files.set_modified(file, Timestamp(stamp))?;
                self.guest.write_u32(fcb + fcb::TIME_AND_DATE, stamp.rotate_left(16))?;
                (0, position)
            }
        };
        self.guest.write_u32(fcb + fcb::SIZE, self.host.files().metadata(file)?.size)?;
        Ok(self.guest.write_u32(fcb + fcb::POSITION, position).map(|()| result)?)
    }

    fn on_stream(&mut self, handle: u32) -> Outcome<u32> {
        let Request { command, pointer, parameter: length, mode, fcb, .. } = self.request;
        let position = self.guest.read_u32(fcb + fcb::POSITION)?;
        let (result, position) = match (command, handle) {
            (0x4C, 0) => {
                let wanted = length.min(Address::MASK) as usize;
                self.with_iocs(|cx| cx.await_stdin(wanted))?;
                let bytes = self.iocs.common.stdin.take(wanted);
                self.guest.write_bytes(pointer, &bytes)?;
                (bytes.len() as u32, self.iocs.common.stdin.position() as u32)
            }
            (0x4D, 1..) => {
                let stream = if handle == 1 { Stream::Stdout } else { Stream::Stderr };
                let (bytes, shows) =
                    (self.guest.read_bytes(pointer, length)?, self.remote.has_console);
                self.with_iocs(|cx| {
                    if !shows {
                        return cx.write_host(stream, &bytes);
                    }
                    // What goes to a file is not for the console's hook to act on.
                    let mut rest = &bytes[..];
                    while let Some(unclaimed) = x68kit_iocs::print(cx, stream, rest)? {
                        rest = &rest[unclaimed.written..];
                    }
                    Ok(())
                })?;
                (length, position.saturating_add(length))
            }
            (0x4E, 0) => {
                let ahead =
                    if mode == 2 { usize::MAX } else { length.cast_signed().max(0) as usize };
                self.with_iocs(|cx| cx.await_stdin(ahead))?;
                let target =
                    self.seek_target(position, self.iocs.common.stdin.known_length() as u32)?;
                let is_kept = self.iocs.common.stdin.seek(target.into());
                is_kept.then_some((target, target)).ok_or(DosError::CannotSeek)?
            }
            (0x4E, _) => (position, position),
            (0x4D, _) => return Err(FileError::BadAccess.into()),
            (0x4F, _) => (self.now().0, position),
            _ => return Ok(0),
        };
        // Human68k compares the two to tell whether input is left.
        let size = if handle == 0 { self.stdin_size() } else { position };
        self.guest.write_u32(fcb + fcb::SIZE, size)?;
        Ok(self.guest.write_u32(fcb + fcb::POSITION, position).map(|()| result)?)
    }

    /// As far as it is known, and one more while more may come.
    fn stdin_size(&self) -> u32 {
        let stdin = &self.iocs.common.stdin;
        (stdin.known_length() as u32).saturating_add((!stdin.has_ended()).into())
    }

    fn with_iocs<T>(
        &mut self,
        work: impl FnOnce(&mut x68kit_iocs::Context) -> x68kit_iocs::call::Outcome<T>,
    ) -> Outcome<T> {
        self.iocs.with_context(self.guest.reborrow(), &mut self.host, work).map_err(Failure::lift)
    }

    fn free_space(&mut self) -> Outcome<u32> {
        let drive = self.drive()?;
        let information = self.host.files().drive_info(drive)?;
        storage::drives::write_free_space(&mut self.guest, self.request.pointer, information)
    }

    fn drive_state(&mut self) -> Outcome<u32> {
        const INSERTED: u8 = 0x02;
        const NOT_READY: u8 = 0x04;
        const PROTECTED: u8 = 0x08;
        let state = match self.drive().map(|drive| self.host.files().drive_info(drive)) {
            Ok(Ok(drive)) => INSERTED | if drive.read_only { PROTECTED } else { 0 },
            _ => NOT_READY,
        };
        Ok(self.guest.write_u8(self.request.address + Request::MODE, state).map(|()| 0)?)
    }
}
