//! Reaching the host's display, or saying why that cannot be done.

use anyhow::{anyhow, bail};
use winit::event_loop::EventLoop;

const ADVICE: &str = "`x68kit run` needs none, and can save pictures: x68kit run --frames 300 --screenshot last.png PROGRAM";

pub(super) fn connect() -> anyhow::Result<EventLoop<()>> {
    if let Some(reason) = obstacle() {
        bail!("there is no display for a window: {reason}\n{ADVICE}");
    }
    EventLoop::new().map_err(|error| {
        // The library's message starts with the place in its source.
        let error = error.to_string();
        let reason = error.split_once(": ").map_or(&*error, |(_, reason)| reason);
        anyhow!("there is no display for a window: {reason}\n{ADVICE}")
    })
}

/// What the window library would panic over, or describe poorly.
#[cfg(target_os = "linux")]
fn obstacle() -> Option<&'static str> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        Some("neither DISPLAY nor WAYLAND_DISPLAY is set")
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Some("the library libxkbcommon is not installed")
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Some("the library libxkbcommon-x11 is not installed")
    } else {
        None
    }
}

#[cfg(not(target_os = "linux"))]
fn obstacle() -> Option<&'static str> {
    None
}
