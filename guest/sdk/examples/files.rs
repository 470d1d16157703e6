//! Makes a directory, works on files in it, lists it, and removes it again.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use x68kit_sdk::fs::{self, File, SeekFrom};
use x68kit_sdk::{env, io, println};

x68kit_sdk::entry!(main);

fn main() -> io::Result<()> {
    fs::create_dir("work")?;
    env::set_current_dir("work")?;
    fs::write_text("表.txt", "一行目\n")?;
    File::append("表.txt")?.write_all(b"second line\r\n")?;
    println!("{:?}", fs::read_text("表.txt")?);

    let mut file = File::create_new("new.bin")?;
    file.write_all(&[1, 2, 3, 4, 5, 6])?;
    file.seek(SeekFrom::End(-2))?;
    file.truncate()?;
    file.seek(SeekFrom::Start(1))?;
    let mut pair = [0; 2];
    file.read_exact(&mut pair)?;
    println!("{pair:?} then {:?}", file.read_to_end()?);
    file.close()?;
    fs::rename("new.bin", "data.bin")?;
    env::set_current_dir("..")?;

    let mut entries = fs::read_dir("work")?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by_key(|entry| entry.size);
    for entry in &entries {
        println!("{:5} {}", entry.size, entry.name);
    }
    println!("a directory: {}", fs::metadata("work")?.is_dir);

    let attempts = [fs::read("absent").map(drop), fs::write("é", ""), fs::remove_dir("work")];
    for error in attempts.into_iter().filter_map(Result::err) {
        println!("refused: {error}");
    }
    for entry in &entries {
        fs::remove_file(&["work/", &entry.name].concat())?;
    }
    println!("{} left", fs::read_dir("work")?.count());
    fs::remove_dir("work")
}
