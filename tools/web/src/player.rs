//! The page's requests, and who serves each.

use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;
use serde_json::{Value, json};
use x68kit_formats::printable;
use x68kit_machine::Setup;
use x68kit_player::next_floppy;

use crate::bytes::Bytes;
use crate::controls::Input;
use crate::game::Game;
use crate::launch::{File, Title, contents};
use crate::saves::{self, Outbox, Record, Unwritten};

/// `stored` is what the browser's store holds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Request {
    ListedPaths {
        file: File,
    },
    Choices {
        title: Title,
        stored: Vec<Record>,
    },
    /// A game that is running goes on if this fails. `mark` differs for every run.
    Start {
        title: Title,
        stored: Vec<Record>,
        date: String,
        mark: String,
    },
    Quit {},
    Game(GameRequest),
    /// Says whether `files` are floppies, and inserts them if so.
    AddFloppies {
        files: Vec<File>,
        stored: Vec<Record>,
    },
    BeginSaving {},
    MergeSaves {
        stored: Vec<Record>,
    },
    EndSaving {
        is_stored: bool,
    },
    ExportSaves {
        stored: Vec<Record>,
    },
    SplitSaves {
        file: Bytes,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum GameRequest {
    /// Runs a frame if one is due.
    Tick {
        is_heard: bool,
    },
    NextFrame {},
    SetPace {
        is_paused: bool,
        is_fast: bool,
    },
    Picture {},
    Status {},
    Input(Input),
    SetJoystickKeys {
        on: bool,
    },
    Rewind {},
    Snapshot {},
    Restore {
        file: Bytes,
    },
    Recording {},
    Reset {},
    Insert {
        drive: u8,
        number: Option<usize>,
    },
    NextFloppy {
        drive: u8,
    },
}

#[derive(Default)]
pub(crate) struct Player {
    game: Option<Game>,
    unwritten: Unwritten,
}

impl Player {
    pub(crate) fn serve(&mut self, request: Request, now: Duration) -> anyhow::Result<Value> {
        if let Some(game) = &mut self.game {
            game.host.autosave.store().now = now;
        }
        let reply = self.dispatch(request, now);
        self.collect_saves(false);
        reply
    }

    fn collect_saves(&mut self, at_once: bool) {
        if let Some(game) = &mut self.game {
            if at_once {
                game.host.write_saves(true);
            }
            self.unwritten.take_from(game.host.autosave.store());
        }
    }

    fn dispatch(&mut self, request: Request, now: Duration) -> anyhow::Result<Value> {
        Ok(match request {
            Request::ListedPaths { file } => json!(Setup::listed_paths(&file.path, &file.bytes.0)?),
            Request::Choices { title, stored } => {
                json!(title.choices(self.unwritten.over(&stored).0))
            }
            Request::Start { title, stored, date, mark } => {
                self.collect_saves(true);
                let (saves, damaged) = self.unwritten.over(&stored);
                let mut game =
                    Game::start(title.into_launch(saves, &date)?, Outbox::new(now, mark))?;
                let own: Vec<_> = game.host.autosave.media().map(|id| id.to_string()).collect();
                let damaged = damaged.into_iter().filter(|(key, _)| own.contains(key));
                game.host.notices.extend(damaged.map(|(_, message)| message));
                self.game = Some(game);
                Value::Null
            }
            Request::Quit {} => {
                self.collect_saves(true);
                self.game = None;
                Value::Null
            }
            Request::Game(request) => {
                self.game.as_mut().map_or(Ok(Value::Null), |game| serve(game, request, now))?
            }
            Request::AddFloppies { files, stored } => {
                let mut disks = Setup::disks_in_files(contents(files))?;
                disks.retain(|disk| disk.kind().is_floppy());
                let game = self.game.as_mut().filter(|_| !disks.is_empty());
                let saves = self.unwritten.over(&stored).0;
                json!(game.map(|game| game.add_floppies(disks, &saves)).transpose()?)
            }
            Request::BeginSaving {} => json!(self.unwritten.begin()),
            Request::MergeSaves { stored } => json!(self.unwritten.merge(&stored)?),
            Request::EndSaving { is_stored } => {
                self.unwritten.end(is_stored);
                Value::Null
            }
            Request::ExportSaves { stored } => {
                self.collect_saves(true);
                let (saves, damaged) = self.unwritten.over(&stored);
                let left_out: Vec<_> = damaged.into_iter().map(|(_, message)| message).collect();
                json!({ "file": Bytes(saves.to_bytes()?), "leftOut": left_out })
            }
            Request::SplitSaves { file } => json!(saves::split(&file.0)?),
        })
    }

    /// Whether the page should begin a transaction.
    pub(crate) fn has_unwritten_saves(&self) -> bool {
        !self.unwritten.is_empty()
    }
}

fn serve(game: &mut Game, request: GameRequest, now: Duration) -> anyhow::Result<Value> {
    match request {
        GameRequest::Tick { is_heard } => {
            let is_due = game.due(now).is_some_and(|due| due <= now);
            let sound = is_due.then(|| game.advance(is_heard).map(Bytes)).transpose()?;
            let due = game.due(now).map(|due| due.as_secs_f64() * 1000.0);
            let notices: Vec<_> =
                game.host.notices.drain(..).map(|it| printable::text(&it)).collect();
            return Ok(json!({ "sound": sound, "due": due, "notices": notices }));
        }
        GameRequest::Picture {} => return Ok(json!(game.picture())),
        GameRequest::Status {} => return Ok(json!(game.status())),
        GameRequest::Input(input) => return Ok(json!(game.input(input))),
        GameRequest::Snapshot {} => return Ok(json!(Bytes(game.snapshot()?))),
        GameRequest::Recording {} => return Ok(json!(game.recording())),
        GameRequest::NextFloppy { drive } => {
            let changes = next_floppy(game.machine(), drive);
            let &(drive, number) = changes.first().context("there is no other floppy")?;
            return game.insert(drive, Some(number)).map(|()| json!(number));
        }
        GameRequest::NextFrame {} => {
            game.advance(false)?;
            game.host.write_saves(true);
        }
        GameRequest::SetPace { is_paused, is_fast } => game.set_pace(now, is_paused, is_fast),
        GameRequest::SetJoystickKeys { on } => game.set_joystick_keys(on),
        GameRequest::Rewind {} => game.rewind()?,
        GameRequest::Restore { file } => game.restore(&file.0)?,
        GameRequest::Reset {} => game.reset()?,
        GameRequest::Insert { drive, number } => game.insert(drive, number)?,
    }
    Ok(Value::Null)
}
