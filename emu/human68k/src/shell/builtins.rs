//! The commands that the shell carries out itself.

use super::interpreter::{Awaited, Shell};
use super::problem::{Attempt, Naming, Problem};
use super::steps::print;
use super::{copy, file_commands as files, flow, syntax};
use crate::drives::Drive;
use crate::io::screen;
use crate::kernel::prelude::*;
use crate::kernel::work;
use crate::process::environment::Environment;
use crate::storage::{self, directories};

/// Takes the text after the command's name.
type Builtin = fn(&mut Context, &mut Shell, &[u8]) -> Attempt<()>;

const BUILTINS: &[(&[&str], Builtin)] = &[
    (&["BREAK"], |cx, _, text| switch(cx, text, work::BREAK_MODE)),
    (&["CD", "CHDIR"], |cx, _, text| change_directory(cx, text)),
    (&["CLS"], |cx, _, _| print(cx, b"\x1B[2J")),
    (&["COPY"], |cx, shell, text| shell.run_steps(cx, copy::plan, text)),
    (&["DEL", "ERASE"], |cx, shell, text| shell.run_steps(cx, files::delete, text)),
    (&["DIR"], |cx, shell, text| shell.run_steps(cx, files::list, text)),
    (&["ECHO"], echo),
    (&["EXIT"], exit),
    (&["GOTO"], flow::go_to),
    (&["MD", "MKDIR"], |cx, _, text| files::for_each_name(cx, text, directories::make)),
    (&["PATH"], |cx, _, text| variable(cx, b"path", text)),
    (&["PAUSE"], pause),
    (&["PROMPT"], |cx, _, text| variable(cx, b"prompt", text)),
    (&["RD", "RMDIR"], |cx, _, text| files::for_each_name(cx, text, directories::remove)),
    (&["REN", "RENAME"], |cx, shell, text| shell.run_steps(cx, files::rename, text)),
    (&["SCREEN"], |cx, _, text| set_screen(cx, text)),
    (&["SET"], |cx, _, text| set(cx, text)),
    (&["SHIFT"], |_, shell, _| shell.frame().map(|frame| frame.script.shift())),
    (&["TEMP"], |cx, _, text| variable(cx, b"temp", text)),
    (&["TYPE"], |cx, shell, text| shell.run_steps(cx, files::type_out, text)),
    (&["VER"], |cx, _, _| print_line(cx, b"\r\nHuman68k version 3.02\r\n")),
    (&["VERIFY"], |cx, _, text| switch(cx, text, work::VERIFY + 1)),
];

/// Runs `text` if it is a command of the shell's own.
pub(super) fn run(cx: &mut Context, shell: &mut Shell, text: &[u8]) -> Option<Attempt<()>> {
    if let [letter, b':'] = *text.trim_ascii() {
        let drive = Drive::from_letter(letter)?;
        return Some(directories::select_drive(cx, drive).naming(text));
    }
    BUILTINS.iter().find_map(|(names, builtin)| {
        let arguments = names.iter().find_map(|name| syntax::after_keyword(text, name))?;
        // Blanks at the end count only as text to show.
        let is_message = names == &["ECHO"];
        Some(builtin(cx, shell, if is_message { arguments } else { arguments.trim_ascii() }))
    })
}

fn print_line(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    print(cx, &[text, b"\r\n"].concat())
}

fn on_or_off(text: &[u8]) -> Option<bool> {
    match &text.trim_ascii().to_ascii_uppercase()[..] {
        b"ON" => Some(true),
        b"OFF" => Some(false),
        _ => None,
    }
}

fn echo(cx: &mut Context, shell: &mut Shell, text: &[u8]) -> Attempt<()> {
    match (on_or_off(text), text) {
        (Some(is_on), _) => shell.echoes = is_on,
        (None, []) => print_line(cx, if shell.echoes { b"ECHO is on" } else { b"ECHO is off" })?,
        (None, [_, message @ ..]) => print_line(cx, message)?,
    }
    Ok(())
}

/// Sets a byte of the work area from `ON`, `OFF` or `KILL`.
fn switch(cx: &mut Context, text: &[u8], setting: Address) -> Attempt<()> {
    let is_kill = setting == work::BREAK_MODE && text.eq_ignore_ascii_case(b"KILL");
    let value = if is_kill { Some(2) } else { on_or_off(text).map(u8::from) };
    Ok(cx.guest.write_u8(setting, value.ok_or(Problem::usage("ON or OFF"))?)?)
}

fn change_directory(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let name = syntax::unquoted(text);
    if name.is_empty() {
        let drive = storage::current_drive(cx)?;
        return print_line(cx, &cx.state.drives.directory(drive).to_bytes());
    }
    directories::change(cx, &name).naming(&name)
}

fn exit(_: &mut Context, shell: &mut Shell, text: &[u8]) -> Attempt<()> {
    shell.abandon();
    if !text.is_empty() {
        shell.status = syntax::number(text).ok_or(Problem::usage("EXIT [code]"))?;
    }
    Ok(())
}

fn pause(cx: &mut Context, shell: &mut Shell, text: &[u8]) -> Attempt<()> {
    shell.awaited = Awaited::Key;
    print_line(cx, if text.is_empty() { b"Press a key to continue." } else { text })
}

fn set(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let mut environment = Environment::read(cx, Address(0))?;
    if text.is_empty() {
        return environment.entries().iter().try_for_each(|entry| print_line(cx, entry));
    }
    let (name, value) = syntax::split_at_any(text, b" \t=");
    let value = value.strip_prefix(b"=").unwrap_or(value).trim_ascii_start();
    if name.is_empty() {
        return Err(Problem::usage("SET name=value"));
    }
    environment.set(&mut cx.guest, name, value).naming(text)
}

/// Shows or sets a variable that has a command of its own. A lone `;` removes it.
fn variable(cx: &mut Context, name: &[u8], text: &[u8]) -> Attempt<()> {
    let mut environment = Environment::read(cx, Address(0))?;
    match text.strip_prefix(b"=").unwrap_or(text).trim_ascii() {
        [] => print_line(cx, &[name, b"=", environment.get(name).unwrap_or_default()].concat()),
        b";" => Ok(environment.set(&mut cx.guest, name, b"")?),
        value => environment.set(&mut cx.guest, name, value).naming(name),
    }
}

/// `SCREEN width,graphics`: 768 or 512 dots, and no graphics or 16, 256 or 65,536 colours.
fn set_screen(cx: &mut Context, text: &[u8]) -> Attempt<()> {
    let mut fields = text.split(|byte| b", \t".contains(byte)).filter(|field| !field.is_empty());
    let mode = match [(); 2].map(|()| fields.next().map_or(Some(0), syntax::number)) {
        [Some(0), Some(graphics @ 0..=1)] => graphics,
        [Some(1), Some(graphics @ 0..=3)] => 2 + graphics,
        _ => return Err(Problem::usage("SCREEN 0,0 to 0,1 or 1,0 to 1,3")),
    };
    Ok(screen::set_screen_mode(cx, mode)?)
}
