//! From MML's text to each track's commands, with repeats written out.

use super::Song;
use super::scanner::{Scanner, normalize};
use super::track::{ADPCM_TRACK, Command, Gate, Lfo, NAMES, Step, Voice};
use crate::error::{Error, Result};
use crate::sound::RATES;
use crate::sound::score::{COUNTS_PER_SECOND, NOISE};

const WHOLE_NOTE: i32 = 192;
const MAX_STEPS: usize = 1 << 20;
/// How many steps of 0.75 dB below full volume `v0` to `v15` are.
pub(super) const VOLUMES: [u8; 16] = [42, 40, 37, 34, 32, 29, 26, 24, 21, 18, 16, 13, 10, 8, 5, 2];

pub(super) fn parse(text: &str) -> Result<Song> {
    let text = normalize(text);
    let (mut scanner, mut song) = (Scanner::new(&text), Song::default());
    let mut tracks: [TrackParser; 9] = std::array::from_fn(|_| TrackParser::new());
    while scanner.next_content() {
        if scanner.eat("#") {
            directive(&mut scanner, &mut song, &mut tracks)?;
        } else if scanner.eat("@") {
            let number = scanner.byte("a voice's number", 0..=255)?;
            song.voices.insert(number, voice(&mut scanner)?);
        } else {
            let names = scanner.take_while(|it| NAMES.contains(it));
            if names.is_empty() {
                return Err(scanner.error("a line starts with its tracks (A to H, or P), with `@` for a voice, or with `#`"));
            }
            let start = scanner.clone();
            for track in names.chars().filter_map(|name| NAMES.find(name)) {
                scanner = start.clone();
                tracks[track].line(&mut scanner, track == ADPCM_TRACK.into())?;
            }
        }
    }
    for (steps, track) in song.tracks.iter_mut().zip(tracks) {
        if let Some(repeat) = track.repeats.last() {
            return Err(Error::new(format!("line {}: this `[` has no `]`", repeat.line)));
        }
        *steps = track.steps;
    }
    Ok(song)
}

fn directive(scanner: &mut Scanner, song: &mut Song, tracks: &mut [TrackParser]) -> Result<()> {
    let name = scanner.take_while(|it| it.is_ascii_alphabetic() || it == '-').to_ascii_lowercase();
    match name.as_str() {
        "title" | "composer" | "comment" => _ = scanner.take_while(|it| it != '\n'),
        "pcmfile" => song.pdx_file = Some(scanner.file_name()?).filter(|name| !name.is_empty()),
        "octave-rev" => tracks.iter_mut().for_each(|track| track.up = -1),
        "sample" => {
            let note = TrackParser::new().pitch(scanner)?;
            song.sample_files.insert(note, scanner.file_name()?);
        }
        _ => {
            return Err(scanner.error(format!(
                "`#{name}` is unknown: there are #title, #sample, #pcmfile and #octave-rev"
            )));
        }
    }
    Ok(())
}

/// `= { AR, D1R, D2R, RR, D1L, TL, KS, MUL, DT1, DT2, AME` for each operator, then `CON, FL, OP }`.
fn voice(scanner: &mut Scanner) -> Result<Voice> {
    const OPERATOR: [(&str, u8); 11] = [
        ("AR", 31),
        ("D1R", 31),
        ("D2R", 31),
        ("RR", 15),
        ("D1L", 15),
        ("TL", 127),
        ("KS", 3),
        ("MUL", 15),
        ("DT1", 7),
        ("DT2", 3),
        ("AME", 1),
    ];
    scanner.expect("=")?;
    scanner.next_content();
    scanner.expect("{")?;
    let mut count = 0;
    let mut field = |(name, max): (&str, u8)| {
        if !scanner.next_content() || scanner.peek() == Some('}') {
            return Err(scanner.error(format!("the voice has {count} numbers, and needs 47")));
        }
        count += 1;
        let value = scanner.byte(name, 0..=max);
        scanner.next_content();
        scanner.eat(",");
        value
    };
    let mut operators = [[0; 6]; 4];
    for operator in &mut operators {
        let mut values = [0; 11];
        for (value, spec) in values.iter_mut().zip(OPERATOR) {
            *value = field(spec)?;
        }
        let [ar, d1r, d2r, rr, d1l, tl, ks, mul, dt1, dt2, ame] = values;
        *operator =
            [dt1 << 4 | mul, tl, ks << 6 | ar, ame << 7 | d1r, dt2 << 6 | d2r, d1l << 4 | rr];
    }
    let voice = Voice {
        operators,
        algorithm: field(("CON", 7))?,
        feedback: field(("FL", 7))?,
        slots: field(("OP", 15))?,
    };
    scanner.next_content();
    if scanner.eat("}") {
        Ok(voice)
    } else {
        Err(scanner.error("a voice ends with `}` after its 47 numbers"))
    }
}

struct Repeat {
    line: u32,
    start: usize,
    /// Where the last time round ends.
    exit: Option<usize>,
}

