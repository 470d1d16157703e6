//! Runs the built-in Master Mind solver, and prints what it wrote.

use x68kit_machine::{BufferedHost, Cycles, Ending, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let booted = Setup::new("mms").arguments(["solve", "--secret", "510/351/024"]).boot()?;
    let mut machine = booted.machine;
    let mut host = BufferedHost::new(booted.drives);

    let ending = machine.run(&mut host, Cycles(100_000_000));

    assert_eq!(ending, Some(Ending::Exited(0)));
    print!("{}", String::from_utf8_lossy(host.stdout()));
    println!("{} cycles, {:?} on a real machine", machine.cycles().0, machine.uptime());
    Ok(())
}
