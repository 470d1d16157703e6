//! Locks and channels for one thread, which never has to wait.

use core::cell::{BorrowMutError, OnceCell, RefCell, RefMut};
pub use core::sync::*;

pub use heap::sync::*;

#[derive(Debug, Default)]
pub struct Mutex<T>(RefCell<T>);

// SAFETY: there is one thread.
unsafe impl<T: Send> Sync for Mutex<T> {}

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub fn lock(&self) -> Result<MutexGuard<'_, T>, BorrowMutError> {
        self.0.try_borrow_mut().map(MutexGuard)
    }
}

pub struct MutexGuard<'a, T>(RefMut<'a, T>);

// SAFETY: there is one thread.
unsafe impl<T: Sync> Sync for MutexGuard<'_, T> {}

impl<T> core::ops::Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> core::ops::DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[derive(Default)]
pub struct OnceLock<T>(OnceCell<T>);

// SAFETY: there is one thread.
unsafe impl<T> Sync for OnceLock<T> {}

impl<T> OnceLock<T> {
    pub const fn new() -> Self {
        Self(OnceCell::new())
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(make)
    }
}

pub mod mpsc {
    use core::cell::BorrowMutError;

    use heap::collections::VecDeque;

    use super::{Arc, Mutex};

    /// Either end of a channel.
    pub struct End<T>(Arc<Mutex<VecDeque<T>>>);

    pub fn channel<T>() -> (End<T>, End<T>) {
        let queue = Arc::default();
        (End(Arc::clone(&queue)), End(queue))
    }

    impl<T> End<T> {
        pub fn send(&self, value: T) -> Result<(), BorrowMutError> {
            self.0.lock().map(|mut queue| queue.push_back(value))
        }

        pub fn recv(&self) -> Option<T> {
            self.0.lock().ok()?.pop_front()
        }
    }
}
