//! `x68kit play`, in a virtual X server and worked by synthetic input.

use x68kit_tests::{assemble, pack};

use crate::display::{Display, next_line};
use crate::sandbox::{Finished, Sandbox, assert_contains};
use crate::saves::GAME;

/// Says that it runs, and then echoes keys up to Return, and a click with its place.
const ECHO: &str = "   iocs 0x70; push_string \"ready\\n\"; dos 0x09,4
    1: dos 0x08; move.w d0,-(sp); dos 0x02; cmp.w #13,(sp)+; bne.s 1b
       push_string \"\\n\"; dos 0x09,4
    2: iocs 0x74; tst.w d0; bpl.s 2b
       iocs 0x75; report d0; exit #7";

#[test]
fn without_a_display_it_points_to_run() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("play mms").env_clear().output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_contains(&stderr, "no display");
    assert_contains(&stderr, "x68kit run");
}

#[test]
fn keys_and_mouse_reach_the_guest_and_their_recording_repeats_the_run() {
    let display = Display::new();
    let xdotool = |arguments| assert!(display.xdotool(arguments));
    let sandbox = Sandbox::new().with_program("echo.x", ECHO);
    let mut window =
        display.open(sandbox.command("play --stats --frames 5000 --record keys.txt echo.x"));
    assert_eq!(next_line(&mut window), "ready");
    xdotool("search --sync --onlyvisible --name echo windowfocus --sync");
    xdotool("type a@B=(");
    xdotool("key F12 Return");
    assert_eq!(next_line(&mut window), "a@B=(");
    // The window is 768x576, so its row 225 shows line 200.
    xdotool("search --name echo mousemove --window %1 300 225 click 1");
    let played = window.wait_with_output().unwrap();

    assert_eq!(played.status.code(), Some(7), "{played:?}");
    assert_eq!(played.stdout, [300_u16, 200].map(u16::to_be_bytes).concat());
    assert!(sandbox.path("echo-001.png").exists());
    let replayed = sandbox.x68kit("run --stats --input keys.txt echo.x");
    assert!(replayed.stdout.ends_with(&played.stdout));
    let stats = replayed.stderr.lines().last().unwrap();
    assert_contains(stats, "cycles=");
    assert_contains(&String::from_utf8_lossy(&played.stderr), stats);
}

#[test]
fn it_saves_the_same_picture_and_sound_as_run() {
    let display = Display::new();
    let sandbox = Sandbox::new().with("keys.txt", "130 key Down");
    let line = |command: &str| {
        let name = command.split(' ').next().unwrap();
        let files = format!("--screenshot {name}.png --wav {name}.wav");
        format!("{command} --date 1990-01-01 --frames 150 --input keys.txt {files} tictactoe")
    };
    sandbox.x68kit(&line("run")).ends_with(0);
    let played = display.open(sandbox.command(&line("play --mute"))).wait_with_output().unwrap();
    assert!(played.status.success(), "{played:?}");
    let read = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
    assert!(read("play.png") == read("run.png"), "the pictures differ");
    assert!(read("play.wav") == read("run.wav"), "the sound differs");
    assert!(read("play.wav")[100..].iter().any(|&byte| byte != 0), "the sound is silence");
}

#[test]
fn the_files_are_completed_when_the_display_goes_away() {
    let display = Display::new();
    let sandbox = Sandbox::new().with_program("echo.x", ECHO).with("keys.txt", "older");
    let line = "play --frames 5000 --record keys.txt --save-snapshot s --wav all.wav echo.x";
    let mut window = display.open(sandbox.command(line));
    assert_eq!(next_line(&mut window), "ready");
    assert!(
        display.xdotool("search --sync --onlyvisible --name echo windowfocus --sync key q Return")
    );
    assert_eq!(next_line(&mut window), "q");
    assert_eq!(sandbox.text("keys.txt"), "older");
    drop(display);

    assert_eq!(window.wait_with_output().unwrap().status.code(), Some(1));
    assert_contains(&sandbox.text("keys.txt"), "keydown q");
    assert!(hound::WavReader::open(sandbox.path("all.wav")).unwrap().duration() > 0);
    sandbox.x68kit("run --load-snapshot s --frames 1 echo.x").ends_with(0);
}

#[test]
fn a_stale_wayland_display_does_not_hide_x11() {
    let (display, sandbox) = (Display::new(), Sandbox::new());
    let mut command = sandbox.command("play --frames 2 mms");
    command.env("DISPLAY", display.name()).env("WAYLAND_DISPLAY", sandbox.path("gone"));
    let played = command.output().unwrap();
    assert!(played.status.success(), "{played:?}");
}

