//! `global_asm!`, naked functions and a file of assembly.

use core::arch::{global_asm, naked_asm};
use core::hint::black_box;
use core::sync::atomic::{AtomicBool, Ordering};

use x68kit_sdk::sys::{InterruptEntry, in_interrupt, supervisor};

x68kit_sdk::link!("c/checksum.s");

static BIAS: u32 = 1000;

extern "C" fn double(x: u32) -> u32 {
    2 * x
}

// It changes every register that Human68k's convention lets it.
global_asm!(
    "doubled_with_bias:",
    "move.l 4(%sp),-(%sp)", "jsr {double}", "addq.l #4,%sp", "add.l {bias},%d0",
    "moveq #-1,%d1", "moveq #-1,%d2", "move.l %d1,%a0", "move.l %d1,%a1", "move.l %d1,%a2", "rts",
    ".data", ".byte 0", "odd_bytes: .byte 1,2,3,4",
    double = sym double,
    bias = sym BIAS,
);

// Nothing uses this block, so what it needs is not looked for.
global_asm!("unused: jmp nowhere");

#[unsafe(naked)]
extern "C" fn difference(x: u32, y: u32) -> u32 {
    naked_asm!("movem.l 4(%sp),%d0-%d1", "sub.l %d1,%d0", "rts")
}

unsafe extern "C" {
    safe fn doubled_with_bias(x: u32) -> u32;
    fn checksum(bytes: *const u8, count: u16) -> u8;
    safe static odd_bytes: [u8; 4];
}

#[test]
fn global_assembly_calls_and_is_called() {
    let results: [u32; 6] = core::array::from_fn(|n| doubled_with_bias(black_box(n as u32)));
    assert_eq!(results, [1000, 1002, 1004, 1006, 1008, 1010]);
    assert_eq!(u32::from_be_bytes(odd_bytes), 0x0102_0304);
}

#[test]
fn a_pointer_may_be_to_rust_or_to_assembly() {
    extern "C" fn sum(x: u32, y: u32) -> u32 {
        x + y
    }
    let functions: [extern "C" fn(u32, u32) -> u32; 2] = black_box([sum, difference]);
    assert_eq!(functions.map(|function| function(10, 3)), [13, 7]);
}

#[test]
fn a_file_of_assembly_is_linked() {
    assert_eq!(unsafe { checksum([200, 100, 1].as_ptr(), 3) }, 45);
}

#[test]
fn a_driver_may_call_a_handler_as_a_subroutine() {
    static WAS_IN_INTERRUPT: AtomicBool = AtomicBool::new(false);
    static HOOK: InterruptEntry =
        InterruptEntry::subroutine(|| WAS_IN_INTERRUPT.store(in_interrupt(), Ordering::Relaxed));
    supervisor(|| unsafe { core::arch::asm!("jsr ({})", in(reg_addr) HOOK.address()) });
    assert!(WAS_IN_INTERRUPT.load(Ordering::Relaxed) && !in_interrupt());
}
