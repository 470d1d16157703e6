//! The game on the screen.

use alloc::format;
use alloc::string::ToString;

use arcade::color::{NAVY, SLATE};
use arcade::{
    Arcade, Canvas, Effect, Event, InUse, Ink, Paint, Point, Setting, TITLE_ART_AREA, Title,
    rectangle,
};
use games_common::Random;
use tictactoe::{Game, Mark, Outcome, Player, Rules};

use crate::grid_view::{GridView, Look, draw_mark, mark_name};

const TITLE: Title = Title {
    name: "Tic-tac-toe",
    tagline: "From 3x3 to 5x5, for two or three",
    credit: "The players follow a Japanese university lecture on game AI.",
};
const HELP: &str = "\
# The aim
Take turns to mark a cell. The first to fill a row, a column or a diagonal of the chosen length \
wins. A full grid is a draw.

# Controls
Arrows or joystick: choose a cell. Return, button A or a click: mark it.
U: take back your last move. Esc, button B or the right mouse button: the menu.

# The computer players
Random marks any cell. Win now completes a line if it can. Avoid losing also blocks.
The plies players look that many moves ahead.
Best weighs every open line and looks as far as time allows. On 3x3 it cannot be beaten.";
const HINTS: &str = "Arrows or mouse: choose   Return or click: mark   U: undo   Esc: menu";

/// Each variant's name, size and winning length.
const VARIANTS: [(&str, u8, u8); 6] = [
    ("3x3, 3 in a row", 3, 3),
    ("4x4, 3 in a row", 4, 3),
    ("4x4, 4 in a row", 4, 4),
    ("5x5, 3 in a row", 5, 3),
    ("5x5, 4 in a row", 5, 4),
    ("5x5, 5 in a row", 5, 5),
];
const SEATS: [(&str, Option<Player>); 8] = [
    ("Human", None),
    ("Random", Some(Player::Random)),
    ("Win now", Some(Player::WinNow)),
    ("Avoid losing", Some(Player::AvoidLosing)),
    ("3 plies", Some(Player::Plies(3))),
    ("4 plies", Some(Player::Plies(4))),
    ("6 plies", Some(Player::Plies(6))),
    ("Best", Some(Player::Best)),
];
const GRID_CENTER: Point = Point::new(270, 264);
const GRID_SIZE: i32 = 408;
/// The label column of the panel beside the grid, and the row of its message.
const PANEL_COLUMN: u16 = 68;
const MESSAGE_ROW: u16 = 24;
/// Frames before the computer moves, and for which a finished grid is shown.
const BEAT: u32 = 15;
const ADMIRATION: u32 = 60;

pub(crate) fn play(seed: u32) -> Result<(), InUse> {
    let mut arcade = Arcade::open()?;
    let mut random = Random::new(seed);
    let (variants, names) = (VARIANTS.map(|variant| variant.0), SEATS.map(|seat| seat.0));
    let third = [&names[..], &["Nobody"]].concat();
    let mut settings = [
        Setting { name: "Grid", values: &variants, chosen: 0 },
        Setting { name: mark_name(Mark::O), values: &names, chosen: 0 },
        Setting { name: mark_name(Mark::X), values: &names, chosen: 3 },
        Setting { name: mark_name(Mark::A), values: &third, chosen: SEATS.len() },
    ];
    loop {
        match arcade.title(TITLE, title_art, &["Play", "Help", "Quit"]) {
            Some(0) if arcade.options("New game", &mut settings, "Start") => {
                let (_, size, length) = VARIANTS[settings[0].chosen];
                let seats = settings[1..].iter().filter_map(|setting| SEATS.get(setting.chosen));
                let seats: alloc::vec::Vec<_> = seats.map(|seat| seat.1).collect();
                let rules = Rules::new(size, length, seats.len() as u8).unwrap_or(Rules::CLASSIC);
                while Table::new(&mut arcade, rules, &seats).play(&mut random) {}
            }
            Some(0) => {}
            Some(1) => arcade.help("How to play", HELP),
            _ => return Ok(()),
        }
    }
}

fn title_art(canvas: &mut Canvas) {
    let mut game = Game::new(Rules::new(4, 3, 3).unwrap_or(Rules::CLASSIC));
    if [5, 6, 9, 10, 0, 3, 12, 8, 14, 15].into_iter().all(|cell| game.play(cell).is_ok()) {
        let view = GridView::new(4, TITLE_ART_AREA.center(), 272);
        view.draw(canvas, &game);
        show_winning_line(&view, canvas, &game);
    }
}

fn show_winning_line(view: &GridView, canvas: &mut Canvas, game: &Game) {
    if let Some(Outcome::Won { line, .. }) = game.outcome() {
        for cell in (0..game.rules().cells()).filter(|cell| line >> cell & 1 == 1) {
            view.draw_cell(canvas, game, cell, Look::Winning);
        }
    }
}

/// One game, and its picture.
struct Table<'a> {
    arcade: &'a mut Arcade,
    view: GridView,
    game: Game,
    /// By mark. `None` is a human.
    seats: &'a [Option<Player>],
    cursor: u8,
    left: bool,
}

