//! The game on the screen.

use alloc::format;
use alloc::string::ToString;

use arcade::color::{NAVY, SLATE, WHITE};
use arcade::{
    Arcade, Canvas, Direction, Effect, Event, Font, InUse, Ink, Paint, Point, Setting,
    TITLE_ART_AREA, Title, rectangle,
};
use games_common::Random;
use reversi::{Cell, Game, Level, Player, Position, Shape, Side};

use crate::Seats;
use crate::board_view::{BoardView, Marker, color, color_name};

const TITLE: Title = Title {
    name: "Triangle Reversi",
    tagline: "Six directions, three sides, two colours",
    credit: "After two games by TAU. The rules here are our own.",
};
const HELP: &str = "\
# The aim
Hold more triangles than your opponent when neither of you can move. Orange starts.

# A move
Claim an empty triangle so that a run of the other colour lies between it and one of yours. The \
run turns to your colour. Runs follow straight strips of triangles, in six directions. Dots show \
where you may move. With no move, you pass.

The tips of the board can never be turned, and the rim seldom is.

# Controls
Arrows or joystick: choose a move. Return, button A or a click: make it.
U: take back your last move. Esc, button B or the right mouse button: the menu.

# The computer
Each level beats the one below, and plays the last 7 (level 1) to 12 (level 5) moves perfectly.";
const HINTS: &str = "Arrows or mouse: choose   Return or click: move   U: undo   Esc: menu";
const TITLE_POSITION: &str = "-XXO--XOOXXO---XOXXOXOO-XOOXOXX-O-XXOXOO-X--OOX-";

const BOARDS: [&str; 3] = ["Star", "Rhombus", "Small star"];
const PLAYERS: [&str; 7] =
    ["Human", "Random", "Level 1", "Level 2", "Level 3", "Level 4", "Level 5"];
const BOARD_CENTER: Point = Point::new(270, 264);
const BOARD_SIZE: i32 = 420;
/// The label column of the panel beside the board, and the row of its message.
const PANEL_COLUMN: u16 = 68;
const MESSAGE_ROW: u16 = 22;
/// Frames for which a disc flashes as it turns, and for which a pass is announced.
const FLASH: u32 = 3;
const ANNOUNCEMENT: u32 = 50;

pub(crate) fn play(seed: u32) -> Result<(), InUse> {
    let mut arcade = Arcade::open()?;
    let mut random = Random::new(seed);
    let mut settings = [
        Setting { name: "Board", values: &BOARDS, chosen: 0 },
        Setting { name: color_name(Side::X), values: &PLAYERS, chosen: 0 },
        Setting { name: color_name(Side::O), values: &PLAYERS, chosen: 3 },
    ];
    loop {
        match arcade.title(TITLE, title_art, &["Play", "Help", "Quit"]) {
            Some(0) if arcade.options("New game", &mut settings, "Start") => {
                let shape = Shape::ALL[settings[0].chosen];
                let seats = [settings[1], settings[2]].map(|setting| seat(setting.chosen));
                while Table::new(&mut arcade, shape, seats).play(&mut random) {}
            }
            Some(0) => {}
            Some(1) => arcade.help("How to play", HELP),
            _ => return Ok(()),
        }
    }
}

/// The seat for an index in [`PLAYERS`].
fn seat(index: usize) -> Option<Player> {
    match index {
        0 => None,
        1 => Some(Player::Random),
        _ => Some(Player::Search(Level::ALL[index - 2])),
    }
}

fn title_art(canvas: &mut Canvas) {
    canvas.panel(TITLE_ART_AREA, SLATE, NAVY);
    if let Some(position) = Position::parse(Shape::Star48, TITLE_POSITION) {
        BoardView::new(Shape::Star48, TITLE_ART_AREA.center(), 248).draw(canvas, &position);
    }
}

/// What a player decides.
enum Choice {
    Move(Cell),
    Undo,
    Leave,
}

/// One game, and its picture.
struct Table<'a> {
    arcade: &'a mut Arcade,
    view: BoardView,
    game: Game,
    seats: Seats,
}

impl<'a> Table<'a> {
    fn new(arcade: &'a mut Arcade, shape: Shape, seats: Seats) -> Self {
        let view = BoardView::new(shape, BOARD_CENTER, BOARD_SIZE);
        Self { arcade, view, game: Game::new(shape), seats }
    }

    /// Returns whether to play again.
    fn play(mut self, random: &mut Random) -> bool {
        self.draw();
        while let Some(side) = self.game.to_move() {
            let choice = match self.seats[side.index()] {
                Some(player) => self.computer_choice(player, side, random),
                None => self.human_choice(side),
            };
            match choice {
                Choice::Move(cell) => self.make_move(cell),
                Choice::Undo if self.game.undo(|side| self.seats[side.index()].is_none()) => {
                    self.draw();
                }
                Choice::Undo => self.arcade.play(Effect::Refuse),
                Choice::Leave => return false,
            }
        }
        self.result()
    }

    fn computer_choice(&mut self, player: Player, side: Side, random: &mut Random) -> Choice {
        self.say(&format!("{} is thinking", color_name(side)));
        // The search does not tend the sound, so the last effect must have ended.
        self.arcade.pause(4 * FLASH);
        let cell = player.choose(self.game.position(), side, random);
        let paused = core::iter::from_fn(|| self.arcade.poll()).any(|event| event == Event::Cancel);
        paused.then(|| self.menu()).flatten().or(cell.map(Choice::Move)).unwrap_or(Choice::Leave)
    }

