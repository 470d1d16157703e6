//! Programs that run programs, stay resident and hook calls.

use x68kit_machine::Ending;
use x68kit_tests::Run;

use crate::script::{passes_with, program};

/// Prints its command line, leaves a file open and a block allocated, and exits with 3.
const CHILD: &str = r#"
    shrink
    addq.l #1,a2
    _PRINT a2
    _OPEN "nul", w 0
    _MALLOC 0x100
    _INTVCS w 0x2e, 0x1234
    exit #3
    "#;

#[test]
fn a_child_runs_and_leaves_nothing_behind() {
    let script = r#"
        _EXEC w 0, "ソ.x", "\0", 0 => 0x82000000
        shrink
        _EXEC w 0, "none.x", "\0", 0 => -2
        _EXEC w 0, "bad.x", "\0", 0 => -11
        _EXEC w 0, "ソ", "\0", 0 => -13
        _EXEC w 6 => -14
        _MALLOC -1
        move.l d0,buffer
        _INTVCG w 0x2e
        move.l d0,buffer+4
        move.l sp,buffer+8
        _EXEC w 0, "ソ.x", "\x02hi", 0 => 3
        _WAIT => 3
        sp => (buffer+8)
        _MALLOC -1 => (buffer)
        _INTVCG w 0x2e => (buffer+4)
        _DUP w 0 => 5
        _GETPDB => _start-0xf0
        "#;
    let outcome = passes_with(script, |run| run.file("ソ.x", program(CHILD)).file("bad.x", "text"));
    assert_eq!(outcome.text(), "hi");
}

#[test]
fn a_child_is_found_loaded_and_started_in_steps() {
    let script = r#"
        shrink
        _EXEC w 2, "nothing", buffer, 0 => -2
        _EXEC w 2, line, buffer, 0 => 0
        line => "a:\bin\child.x\0"
        buffer => "\x03a b\0"
        _EXEC w 1, line, buffer, 0
        a4 => d0
        a2 => buffer
        lea 0x10(a0),a0
        _GETPDB => a0
        _EXEC w 4, a4 => 3
        _GETPDB => _start-0xf0
        done
        line: .asciz " child  a b"
        .space 100
        .even
        "#;
    let prepare =
        |run: Run| run.file("bin/Child.X", program(CHILD)).env("path", "q:;a:\\no;a:\\bin\\");
    assert_eq!(passes_with(script, prepare).text(), "a b");
}

#[test]
fn a_command_ends_at_a_switch_unless_the_whole_word_names_a_program() {
    for (line, path, arguments) in [
        ("cc/o x", "cc.r", "\\x04/o x"),
        ("CC-c", "CC.r", "\\x02-c"),
        ("cc-1  a", "cc-1.x", "\\x01a"),
        ("cc.x\"a\"", "cc.x", "\\x03\"a\""),
    ] {
        let script = format!(
            "_EXEC w 2, line, buffer, 0 => 0\n line => \"{path}\\0\"\n buffer => \"{arguments}\\0\"
             done\n line: .asciz {line:?}\n .space 100\n .even"
        );
        passes_with(&script, |run| run.file("cc.x", "").file("cc.r", "").file("cc-1.x", ""));
    }
}

#[test]
fn a_parent_hears_how_its_child_was_broken_off() {
    let script = r#"
        shrink
        _EXEC w 0, "break.x", "\0", 0 => 0x200
        _EXEC w 0, "abort.x", "\0", 0 => 0x3ff
        _EXEC w 0, "both.x", "\0", 0 => 7
        "#;
    let both = "_INTVCS w 0xfff1, handler\n _ERRJVC\n handler: exit #7";
    passes_with(script, |run| {
        run.file("break.x", program("_CTRLVC"))
            .file("abort.x", program("iocs 0xff"))
            .file("both.x", program(both))
    });
}

