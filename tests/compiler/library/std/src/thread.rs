//! A thread runs to its end when it is joined, or when its handle is dropped.

use core::any::Any;
use core::cell::{Cell, RefCell};

use heap::boxed::Box;

use crate::sync::OnceLock;

pub type Result<T> = core::result::Result<T, Box<dyn Any + Send>>;

pub struct JoinHandle<T>(Option<Box<dyn FnOnce() -> T>>);

pub fn spawn<T>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    JoinHandle(Some(Box::new(work)))
}

impl<T> JoinHandle<T> {
    pub fn join(mut self) -> Result<T> {
        Ok(self.0.take().expect("only `join` and `drop` take the work")())
    }
}

impl<T> Drop for JoinHandle<T> {
    fn drop(&mut self) {
        self.0.take().map(|work| work());
    }
}

pub struct Thread;

impl Thread {
    pub fn unpark(&self) {}
}

pub fn current() -> Thread {
    Thread
}

/// May return at any time, as the real one may.
pub fn park() {}

pub fn panicking() -> bool {
    false
}

pub struct LocalKey<T>(pub OnceLock<T>, pub fn() -> T);

impl<T> LocalKey<T> {
    pub fn with<R>(&self, action: impl FnOnce(&T) -> R) -> R {
        action(self.0.get_or_init(self.1))
    }
}

impl<T: Copy> LocalKey<Cell<T>> {
    pub fn get(&self) -> T {
        self.with(Cell::get)
    }

    pub fn set(&self, value: T) {
        self.with(|cell| cell.set(value));
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<R>(&self, action: impl FnOnce(&T) -> R) -> R {
        self.with(|cell| action(&cell.borrow()))
    }

    pub fn with_borrow_mut<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        self.with(|cell| action(&mut cell.borrow_mut()))
    }
}

#[macro_export]
macro_rules! thread_local {
    ($(static $name:ident: $type:ty = $value:expr);* $(;)?) => {$(
        static $name: $crate::thread::LocalKey<$type> =
            $crate::thread::LocalKey($crate::sync::OnceLock::new(), || $value);
    )*};
}
