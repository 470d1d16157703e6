//! Background threads.

use crate::script::passes;

/// Makes thread 1, which will start at `worker`.
const OPEN: &str = r#"
    .data
    mailbox: .long 4, buffer+512
    .word 0, -1
    .lcomm stacks,2048
    .text
    _OPEN_PR "worker", w 2, stacks+1024, stacks+2048, w 0, worker, mailbox, 0 => 1
    "#;

#[test]
fn a_thread_wakes_for_a_message_and_ends_itself() {
    let script = r#"
        _OPEN_PR "worker", w 2 => -27
        _CHANGE_PR
        _PRINT "a"
        _SEND_PR w 0, w 1, w 7, "large", 5 => 0x80000004
        _SEND_PR w 0, w 1, w 7, "b", 2 => 0
        _SEND_PR w 0, w 1, w 7, "b", 2 => -28
        moveq #42,d7
        _SLEEP_PR 50 => -1
        d7 => 42
        _PRINT "c"
        _GET_PR w 1, buffer => -1
        done
        worker: moveq #0,d7
        _GET_PR w -2, buffer => 1
        buffer+96 => "worker\0"
        w (mailbox+8) => 7
        _PRINT buffer+512
        _KILL_PR
        "#;
    assert_eq!(passes(&[OPEN, script].concat()).text(), "abc");
}

#[test]
fn busy_threads_share_the_cpu_until_one_is_suspended() {
    let script = "
        _SEND_PR w 0, w 1, w 0xfffb, 0, 0
        1: tst.l buffer
        beq 1b
        _SUSPEND_PR w 1 => 0
        move.l buffer,d1
        _TIME_PR
        move.l d0,d2
        _SLEEP_PR 100
        _TIME_PR
        sub.l d2,d0
        addq.l #5,d0
        divu #20,d0
        cmp.w #4,d0
        scc d0
        b d0 => 0xff
        (buffer) => d1
        done
        worker: addq.l #1,buffer
        bra worker
        ";
    passes(&[OPEN, script].concat());
}

#[test]
fn a_thread_allocates_from_its_own_heap_and_a_hook_hears_of_the_switch() {
    let script = "
        shrink
        _S_MALLOC w 2, 0x1000 => 0xbff000
        _S_PROCESS w 1, 0xbff000, 0x1000, 0x20 => 0xbff010
        _INTVCS w 0xffff, hook
        _SEND_PR w 0, w 1, w 0xfffb, 0, 0
        _SLEEP_PR 30
        (buffer) => 0xbff040
        (buffer+4) => 1
        done
        hook: add.l d0,buffer+4
        rts
        worker:
        _MALLOC 16
        move.l d0,buffer
        _SLEEP_PR 0
        ";
    passes(&[OPEN, script].concat());
}
