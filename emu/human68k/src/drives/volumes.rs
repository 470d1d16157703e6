//! The drives that are archives or disk images: mounting their bytes, and what the guest changes.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use x68kit_formats::saves::Changes;
use x68kit_formats::{Digest, MemberName, Skipped, Volume, VolumeKind, sjis};

use super::mounts::Backing;
use super::overlay::Overlay;
use super::{Access, Drive, Drives, GuestPath, MountError, Protection};

/// What an archive or disk image is known by, wherever it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VolumeId {
    /// Of its bytes.
    pub digest: Digest,
    /// Its file name, after those of the archives around it.
    pub name: String,
    /// The digests of those archives.
    pub containers: BTreeSet<Digest>,
}

impl VolumeId {
    /// Of something called `name` within this volume.
    fn inner(&self, name: &str, digest: Digest) -> Self {
        let containers = self.containers.iter().copied().chain([self.digest]).collect();
        Self { digest, name: format!("{}/{name}", self.name), containers }
    }
}

/// For x68kit's own use.
#[doc(hidden)]
impl Drives {
    /// Makes an archive or a disk image a drive: the file `name` whose contents are `bytes`, or
    /// the one at the path `member` inside it, if that is not empty. Returns the members that
    /// cannot be unpacked, of which the user should be told.
    pub fn mount_bytes(
        &mut self,
        drive: Drive,
        (name, bytes): (&Path, Vec<u8>),
        member: &str,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        let file_name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let id =
            VolumeId { digest: Digest::of(&bytes), name: file_name, containers: BTreeSet::new() };
        if member.is_empty() {
            return self.unpack(drive, id, name, &bytes, protection);
        }
        let path = name.join(member);
        let (_, bytes) = Volume::extract(name.display().to_string(), bytes, member)
            .map_err(|cause| MountError::Member { path: path.clone(), cause })?;
        self.unpack(drive, id.inner(member, Digest::of(&bytes)), &path, &bytes, protection)
    }

    fn unpack(
        &mut self,
        drive: Drive,
        id: VolumeId,
        path: &Path,
        bytes: &[u8],
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        let kind = VolumeKind::detect(path.as_os_str().as_encoded_bytes(), bytes);
        let kind = kind.ok_or_else(|| MountError::UnknownKind(path.to_owned()))?;
        let invalid = |cause| MountError::Volume { path: path.to_owned(), cause };
        let volume = Volume::parse(bytes, kind).map_err(invalid)?;
        let skipped = volume.skipped();
        let overlay = Overlay::new(volume, id, crc32fast::hash(bytes));
        self.insert(drive, Backing::Volume(overlay), protection).map(|()| skipped)
    }

    fn overlay(&self, drive: Drive) -> Option<&Overlay> {
        self.mounts.get(&drive)?.overlay()
    }

    /// Mounts an archive or a disk image that lies in another.
    pub fn mount_member(
        &mut self,
        drive: Drive,
        file: &GuestPath,
    ) -> Result<Vec<Skipped>, MountError> {
        let path = PathBuf::from(file.to_string());
        let unreadable =
            |cause| MountError::Unreadable { path: path.clone(), cause: io::Error::other(cause) };
        let bytes = self.read_file(file).map_err(unreadable)?;
        let outer = self.volume(file.drive).ok_or_else(|| MountError::UnknownKind(path.clone()))?;
        let name = self
            .member_name(file)
            .map_or_else(|| sjis::decode(file.name().unwrap_or_default()), MemberName::to_string);
        let id = outer.inner(&name, Digest::of(&bytes));
        self.unpack(drive, id, &path, &bytes, Protection::Writable)
    }

    /// Mounts an empty volume that belongs to the volume `owner`, and is saved with it.
    pub fn mount_blank(&mut self, drive: Drive, owner: &VolumeId) -> Result<(), MountError> {
        let name = drive.to_string();
        let id = owner.inner(&name, owner.digest.join(name.as_bytes()));
        let overlay = Overlay::new(Volume::default(), id, Overlay::BLANK_CHECKSUM);
        self.insert(drive, Backing::Volume(overlay), Protection::Writable)
    }

    /// What a drive is, unless it is a folder.
    pub fn volume(&self, drive: Drive) -> Option<&VolumeId> {
        self.overlay(drive).map(Overlay::id)
    }

    /// The name that a volume has for a member, if the guest sees another.
    pub fn member_name(&self, path: &GuestPath) -> Option<&MemberName> {
        self.overlay(path.drive)?.member_name(&path.components)
    }

    /// Why a member of a volume cannot be read or, for its root, why members may be missing.
    pub fn damage(&self, path: &GuestPath) -> Option<String> {
        self.overlay(path.drive)?.damage(&path.components)
    }

    /// Whether `path` came with its volume, and was not added by a guest.
    pub fn is_original(&self, path: &GuestPath) -> bool {
        self.overlay(path.drive).is_some_and(|overlay| overlay.is_original(&path.components))
    }

    /// A number that changes whenever the guest may have changed the drive.
    pub fn revision(&self, drive: Drive) -> u64 {
        self.mounts.get(&drive).map_or(0, |mount| mount.revision)
    }

    /// How a volume differs from its original. A file that the guest has cut short and is still
    /// writing is given as it is in `previous`.
    pub fn changes(&self, drive: Drive, previous: &Changes) -> Changes {
        let usages = self.open.values().map(|open| &open.usage);
        let written = usages.filter(|it| it.path.drive == drive && it.access == Access::ReadWrite);
        let written: Vec<_> = written.map(|usage| &usage.path.components[..]).collect();
        self.overlay(drive).map(|overlay| overlay.changes(previous, &written)).unwrap_or_default()
    }

    /// Gives a volume that has just been mounted what earlier runs have saved on it.
    pub fn apply(&mut self, drive: Drive, changes: &Changes) {
        if let Some(Backing::Volume(overlay)) =
            self.mounts.get_mut(&drive).map(|it| &mut it.backing)
        {
            overlay.apply(changes);
        }
    }
}
