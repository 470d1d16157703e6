//! The drives that are archives or disk images: mounting their bytes, and what the guest changes.

use std::io;
use std::path::{Path, PathBuf};

use x68kit_formats::saves::Changes;
use x68kit_formats::{
    Digest, Disk, Member, MemberName, Skipped, Volume, VolumeError, VolumeId, VolumeKind, sjis,
};

use super::mounts::Backing;
use super::overlay::Overlay;
use super::{Access, DiskMount, Drive, Drives, GuestPath, MountError, Protection};

/// An archive or a disk image, in memory.
#[doc(hidden)]
pub struct VolumeFile {
    pub id: VolumeId,
    pub kind: VolumeKind,
    /// As messages name it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl VolumeFile {
    /// The file `name` whose contents are `bytes`, or the one at the path `member` inside it, if
    /// that is not empty.
    pub fn new(name: &Path, bytes: Vec<u8>, member: &str) -> Result<Self, MountError> {
        let id = VolumeId::new(&name.file_name().unwrap_or_default().to_string_lossy(), &bytes);
        if member.is_empty() {
            return Self::identified(id, name.to_owned(), bytes);
        }
        let path = name.join(member);
        let (_, bytes) = Volume::extract(name.display().to_string(), bytes, member)
            .map_err(|cause| MountError::Member { path: path.clone(), cause })?;
        Self::identified(id.inner(member, Digest::of(&bytes)), path, bytes)
    }

    pub fn identified(id: VolumeId, path: PathBuf, bytes: Vec<u8>) -> Result<Self, MountError> {
        match VolumeKind::detect(path.as_os_str().as_encoded_bytes(), &bytes) {
            Some(kind) => Ok(Self { id, kind, path, bytes }),
            None => Err(MountError::UnknownKind(path)),
        }
    }

    /// None if it is an archive.
    pub fn into_disks(self) -> Result<Vec<Disk>, MountError> {
        let Self { id, kind, path, bytes } = self;
        kind.parse_disks(&id, bytes).map_err(|cause| MountError::Volume { path, cause })
    }
}

/// For x68kit's own use.
#[doc(hidden)]
impl Drives {
    /// Makes an archive or a disk image a drive. Returns the members that cannot be unpacked, of
    /// which the user should be told.
    pub fn mount_file(
        &mut self,
        drive: Drive,
        file: VolumeFile,
        protection: Protection,
    ) -> Result<Vec<Skipped>, MountError> {
        let (checksum, path) = (crc32fast::hash(&file.bytes), file.path.clone());
        if file.kind.is_disk() {
            let disk = file.into_disks()?.swap_remove(0);
            return self.mount_disk(drive, DiskMount { disk, protection, path, checksum });
        }
        let volume = Volume::parse(&file.bytes, file.kind);
        let volume = volume.map_err(|cause| MountError::Volume { path, cause })?;
        let (skipped, overlay) = (volume.skipped(), Overlay::new(volume, file.id, checksum));
        self.insert(drive, Backing::Volume(overlay), protection).map(|()| skipped)
    }

    /// Makes the files on a disk a drive.
    pub fn mount_disk(
        &mut self,
        drive: Drive,
        mount: DiskMount,
    ) -> Result<Vec<Skipped>, MountError> {
        let volume = match Volume::of_disk(&mount.disk) {
            Ok(volume) => volume,
            Err(VolumeError::NoFileSystem) => return Err(MountError::NoFileSystem(mount.into())),
            Err(cause) => return Err(MountError::Volume { path: mount.path, cause }),
        };
        // Snapshots know the members by their order, which written sectors may change.
        let mut checksum = crc32fast::Hasher::new_with_initial(mount.checksum);
        mount.disk.changes().blocks.values().for_each(|block| checksum.update(block));
        let skipped = volume.skipped();
        let overlay = Overlay::new(volume, mount.disk.id.clone(), checksum.finalize());
        self.insert(drive, Backing::Volume(overlay), mount.protection)?;
        self.mounts.entry(drive).and_modify(|it| it.disk = Some(mount));
        Ok(skipped)
    }

    /// The disk whose files a drive shows, without the guest's changes to those.
    pub fn disk(&self, drive: Drive) -> Option<&DiskMount> {
        self.mounts.get(&drive)?.disk.as_ref()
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
        self.mount_file(drive, VolumeFile::identified(id, path, bytes)?, Protection::Writable)
    }

    /// Mounts an empty volume that belongs to the volume `owner`, and is saved with it.
    pub fn mount_blank(&mut self, drive: Drive, owner: &VolumeId) -> Result<(), MountError> {
        let id = owner.part(&drive.to_string());
        let overlay = Overlay::new(Volume::default(), id, Overlay::BLANK_CHECKSUM);
        self.insert(drive, Backing::Volume(overlay), Protection::Writable)
    }

    /// Makes loose files a drive.
    pub fn mount_members(
        &mut self,
        drive: Drive,
        members: Vec<Member>,
        id: VolumeId,
    ) -> Result<(), MountError> {
        let mut volume = Volume::default();
        volume.members = members;
        let checksum = crc32fast::hash(id.digest.to_string().as_bytes());
        self.insert(
            drive,
            Backing::Volume(Overlay::new(volume, id, checksum)),
            Protection::Writable,
        )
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
