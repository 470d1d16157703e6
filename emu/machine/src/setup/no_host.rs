//! What stands in for the part of a setup that reaches the host's files, where there is no host.

use std::path::Path;

use x68kit_formats::Disk;
use x68kit_human68k::drives::{Drives, GuestPath};

use super::disks::DriveDisks;
use super::locate::{Located, Locator};
use super::media::Media;
use super::{BootError, Setup};
use crate::Config;

#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signatures are the host's")]
impl Setup {
    pub(super) fn mount_host_drives(
        &self,
        config: &Config,
        _: &mut Media,
    ) -> Result<(), BootError> {
        config.drives.is_empty().then_some(()).ok_or_else(refusal)
    }

    pub(super) fn withholds_folder(&self, _: &Config, _: &Drives, _: &Located) -> bool {
        false
    }

    pub(super) fn followed_folder(&self, _: &mut Drives) -> Result<Option<GuestPath>, BootError> {
        Ok(None)
    }

    pub(super) fn locate_on_host(&self, _: &mut Locator) -> Result<Option<Located>, BootError> {
        Ok(None)
    }

    pub(super) fn disks_on_host(_: &Path) -> Result<Vec<Disk>, BootError> {
        Ok(Vec::new())
    }

    pub(super) fn host_drive_disks(
        &self,
        config: &Config,
        media: &mut Media,
    ) -> Result<Vec<DriveDisks>, BootError> {
        self.mount_host_drives(config, media).map(|()| Vec::new())
    }

    pub(super) fn read_rom(_: &Path) -> Result<Vec<u8>, BootError> {
        Err(refusal())
    }

    pub(super) fn read_system_disk(_: &Path) -> Result<Disk, BootError> {
        Err(refusal())
    }
}

fn refusal() -> BootError {
    BootError::Setting("only the feature `host` can read a path".into())
}
