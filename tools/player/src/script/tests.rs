use x68kit_machine::{DateTime, Setup, Tier};

use super::*;
use crate::{Launch, Limits};

const SAMPLE: &str = include_str!("../../tests/samples/version-1.input");

fn parse(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn version_1_still_reads() {
    let expected = "firmware dos;10 keydown Ctrl;10 keydown c;13 keyup c;13 keyup Ctrl;\
        20 keydown Shift;20 keydown a;23 keyup a;23 keyup Shift;26 keydown Return;29 keyup Return;\
        40 keydown Left;45 keyup Left;50 joy1 up+a;50 joy2 none;60 mouse move 5 -3;\
        60 mouse down left;63 mouse up left;70 mouse down right;71 mouse up right";
    let script = parse(SAMPLE);
    assert_eq!(script.to_string().lines().skip(2).collect::<Vec<_>>().join(";"), expected);
    assert_eq!(script.config.date, DateTime::new(1990, 1, 1, 12, 30, 0));
}

#[test]
fn version_2_names_its_machine_and_an_option_overrides_that() {
    let script = parse(include_str!("../../tests/samples/version-2.input"));
    assert_eq!(parse(&script.to_string()), script);
    let launch = Launch::new(Setup::new("mms").memory_megabytes(4), script, Limits::default());
    let machine = launch.boot(Tier::Interpreter, false).unwrap().machine;
    let config = machine.config();
    assert_eq!((config.clock_hz, config.memory_megabytes), (Some(16_670_000), Some(4)));
    assert_eq!(config.date, DateTime::new(1993, 4, 5, 12, 0, 0));
}

#[test]
fn a_recording_of_any_key_reads_back() {
    let mut script = parse(SAMPLE);
    for code in 1..0x80 {
        script.push(code.into(), InputEvent::Key { code, down: code % 2 == 0 });
    }
    assert_eq!(parse(&script.to_string()), script);
}

#[test]
fn pads_and_the_serial_port_read_back() {
    let script = parse(
        "pad2 cyber-stick\n1 joy2 Start+z\n+0 lever2 throttle -128\n2 serial \"$4あ\\r\"\n2 serial-bytes 0 $ff",
    );
    let lines = "attach serial;pad2 cyber-stick;1 joy2 z+start;1 lever2 throttle -128;\
        2 serial-bytes 24 34 82 A0 0D 00 FF";
    assert_eq!(script.to_string().lines().skip(1).collect::<Vec<_>>().join(";"), lines);
    assert_eq!(parse(&script.to_string()), script);
}

#[test]
fn keys_have_their_scan_codes() {
    let names =
        ["esc", "0", "yen", "[", "]", "M", "_", "clr", "enter", "xf5", "copy", "f10", "opt2"];
    let codes = [0x01, 0x0B, 0x0E, 0x1C, 0x29, 0x30, 0x34, 0x3F, 0x4E, 0x59, 0x62, 0x6C, 0x73];
    assert_eq!(names.map(|name| keys::code(name).unwrap()), codes);
    assert!((' '..='~').all(|character| keys::chord(character).is_some()));
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let clean = "5 key Up\n+1 joy1 left\n";
    for text in ["\u{FEFF}5 KEY up  \r\n\r\n +1\tJoy1 LEFT", "5 key Up\r+1 joy1 left\r\x1A"] {
        let file = text;
        assert_eq!(Script::from_bytes(file.as_ref()).unwrap(), parse(clean));
    }
}

#[test]
fn a_comment_may_be_in_shift_jis() {
    let file = b"# \x95\x5C\x8E\xA6\r\n5 key Up # \x8F\xE3\r\n6 key a";
    assert_eq!(Script::from_bytes(file.as_ref()).unwrap(), parse("5 key Up\n6 key a"));
}

#[test]
fn a_script_cannot_grow_without_bound() {
    let error = format!("1 type {}", "A".repeat(1_000_001)).parse::<Script>().unwrap_err();
    assert_eq!(error.to_string(), "line 1: the script has more than 4000000 events");
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("key A", "'key' is not a frame"),
        ("-1 key A", "'-1' is not a frame"),
        ("5", "no action"),
        ("5 key Meta", "no key 'Meta'"),
        ("5 type \"é\"", "no key types 'é'"),
        ("5 type \"a", "closing quote"),
        ("5 joy1 q", "'q' is not one of"),
        ("5 mouse move 1", "mouse move DX DY"),
        ("5 jump", "action 'jump'"),
        ("x68kit-input 3", "reads versions 1 to 2"),
        ("saves ?", "in Base64"),
        ("saves AAAA", "it is not saved data"),
        ("clock fast", "expected megahertz"),
        ("drive B=/", "cannot set 'drive'"),
    ] {
        let error = format!("# first\n\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
}
