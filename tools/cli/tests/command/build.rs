//! `new`, `build`, and the other commands on a Rust guest, outside the checkout.

use std::fs;

use crate::sandbox::{Sandbox, assert_contains};

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.x68kit("new hello").ends_with(0);
    sandbox
}

fn with_main(sandbox: Sandbox, items: &str) -> Sandbox {
    let head = "#![no_std] #![no_main] x68kit_sdk::entry!(main);";
    sandbox.with("hello/src/main.rs", format!("{head}\n{items}"))
}

#[test]
fn hello_is_small_runs_and_is_the_same_wherever_it_is_built() {
    let [first, second] = [project(), project()].map(|sandbox| {
        sandbox.x68kit("build hello -o hello.x").ends_with(0);
        assert_eq!(sandbox.x68kit("run hello.x").ends_with(0), "Hello, world!\n");
        let files = ["hello.x", "hello.elf"].map(|name| fs::read(sandbox.path(name)).unwrap());
        let text = String::from_utf8_lossy(&files[1]);
        for folder in [sandbox.path(""), std::env::home_dir().unwrap().join("")] {
            assert!(!text.contains(&*folder.to_string_lossy()), "it names {}", folder.display());
        }
        files
    });
    assert!(first == second, "two builds differ");
    assert!(first[0].len() < 8000, "hello has {} bytes", first[0].len());
}

#[test]
fn what_cannot_be_built_is_named() {
    let mut sandbox = project();
    sandbox.x68kit("new hello").fails_with(1, "exists and is not empty");
    sandbox.x68kit("new 1st").fails_with(1, "cannot name a package");
    sandbox.x68kit("build .").fails_with(1, "has no Cargo.toml");
    let without_gcc = sandbox.command("build hello").env("X68KIT_GCC_PREFIX", "absent-").output();
    assert_contains(
        &String::from_utf8_lossy(&without_gcc.unwrap().stderr),
        "apt-get install gcc-m68k",
    );

    for (items, reason) in [
        ("fn main() { let _: u8 = \"\"; }", "error[E0308]: mismatched types\n --> src/main.rs:2:"),
        ("unsafe extern \"C\" { safe fn puts(); } fn main() { puts() }", "`puts` is not defined"),
        (
            "static mut A: [u8; 1 << 25] = [0; _]; fn main() { core::hint::black_box(&raw mut A); }",
            "16 MB",
        ),
    ] {
        sandbox = with_main(sandbox, items);
        sandbox.x68kit("build hello").fails_with(1, reason);
    }
}

#[test]
fn a_used_static_is_kept_and_a_frame_may_fill_most_of_the_memory() {
    let items = r#"
        #[used] static VERSION: [u8; 11] = *b"version 1.2";
        #[inline(never)]
        fn large() { x68kit_sdk::println!("{}", core::hint::black_box(&mut [7_u8; 1_500_000])[5]) }
        fn main() { large() }
    "#;
    let sandbox = with_main(project(), items);
    sandbox.x68kit("build hello -o hello.x").ends_with(0);
    assert_contains(
        &String::from_utf8_lossy(&fs::read(sandbox.path("hello.x")).unwrap()),
        "version 1.2",
    );
    assert_eq!(sandbox.x68kit("run --memory 2 hello.x").ends_with(0), "7\n");
    sandbox.x68kit("run --memory 1 hello.x").fails_with(101, "not enough memory for the stack");
}

#[test]
fn a_crash_report_gives_the_rust_line() {
    let items = "fn main() {\n unsafe { (0xE0_0000 as *mut u16).write_volatile(1) }\n}";
    with_main(project(), items).x68kit("run hello").fails_with(125, "src/main.rs:3");
}

