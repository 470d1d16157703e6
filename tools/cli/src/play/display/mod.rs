//! The connection to the host's display: making it, and surviving its loss.

#[cfg(target_os = "linux")]
mod linux;

use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

const ADVICE: &str = "`x68kit run` needs none, and can save pictures: x68kit run --frames 300 --screenshot last.png PROGRAM";

pub(super) fn connect() -> anyhow::Result<EventLoop<()>> {
    let refusal = |reason: &str| anyhow!("there is no display for a window: {reason}\n{ADVICE}");
    let builder = &mut EventLoop::builder();
    #[cfg(target_os = "linux")]
    linux::choose_backend(builder).map_err(refusal)?;
    builder.build().map_err(|error| {
        // winit's message starts with the place in its source.
        let error = error.to_string();
        refusal(error.split_once(": ").map_or(&*error, |(_, reason)| reason))
    })
}

/// Runs the event loop, and returns even if the display goes away, so that files can be completed.
pub(super) fn run(
    mut event_loop: EventLoop<()>,
    app: &mut impl ApplicationHandler,
) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    linux::unwind_when_x11_is_lost();
    // winit itself panics when some of its requests fail.
    let ended = panic::catch_unwind(AssertUnwindSafe(|| event_loop.run_app_on_demand(app)));
    // Closing the connection would use it, and the process is about to end anyway.
    std::mem::forget(event_loop);
    match ended {
        Ok(Ok(())) => Ok(()),
        Err(cause) if !cause.is::<DisplayLost>() => Err(anyhow!("the window has failed")),
        _ => Err(anyhow!("the display has gone away")),
    }
}

/// The payload that the event loop is unwound with.
struct DisplayLost;
