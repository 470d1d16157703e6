//! Reads an input script.

use std::str::FromStr;

use x68kit_machine::config::{Firmware, Setting};
use x68kit_machine::{Buttons, Event, InputEvent, Peripheral};

use super::{JOYSTICK_BUTTONS, LEVERS, MAGIC, MOUSE_BUTTONS, PLAYED, Script, VERSION, saves};
use crate::keys;

/// Frames for which a tapped key or a clicked button stays down, and then stays up. A game that
/// polls at half the frame rate still sees both.
const TAP: u64 = 3;

/// More than a recording within the limit on file size can hold. `type` makes up to four of a byte.
const MAX_EVENTS: usize = 4_000_000;

/// A line of a script that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct ScriptError {
    line: usize,
    reason: String,
}

impl Script {
    /// The most that a script's file may take. An hour's recording of a busy mouse is 5 MB.
    pub const FILE_MEGABYTES: u32 = 32;

    /// Reads a file in UTF-8, or in whatever encoding its byte order mark names. What is not valid
    /// does no harm in a comment.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ScriptError> {
        encoding_rs::UTF_8.decode(bytes).0.parse()
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let (mut reader, mut first_of_saves) = (Reader::default(), None);
        let text = text.trim_end_matches('\x1A');
        for (line, content) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            split(content)
                .and_then(|words| reader.line(&words))
                .map_err(|reason| ScriptError { line, reason })?;
            first_of_saves =
                first_of_saves.or((!reader.script.saves.file.is_empty()).then_some(line));
        }
        if let Some(line) = first_of_saves {
            reader.script.saves.unpack().map_err(|reason| ScriptError { line, reason })?;
        }
        // Where version 1 was recorded, no disk booted.
        if reader.is_version_1 && reader.script.is_recording() {
            reader.script.config.firmware.get_or_insert(Firmware::Dos);
        }
        reader.script.events.sort_by_key(|&(frame, _)| frame);
        Ok(reader.script)
    }
}

#[derive(Default)]
struct Reader {
    /// Its events are in the order of their lines until the end.
    script: Script,
    /// Where the latest action has got to, and so what `+N` counts from.
    frame: u64,
    is_version_1: bool,
}

impl Reader {
    fn line(&mut self, words: &[String]) -> Result<(), String> {
        let Some((first, rest)) = words.split_first() else { return Ok(()) };
        match first.to_ascii_lowercase().as_str() {
            MAGIC if (1..=VERSION).any(|version| rest == [version.to_string()]) => {
                self.is_version_1 = rest == ["1"];
            }
            MAGIC => {
                return Err(format!(
                    "this x68kit reads versions 1 to {VERSION}, not '{}'",
                    rest.join(" ")
                ));
            }
            PLAYED if rest.is_empty() => self.script.was_played = true,
            saves::KEYWORD => self.script.saves.read_line(&rest.concat())?,
            name if let Some(setting) = Setting::named(name) => {
                if !setting.is_of_machine {
                    return Err(format!("a script cannot set '{name}'; give it as an option"));
                }
                setting.set(&mut self.script.config, &rest.join(" "))?;
            }
            _ => {
                let count: u32 = first.parse().map_err(|_| {
                    format!(
                        "'{first}' is not a frame; a line starts with one, as in '60 key Return'"
                    )
                })?;
                self.frame = u64::from(count) + if first.starts_with('+') { self.frame } else { 0 };
                let (verb, arguments) = rest.split_first().ok_or("the frame has no action")?;
                self.action(&verb.to_ascii_lowercase(), arguments)?;
            }
        }
        Ok(())
    }

