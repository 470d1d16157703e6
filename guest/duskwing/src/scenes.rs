//! The title, the stages and the ending, each a loop of frames.

use core::ops::Range;

use x68kit_sdk::InUse;
use x68kit_sdk::engine::{Engine, PaletteEntry, Report};
use x68kit_sdk::input::{Buttons, Controller, Joystick, Key, Keyboard};
use x68kit_sdk::screen::{Color, Resolution};
use x68kit_sdk::sram::NoRoom;

use crate::best::BestScore;
use crate::enemy::FLASH_BLOCK;
use crate::hud::{self, Banner, Hud};
use crate::motion::sine;
use crate::pilot::Pilot;
use crate::ship::Orders;
use crate::sound::Sound;
use crate::stage::STAGES;
use crate::world::{Progress, World};
use crate::{assets, sky};

const SOUND_KEY: Key = Key::F1;
const FULL_BRIGHTNESS: u8 = 15;
/// The frames on the title before the demonstration starts, and the frames that it then lasts.
const TITLE_FRAMES: u16 = 1100;
const ATTRACT_FRAMES: u16 = 1800;
const WARNING_FRAMES: i32 = 170;
const MAX_SHIPS: u8 = 7;
/// In tens, for each ship that is left at the end.
const SHIP_BONUS: u32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flyer {
    Player,
    /// The pilot, until a button is pressed or a while has passed.
    Attract,
    /// The pilot, with no end of ships.
    Demonstration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Won,
    Lost,
    Abandoned,
}

/// How a demonstration went.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) stages: u8,
    pub(crate) score: u32,
    pub(crate) ships_lost: u16,
    pub(crate) frames: u32,
    pub(crate) late_frames: u32,
    pub(crate) left_out: u32,
}

impl Record {
    fn count(&mut self, report: Report) {
        self.frames += 1;
        self.late_frames += u32::from(report.missed_blanks);
        self.left_out += u32::from(report.excess_sprites + report.excess_patterns);
    }
}

pub(crate) struct Game {
    engine: Engine,
    sound: Sound,
    pad: Controller,
    keyboard: Keyboard,
    is_sound_key_held: bool,
    best_score: BestScore,
    record: Record,
}

impl Game {
    pub(crate) fn open() -> Result<Self, InUse> {
        let mut engine = Engine::open(Resolution::Wide384)?;
        engine.set_brightness(0);
        engine.palette().load(&assets::PALETTE);
        engine
            .palette()
            .set_from(PaletteEntry::block(FLASH_BLOCK, 1), &[Color::hex(0xff_f0d0); 15]);
        sky::paint(&mut engine);
        Ok(Self {
            engine,
            sound: Sound::open()?,
            pad: Controller::new(Joystick::First, Controller::USUAL_KEYS),
            keyboard: Keyboard::open()?,
            is_sound_key_held: false,
            best_score: BestScore::load(),
            record: Record::default(),
        })
    }

    /// Plays until the player quits. It fails if the best score could not be kept.
    pub(crate) fn run(mut self) -> Result<(), NoRoom> {
        for attract in (0..STAGES.len()).cycle() {
            match self.title() {
                None => break,
                Some(Flyer::Player) => self.campaign(),
                Some(flyer) => {
                    let mut world = World::new(attract, Progress { power: 2, ..Progress::START });
                    self.fly(&mut world, flyer);
                }
            }
        }
        self.best_score.failure().map_or(Ok(()), Err)
    }

    pub(crate) fn demonstrate(mut self, stages: Range<usize>) -> Record {
        let mut progress = Progress { power: stages.start as u8, ..Progress::START };
        for level in stages {
            let mut world = World::new(level, progress);
            if self.fly(&mut world, Flyer::Demonstration) != Outcome::Won {
                break;
            }
            progress = world.progress;
            self.record.stages += 1;
        }
        Record { score: 10 * progress.score, ..self.record }
    }