    fn human_choice(&mut self, side: Side) -> Choice {
        self.say(&format!("{} to move", color_name(side)));
        let moves = self.game.position().moves(side);
        self.mark(&moves, Marker::Legal(side));
        let mut cursor = 0;
        self.mark(&moves[..1], Marker::Cursor(side));
        let choice = loop {
            let (mut next, mut choice) = (cursor, None);
            match self.arcade.event() {
                Event::Move(Direction::Right | Direction::Down) => {
                    next = (cursor + 1) % moves.len();
                }
                Event::Move(_) => next = cursor.checked_sub(1).unwrap_or(moves.len() - 1),
                Event::Hover(point) => next = self.view.cell_at(&moves, point).unwrap_or(cursor),
                Event::Click(point) => match self.view.cell_at(&moves, point) {
                    Some(index) => choice = Some(Choice::Move(moves[index])),
                    None => self.arcade.play(Effect::Refuse),
                },
                Event::Confirm => choice = Some(Choice::Move(moves[cursor])),
                Event::Character('u') => choice = Some(Choice::Undo),
                Event::Cancel => choice = self.menu(),
                _ => {}
            }
            if let Some(choice) = choice {
                break choice;
            }
            if next != cursor {
                self.mark(&[moves[cursor]], Marker::Legal(side));
                self.mark(&[moves[next]], Marker::Cursor(side));
                self.arcade.play(Effect::Tick);
                cursor = next;
            }
        };
        self.mark(&moves, Marker::None);
        choice
    }

    fn menu(&mut self) -> Option<Choice> {
        match self.arcade.menu("Paused", &["Continue", "Undo", "Leave the game"])? {
            1 => Some(Choice::Undo),
            2 => Some(Choice::Leave),
            _ => None,
        }
    }

    fn make_move(&mut self, cell: Cell) {
        let previous = self.game.last_turn().map(|turn| turn.cell);
        self.mark(previous.as_slice(), Marker::None);
        let Some(turn) = self.game.play(cell).ok().and(self.game.last_turn()).cloned() else {
            return;
        };
        self.arcade.play(Effect::Confirm);
        self.mark(&[cell], Marker::Latest);
        for flipped in turn.flipped {
            self.view.fill(self.arcade.canvas(), flipped, WHITE);
            self.arcade.pause(FLASH);
            self.mark(&[flipped], Marker::None);
        }
        self.draw_counts();
        if let Some(side) = self.game.passed() {
            self.say(&format!("{} must pass", color_name(side)));
            self.arcade.play(Effect::Refuse);
            self.arcade.pause(ANNOUNCEMENT);
        }
    }

    fn result(&mut self) -> bool {
        self.say("Game over");
        let winner = self.game.leader();
        let human_lost = winner.is_some_and(|side| {
            self.seats[side.index()].is_some() && self.seats[side.other().index()].is_none()
        });
        self.arcade.play(if human_lost { Effect::Lose } else { Effect::Win });
        self.arcade.pause(ANNOUNCEMENT);
        let [x, o] = [Side::X, Side::O].map(|side| self.game.position().count(side));
        let heading = winner.map_or("A draw".into(), |side| format!("{} wins", color_name(side)));
        self.arcade.result_aside(&heading, &[&format!("Orange {x}, Blue {o}")])
    }

    fn draw(&mut self) {
        self.arcade.page(TITLE.name, HINTS);
        self.view.draw(self.arcade.canvas(), self.game.position());
        for side in [Side::X, Side::O] {
            let (row, seat) = (card_row(side), self.seats[side.index()]);
            self.arcade.canvas().panel(
                rectangle(528, i32::from(row) * 16 - 16, 216, 112),
                SLATE,
                NAVY,
            );
            self.arcade.label(PANEL_COLUMN, row, Ink::White, color_name(side));
            let who = seat.map_or("human".into(), |player| player.to_string());
            self.arcade.label(PANEL_COLUMN + 15, row, Ink::Cyan, &who);
        }
        self.draw_counts();
    }

    fn draw_counts(&mut self) {
        for side in [Side::X, Side::O] {
            let (top, canvas) = (i32::from(card_row(side)) * 16 + 24, self.arcade.canvas());
            let count = self.game.position().count(side).to_string();
            canvas.fill(rectangle(544, top, 184, 60), NAVY);
            let corners = [(578, 8), (552, 52), (604, 52)].map(|(x, y)| Point::new(x, top + y));
            canvas.polygon(&corners, color(side));
            canvas.heading(&count, Point::new(676, top + 30), Font::Large.times(2), WHITE);
        }
    }

    fn mark(&mut self, cells: &[Cell], marker: Marker) {
        for &cell in cells {
            self.view.draw_cell(self.arcade.canvas(), self.game.position(), cell, marker);
        }
    }

    fn say(&mut self, message: &str) {
        self.arcade.label(PANEL_COLUMN, MESSAGE_ROW, Ink::Yellow, message);
    }
}

/// The label row of the name on a side's card.
fn card_row(side: Side) -> u16 {
    [6, 14][side.index()]
}