#[test]
fn unit_tests_run_in_the_emulator_and_report_their_cycles() {
    let items = r#"
        fn main() {}
        #[test] fn empty() {}
        #[test] fn counts() { for n in 0..10_000 { core::hint::black_box(n); } }
        #[test] fn wrong() { assert_eq!(size_of::<usize>(), 8); }
        #[test] fn returns_an_error() -> Result<(), u8> { Err(7) }
        #[test] #[should_panic(expected = "on purpose")] fn panics() { panic!("on purpose") }
        #[test] #[should_panic(expected = "this")] fn panics_otherwise() { panic!("that") }
        #[test] #[should_panic] fn stays_calm() {}
        #[test] #[ignore] fn ignored() {}
    "#;
    let finished = with_main(project(), items).x68kit("test hello");
    let report = finished.ends_with(1);
    for part in [
        "ok      hello::panics (",
        "left: 4",
        "an error: 7",
        "lacks \"this\"",
        "should have panicked",
    ] {
        assert_contains(report, part);
    }
    assert_contains(report, "3 passed, 4 failed, 1 ignored");
    let cycles = |name: &str| -> u64 {
        let (_, rest) = report.split_once(&format!("hello::{name} (")).unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    assert!(cycles("empty") < 500 && (200_000..1_000_000).contains(&cycles("counts")), "{report}");
}

#[test]
fn run_and_test_take_cargos_choices_a_filter_and_a_cycle_limit() {
    let sandbox = project();
    let manifest = sandbox.text("hello/Cargo.toml")
        + "\n[features]\ndefault = ['plain']\nplain = []\nloud = []\n";
    let example = r#"
        #![no_std] #![no_main] x68kit_sdk::entry!(main);
        fn main() { x68kit_sdk::println!("{} {}", cfg!(feature = "plain"), cfg!(feature = "loud")) }
        #[test] fn is_loud() { assert!(cfg!(feature = "loud")) }
        #[test] fn spins() { for n in 0..10_000 { core::hint::black_box(n); } }
        #[test] #[ignore] fn later() {}
    "#;
    let case = "program = { crate = '..', example = 'flags' }\nexpect.stdout = \"true true\\n\"";
    let sandbox = sandbox
        .with("hello/Cargo.toml", manifest)
        .with("hello/examples/flags.rs", example)
        .with("hello/tests/loud.toml", case)
        .with("hello/tests/other.toml", "program = 'missing.x'");

    let run = sandbox.x68kit("run --example flags --no-default-features --features loud hello");
    assert_eq!(run.ends_with(0), "false true\n");
    sandbox.x68kit("run --features loud mms").fails_with(2, "need the folder of a Rust guest");

    let test = sandbox.x68kit("test hello --example flags --features loud --filter loud");
    assert_contains(test.ends_with(0), "2 passed, 0 failed, 3 filtered out");
    let test =
        sandbox.x68kit("test hello --example flags -k flags:: --max-cycles 5e4 --junit r.xml");
    assert_contains(test.ends_with(1), "reached the cycle limit");
    assert_contains(test.ends_with(1), "0 passed, 2 failed, 1 ignored");
    assert_contains(&sandbox.text("r.xml"), r#""flags::later" classname="hello/example/flags""#);
    assert_contains(&sandbox.text("r.xml"), "<skipped/>");
}

#[cfg(unix)]
#[test]
fn a_projects_cases_are_not_dropped_when_its_folder_cannot_be_searched() {
    let sandbox = project().with("hello/tests/a.toml", "program = 'mms'");
    let finished = sandbox.shell("ln -s ../unbuilt.x hello/tests/game.x; x68kit test hello");
    finished.fails_with(1, "cannot search hello/tests/game.x, a link to ../unbuilt.x");
    sandbox
        .shell("rm -r hello/tests; ln -s gone hello/tests; x68kit test hello")
        .fails_with(1, "gone");
}

#[test]
fn a_guest_starts_programs_and_gets_errors_from_a_protected_disk() {
    let items = r#"
        use x68kit_sdk::{fs, println, process::Command, sys::raw::dos};
        fn main() {
            println!("{:?}", Command::new("driver").args(["a b", "c"]).status());
            println!("{:?}", Command::new("absent").status());
            extern crate alloc;
            println!("{}", core::hint::black_box(alloc::vec![0_u8; 500_000]).len());
            println!("{:?}", fs::write("B:NEW", "x"));
            println!("{:?}", fs::File::edit("B:OLD").map(drop));
            println!("{:?}", fs::remove_file("B:OLD"));
            println!("{:?} {:x}", fs::read("B:OLD"), unsafe { dos::vernum() } & 0xffff);
        }
    "#;
    let driver = "pea 1(a2); dos 0x09,4; move.w #7,-(sp); pea 100; dos 0x31";
    let sandbox =
        with_main(project(), items).with_program("driver.x", driver).with("disk/OLD", "z");
    let finished = sandbox.x68kit("run --memory 2 --read-only B=disk hello");
    let refusal = "Err(Error(-19: not writable))\n".repeat(3);
    let expected = "\"a b\" cOk(7)\nErr(Error(-2: file not found))\n500000\n";
    assert_eq!(finished.ends_with(0), format!("{expected}{refusal}Ok([122]) 302\n"));
    assert!(!finished.stderr.contains("x68kit:"), "{}", finished.stderr);
}

#[test]
fn a_human68k_object_is_linked_and_what_cannot_be_is_named() {
    let object = x68kit_tests::pack::OBJECT.concat();
    let header = [b"\xd1\0\0\0\0\x02add.o", &[0; 22][..], &[object.len() as u8], &[0; 4]].concat();
    let calls_add = r#"
        #[unsafe(no_mangle)] static bias: [u32; 2] = [0, 3];
        unsafe extern "C" { safe fn add(x: u32) -> u32; }
        fn main() -> u8 { add(100) as u8 }
    "#;
    let mut sandbox = project()
        .with("hello/add.o", &object)
        .with("hello/add.a", [header, object.clone()].concat())
        .with("hello/cut.o", &object[..60])
        .with("hello/add.s", "\u{feff}.globl add\r\nadd: jmp lost\x1a")
        .with("hello/has.s", "\t.xdef _add\n_add: move.l #$10,d0")
        .with("hello/odd.c", "struct s { char c[8]; }; void add(struct s *a) { a[0] = a[1]; }");
    for (links, status, reason) in [
        ("add.o", 123, ""),
        ("add.a", 123, ""),
        ("cut.o", 1, "cut.o: the file is truncated"),
        ("add.s", 1, "in `add.s`: `lost` is not defined"),
        ("add.s add.o", 1, "`add` is defined in both add.s and add.o"),
        ("has.s", 1, "If it is written for HAS"),
        ("odd.c", 1, "in `add`, GCC moves words where the address may be odd"),
    ] {
        let links = links.split(' ').map(|file| ["x68kit_sdk::link!(\"", file, "\");"].concat());
        sandbox = with_main(sandbox, &(links.collect::<String>() + calls_add));
        sandbox.x68kit("run hello").fails_with(status, reason);
    }
    let later_cpu = "fn main() {\n unsafe { core::arch::asm!(\"extb.l %d0\") }\n}";
    with_main(sandbox, later_cpu).x68kit("build hello").fails_with(1, "src/main.rs:3: Error");
}