    /// Gives who is to fly, or nothing if the player has quit.
    fn title(&mut self) -> Option<Flyer> {
        self.sound.play_music(&assets::TITLE_MUSIC);
        let lines = [
            (120, "PRESS Z OR BUTTON A"),
            (240, "Z, A: FIRE  X, B: FLARE  F1: SOUND  ESC: QUIT"),
            (212, "A FALLEN FOE TURNS ITS BULLETS TO *"),
            (224, "STOP FIRING TO DRAW THEM IN"),
        ];
        self.poster(&sky::DUSK, &lines, ("BEST ", self.best_score.tens()))
    }

    fn campaign(&mut self) {
        let mut progress = Progress::START;
        for level in 0..STAGES.len() {
            let mut world = World::new(level, progress);
            let outcome = self.fly(&mut world, Flyer::Player);
            progress = world.progress;
            self.best_score.offer(progress.score);
            if outcome != Outcome::Won {
                return;
            }
            progress.ships = (progress.ships + 1).min(MAX_SHIPS);
        }
        let score = progress.score + SHIP_BONUS * u32::from(progress.ships - 1);
        self.best_score.offer(score);
        self.sound.play_music(&assets::DAWN_MUSIC);
        let lines = [(212, "THE LAST WHALE HAS SUNK."), (226, "THE MORNING IS YOURS. THANK YOU!")];
        self.poster(&sky::DAWN, &lines, ("SCORE ", score));
    }

    /// The logo over the scenery, with lines of text and a score, until a button is pressed.
    fn poster(
        &mut self,
        light: &sky::Light,
        lines: &[(i32, &str)],
        (label, score): (&str, u32),
    ) -> Option<Flyer> {
        self.engine.set_maps(&[]);
        light.shine(&mut self.engine);
        let (text, mut digits) = (self.engine.text(), [0; 8]);
        hud::clear(text);
        hud::write_score(&mut digits, score);
        hud::centre(text, 4, &[label, str::from_utf8(&digits).unwrap_or_default()].concat());
        for &(y, line) in lines {
            hud::centre(text, y, line);
        }

        let (mut choice, mut light_level) = (None, 0);
        for time in 0_u16.. {
            self.read_input();
            choice = choice.or(match () {
                () if self.pad.just_pressed(Buttons::SELECT) => Some(None),
                () if self.pad.just_pressed(Buttons::A | Buttons::START) => {
                    Some(Some(Flyer::Player))
                }
                () => (time == TITLE_FRAMES).then_some(Some(Flyer::Attract)),
            });
            let mut frame = self.engine.frame();
            light.draw(&mut frame, time, 0);
            frame.draw(&assets::LOGO, 68, 48);
            frame.draw(
                assets::SHIP_LEVEL.looped(time),
                176 + (sine(time as u8) >> 7),
                150 + (sine((time * 3) as u8) >> 10),
            );
            frame.commit();
            if !self.fade(&mut light_level, choice.is_none()) {
                break;
            }
        }
        choice.flatten()
    }

    /// One step of a fade in or out, of the picture and the music. Returns false once all is dark.
    fn fade(&mut self, level: &mut u8, is_rising: bool) -> bool {
        if !is_rising || *level < 2 * FULL_BRIGHTNESS {
            *level = if is_rising { *level + 1 } else { level.saturating_sub(1) };
            self.engine.set_brightness(*level / 2);
            self.sound.set_attenuation(if is_rising {
                0
            } else {
                2 * (2 * FULL_BRIGHTNESS - *level)
            });
        }
        *level > 0
    }

