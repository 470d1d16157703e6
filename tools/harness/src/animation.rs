//! Records the screen as an animated PNG, which browsers play and which loses no colour.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, ensure};
use png::{Compression, DeflateCompression, Filter};

use crate::picture::{Picture, rgb_encoder};

/// Browsers slow down animations that are much faster than this.
const MIN_FRAME_DELAY: Duration = Duration::from_millis(45);
const MAX_BYTES: usize = 256 << 20;

/// A picture that stays for a while, kept compressed.
struct Still {
    png: Vec<u8>,
    size: (u32, u32),
    from: Duration,
}

/// The pictures of a run so far.
#[derive(Default)]
pub struct Animation {
    stills: Vec<Still>,
    latest: Option<Picture>,
    /// When a picture was last looked at.
    sampled: Duration,
    bytes: usize,
}

impl Animation {
    /// Offers the screen at the emulated time `now`. `picture` is called if it is time for another.
    pub fn offer(
        &mut self,
        now: Duration,
        picture: impl FnOnce() -> Picture,
    ) -> anyhow::Result<()> {
        if self.latest.is_some() && now < self.sampled + MIN_FRAME_DELAY {
            return Ok(());
        }
        self.sampled = now;
        let picture = picture();
        if self.latest.as_ref() != Some(&picture) {
            let png = picture.encode(Compression::Fast)?;
            self.bytes += png.len();
            ensure!(
                self.bytes <= MAX_BYTES,
                "the animation is full: it holds the first {} s",
                now.as_secs()
            );
            self.stills.push(Still { png, size: (picture.width, picture.height), from: now });
            self.latest = Some(picture);
        }
        Ok(())
    }

    /// The animation as a file that loops. Every picture takes the size that was shown longest.
    pub fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        let mut shown = BTreeMap::<_, Duration>::new();
        for (still, duration) in self.timed_stills() {
            *shown.entry(still.size).or_default() += duration;
        }
        let longest = shown.into_iter().max_by_key(|&(_, duration)| duration);
        let ((width, height), _) = longest.context("the run ended before its first picture")?;

        let mut bytes = Vec::new();
        let mut encoder = rgb_encoder(&mut bytes, width, height);
        encoder.set_animated(self.stills.len() as u32, 0)?;
        // Tiles repeat exactly, which filters hide: this is smaller than the default, and faster.
        encoder.set_deflate_compression(DeflateCompression::Level(3));
        encoder.set_filter(Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut before = None;
        for (still, duration) in self.timed_stills() {
            let picture = stretch(Picture::from_png(&still.png)?, width, height);
            let (left, top, patch) = changed_part(before.as_ref(), &picture);
            writer.reset_frame_position()?;
            writer.set_frame_dimension(patch.width, patch.height)?;
            writer.set_frame_position(left, top)?;
            writer.set_frame_delay(duration.as_millis().try_into().unwrap_or(u16::MAX), 1000)?;
            writer.write_image_data(patch.pixels.as_flattened())?;
            before = Some(picture);
        }
        writer.finish()?;
        Ok(bytes)
    }

    fn timed_stills(&self) -> impl Iterator<Item = (&Still, Duration)> {
        let ends = self.stills.iter().skip(1).map(|still| still.from);
        let ends = ends.chain([self.sampled + MIN_FRAME_DELAY]);
        self.stills.iter().zip(ends).map(|(still, end)| (still, end.saturating_sub(still.from)))
    }
}

fn stretch(picture: Picture, width: u32, height: u32) -> Picture {
    if (picture.width, picture.height) == (width, height) {
        return picture;
    }
    Picture::from_fn(width, height, |x, y| {
        picture.pixel(x * picture.width / width, y * picture.height / height).unwrap_or_default()
    })
}

/// The smallest rectangle of `after` that covers what changed, with its left and top. The two have
/// the same size.
fn changed_part(before: Option<&Picture>, after: &Picture) -> (u32, u32, Picture) {
    let Some(before) = before else { return (0, 0, after.clone()) };
    let width = after.width as usize;
    let rows = before.pixels.chunks(width).zip(after.pixels.chunks(width)).enumerate();
    let spans = rows.filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        Some(((0..width).find(differs)?, y, (0..width).rfind(differs)?, y))
    });
    let (left, top, right, bottom) =
        spans.reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3)).unwrap_or_default();
    let rows: Vec<_> = (top..=bottom).map(|y| &after.pixels[y * width..][left..=right]).collect();
    let (width, height) = ((right - left + 1) as u32, rows.len() as u32);
    (left as u32, top as u32, Picture { width, height, pixels: rows.concat() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_stored_and_stills_keep_their_time() {
        let dot_at = |at| Picture::from_fn(8, 4, |x, y| [u8::from((x, y) == (at, 2)); 3]);
        let mut animation = Animation::default();
        for (millis, at) in [(0, 1), (10, 7), (50, 1), (100, 3), (150, 3)] {
            animation.offer(Duration::from_millis(millis), || dot_at(at)).unwrap();
        }
        let file = std::io::Cursor::new(animation.to_png().unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut frames = Vec::new();
        while reader.next_frame(&mut [0; 8 * 4 * 3]).is_ok() {
            let at = reader.info().frame_control.unwrap();
            frames.push((at.x_offset, at.y_offset, at.width, at.height, at.delay_num));
        }
        assert_eq!(frames, [(0, 0, 8, 4, 100), (1, 2, 3, 1, 95)]);
    }
}
