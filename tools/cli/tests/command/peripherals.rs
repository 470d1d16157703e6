//! `--serial`, `--serial-log`, `--printer`, `--midi` and `--soundfont`.

use std::f64::consts::TAU;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use midly::{MidiMessage, Smf, TrackEventKind};

use crate::sandbox::Sandbox;
use crate::wav;

/// Sends back each byte plus one, until it has had a full stop.
const ECHO: &str = "1: iocs 0x32; move.b d0,d7; move.b d0,d1; addq.b #1,d1; iocs 0x35
                       cmp.b #46,d7; bne.s 1b; exit";

/// A GM reset; then, from 0.1 s on, the A above middle C for 0.3 s. The note ends by running status.
const TUNE: &str =
    "   .macro send bytes:vararg; .irp byte,\\bytes; move.b #\\byte,0xeafa0d; .endr; .endm
                       .macro until tick; 1: iocs 0x7f; cmp.w #\\tick,d0; bcs.s 1b; .endm
                       supervisor; move.b #4,0xeafa03; move.b #8,0xeafa09
                       move.b #5,0xeafa03; move.b #1,0xeafa0b; send 0xf0,0x7e,0x7f,9,1,0xf7
                       until 10; send 0x90,0xf8,69,100; until 40; send 69,0; until 50; exit";

fn sandbox() -> Sandbox {
    Sandbox::new().with_program("echo.x", ECHO).with_program("tune.x", TUNE)
}

fn converse(mut stream: TcpStream) -> Vec<u8> {
    stream.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
    stream.write_all(b"HAL.").unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    answer
}

#[test]
fn a_script_talks_to_the_serial_port_and_a_file_keeps_the_answer() {
    let sandbox = sandbox().with("in.txt", "2 serial \"HAL\"\n5 serial-bytes 2E");
    sandbox.x68kit("run --input in.txt --serial-log out.bin echo.x").ends_with(0);
    assert_eq!(sandbox.text("out.bin"), "IBM/");
}

#[test]
fn the_serial_port_waits_for_a_client() {
    let sandbox = sandbox();
    let mut child = sandbox.command("run --max-cycles 6e8 --serial 0 echo.x").spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.split_whitespace().last().unwrap();
    assert_eq!(converse(TcpStream::connect(address).unwrap()), b"IBM/");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_serial_port_is_the_client_of_a_server_that_is_there() {
    let (sandbox, server) = (sandbox(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let line =
        format!("run --max-cycles 6e8 --serial {} echo.x", server.local_addr().unwrap().port());
    let mut child = sandbox.command(&line).spawn().unwrap();
    assert_eq!(converse(server.accept().unwrap().0), b"IBM/");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_printer_s_file_has_what_dos_has_printed() {
    let sandbox = Sandbox::new().with("go.bat", "echo one>lpt\necho two>lpt");
    sandbox.x68kit("run --printer out.prn go.bat").ends_with(0);
    assert_eq!(sandbox.text("out.prn"), "one\r\ntwo\r\n");
}

#[test]
fn a_midi_file_has_whole_messages_at_their_milliseconds() {
    let sandbox = sandbox();
    sandbox.x68kit("run --midi out.mid tune.x").ends_with(0);
    let bytes = fs::read(sandbox.path("out.mid")).unwrap();
    let [_, reset, on, off, end] = Smf::parse(&bytes).unwrap().tracks[0][..] else {
        panic!("{bytes:x?}")
    };
    assert_eq!(reset.kind, TrackEventKind::SysEx(b"\x7E\x7F\x09\x01\xF7"));
    let note = |velocity: u8| TrackEventKind::Midi {
        channel: 0.into(),
        message: MidiMessage::NoteOn { key: 69.into(), vel: velocity.into() },
    };
    assert_eq!([on.kind, off.kind], [note(100), note(0)]);
    let ticks = [on, off, end].map(|event| (event.delta.as_int() + 5) / 10);
    assert_eq!(ticks, [10, 30, 10]);
}

/// One instrument: a looped sine wave of 440 Hz at key 69.
fn soundfont() -> Vec<u8> {
    let chunk = |id: &[u8], body: &[u8]| [id, &(body.len() as u32).to_le_bytes(), body].concat();
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let named =
        |records: [&[u16]; 2]| records.map(|rest| [vec![0; 20], words(rest)].concat()).concat();
    let wave = (0..400).map(|n| (20_000.0 * (TAU * f64::from(n) / 100.0).sin()) as i16 as u16);
    let presets = [
        chunk(b"phdr", &named([&[0; 9], &[0, 0, 1, 0, 0, 0, 0, 0, 0]])),
        chunk(b"pbag", &words(&[0, 0, 1, 0])),
        chunk(b"pmod", &[0; 10]),
        chunk(b"pgen", &words(&[41, 0, 0, 0])),
        chunk(b"inst", &named([&[0], &[1]])),
        chunk(b"ibag", &words(&[0, 0, 2, 0])),
        chunk(b"imod", &[0; 10]),
        chunk(b"igen", &words(&[54, 1, 53, 0, 0, 0])),
        chunk(b"shdr", &named([&[0, 0, 300, 0, 100, 0, 200, 0, 44_000, 0, 69, 0, 1], &[0; 13]])),
    ];
    let lists = [
        (b"INFO", chunk(b"ifil", &words(&[2, 1]))),
        (b"sdta", chunk(b"smpl", &words(&wave.collect::<Vec<_>>()))),
        (b"pdta", presets.concat()),
    ];
    let lists = lists.map(|(kind, body)| chunk(b"LIST", &[kind, &body[..]].concat()));
    chunk(b"RIFF", &[b"sfbk", &lists.concat()[..]].concat())
}

#[test]
fn a_soundfont_plays_the_note_from_its_moment() {
    let sandbox = sandbox().with("sine.sf2", soundfont());
    sandbox.x68kit("run --soundfont sine.sf2 --wav out.wav tune.x").ends_with(0);
    let samples = wav::samples(&sandbox, "out.wav");
    let start = samples.iter().position(|&sample| sample != [0, 0]).unwrap();
    assert_eq!(start / 625, 10, "in hundredths of a second");
    assert_eq!(wav::note(&samples[start..][..6250]), 69);
}

#[test]
fn no_option_costs_the_user_a_file_and_each_refusal_has_its_cause() {
    let sandbox = sandbox().with("notes.txt", "mine").with("sine.sf2", soundfont());
    for (options, cause) in [
        ("--midi notes.txt", "it is not a MIDI file"),
        ("--midi out.wav", "the output is a MIDI file"),
        ("--printer echo.x", "it is a program"),
        ("--serial-log out --printer out", "--serial-log goes there too"),
        ("--soundfont sine.sf2 --wav sine.sf2", "this command reads it"),
        ("--soundfont notes.txt", "as a SoundFont 2 file"),
        ("--serial notes.txt", "not a serial device"),
        ("--serial 70000", "from 0 to 65535"),
    ] {
        let finished = sandbox.x68kit(&format!("run {options} tune.x"));
        assert!(finished.status != 0 && finished.stderr.contains(cause), "{options}: {finished:?}");
    }
    assert_eq!(sandbox.text("notes.txt"), "mine");
}
