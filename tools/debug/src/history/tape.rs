//! A recording with a play head. Positions stay valid when its beginning is forgotten.

pub(super) struct Tape<T> {
    items: Vec<T>,
    /// The position of `items[0]`.
    forgotten: usize,
    head: usize,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self { items: Vec::new(), forgotten: 0, head: 0 }
    }
}

impl<T> Tape<T> {
    pub(super) fn position(&self) -> usize {
        self.head
    }

    pub(super) fn wind_to(&mut self, position: usize) {
        self.head = position;
    }

    /// What is still to be played.
    pub(super) fn ahead(&self) -> &[T] {
        &self.items[self.head - self.forgotten..]
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.head += count;
    }

    /// Appends to the tape, and leaves the head at its end.
    pub(super) fn record(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.head = self.forgotten + self.items.len();
    }

    pub(super) fn erase_ahead(&mut self) {
        self.items.truncate(self.head - self.forgotten);
    }

    pub(super) fn forget_before(&mut self, position: usize) {
        self.items.drain(..position - self.forgotten);
        self.items.shrink_to_fit();
        self.forgotten = position;
    }

    /// The memory that the items take.
    pub(super) fn size(&self) -> usize {
        size_of_val(&self.items[..])
    }
}
