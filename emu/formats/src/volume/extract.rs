//! Follows a path through volumes, such as `DISKS.ZIP/GAME.XDF/GAME.X`.

use super::{Member, MemberName, Skipped, Volume, VolumeError, VolumeKind, name};

/// Why a path through volumes leads to no file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum ExtractError {
    #[error("{0} is no archive")]
    NotAVolume(String),
    #[error("{volume}: {cause}")]
    Volume { volume: String, cause: VolumeError },
    #[error("{volume} holds no file {path}")]
    NoSuchFile { volume: String, path: String },
    #[error("{volume}: {member}")]
    Skipped { volume: String, member: Skipped },
}

impl Volume {
    /// The file at `path` in the volume `name`, whose contents are `bytes`: the path that leads to
    /// it from `name`, and its contents. An empty path gives the volume itself.
    pub fn extract(
        mut name: String,
        mut bytes: Vec<u8>,
        path: &str,
    ) -> Result<(String, Vec<u8>), ExtractError> {
        let names = name::split_unicode(path);
        let mut wanted = &names[..];
        while !wanted.is_empty() {
            let member = find(&name, &bytes, wanted)?;
            wanted = &wanted[member.path.len()..];
            (name, bytes) = (format!("{name}/{}", member.display_path()), member.contents);
        }
        Ok((name, bytes))
    }
}

/// The file of one volume that `wanted` starts with.
fn find(name: &str, bytes: &[u8], wanted: &[MemberName]) -> Result<Member, ExtractError> {
    let volume = name.to_owned();
    let Some(kind) = VolumeKind::detect(name.as_bytes(), bytes) else {
        return Err(ExtractError::NotAVolume(volume));
    };
    let unpacked = Volume::parse(bytes, kind)
        .map_err(|cause| ExtractError::Volume { volume: volume.clone(), cause })?;
    let is_wanted = |member: &Member| {
        !member.is_directory()
            && member.path.len() <= wanted.len()
            && member.path.iter().zip(wanted).all(|(name, wanted)| name.matches(wanted))
    };
    if let Some((member, reason)) = unpacked.unreadable.into_iter().find(|it| is_wanted(&it.0)) {
        let member = Skipped { path: member.display_path(), reason };
        return Err(ExtractError::Skipped { volume, member });
    }
    // Names may differ only in case, and a later member replaces an earlier one of its name.
    let found = unpacked.members.into_iter().filter(is_wanted);
    match (found.max_by_key(|member| wanted.starts_with(&member.path)), unpacked.lost_end) {
        (Some(member), _) => Ok(member),
        (None, Some(member)) => Err(ExtractError::Skipped { volume, member }),
        (None, None) => Err(ExtractError::NoSuchFile { volume, path: super::display(wanted) }),
    }
}