    fn action(&mut self, verb: &str, arguments: &[String]) -> Result<(), String> {
        match (verb, arguments) {
            ("key", [_, ..]) => {
                for keys in arguments {
                    self.tap(&chord(keys)?)?;
                }
            }
            ("keydown" | "keyup", [keys]) => self.keys(&chord(keys)?, verb == "keydown")?,
            ("type", [text]) => {
                for character in text.chars() {
                    let keys = keys::chord(character);
                    self.tap(&keys.ok_or_else(|| format!("no key types {character:?}"))?)?;
                }
            }
            ("joy1" | "joy2", [held]) => {
                self.push(InputEvent::Joystick {
                    port: (verb == "joy2").into(),
                    buttons: pad(held)?,
                })?;
            }
            ("lever1" | "lever2", [name, position]) => {
                let position = (position.parse())
                    .map_err(|_| format!("'{position}' is not a position from -128 to 127"))?;
                let (port, lever) = ((verb == "lever2").into(), look_up(&LEVERS, name)?);
                self.push(Event::Lever { port, lever, position })?;
            }
            ("disk", [drive, number]) => {
                let disk = number.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
                let disk =
                    disk.ok_or_else(|| format!("'{number}' is no disk; they count from 1"))?;
                self.push(Event::Floppy { drive: floppy_drive(drive)?, disk: Some(disk) })?;
            }
            ("eject", [drive]) => {
                self.push(Event::Floppy { drive: floppy_drive(drive)?, disk: None })?;
            }
            ("reset", []) => self.push(Event::Reset)?,
            ("disk" | "eject" | "reset", _) => {
                return Err("expected 'disk DRIVE NUMBER', 'eject DRIVE' or 'reset'".into());
            }
            ("serial", [text]) => {
                let (bytes, _, has_failed) = encoding_rs::SHIFT_JIS.encode(text);
                if has_failed {
                    return Err("the text has a character that Shift-JIS lacks".into());
                }
                bytes.iter().try_for_each(|&byte| self.serial(byte))?;
            }
            ("serial-bytes", [_, ..]) => {
                for word in arguments {
                    let byte = u8::from_str_radix(word.trim_start_matches('$'), 16);
                    self.serial(
                        byte.map_err(|_| format!("'{word}' is not a byte in hexadecimal"))?,
                    )?;
                }
            }
            ("mouse", [what, rest @ ..]) => self.mouse(&what.to_ascii_lowercase(), rest)?,
            ("key" | "keydown" | "keyup", _) => {
                return Err(format!("expected a key, as in '{verb} Space' or '{verb} Ctrl+C'"));
            }
            ("type", _) => {
                return Err(r#"expected one text in quotes, as in 'type "a b\n"'"#.into());
            }
            ("joy1" | "joy2", _) => {
                return Err(format!("expected what is held, as in '{verb} up+a'"));
            }
            ("lever1" | "lever2", _) => {
                return Err(format!("expected a lever and its position, as in '{verb} x -128'"));
            }
            ("serial" | "serial-bytes", _) => {
                return Err(
                    r#"expected 'serial "TEXT"' or, in hexadecimal, 'serial-bytes 1B 41'"#.into()
                );
            }
            _ => {
                let actions = "key, keydown, keyup, type, joy1, joy2, lever1, lever2, mouse, serial, \
                               serial-bytes, disk, eject and reset";
                return Err(format!("cannot read the action '{verb}'; there are {actions}"));
            }
        }
        Ok(())
    }

    fn mouse(&mut self, what: &str, arguments: &[String]) -> Result<(), String> {
        let distance = |word: &str| word.parse().map_err(|_| format!("'{word}' is not a distance"));
        match (what, arguments) {
            ("move", [dx, dy]) => {
                self.push(InputEvent::MouseMove { dx: distance(dx)?, dy: distance(dy)? })?;
            }
            ("down" | "up", [name]) => {
                let button = look_up(&MOUSE_BUTTONS, name)?;
                self.push(InputEvent::MouseButton { button, down: what == "down" })?;
            }
            ("click", [name]) => {
                let button = look_up(&MOUSE_BUTTONS, name)?;
                for down in [true, false] {
                    self.push(InputEvent::MouseButton { button, down })?;
                    self.frame += TAP;
                }
            }
            _ => return Err("expected 'mouse move DX DY' or 'mouse down|up|click BUTTON'".into()),
        }
        Ok(())
    }

    fn serial(&mut self, byte: u8) -> Result<(), String> {
        self.script.config.attach(Peripheral::Serial);
        self.push(Event::Serial(byte))
    }

    fn tap(&mut self, chord: &[u8]) -> Result<(), String> {
        for down in [true, false] {
            self.keys(chord, down)?;
            self.frame += TAP;
        }
        Ok(())
    }

    /// Presses keys in order, or releases them in reverse.
    fn keys(&mut self, chord: &[u8], down: bool) -> Result<(), String> {
        for at in 0..chord.len() {
            let code = chord[if down { at } else { chord.len() - 1 - at }];
            self.push(InputEvent::Key { code, down })?;
        }
        Ok(())
    }

    fn push(&mut self, event: impl Into<Event>) -> Result<(), String> {
        if self.script.events.len() == MAX_EVENTS {
            return Err(format!("the script has more than {MAX_EVENTS} events"));
        }
        self.script.events.push((self.frame, event.into()));
        Ok(())
    }
}

fn floppy_drive(word: &str) -> Result<u8, String> {
    word.parse()
        .ok()
        .filter(|&drive| drive < 2)
        .ok_or_else(|| format!("'{word}' is not the drive 0 or 1"))
}

fn chord(word: &str) -> Result<Vec<u8>, String> {
    let unknown =
        || format!("there is no key '{word}'; for characters that need Shift, use 'type'");
    word.split('+').map(|name| keys::code(name).ok_or_else(unknown)).collect()
}

fn pad(word: &str) -> Result<Buttons, String> {
    let mut names = word.split('+').filter(|name| !name.eq_ignore_ascii_case("none"));
    names.try_fold(Buttons::NONE, |held, name| Ok(held | look_up(&JOYSTICK_BUTTONS, name)?))
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, String> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|&(name, _)| name).collect();
        format!("'{name}' is not one of {}", names.join(", "))
    })
}

/// Splits a line into words and quoted texts, up to a `#` comment.
fn split(line: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = if let Some(quoted) = rest.strip_prefix('"') {
            unquote(quoted)?
        } else {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            (word.to_owned(), after)
        };
        if word.contains(char::REPLACEMENT_CHARACTER) {
            return Err(
                "this is not ASCII or UTF-8; only a comment may be in another encoding".into()
            );
        }
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

/// The text up to a closing quote, and what follows that.
fn unquote(quoted: &str) -> Result<(String, &str), String> {
    let mut text = String::new();
    let mut characters = quoted.chars();
    loop {
        text.push(match characters.next().ok_or("the closing quote is missing")? {
            '"' => return Ok((text, characters.as_str())),
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some(itself @ ('\\' | '"')) => itself,
                _ => return Err(r#"the escapes are \n, \r, \t, \" and \\"#.into()),
            },
            plain => plain,
        });
    }
}
