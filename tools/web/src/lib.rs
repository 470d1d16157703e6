//! x68kit's player as a WebAssembly module. The page in `tools/web/page` runs it in a worker, and
//! once more in an audio worklet.
//!
//! The module calls nothing of the page's: time, files and input come in requests, and pictures, sound and
//! saved data leave in replies. `page/protocol.d.ts` describes both for the page.

mod bytes;
mod controls;
mod exports;
mod game;
mod host;
mod launch;
mod picture;
mod player;
mod saves;
mod speaker;