#[test]
fn an_overlay_is_relocated_to_the_callers_address() {
    let script = r#"
        _EXEC w 3, "o.x", 0x200000, 0x200010 => -8
        _EXEC w 3, "o.x", 0x200000, 0x300000
        jsr 0x200000
        d0 => 0x200000
        _EXEC w 3, name+0x01000000, 0x200000, 0x300000 => 4
        0x200000 => "data"
        done
        name: .asciz "raw.bin"
        "#;
    let overlay = program("move.l #_start,d0\n rts");
    passes_with(script, |run| run.file("o.x", overlay).file("raw.bin", "data"));
}

#[test]
fn a_module_of_a_bound_file_is_found_and_run() {
    let (mut file, second) = (program("exit #1"), program("exit #2"));
    let entry =
        |name: &[u8], place: usize| [name, &[0; 17], &(place as u32).to_be_bytes()].concat();
    let list = [entry(b"ONE     X  ", 0), entry(b"TWO     X  ", file.len())].concat();
    file.extend(second);
    let list_place = file.len() as u32;
    file[0x3C..0x40].copy_from_slice(&list_place.to_be_bytes());
    file.extend(list);
    let script = r#"
        shrink
        _EXEC w 5, "both.x", "two.x" => 0x100
        _EXEC w 5, "both.x", "six.x" => -2
        _EXEC w 0x100, "both.x", "\0", 0 => 2
        _EXEC w 0, "both.x", "\0", 0 => 1
        "#;
    passes_with(script, |run| run.file("both.x", file));
}

#[test]
fn programs_nest_64_deep() {
    let nest = program(
        "lea 0x10(a0),a0\n _SETBLOCK a0, 0x1000\n _PRINT \".\"\n _EXEC w 0, \"n.x\", \"\\0\", 0\n exit d0",
    );
    let outcome = Run::program("n.x", nest.clone()).file("n.x", nest).run();
    assert_eq!((outcome.stdout.len(), outcome.ending), (64, Some(Ending::Exited(-8_i16 as u16))));
    assert_eq!(outcome.notices, ["more than 64 programs cannot run inside each other"]);
}

#[test]
fn a_resident_hook_sees_calls_in_both_numberings_and_chains() {
    let resident = r#"
        _INTVCS w 0xff53, hook
        move.l d0,old
        _OPEN "nul", w 0
        _KEEPPR end-_start, w 9
        hook: move.l (a6),a0
        move.b #0x62,(a0)
        move.l old,a0
        jsr (a0)
        addq.l #7,d0
        rts
        old: .long 0
        end:
        "#;
    let script = r#"
        shrink
        _EXEC w 0, "tsr.x", "\0", 0 => 0x10009
        move.l _start-0xf4,a5
        b (4,a5) => 0xff
        _DUP w 0 => 6
        _GETENV "a", 0, buffer => 7
        _V2_GETENV "a", 0, buffer => 7
        buffer => "hooked\0"
        lea 0x10(a5),a5
        _MFREE a5 => 0
        "#;
    passes_with(script, |run| run.file("tsr.x", program(resident)).env("b", "hooked"));
}

#[test]
fn a_supervisor_parent_and_an_exit_vector_are_honoured() {
    let script = r#"
        shrink
        supervisor
        _EXEC w 0, "c.x", "\0", 0 => 5
        (0x1c04) => 0x8372
        "#;
    let child = "
        _INTVCS w 0xfff0, after
        move.l d0,old
        exit #4
        after: addq.l #1,d0
        move.l old,a0
        jmp (a0)
        old: .long 0
        ";
    passes_with(script, |run| run.file("c.x", program(child)));
}

#[test]
fn command_x_is_there_for_programs_that_run_commands() {
    let script = r#"
        shrink
        _EXEC w 2, line, buffer, 0 => 0
        _EXEC w 0, line, buffer, 0 => 3
        _GETENV "x", 0, buffer => -1
        done
        line: .asciz "command /c set x=1 || child %y% > out"
        .space 100
        .even
        "#;
    let outcome = passes_with(script, |run| run.file("child.x", program(CHILD)).env("y", "why"));
    assert_eq!(outcome.file("out").unwrap(), b"why");
}
