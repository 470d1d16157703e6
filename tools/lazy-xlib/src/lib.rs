//! Takes the place of the `tiny-xlib` crate, through `[patch]` in the workspace's manifest.
//!
//! That crate loads Xlib and the six libraries beneath it before `main`, in every process, which is
//! a third of the start of `x68kit run`. softbuffer uses it for one call, on a display that winit has
//! opened, and winit sets Xlib up itself.

#![cfg(unix)]
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::c_void;
use std::sync::LazyLock;

use libloading::Library;

type GetConnection = unsafe extern "C" fn(*mut c_void) -> *mut c_void;

static XLIB_XCB: LazyLock<Option<Library>> = LazyLock::new(|| {
    // SAFETY: the library's initialisers ask nothing of the process.
    ["libX11-xcb.so.1", "libX11-xcb.so"].iter().find_map(|name| unsafe { Library::new(*name) }.ok())
});

/// An Xlib display that someone else owns.
pub struct Display(*mut c_void);

impl Display {
    /// Borrows a display.
    ///
    /// # Safety
    /// `display` must stay open for as long as the result is used.
    pub unsafe fn from_ptr(display: *mut c_void) -> Self {
        Self(display)
    }

    /// The XCB connection beneath the display.
    ///
    /// # Panics
    /// If `libX11-xcb` is not installed, without which winit opens no display.
    pub fn as_raw_xcb_connection(&self) -> *mut c_void {
        let library = XLIB_XCB.as_ref().expect("winit has loaded libX11-xcb");
        // SAFETY: the signature is that of `Xlib-xcb.h`, and the display is open.
        unsafe {
            let get = library.get::<GetConnection>(b"XGetXCBConnection");
            get.expect("libX11-xcb has its main function")(self.0)
        }
    }
}
