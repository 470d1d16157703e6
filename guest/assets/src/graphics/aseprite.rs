//! Aseprite's own files: frames, their times, and tags.
//!
//! Reference: `docs/ase-file-specs.md` in Aseprite's repository.

use asefile::{AnimationDirection, AsepriteFile};

use super::image::{Image, check_size};
use super::sprites::Tag;
use crate::error::{Error, Result, bail};

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const COLOR_PROFILE_CHUNK: [u8; 2] = [0x07, 0x20];
const TAGS_CHUNK: [u8; 2] = [0x18, 0x20];
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

pub(crate) struct File {
    /// Each with its time in milliseconds. There is at least one.
    pub(crate) frames: Vec<(Image, u32)>,
    pub(crate) tags: Vec<Tag>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<File> {
    let mut bytes = bytes.to_vec();
    let mut reversed = Vec::new();
    // What this cannot follow, the reader refuses with a better message.
    let _ = simplify(&mut bytes, &mut reversed);
    // The reader trusts some of a file's numbers, and panics if they are wrong.
    std::panic::catch_unwind(|| convert(&bytes, &reversed))
        .unwrap_or_else(|_| bail!("it is a damaged Aseprite file"))
}

fn convert(bytes: &[u8], reversed: &[u32]) -> Result<File> {
    let file = AsepriteFile::read(bytes)
        .map_err(|error| Error::new(format!("cannot read it as an Aseprite file: {error}")))?;
    let (width, height) = (file.width() as u32, file.height() as u32);
    check_size(width, height.saturating_mul(file.num_frames()))?;
    let pictures: Vec<_> = (0..file.num_frames()).map(|index| file.frame(index).image()).collect();
    let pixels: Vec<_> = pictures.iter().map(|picture| picture.as_raw().as_chunks().0).collect();
    let times = (0..file.num_frames()).map(|index| file.frame(index).duration());
    let frames = Image::from_rgba(width, height, &pixels).into_iter().zip(times).collect();

    let mut tags = Vec::new();
    for (index, tag) in (0..file.num_tags()).map(|index| (index, file.tag(index))) {
        let last = tag.to_frame().min(file.num_frames() - 1);
        let mut order: Vec<usize> = (tag.from_frame() as usize..=last as usize).collect();
        if order.is_empty() {
            bail!("the tag {:?} has no frames", tag.name());
        }
        if tag.animation_direction() == AnimationDirection::Reverse || reversed.contains(&index) {
            order.reverse();
        }
        if tag.animation_direction() == AnimationDirection::PingPong {
            let back: Vec<usize> = order[1..].iter().rev().skip(1).copied().collect();
            order.extend(back);
        }
        tags.push(Tag { name: tag.name().into(), order });
    }
    Ok(File { frames, tags })
}

/// The reader refuses two things that Aseprite saves: a colour profile other than sRGB, which means
/// nothing here, and a ping-pong that starts from its end. This rewrites both, and lists such tags.
fn simplify(bytes: &mut [u8], reversed: &mut Vec<u32>) -> Option<()> {
    let number = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    let frame = bytes.get_mut(HEADER..)?;
    let frame_size = number(frame)?;
    let mut rest = frame.get_mut(FRAME_HEADER..frame_size)?;
    loop {
        let size = number(rest)?;
        let (kind, data) = rest.split_off_mut(..size)?.get_mut(4..)?.split_first_chunk_mut()?;
        if *kind == COLOR_PROFILE_CHUNK {
            data.get_mut(..4)?.fill(0);
        } else if *kind == TAGS_CHUNK {
            let mut tags = data.get_mut(10..)?;
            for index in 0.. {
                let Some(&name_length) = tags.get(17..).and_then(<[u8]>::first_chunk) else {
                    break;
                };
                let tag =
                    tags.split_off_mut(..19 + usize::from(u16::from_le_bytes(name_length)))?;
                if tag[4] == PING_PONG_REVERSE {
                    tag[4] = PING_PONG;
                    reversed.push(index);
                }
            }
        }
    }
}
