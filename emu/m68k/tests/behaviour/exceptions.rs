//! Exceptions that instructions cause: their vectors, frames and times.

use x68kit_m68k::{Address, Exit, status, vector};

use crate::bench::{Bench, CODE, SUPERVISOR_STACK, USER_STACK, handler};

#[test]
fn a_trap_stacks_the_status_and_where_to_go_on() {
    // The last two columns: the stacked address, counted from the instruction, and the cycles.
    for (code, vector, resume, cycles) in [
        (&[0x4E43][..], vector::TRAP_0 + 3, 2, 34),
        (&[0x4E76], vector::TRAPV, 2, 34),
        (&[0x4AFC], vector::ILLEGAL_INSTRUCTION, 0, 34),
        (&[0x7100, 0], vector::ILLEGAL_INSTRUCTION, 0, 34),
        (&[0xA000], vector::LINE_A, 0, 34),
        (&[0xFF00], vector::LINE_F, 0, 34),
    ] {
        let mut bench = Bench::new(code, status::OVERFLOW);
        assert_eq!((bench.step(), bench.cpu.pc()), (cycles, handler(vector)), "{code:04x?}");
        assert_eq!(bench.frame(), [status::OVERFLOW, 0, 0x1000 + resume], "{code:04x?}");
        assert!(bench.cpu.is_supervisor());
        assert_eq!(bench.cpu.last_exception().map(|it| (it.vector, it.pc)), Some((vector, CODE)));
    }
}

#[test]
fn division_by_zero_traps_and_leaves_the_register() {
    for opcode in [0x80C1, 0x81C1] {
        let mut bench = Bench::new(&[opcode], 0);
        bench.cpu.set_d(0, 7);
        assert_eq!((bench.step(), bench.cpu.pc()), (38, handler(vector::ZERO_DIVIDE)));
        assert_eq!((bench.cpu.d(0), bench.frame()[2]), (7, 0x1002));
    }
}

#[test]
fn chk_traps_outside_zero_to_its_bound() {
    for (value, traps) in [(0xFFFF, true), (0, false), (10, false), (11, true)] {
        let mut bench = Bench::new(&[0x41BC, 10], 0);
        bench.cpu.set_d(0, value);
        bench.step();
        assert_eq!(bench.cpu.pc(), if traps { handler(vector::CHK) } else { CODE + 4 }, "{value}");
    }
}

#[test]
fn supervisor_instructions_are_refused_in_user_state() {
    // move d0,sr; andi, ori and eori to sr; move to and from usp; reset; stop; rte
    for opcode in [0x46C0, 0x027C, 0x007C, 0x0A7C, 0x4E60, 0x4E68, 0x4E70, 0x4E72, 0x4E73] {
        let mut bench = Bench::new(&[opcode, 0], 0);
        assert_eq!((bench.step(), bench.cpu.pc()), (34, handler(vector::PRIVILEGE_VIOLATION)));
        assert_eq!(bench.frame(), [0, 0, 0x1000], "{opcode:04x}");
    }
}

#[test]
fn rte_returns_to_the_user_and_the_user_stack() {
    let mut bench = Bench::new(&[0x4E40], status::CARRY);
    bench.step();
    assert_eq!(bench.cpu.a(7), SUPERVISOR_STACK - 6);
    assert_eq!(bench.step(), 20);
    assert_eq!((bench.cpu.pc(), bench.cpu.sr()), (CODE + 2, status::CARRY));
    assert_eq!((bench.cpu.a(7), bench.cpu.ssp()), (USER_STACK, SUPERVISOR_STACK));
}

#[test]
fn a_bad_access_stacks_its_kind_its_address_and_the_opcode() {
    const READ: u16 = 0x3010; // move.w (a0),d0
    const WRITE: u16 = 0x3080; // move.w d0,(a0)
    const JUMP: u16 = 0x4ED0; // jmp (a0)
    // The kind is 16 for a read, and 1 for user data or 2 for a user program.
    for (opcode, address, vector, kind) in [
        (READ, 0x2001, vector::ADDRESS_ERROR, 0x11),
        (WRITE, 0x2001, vector::ADDRESS_ERROR, 0x01),
        (JUMP, 0x2001, vector::ADDRESS_ERROR, 0x12),
        (READ, 0x12_3456, vector::BUS_ERROR, 0x11),
        (WRITE, 0x12_3456, vector::BUS_ERROR, 0x01),
        (JUMP, 0x12_3456, vector::BUS_ERROR, 0x12),
        (READ, 0x3FE, vector::BUS_ERROR, 0x11),
    ] {
        let mut bench = Bench::new(&[opcode], 0);
        bench.ram.set_supervisor_limit(Address(0x400));
        bench.cpu.set_a(0, address);
        bench.step();
        let frame = bench.frame();
        assert_eq!((bench.cpu.pc(), frame.len()), (handler(vector), 7), "{opcode:04x} {address:x}");
        assert_eq!(frame[0] & 0x1F, kind, "{opcode:04x} {address:x}");
        assert_eq!(frame[1..4], [(address >> 16) as u16, address as u16, opcode]);
    }
}

#[test]
fn a_fault_while_stacking_a_fault_halts_the_cpu() {
    let mut bench = Bench::new(&[0x4AFC], 0);
    bench.cpu.set_ssp(SUPERVISOR_STACK + 1);
    assert_eq!(bench.run(1000), Exit::Halted);
}

#[test]
fn the_trace_exception_follows_each_instruction_but_not_its_handler() {
    let mut bench = Bench::new(&[0x7001, 0x7002], status::TRACE);
    for next in [0x1002, 0x1004] {
        assert_eq!([bench.step(), bench.step()], [4, 34]);
        assert_eq!(bench.cpu.pc(), handler(vector::TRACE));
        assert_eq!(bench.frame(), [status::TRACE, 0, next]);
        bench.step();
    }
}

#[test]
fn a_traced_trap_is_traced_at_its_handler_but_a_refused_instruction_is_not() {
    let mut bench = Bench::new(&[0x4E40], status::TRACE);
    bench.run(35);
    assert_eq!(bench.frame()[2], handler(vector::TRAP_0).0 as u16);

    let mut bench = Bench::new(&[0x4AFC], status::TRACE);
    bench.run(35);
    assert_eq!((bench.cpu.pc(), bench.frame()), (CODE, vec![]));
}