    /// Plays one stage.
    fn fly(&mut self, world: &mut World, flyer: Flyer) -> Outcome {
        hud::clear(self.engine.text());
        self.engine.set_maps(&[world.stage.map]);
        world.stage.light.shine(&mut self.engine);
        self.show(world);
        self.sound.play_music(world.stage.music);
        let (mut hud, mut banner, mut pilot) = (Hud::new(), Banner::default(), Pilot::default());
        banner.show(if flyer == Flyer::Player { world.stage.title } else { "DEMONSTRATION" });

        let (mut outcome, mut light_level) = (None, 0);
        loop {
            self.read_input();
            let orders = if flyer == Flyer::Player { self.orders() } else { pilot.orders(world) };
            world.advance(orders, &mut self.sound);
            if flyer == Flyer::Demonstration && world.progress.ships < Progress::START.ships {
                world.progress.ships += 1;
                self.record.ships_lost += 1;
            }
            outcome = outcome.or_else(|| self.follow_story(world, &mut banner));
            if self.is_abandoned(world, flyer) {
                outcome = Some(Outcome::Abandoned);
            }
            banner.update(self.engine.text());
            hud.update(world, self.engine.text());
            let report = self.show(world);
            self.record.count(report);
            let goes_on = outcome.is_none_or(|it| it != Outcome::Abandoned && !banner.is_over());
            if !self.fade(&mut light_level, goes_on) {
                self.sound.stop_music();
                return outcome.unwrap_or(Outcome::Abandoned);
            }
        }
    }

    /// Reads the buttons, and switches the sound if its key has gone down. Call it once a frame.
    fn read_input(&mut self) {
        self.pad.update();
        let was_held = self.is_sound_key_held;
        self.is_sound_key_held = self.keyboard.is_down(SOUND_KEY);
        if self.is_sound_key_held && !was_held {
            self.sound.toggle();
        }
    }

    fn orders(&self) -> Orders {
        let (fires, flares) = (self.pad.is_held(Buttons::A), self.pad.just_pressed(Buttons::B));
        Orders { direction: self.pad.direction(), fires, flares }
    }

    /// Changes the music and the banner as the stage goes on, and says when it is over.
    fn follow_story(&mut self, world: &World, banner: &mut Banner) -> Option<Outcome> {
        if world.time_to_whale() == Some(WARNING_FRAMES) {
            banner.show("AN IRON WHALE IS RISING!");
            self.sound.play_music(&assets::WHALE_MUSIC);
        }
        let (outcome, line, music) = match () {
            () if !banner.is_over() => return None,
            () if world.is_lost() => (Outcome::Lost, "GAME OVER", &assets::GAME_OVER_MUSIC),
            () if world.is_won() => (Outcome::Won, "THE SEA IS CLEAR", &assets::CLEAR_MUSIC),
            () => return None,
        };
        banner.show(line);
        self.sound.play_music(music);
        Some(outcome)
    }

    fn is_abandoned(&mut self, world: &World, flyer: Flyer) -> bool {
        let any = Buttons::A | Buttons::B | Buttons::START | Buttons::SELECT;
        match flyer {
            Flyer::Player if self.pad.just_pressed(Buttons::START | Buttons::SELECT) => {
                self.pause(world)
            }
            Flyer::Player => false,
            Flyer::Attract => self.pad.just_pressed(any) || world.time == ATTRACT_FRAMES,
            Flyer::Demonstration => self.pad.just_pressed(any),
        }
    }

    /// Returns whether the player gives up.
    #[cold]
    fn pause(&mut self, world: &World) -> bool {
        const LINE: &str = "RETURN: GO ON   ESC: GIVE UP";
        self.sound.set_paused(true);
        hud::centre(self.engine.text(), 124, LINE);
        self.read_input();
        while !self.pad.just_pressed(Buttons::START | Buttons::SELECT) {
            self.engine.palette().fade(Color::hex(0x10_0830), 8);
            self.show(world);
            self.read_input();
        }
        self.engine.palette().fade(Color::BLACK, 0);
        hud::centre(self.engine.text(), 124, &" ".repeat(LINE.len()));
        self.sound.set_paused(false);
        self.pad.just_pressed(Buttons::SELECT)
    }

    #[inline(never)]
    fn show(&mut self, world: &World) -> Report {
        let mut frame = self.engine.frame();
        world.draw(&mut frame);
        frame.commit()
    }
}
