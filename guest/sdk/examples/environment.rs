//! Reads and sets variables, and says where the program runs.

#![no_std]
#![no_main]

use x68kit_sdk::{env, io, println};

x68kit_sdk::entry!(main);

fn main() -> io::Result<()> {
    println!("Hello, {}!", env::var("NAME").as_deref().unwrap_or("stranger"));
    env::set_var("GREETED", "yes")?;
    env::set_var("NAME", "")?;
    for (name, value) in env::vars().iter().filter(|(name, _)| name != "path") {
        println!("{name}={value}");
    }
    let program = env::current_exe();
    println!("{} runs in {}", program.rsplit('\\').next().unwrap_or_default(), env::current_dir()?);
    Ok(())
}