impl<'a> Table<'a> {
    fn new(arcade: &'a mut Arcade, rules: Rules, seats: &'a [Option<Player>]) -> Self {
        let view = GridView::new(rules.size(), GRID_CENTER, GRID_SIZE);
        let cursor = (rules.size() + 1) * (rules.size() / 2);
        Self { arcade, view, game: Game::new(rules), seats, cursor, left: false }
    }

    /// Returns whether to play again.
    fn play(mut self, random: &mut Random) -> bool {
        self.draw();
        while self.game.outcome().is_none() && !self.left {
            let mark = self.game.to_move();
            if let Some(player) = self.seats[mark as usize] {
                self.say(&format!("{} is thinking", mark_name(mark)));
                self.computer_turn(player, random);
            } else {
                self.say(&format!("{} to move", mark_name(mark)));
                self.human_turn();
            }
        }
        !self.left && self.result()
    }

    fn computer_turn(&mut self, player: Player, random: &mut Random) {
        self.arcade.pause(BEAT);
        if core::iter::from_fn(|| self.arcade.poll()).any(|event| event == Event::Cancel) {
            self.menu();
        } else if let Some(cell) = player.choose(&self.game, random) {
            self.place(cell);
        }
    }

    /// Follows the cursor until the player does anything else.
    fn human_turn(&mut self) {
        self.show(self.cursor, Look::Cursor);
        let action = loop {
            let next = match self.arcade.event() {
                Event::Move(direction) => self.view.neighbour(self.cursor, direction.step()),
                Event::Hover(point) => self.view.cell_at(point).unwrap_or(self.cursor),
                Event::Key(_) => self.cursor,
                action => break action,
            };
            if next != self.cursor {
                self.show(self.cursor, Look::Plain);
                self.show(next, Look::Cursor);
                self.arcade.play(Effect::Tick);
                self.cursor = next;
            }
        };
        self.show(self.cursor, Look::Plain);
        match action {
            Event::Confirm => self.place(self.cursor),
            Event::Click(point) => {
                self.view.cell_at(point).into_iter().for_each(|cell| self.place(cell));
            }
            Event::Character('u') => self.undo(),
            Event::Cancel => self.menu(),
            _ => {}
        }
    }

    fn place(&mut self, cell: u8) {
        let played = self.game.play(cell).is_ok();
        self.arcade.play(if played { Effect::Confirm } else { Effect::Refuse });
        self.show(cell, Look::Plain);
    }

    fn undo(&mut self) {
        if self.game.undo(|mark| self.seats[mark as usize].is_none()) {
            self.view.draw(self.arcade.canvas(), &self.game);
        } else {
            self.arcade.play(Effect::Refuse);
        }
    }

    fn menu(&mut self) {
        match self.arcade.menu("Paused", &["Continue", "Undo", "Leave the game"]) {
            Some(1) => self.undo(),
            Some(2) => self.left = true,
            _ => {}
        }
    }

    fn result(&mut self) -> bool {
        self.say("Game over");
        show_winning_line(&self.view, self.arcade.canvas(), &self.game);
        let (heading, effect) = match self.game.outcome() {
            Some(Outcome::Won { by, .. }) => {
                let human_lost = self.seats[by as usize].is_some() && self.seats.contains(&None);
                (
                    format!("{} wins", mark_name(by)),
                    if human_lost { Effect::Lose } else { Effect::Win },
                )
            }
            _ => ("A draw".into(), Effect::Collect),
        };
        self.arcade.play(effect);
        self.arcade.pause(ADMIRATION);
        self.arcade.result_aside(&heading, &[])
    }

    fn draw(&mut self) {
        let rules = self.game.rules();
        self.arcade.page(TITLE.name, HINTS);
        self.arcade.label(PANEL_COLUMN, 1, Ink::Cyan, &format!("{} in a row wins", rules.length()));
        self.view.draw(self.arcade.canvas(), &self.game);
        for (&mark, seat) in rules.marks().iter().zip(self.seats) {
            let row = 5 + 6 * mark as u16;
            let card = rectangle(528, i32::from(row) * 16 - 16, 216, 80);
            self.arcade.canvas().panel(card, SLATE, NAVY);
            draw_mark(self.arcade.canvas(), mark, card.top_left + Point::new(44, 40), 24, NAVY);
            self.arcade.label(PANEL_COLUMN + 9, row, Ink::White, mark_name(mark));
            let who = seat.map_or("human".into(), |player| player.to_string());
            self.arcade.label(PANEL_COLUMN + 9, row + 2, Ink::Cyan, &who);
        }
    }

    fn show(&mut self, cell: u8, look: Look) {
        self.view.draw_cell(self.arcade.canvas(), &self.game, cell, look);
    }

    fn say(&mut self, message: &str) {
        self.arcade.label(PANEL_COLUMN, MESSAGE_ROW, Ink::Yellow, message);
    }
}
