//! A stretch of memory that behaves as a chip's registers would, thanks to the 68000's trace mode.
//!
//! After each instruction the trace handler notes which bytes were written, and then fills all with
//! the number of that step. So a value that was read tells when each of its bytes was.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU16, AtomicUsize};

use x68kit_sdk::sys::{InterruptEntry, without_interrupts};

pub const SIZE: usize = 48;
/// Every byte that a test writes has this bit, and no step's number has.
pub const WRITTEN: u8 = 0x80;
const TRACE_VECTOR: u16 = 9;

#[repr(align(4))]
struct Port([AtomicU8; SIZE]);

static PORT: Port = Port([const { AtomicU8::new(0) }; _]);
static STEP: AtomicU8 = AtomicU8::new(0);
/// For each instruction that wrote, the first byte and the end.
static WRITES: [[AtomicU8; 2]; 256] = [const { [const { AtomicU8::new(0) }; 2] }; _];
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// `eori.w #$8000,sr` and `rts`.
static TOGGLE_TRACE: [AtomicU16; 3] =
    [AtomicU16::new(0x0a7c), AtomicU16::new(0x8000), AtomicU16::new(0x4e75)];

static ON_TRACE: InterruptEntry = InterruptEntry::new(|| {
    let is_written = |byte: &AtomicU8| byte.load(Relaxed) & WRITTEN != 0;
    let bytes = || PORT.0.iter();
    if let (Some(first), Some(last)) = (bytes().position(is_written), bytes().rposition(is_written))
    {
        let [start, end] = &WRITES[COUNT.fetch_add(1, Relaxed)];
        start.store(first as u8, Relaxed);
        end.store(last as u8 + 1, Relaxed);
    }
    let step = STEP.fetch_add(1, Relaxed) & !WRITTEN;
    bytes().for_each(|byte| byte.store(step, Relaxed));
});

x68kit_sdk::iocs_calls! {
    fn b_intvcs(d1: u16, a1: *const u8) -> *const u8 = 0x80;
}

/// Runs `action` on the port's address. Gives its result, and the bytes of each write in turn.
pub fn watch<T>(action: impl FnOnce(*mut u8) -> T) -> (T, Vec<Range<usize>>) {
    COUNT.store(0, Relaxed);
    // SAFETY: the words are a function, and the handler is in place while the trace bit is set.
    let result = without_interrupts(|| unsafe {
        let toggle: extern "C" fn() = core::mem::transmute(TOGGLE_TRACE.as_ptr());
        let old = b_intvcs(TRACE_VECTOR, ON_TRACE.address());
        toggle();
        let result = action(core::hint::black_box(PORT.0.as_ptr().cast_mut().cast()));
        toggle();
        b_intvcs(TRACE_VECTOR, old);
        result
    });
    let range = |[start, end]: &[AtomicU8; 2]| start.load(Relaxed).into()..end.load(Relaxed).into();
    (result, WRITES[..COUNT.load(Relaxed)].iter().map(range).collect())
}
