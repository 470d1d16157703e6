//! Linux's default sound device, through ALSA, which the sound servers also answer.
//!
//! The library is loaded when it is needed, so that building takes no `-dev` package and running
//! without the library only loses the sound.

#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use libloading::Library;

use super::Shared;

const RATE: u32 = 48_000;
/// How much sound the device is asked to hold. It may insist on more.
const LATENCY: Duration = Duration::from_millis(20);
/// How many samples are written at a time: 5 ms.
const CHUNK: usize = 240;
/// The sleep after each write. A device that never makes a writer wait must not spin a core.
const WRITE_INTERVAL: Duration = Duration::from_millis(1);
/// How often a device that has failed, say by being unplugged, is opened again.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

/// A thread that feeds the device until this is dropped.
pub(super) struct Device {
    is_closed: Arc<AtomicBool>,
}

impl Device {
    pub(super) fn open(queue: Shared) -> anyhow::Result<Self> {
        let alsa = Alsa::load().ok().context("ALSA's libasound.so.2 is not installed")?;
        let mut pcm = Some(Pcm::open(alsa)?);
        let is_closed = Arc::new(AtomicBool::new(false));
        let device = Self { is_closed: is_closed.clone() };
        thread::Builder::new().name("sound".into()).spawn(move || {
            while !is_closed.load(Relaxed) {
                match pcm.as_ref().map(|pcm| pcm.feed(&queue)) {
                    Some(Ok(())) => thread::sleep(WRITE_INTERVAL),
                    Some(Err(error)) => {
                        log::warn!("no sound until the device is back: {error}");
                        pcm = None;
                    }
                    None => {
                        thread::sleep(RETRY_INTERVAL);
                        pcm = Pcm::open(alsa).ok();
                    }
                }
            }
        })?;
        Ok(device)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
    }
}

type Handle = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

/// The functions that are needed, with the signatures of `alsa/pcm.h` and `alsa/error.h`.
#[derive(Clone, Copy)]
struct Alsa {
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    get_params: unsafe extern "C" fn(Handle, *mut c_ulong, *mut c_ulong) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

impl Alsa {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: ALSA's initialisers ask nothing of the process, each field has its function's
        // signature, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            Ok(Self {
                set_error_handler: *library.get(b"snd_lib_error_set_handler")?,
                describe: *library.get(b"snd_strerror")?,
                open: *library.get(b"snd_pcm_open")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                get_params: *library.get(b"snd_pcm_get_params")?,
                write: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
            })
        }
    }

    fn check(&self, status: c_int) -> anyhow::Result<()> {
        // SAFETY: `snd_strerror` gives a string for any number.
        let cause = || unsafe { CStr::from_ptr((self.describe)(status)) }.to_string_lossy();
        ensure!(status >= 0, "ALSA's default device fails: {}", cause());
        Ok(())
    }
}

/// Keeps ALSA from printing a page of its own about a missing device.
extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

struct Pcm {
    alsa: Alsa,
    handle: Handle,
    /// How much sound the device takes at once.
    period: Duration,
}

// SAFETY: a handle may be used on any thread, and this is its only owner.
unsafe impl Send for Pcm {}

impl Pcm {
    fn open(alsa: Alsa) -> anyhow::Result<Self> {
        let mut handle = std::ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, and both pointers outlive the call.
        alsa.check(unsafe {
            (alsa.set_error_handler)(ignore);
            (alsa.open)(&raw mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0)
        })?;
        let mut pcm = Self { alsa, handle, period: Duration::ZERO };
        let (channels, may_resample, latency) = (2, 1, LATENCY.as_micros() as c_uint);
        let (format, access) = (FORMAT_S16, ACCESS_RW_INTERLEAVED);
        // SAFETY: the handle is open.
        pcm.alsa.check(unsafe {
            (pcm.alsa.set_params)(handle, format, access, channels, RATE, may_resample, latency)
        })?;
        let (mut buffer_size, mut period_size) = (0, 0);
        // SAFETY: the handle is open, and both pointers outlive the call.
        alsa.check(unsafe {
            (alsa.get_params)(handle, &raw mut buffer_size, &raw mut period_size)
        })?;
        pcm.period = Duration::from_secs_f64(period_size as f64 / f64::from(RATE));
        Ok(pcm)
    }

    fn feed(&self, queue: &Shared) -> anyhow::Result<()> {
        let chunk: [_; CHUNK] = {
            let mut queue = queue.lock();
            queue.set_device_period(self.period);
            std::array::from_fn(|_| queue.pull(RATE).map(|it| (it * 32_768.0) as i16))
        };
        self.write(&chunk)
    }

    /// Waits until the device has taken all of `samples`, and restarts it if it has run dry.
    fn write(&self, mut samples: &[[i16; 2]]) -> anyhow::Result<()> {
        while !samples.is_empty() {
            let (start, count) = (samples.as_ptr().cast(), samples.len() as c_ulong);
            // SAFETY: the handle is open and set up for pairs of `i16`, of which `count` are there.
            let written = unsafe { (self.alsa.write)(self.handle, start, count) };
            if let Ok(written) = usize::try_from(written) {
                samples = &samples[written..];
            } else {
                // SAFETY: the handle is open.
                let recovered = unsafe { (self.alsa.recover)(self.handle, written as c_int, 1) };
                self.alsa.check(recovered)?;
            }
        }
        Ok(())
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}
