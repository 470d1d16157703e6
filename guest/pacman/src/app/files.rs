//! Mazes and move strings, as a command line names them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use games_common::UsageError;
use pacman::Maze;
use x68kit_sdk::fs;

/// The level with this number, or else the maze in this file.
pub(crate) fn maze(name: &str) -> Result<Maze, UsageError> {
    if let Some(maze) = name.parse().ok().and_then(Maze::level) {
        return Ok(maze);
    }
    let bytes =
        read(name).map_err(|error| UsageError(format!("{error}; a maze is 1, 2, 3 or a file")))?;
    Maze::parse(&bytes).map_err(|error| UsageError(format!("{name}: {error}")))
}

/// What the screen calls a maze.
pub(crate) fn maze_title(name: &str) -> String {
    const LONGEST: usize = 12;
    match name {
        "1" | "2" | "3" => format!("Level {name}"),
        _ => name.rsplit(['/', '\\', ':']).next().unwrap_or(name).chars().take(LONGEST).collect(),
    }
}

/// The moves themselves, or with `@FILE` those in the file.
pub(crate) fn moves(word: &str) -> Result<String, UsageError> {
    let Some(path) = word.strip_prefix('@') else { return Ok(word.trim().into()) };
    Ok(pacman::file_text(&read(path)?)
        .map_err(|error| UsageError(format!("{path}: {error}")))?
        .trim()
        .into())
}

fn read(path: &str) -> Result<Vec<u8>, UsageError> {
    fs::read(path).map_err(|error| UsageError(format!("{path}: {error}")))
}
