//! A toy that uses every part of the arcade: put balls on a board.

#![no_std]
#![no_main]

use arcade::color::{BRIGHT, NAVY, SLATE, WHITE};
use arcade::{
    Arcade, Art, Canvas, Effect, Event, InUse, Ink, PLAY_AREA, Paint, Point, Setting,
    TITLE_ART_AREA, Title,
};

x68kit_sdk::entry!(main);

const TITLE: Title = Title { name: "Tour", tagline: "A look around", credit: "Part of x68kit" };
const HELP: &str = "# Playing\nMove with the arrows, and put a ball down with Return or a click.";
const ARROW: Art = Art::new(&["..*..", ".***.", "*****", "..3..", "..3.."]);

fn main() -> Result<(), InUse> {
    let mut arcade = Arcade::open()?;
    let mut settings = [Setting { name: "Colour", values: &["Red", "Yellow", "Green"], chosen: 0 }];
    loop {
        match arcade.title(TITLE, title_art, &["Play", "Help", "Quit"]) {
            Some(0) if arcade.options("New game", &mut settings, "Start") => {
                while play(&mut arcade, settings[0].chosen) {}
            }
            Some(0) => {}
            Some(1) => arcade.help("Help", HELP),
            _ => return Ok(()),
        }
    }
}

fn title_art(canvas: &mut Canvas) {
    let center = TITLE_ART_AREA.center();
    canvas.panel(TITLE_ART_AREA, SLATE, NAVY);
    canvas.polygon(
        &[(-190, 100), (-130, -90), (-70, 100)].map(|at| center + Point::from(at)),
        BRIGHT[2],
    );
    canvas.ring(center, 60, 12, BRIGHT[3]);
    canvas.ball(center, 36, BRIGHT[0]);
    canvas.line(center + Point::new(-40, 110), center + Point::new(180, 70), 4, WHITE);
    canvas.stamp(ARROW.tinted(BRIGHT[1]), center + Point::new(100, -80), 16);
}

/// Returns whether to play again.
fn play(arcade: &mut Arcade, color: usize) -> bool {
    arcade.page("Tour", "Arrows: move   Return: put a ball   Esc: finish");
    let mut at = PLAY_AREA.center();
    loop {
        arcade.canvas().image(&ARROW.render(2, SLATE), at);
        match arcade.event() {
            Event::Move(direction) => at += direction.step() * 48,
            Event::Click(point) => arcade.canvas().ball(point, 20, BRIGHT[color]),
            Event::Confirm => {
                arcade.canvas().ball(at, 20, BRIGHT[color]);
                arcade.label(60, 1, Ink::White, "Well placed");
                arcade.play(Effect::Collect);
            }
            Event::Cancel => return arcade.result("Finished", &["That was the tour."]),
            _ => {}
        }
    }
}