/// What applies to the text that follows. A repeat's body is read once, as MXDRV's compilers do.
struct TrackParser {
    steps: Vec<Step>,
    repeats: Vec<Repeat>,
    octave: i32,
    /// What `>` adds to the octave.
    up: i32,
    length: u32,
    has_ended: bool,
}

impl TrackParser {
    fn new() -> Self {
        Self {
            steps: Vec::new(),
            repeats: Vec::new(),
            octave: 4,
            up: 1,
            length: 48,
            has_ended: false,
        }
    }

    fn line(&mut self, scanner: &mut Scanner, is_adpcm: bool) -> Result<()> {
        while let Some(character) = scanner.peek() {
            self.has_ended |= character == '!';
            if self.has_ended {
                scanner.take_while(|it| it != '\n');
            } else if !self.structure(scanner)? {
                let (line, command) = (scanner.line, self.command(scanner)?);
                if matches!(command, Command::SampleRate(_)) && !is_adpcm {
                    return Err(scanner.error("`F` is for track P"));
                }
                self.steps.push(Step { command, line });
            }
        }
        Ok(())
    }

    /// Takes what only shapes the text, if that is next.
    fn structure(&mut self, scanner: &mut Scanner) -> Result<bool> {
        if scanner.eat("l") {
            self.length = self.length(scanner)?;
        } else if scanner.eat("[") {
            self.repeats.push(Repeat { line: scanner.line, start: self.steps.len(), exit: None });
        } else if scanner.eat("/") {
            let repeat =
                self.repeats.last_mut().ok_or_else(|| scanner.error("this `/` is in no `[ ]`"))?;
            repeat.exit = Some(self.steps.len());
        } else if scanner.eat("]") {
            let repeat = self.repeats.pop().ok_or_else(|| scanner.error("this `]` has no `[`"))?;
            let times =
                if scanner.has_digit() { scanner.byte("a repeat's count", 1..=255)? } else { 2 };
            let body = self.steps.split_off(repeat.start);
            if self.steps.len() + body.len() * usize::from(times) > MAX_STEPS {
                return Err(
                    scanner.error(format!("the repeats come to more than {MAX_STEPS} commands"))
                );
            }
            (1..times).for_each(|_| self.steps.extend(&body));
            self.steps.extend(&body[..repeat.exit.map_or(body.len(), |exit| exit - repeat.start)]);
        } else if scanner.eat("&") {
            let last = self
                .steps
                .iter_mut()
                .rev()
                .map(|step| &mut step.command)
                .find(|it| it.clocks() > 0);
            match last {
                Some(Command::Note { is_tied, .. }) => *is_tied = true,
                Some(_) => {}
                None => return Err(scanner.error("this `&` follows no note")),
            }
        } else if !scanner.eat("|") {
            return self.octave(scanner);
        }
        Ok(true)
    }

    fn octave(&mut self, scanner: &mut Scanner) -> Result<bool> {
        self.octave = match () {
            () if scanner.eat("o") => scanner.number("`o`", 0..=8)?,
            () if scanner.eat(">") => self.octave + self.up,
            () if scanner.eat("<") => self.octave - self.up,
            () => return Ok(false),
        };
        Ok(true)
    }

    fn command(&mut self, scanner: &mut Scanner) -> Result<Command> {
        if scanner.peek().is_some_and(|it| matches!(it, 'a'..='g' | 'n')) {
            let note = self.pitch(scanner)?;
            scanner.eat(",");
            let clocks = self.length(scanner)?;
            let slide_to = if scanner.eat("_") { self.pitch(scanner)? } else { note };
            return Ok(Command::Note { note, slide_to, clocks, is_tied: false });
        }
        Ok(match scanner.take().unwrap_or_default() {
            'r' => Command::Rest(self.length(scanner)?),
            // A quarter note has 48 clocks.
            't' => Command::Tempo(
                (f64::from(COUNTS_PER_SECOND) * 60.0
                    / 48.0
                    / f64::from(scanner.number("`t`", 19..=4882)?))
                .round() as u32,
            ),
            'v' => Command::Volume(scanner.byte("`v`", 0..=15)?),
            'q' => Command::Gate(Gate::Eighths(scanner.byte("`q`", 1..=8)?)),
            'p' => Command::Pan(scanner.byte("`p`", 0..=3)?),
            'k' => Command::KeyDelay(scanner.byte("`k`", 0..=255)?),
            'D' => Command::Detune(scanner.number("`D`", -6144..=6144)?),
            'F' => Command::SampleRate(RATES[usize::from(scanner.byte("`F`", 0..=4)?)].0),
            'w' if scanner.has_digit() => {
                Command::Write(NOISE, 0x80 | scanner.byte("`w`", 0..=31)?)
            }
            'w' => Command::Write(NOISE, 0),
            'y' => {
                let [register, value] =
                    list(scanner, [("`y`'s register", 255), ("`y`'s value", 255)])?;
                Command::Write(register, value)
            }
            'L' if self.repeats.is_empty() => Command::LoopStart,
            'L' => return Err(scanner.error("`L` cannot be inside `[ ]`")),
            bracket @ ('(' | ')') => {
                let steps = if scanner.has_digit() {
                    scanner.number("a change of volume", 0..=127)?
                } else {
                    1
                };
                Command::Louder(if bracket == ')' { steps } else { -steps })
            }
            '@' if scanner.eat("t") => {
                Command::Tempo(16 * (256 - u32::from(scanner.byte("`@t`", 0..=255)?)))
            }
            '@' if scanner.eat("v") => Command::FineVolume(scanner.byte("`@v`", 0..=127)?),
            '@' if scanner.eat("q") => Command::Gate(Gate::Early(scanner.byte("`@q`", 0..=192)?)),
            '@' => Command::Voice(scanner.byte("`@`", 0..=255)?),
            'M' => modulation(scanner)?,
            other => return Err(scanner.error(format!("{other:?} is no command"))),
        })
    }

