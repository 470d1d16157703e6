//! Wayland or X11: which one to use, and Xlib's reaction to a lost server.

#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{OsString, c_int, c_void};
use std::os::unix::net::UnixStream;
use std::path::Path;

use libloading::Library;
use winit::event_loop::EventLoopBuilder;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::DisplayLost;

/// Takes X11 unless a Wayland compositor answers: winit would not fall back on it. Fails with what
/// winit would panic over, or describe poorly.
pub(super) fn choose_backend(builder: &mut EventLoopBuilder<()>) -> Result<(), &'static str> {
    let compositor = variable("WAYLAND_DISPLAY")
        .map(|name| Path::new(&variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name));
    let has_wayland = variable("WAYLAND_SOCKET").is_some()
        || compositor.as_ref().is_some_and(|socket| UnixStream::connect(socket).is_ok());
    if !has_wayland && variable("DISPLAY").is_none() {
        return Err(match compositor {
            Some(_) => "nothing answers at WAYLAND_DISPLAY, and DISPLAY is not set",
            None => "neither DISPLAY nor WAYLAND_DISPLAY is set",
        });
    }
    xkbcommon_dl::xkbcommon_option().ok_or("the library libxkbcommon is not installed")?;
    if !has_wayland {
        xkbcommon_dl::x11::xkbcommon_x11_option()
            .ok_or("the library libxkbcommon-x11 is not installed")?;
        builder.with_x11();
    }
    Ok(())
}

fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

type IoErrorHandler = extern "C-unwind" fn(*mut c_void) -> c_int;
type SetIoErrorHandler = unsafe extern "C" fn(IoErrorHandler) -> Option<IoErrorHandler>;

/// Xlib ends the process when its server goes, unless the handler of that error never returns.
pub(super) fn unwind_when_x11_is_lost() {
    extern "C-unwind" fn unwind(_display: *mut c_void) -> c_int {
        // A second error, from a destructor on the way, would abort the process.
        if std::thread::panicking() { 0 } else { std::panic::resume_unwind(Box::new(DisplayLost)) }
    }
    // SAFETY: Xlib's initialisers ask nothing of the process, the signature is that of `Xlib.h`,
    // and the library is never unloaded. Xlib lets this handler leave by a non-local jump.
    unsafe {
        let Ok(xlib) = Library::new("libX11.so.6") else { return };
        if let Ok(set_handler) = xlib.get::<SetIoErrorHandler>(b"XSetIOErrorHandler") {
            set_handler(unwind);
        }
        std::mem::forget(xlib);
    }
}
