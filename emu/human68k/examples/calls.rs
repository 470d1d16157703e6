//! Prints `docs/calls.md`.

fn main() {
    print!("{}", x68kit_human68k::catalogue());
}