    /// A note's number, from 0 for `o0d+`.
    fn pitch(&mut self, scanner: &mut Scanner) -> Result<u8> {
        while self.octave(scanner)? {}
        let letter = scanner.take();
        if letter == Some('n') {
            return scanner.byte("`n`", 0..=95);
        }
        let semitone = letter
            .and_then(|it| "c d ef g a b".find(it))
            .ok_or_else(|| scanner.error("a note is missing"))?;
        let accidentals = scanner.take_while(|it| matches!(it, '+' | '#' | '-'));
        let shift: i32 = accidentals.chars().map(|it| if it == '-' { -1 } else { 1 }).sum();
        let note = u8::try_from(12 * self.octave + semitone as i32 + shift - 3)
            .ok()
            .filter(|&note| note < 96);
        note.ok_or_else(|| {
            scanner.error(format!(
                "this note of octave {} is beyond the chip's o0d+ to o8d",
                self.octave
            ))
        })
    }

    /// In clocks: `4`, `4.`, `%30`, `2^8`, or nothing for the default.
    fn length(&self, scanner: &mut Scanner) -> Result<u32> {
        let mut total = 0;
        loop {
            let mut part = if scanner.eat("%") {
                scanner.number("a length in clocks", 1..=65_535)? as u32
            } else if scanner.has_digit() {
                let divisor = scanner.number("a length", 1..=WHOLE_NOTE)?;
                if WHOLE_NOTE % divisor != 0 {
                    return Err(scanner.error(format!(
                        "a length of {divisor} does not divide a whole note's 192 clocks: use `%`"
                    )));
                }
                (WHOLE_NOTE / divisor) as u32
            } else {
                self.length
            };
            total = part.saturating_add(total);
            while scanner.eat(".") {
                part /= 2;
                total = part.saturating_add(total);
            }
            if !scanner.eat("^") {
                return Ok(total);
            }
        }
    }
}

/// What follows `M`.
fn modulation(scanner: &mut Scanner) -> Result<Command> {
    let kind = scanner.take();
    let switch = [("ON", true), ("OF", false)]
        .into_iter()
        .find(|(word, _)| scanner.eat(word))
        .map(|(_, on)| on);
    Ok(match (kind, switch) {
        (Some('P'), Some(on)) => Command::SwitchVibrato(on),
        (Some('A'), Some(on)) => Command::SwitchTremolo(on),
        (Some('H'), Some(on)) => Command::SwitchChipLfo(on),
        (Some(kind @ ('P' | 'A')), None) => {
            let [waveform, quarter] =
                list(scanner, [("the waveform", 2), ("the quarter period", 255)])?;
            scanner.expect(",")?;
            let lfo = Lfo {
                waveform,
                quarter: quarter.max(1),
                depth: scanner.number("the depth", -6144..=6144)?,
            };
            if kind == 'P' { Command::Vibrato(lfo) } else { Command::Tremolo(lfo) }
        }
        (Some('H'), None) => Command::ChipLfo(list(
            scanner,
            [
                ("the waveform", 3),
                ("LFRQ", 255),
                ("PMD", 127),
                ("AMD", 127),
                ("PMS", 7),
                ("AMS", 3),
                ("the sync", 1),
            ],
        )?),
        (Some('D'), None) => Command::LfoDelay(scanner.byte("`MD`", 0..=255)?),
        _ => return Err(scanner.error("`M` starts `MP`, `MA`, `MH` or `MD`")),
    })
}

/// Numbers between commas, each with its name and its greatest value.
fn list<const N: usize>(scanner: &mut Scanner, fields: [(&str, u8); N]) -> Result<[u8; N]> {
    let mut values = [0; N];
    for (index, (name, max)) in fields.into_iter().enumerate() {
        if index > 0 {
            scanner.expect(",")?;
        }
        values[index] = scanner.byte(name, 0..=max)?;
    }
    Ok(values)
}
