//! Holds many serialised machines in little memory, by sharing the pages that they have in common.
//!
//! The serialiser hands over each large buffer (RAM, video memory) in a single write. Pages are cut
//! from the start of each such write, so they line up from one image to the next however much the
//! small fields in between grow or shrink. No part of the machine has to know about any of this.

use std::io::{self, Read, Write};
use std::sync::Arc;

const PAGE_SIZE: usize = 4096;
/// The two reference counts in front of a page's bytes.
const PAGE_OVERHEAD: usize = 2 * size_of::<usize>();

type Page = Arc<[u8]>;

/// A byte stream, as runs of pages: one run for each large write, and one for what lies between.
#[derive(Default)]
pub(super) struct Image {
    runs: Vec<Vec<Page>>,
}

impl Image {
    /// The memory that dropping this image would free.
    pub(super) fn exclusive_size(&self) -> usize {
        let owned = |page: &Page| match Arc::strong_count(page) {
            1 => PAGE_OVERHEAD + page.len(),
            _ => 0,
        };
        self.runs.iter().flatten().map(|page| size_of::<Page>() + owned(page)).sum()
    }

    pub(super) fn reader(&self) -> impl Read {
        Reader { pages: self.runs.iter().flatten(), rest: &[] }
    }
}

/// Builds an [`Image`] that shares what it can with a similar one.
pub(super) struct ImageWriter<'a> {
    similar: &'a Image,
    zeros: &'a ZeroPage,
    image: Image,
    small_writes: Vec<u8>,
}

/// The page that most of a 12 MB machine consists of. Its owner outlives all images.
pub(super) struct ZeroPage(Page);

impl Default for ZeroPage {
    fn default() -> Self {
        Self([0; PAGE_SIZE].into())
    }
}

impl<'a> ImageWriter<'a> {
    pub(super) fn new(similar: &'a Image, zeros: &'a ZeroPage) -> Self {
        Self { similar, zeros, image: Image::default(), small_writes: Vec::new() }
    }

    pub(super) fn finish(mut self) -> Image {
        self.end_small_writes();
        self.image
    }

    fn end_small_writes(&mut self) {
        let bytes = std::mem::take(&mut self.small_writes);
        self.push_run(&bytes);
    }

    fn push_run(&mut self, bytes: &[u8]) {
        let similar = self.similar.runs.get(self.image.runs.len());
        let pages = bytes.chunks(PAGE_SIZE).enumerate().map(|(index, chunk)| {
            let mut known =
                similar.and_then(|run| run.get(index)).into_iter().chain([&self.zeros.0]);
            known.find(|page| ***page == *chunk).map_or_else(|| chunk.into(), Arc::clone)
        });
        self.image.runs.push(pages.collect());
    }
}

impl Write for ImageWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() < PAGE_SIZE {
            self.small_writes.extend_from_slice(bytes);
        } else {
            self.end_small_writes();
            self.push_run(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Reader<'a, I> {
    pages: I,
    rest: &'a [u8],
}

impl<'a, I: Iterator<Item = &'a Page>> Read for Reader<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() {
            self.rest = self.pages.next().map_or(&[], |page| page);
        }
        self.rest.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image_of(pieces: &[&[u8]], similar: &Image, zeros: &ZeroPage) -> Image {
        let mut writer = ImageWriter::new(similar, zeros);
        for bytes in pieces {
            writer.write_all(bytes).unwrap();
        }
        writer.finish()
    }

    #[test]
    fn an_image_reads_back_what_was_written() {
        let mut random = fastrand::Rng::with_seed(1);
        let zeros = ZeroPage::default();
        let mut previous = Image::default();
        for _ in 0..50 {
            let writes: Vec<Vec<u8>> =
                (0..6).map(|_| vec![random.u8(..3); random.usize(..3 * PAGE_SIZE)]).collect();
            let slices: Vec<&[u8]> = writes.iter().map(Vec::as_slice).collect();
            previous = image_of(&slices, &previous, &zeros);
            let mut read = Vec::new();
            previous.reader().read_to_end(&mut read).unwrap();
            assert!(read == writes.concat());
        }
    }

    #[test]
    fn one_changed_byte_costs_one_page_even_when_the_fields_before_it_grow() {
        let zeros = ZeroPage::default();
        let mut memory: Vec<u8> = (0..64 * PAGE_SIZE).map(|n| (n % 251) as u8).collect();
        let first = image_of(&[b"short", &memory], &Image::default(), &zeros);
        assert!(first.exclusive_size() > memory.len());
        memory[10_000] ^= 1;
        let second = image_of(&[b"much longer", &memory], &first, &zeros);
        assert!((PAGE_SIZE..2 * PAGE_SIZE).contains(&second.exclusive_size()));
    }
}
