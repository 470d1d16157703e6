//! A cursor over bytes whose reads fail, instead of panicking, at the end.

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    pub(crate) fn word(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub(crate) fn long(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// The bytes before the next NUL, which is consumed too.
    pub(crate) fn until_nul(&mut self) -> Option<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == 0)?;
        self.bytes(length + 1).map(|bytes| &bytes[..length])
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }
}

/// The big-endian long at a fixed offset of a header whose length has been checked.
pub(crate) fn long_at(header: &[u8], offset: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| header[offset + index]))
}
