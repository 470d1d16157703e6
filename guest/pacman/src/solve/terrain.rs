//! The two traits of a maze that a search adapts to.

use crate::{Cell, Maze};

#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// Whether any monster chases the player.
    pub(super) chased: bool,
    /// The cells for each junction, within bounds. The longer the corridors, the more ticks it costs
    /// to find one blocked, and the less often a route has to be changed.
    pub(super) spacing: u16,
}

impl Terrain {
    pub(super) const MIN_SPACING: u16 = 4;
    const MAX_SPACING: u16 = 8;

    pub(super) fn of(maze: &Maze) -> Self {
        let cells = maze.cell_count() as u16;
        let junctions = (0..cells).filter(|&cell| maze.floor(Cell(cell)).is_junction()).count();
        Self {
            chased: maze.monsters().iter().any(|monster| monster.kind().chases()),
            spacing: (cells / (junctions as u16).max(1))
                .clamp(Self::MIN_SPACING, Self::MAX_SPACING),
        }
    }
}