#[test]
fn a_pointer_that_rests_where_the_window_opens_is_no_input() {
    let display = Display::new();
    assert!(display.xdotool("mousemove 300 300"));
    let sandbox = Sandbox::new().with_program("echo.x", ECHO);
    let mut window = display.open(sandbox.command("play --frames 5000 --record keys.txt echo.x"));
    assert_eq!(next_line(&mut window), "ready");
    assert!(
        display.xdotool(
            "search --sync --onlyvisible --name echo windowfocus --sync key space q Return"
        )
    );
    assert_eq!(next_line(&mut window), "q");
    assert!(display.xdotool("key alt+q"));
    assert!(window.wait().unwrap().success());
    let recording = sandbox.text("keys.txt");
    assert!(recording.contains("keydown Space") && !recording.contains("mouse"), "{recording}");
}

#[test]
fn a_wav_file_that_cannot_grow_does_not_end_the_game() {
    let display = Display::new();
    let sandbox = Sandbox::new().with_program("echo.x", ECHO);
    let window =
        display.open(sandbox.command("play --frames 60 --wav /dev/full --record k echo.x"));
    Finished::from(window.wait_with_output().unwrap()).fails_with(1, "cannot write /dev/full");
    assert_contains(&sandbox.text("k"), "after 60 frames");
}

/// Plays until the guest has printed `ready`, presses `keys`, and gives the rest of what it prints.
fn play(sandbox: &Sandbox, display: &Display, arguments: &str, keys: &str) -> Finished {
    let mut window =
        display.open(sandbox.command(&format!("play --mute --frames 5000 {arguments}")));
    assert_eq!(next_line(&mut window), "ready");
    assert!(display.xdotool("search --sync --onlyvisible --name x68kit windowfocus --sync"));
    assert!(display.xdotool(&format!("key {keys}")));
    window.wait_with_output().unwrap().into()
}

#[test]
fn a_recording_repeats_its_run_after_the_game_has_saved() {
    let batch = [b"ECHO ready\r\nKEY\r\nIF EXIST A:\\keys.txt ECHO seen\r\n", GAME].concat();
    let files: pack::Files = &[(b"START.BAT", &batch), (b"KEY.X", &assemble("dos 0x08; exit"))];
    let sandbox = Sandbox::new().with("GAME.ZIP", pack::zip(files)).with("keys.txt", "");
    let display = Display::new();
    play(&sandbox, &display, "GAME.ZIP 1", "x").ends_with(0);
    let played =
        play(&sandbox, &display, "--stats --clock 16.67 --record keys.txt GAME.ZIP 2", "x");
    assert_eq!(played.ends_with(0), "level1\r\n");
    for _ in 0..2 {
        let replayed = sandbox.x68kit("run --stats --input keys.txt GAME.ZIP 2");
        assert_eq!(replayed.ends_with(0), "ready\r\nlevel1\r\n");
        assert_eq!(replayed.stderr.lines().last(), played.stderr.lines().last());
    }

    // Whoever plays on from the end of a replay keeps what the game saves then.
    let sandbox = sandbox.with("short.txt", "date 1993-04-05");
    let taken_over = play(&sandbox, &display, "--input short.txt GAME.ZIP 3", "x");
    assert_contains(&taken_over.stderr, "had another save");
    assert_eq!(play(&sandbox, &display, "GAME.ZIP", "x").ends_with(0), "level3\r\n");
}

#[test]
fn games_of_one_name_never_share_a_snapshot() {
    let game = |status| format!("push_string \"ready\\n\"; dos 0x09,4; dos 0x08; exit #{status}");
    let sandbox =
        Sandbox::new().with_program("a/game.x", &game(1)).with_program("b/game.x", &game(2));
    let display = Display::new();
    for _ in 0..2 {
        play(&sandbox, &display, "a/game.x", "alt+s alt+q").ends_with(0);
        play(&sandbox, &display, "b/game.x", "alt+s alt+q").ends_with(0);
    }
    let names = std::fs::read_dir(sandbox.path(""))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let others: Vec<_> = names.filter(|name| name.starts_with("game-")).collect();
    let [other] = &others[..] else { panic!("{others:?}") };
    let sandbox = sandbox.with("keys", "4000 key x");
    sandbox.x68kit("run --input keys --load-snapshot game.snapshot a/game.x").ends_with(1);
    sandbox.x68kit(&format!("run --input keys --load-snapshot {other} b/game.x")).ends_with(2);
}
