//! Ending the program, and starting another.

mod command;

use core::fmt::Display;
use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

pub use command::Command;

/// What `main` may return: `()`, an exit code, or a `Result` whose error is printed.
pub trait Termination {
    /// The exit code.
    fn report(self) -> u16;
}

impl Termination for () {
    fn report(self) -> u16 {
        0
    }
}

impl Termination for u8 {
    fn report(self) -> u16 {
        self.into()
    }
}

impl Termination for core::convert::Infallible {
    fn report(self) -> u16 {
        match self {}
    }
}

impl<T: Termination, E: Display> Termination for Result<T, E> {
    fn report(self) -> u16 {
        match self {
            Ok(value) => value.report(),
            Err(error) => {
                crate::eprintln!("error: {error}");
                1
            }
        }
    }
}

/// Runs the exit hooks and ends the program.
pub fn exit(code: u16) -> ! {
    run_exit_hooks();
    #[cfg(target_arch = "m68k")]
    crate::sys::process::exit(code);
    #[cfg(not(target_arch = "m68k"))]
    std::process::exit(code.into());
}

/// A function to run when the program ends: by returning, by [`exit`], by a panic, by a stack
/// overflow or by Ctrl-C.
///
/// Hooks run once, the last registered first, and before a panic's message is printed.
///
/// ```
/// use x68kit_sdk::process::ExitHook;
///
/// static RESTORE_SCREEN: ExitHook = ExitHook::new(|| { /* … */ });
/// RESTORE_SCREEN.register();
/// ```
pub struct ExitHook {
    action: fn(),
    next: Link,
    registered: AtomicBool,
}

static HOOKS: Link = Link::new();
static IS_ENDING: AtomicBool = AtomicBool::new(false);

impl ExitHook {
    /// A hook that will run `action`.
    pub const fn new(action: fn()) -> Self {
        Self { action, next: Link::new(), registered: AtomicBool::new(false) }
    }

    /// Adds the hook, unless it is there already.
    pub fn register(&'static self) {
        if !self.registered.swap(true, Ordering::SeqCst) {
            self.next.set(HOOKS.get());
            HOOKS.set(Some(self));
            #[cfg(target_arch = "m68k")]
            crate::sys::process::on_abnormal_end(run_exit_hooks);
        }
    }
}

/// Each hook is unlinked before it runs, so one that panics is not run again.
pub(crate) extern "C" fn run_exit_hooks() {
    IS_ENDING.store(true, Ordering::Relaxed);
    while let Some(hook) = HOOKS.get() {
        HOOKS.set(hook.next.get());
        (hook.action)();
    }
}

pub(crate) fn is_ending() -> bool {
    IS_ENDING.load(Ordering::Relaxed)
}

struct Link(AtomicPtr<ExitHook>);

impl Link {
    const fn new() -> Self {
        Self(AtomicPtr::new(core::ptr::null_mut()))
    }

    #[expect(unsafe_code)]
    fn get(&self) -> Option<&'static ExitHook> {
        // SAFETY: `set` stores only null and static references.
        unsafe { self.0.load(Ordering::SeqCst).as_ref() }
    }

    fn set(&self, hook: Option<&'static ExitHook>) {
        let pointer = hook.map_or(core::ptr::null(), core::ptr::from_ref);
        self.0.store(pointer.cast_mut(), Ordering::SeqCst);
    }
}
