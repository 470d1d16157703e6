//! Executable memory. No page is ever writable and executable at once.

use memmap2::MmapMut;
use region::Protection;

use super::BackendError;

/// A cache line, which is also more than any constant in the code needs.
const ALIGNMENT: usize = 64;

pub(super) struct CodeMemory {
    map: MmapMut,
    used: usize,
    /// The part of `used` that is never reclaimed.
    kept: usize,
}

impl CodeMemory {
    pub(super) fn new(size: usize) -> Result<Self, BackendError> {
        Ok(Self { map: MmapMut::map_anon(size).map_err(BackendError::Memory)?, used: 0, kept: 0 })
    }

    pub(super) fn has_room_for(&self, code: &[u8]) -> bool {
        self.used + code.len() <= self.map.len()
    }

    #[expect(unsafe_code, reason = "page protection has no safe interface")]
    pub(super) fn place(&mut self, code: &[u8]) -> Result<usize, BackendError> {
        let end = self.used + code.len();
        let place = self.map.get_mut(self.used..end).ok_or(BackendError::CacheTooSmall)?;
        let bounds = place.as_ptr_range();
        let protect = |protection| {
            // SAFETY: the pages belong to the map, and none of their code runs while it is
            // borrowed mutably.
            unsafe { region::protect(bounds.start, code.len(), protection) }
                .map_err(|error| BackendError::Memory(std::io::Error::other(error)))
        };
        protect(Protection::READ_WRITE)?;
        place.copy_from_slice(code);
        protect(Protection::READ_EXECUTE)?;
        // SAFETY: the range is mapped and readable.
        if !unsafe { clear_cache::clear_cache(bounds.start, bounds.end) } {
            return Err(BackendError::Memory(std::io::Error::last_os_error()));
        }
        self.used = end.next_multiple_of(ALIGNMENT);
        Ok(bounds.start.expose_provenance())
    }

    pub(super) fn keep_all(&mut self) {
        self.kept = self.used;
    }

    pub(super) fn reclaim(&mut self) {
        self.used = self.kept;
    }
}
