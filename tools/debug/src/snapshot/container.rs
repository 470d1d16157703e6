//! The envelope of a snapshot file: magic, version, and a gzip stream, which carries the checksum.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use x68kit_formats::check_size;

use super::SnapshotError;
use super::migration::VERSION;

const MAGIC: &[u8; 16] = b"x68kit snapshot\n";
/// The most that the contents take: room for a machine and three full overlays.
pub(super) const MEGABYTES: u32 = 256;

pub(super) fn seal(contents: &[u8], mut file: impl Write) -> io::Result<()> {
    check_size(contents.len() as u64, MEGABYTES)?;
    file.write_all(MAGIC)?;
    file.write_all(&VERSION.to_be_bytes())?;
    let mut stream = GzEncoder::new(file, Compression::fast());
    stream.write_all(contents)?;
    stream.finish()?.flush()
}

/// The version and the contents.
pub(super) fn unseal(file: &[u8]) -> Result<(u32, Vec<u8>), SnapshotError> {
    let rest = file.strip_prefix(MAGIC).ok_or(SnapshotError::Foreign)?;
    let cut_short = || SnapshotError::Damaged("it is cut short".into());
    let (version, stream) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_be_bytes(*version);
    if !(1..=VERSION).contains(&version) {
        return Err(SnapshotError::Version(version));
    }
    let mut decoder = GzDecoder::new(stream);
    let mut contents = Vec::new();
    let unpacked =
        decoder.by_ref().take((u64::from(MEGABYTES) << 20) + 1).read_to_end(&mut contents);
    check_size(contents.len() as u64, MEGABYTES)?;
    match unpacked {
        Ok(_) if decoder.into_inner().is_empty() => Ok((version, contents)),
        Ok(_) => Err(SnapshotError::Damaged("it goes on after its end".into())),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(cut_short()),
        Err(error) => Err(SnapshotError::Damaged(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONTENTS: &[u8] = b"the state of a very small machine";

    fn sealed() -> Vec<u8> {
        let mut file = Vec::new();
        seal(CONTENTS, &mut file).unwrap();
        file
    }

    #[test]
    fn no_flipped_bit_yields_other_contents() {
        assert_eq!(unseal(&sealed()).unwrap(), (VERSION, CONTENTS.to_vec()));
        for bit in 0..8 * sealed().len() {
            let mut file = sealed();
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(unseal(&file).ok().is_none_or(|(_, read)| read == CONTENTS), "bit {bit}");
        }
    }

    #[test]
    fn a_file_of_any_other_length_is_refused() {
        let file = sealed();
        for length in 0..file.len() {
            assert!(unseal(&file[..length]).is_err(), "{length} bytes");
        }
        assert!(unseal(&[&file[..], &[0]].concat()).is_err());
    }

    #[test]
    fn a_later_version_is_refused_by_number() {
        let mut file = sealed();
        file[MAGIC.len() + 3] = 9;
        assert!(matches!(unseal(&file), Err(SnapshotError::Version(9))));
    }
}
