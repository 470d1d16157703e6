//! The game on the screen: the title, and the choice of what to play.

mod board;
mod guess;
mod hold;
mod table;
mod watch;

use arcade::color::{NAVY, SLATE};
use arcade::{Arcade, Canvas, InUse, Paint, Point, Setting, TITLE_ART_AREA, Title};
use board::Board;
use mms::{Answer, Grid, Level, Palette, Rules, Strategy};

use crate::options::Options;

const TITLE: Title = Title {
    name: "Master Mind Square",
    tagline: "Find the hidden grid from the marks of its rows and columns",
    credit: "After the game by TAU, and its solver by M.Hiroi",
};

const MENU: [&str; 5] = ["Guess a secret", "Watch the solver", "Hold a secret", "Help", "Quit"];

/// Runs until the player quits.
pub(crate) fn run(options: &Options) -> Result<(), InUse> {
    let arcade = &mut Arcade::open()?;
    let (mut rules, mut strategy) = (options.rules(), options.strategy.unwrap_or(Strategy::Best));
    let (mut random, mut given) = (options.random(), options.secret);
    let mut deal = |rules: Rules| {
        let given = given.take_if(|secret| rules.check(secret).is_ok());
        given.unwrap_or_else(|| rules.deal(&mut random))
    };
    loop {
        match arcade.title(TITLE, title_art, &MENU) {
            Some(mode @ 0..=2) if !choose(arcade, MENU[mode], &mut rules, &mut strategy) => {}
            Some(0) => while guess::play(arcade, rules, strategy, &deal(rules)) {},
            Some(1) => while watch::play(arcade, rules, strategy, &deal(rules)) {},
            Some(2) => while hold::play(arcade, rules, strategy) {},
            Some(3) => arcade.help("How to play", include_str!("help.txt")),
            _ => return Ok(()),
        }
    }
}

/// Lets the player change the variant and the solver. Returns whether to start.
fn choose(arcade: &mut Arcade, heading: &str, rules: &mut Rules, strategy: &mut Strategy) -> bool {
    let mut settings = [
        Setting {
            name: "Level",
            values: &["1, 3 x 3", "2, 3 x 4", "3, 4 x 4"],
            chosen: rules.level as usize - 1,
        },
        Setting {
            name: "Colours",
            values: &["6", "8"],
            chosen: usize::from(rules.palette == Palette::Eight),
        },
        Setting { name: "Solver", values: &["basic", "best"], chosen: *strategy as usize },
    ];
    let start = arcade.options(heading, &mut settings, "Start");
    let [level, palette, solver] = settings.map(|setting| setting.chosen);
    *rules = Rules { level: Level::ALL[level], palette: [Palette::Six, Palette::Eight][palette] };
    *strategy = [Strategy::Basic, Strategy::Best][solver];
    start
}

/// A marked guess beside its secret.
fn title_art(canvas: &mut Canvas) {
    let guess = Grid::from_colours(Level::One, [1, 2, 0, 0, 4, 1, 2, 5, 4]);
    let secret = Grid::from_colours(Level::One, [5, 1, 0, 3, 5, 1, 0, 2, 4]);
    canvas.panel(TITLE_ART_AREA, SLATE, NAVY);
    let center = TITLE_ART_AREA.center();
    let board = Board::new(Level::One, center - Point::new(76, 0), 60);
    board.draw_grid(canvas, &guess);
    board.draw_answer(canvas, &Answer::between(&guess, &secret));
    Board::new(Level::One, center + Point::new(128, -30), 40).unmarked().draw_hidden(canvas);
}
