//! The families of grids. Each is a rule from a cell to its level, so a grid of any size can be
//! filled in parallel, turned or rescaled without a copy. Only integer arithmetic and correctly
//! rounded float operations are used, so a seed gives the same grid on every platform.

mod barriers;
mod plain;
pub mod terrain;
mod tracks;
mod trap;

use clap::ValueEnum;

use crate::question::{Objective, Question};
use crate::random::Random;
pub use trap::trap;

/// The level of the cell at (row, column).
pub type Field = Box<dyn Fn(usize, usize) -> u64 + Sync>;

/// What a family is asked to fill.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub rows: usize,
    pub cols: usize,
    /// The highest level; the lowest is 0.
    pub top: u64,
    pub question: Question,
}

impl Canvas {
    fn cells(self) -> usize {
        self.rows * self.cols
    }

    fn is_for(self, objective: Objective) -> bool {
        self.question.objective == objective
    }

    /// How many king's moves a cell is from the goal.
    fn to_goal(self, row: usize, col: usize) -> usize {
        (self.rows - 1 - row).max(self.cols - 1 - col)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Family {
    /// Fractal mountains and valleys
    Terrain,
    /// Independent random values
    Noise,
    /// Noise on a slope that rises from the top row to the bottom row
    Ramp,
    /// A rising corridor that winds to and fro between walls
    Corridor,
    /// A rising path through every cell, to and fro
    Snake,
    /// A rising path down the left edge, and then to and fro back up
    Hook,
    /// A rising path through every cell, round and inwards
    Spiral,
    /// Rises with every step right or down, so it has exponentially many paths
    Slope,
    /// Evenly spaced values in random order, all different if there are enough
    Shuffle,
    /// One value
    Flat,
    /// One value but for a few cells, most of them in corners or on edges
    Spikes,
    /// Level ground, and a wall that every path has to cross
    Wall,
    /// Open ground strewn with all values, and the worst ones around the goal
    Moat,
    /// A level corridor that winds to and fro between walls
    Channel,
    /// A maze with one way through
    Maze,
    /// One good path that wanders in every direction that the moves allow
    Trail,
    /// Many lanes of nearly equal range, only one of which leads to the best path
    Decoys,
    /// Selected because a tempting but wrong method fails on it
    Trap,
}

impl Family {
    /// Whether the grid is built for its question, and loses its point upside down or turned.
    pub fn is_aimed(self) -> bool {
        use Family::*;
        matches!(self, Wall | Moat | Channel | Maze | Trail | Decoys | Trap)
    }

    /// About how many bytes a cell its rule keeps in tables, the stack of a search included.
    pub fn table_bytes(self) -> usize {
        match self {
            Self::Shuffle => 4,
            Self::Maze => 5,
            Self::Trail => 6,
            _ => 0,
        }
    }

    pub fn field(self, canvas: Canvas, mut random: Random) -> Field {
        match self {
            Self::Terrain => terrain::field(canvas, random),
            Self::Noise => plain::noise(canvas, random),
            Self::Ramp => plain::ramp(canvas, random),
            Self::Corridor => tracks::corridor(canvas),
            Self::Snake => tracks::snake(canvas),
            Self::Hook => tracks::hook(canvas),
            Self::Spiral => tracks::spiral(canvas),
            Self::Slope => tracks::slope(canvas),
            Self::Shuffle => plain::shuffle(canvas, random),
            Self::Flat => plain::flat(canvas, random),
            Self::Spikes => plain::spikes(canvas, random),
            Self::Wall => aim(canvas, |canvas| barriers::wall(canvas, random)),
            Self::Moat => aim(canvas, |canvas| barriers::moat(canvas, random)),
            Self::Channel => aim(canvas, |canvas| tracks::channel(canvas, random)),
            Self::Maze => aim(canvas, |canvas| tracks::maze(canvas, random)),
            Self::Trail => aim(canvas, |canvas| tracks::trail(canvas, random)),
            Self::Decoys => aim(canvas, |canvas| barriers::decoys(canvas, random)),
            Self::Trap => {
                let mistake = random.between(0, 1 << 16);
                trap(canvas, mistake, random)
            }
        }
    }
}

/// Builders know only minimax and rising paths; maximin and falling ones get that grid upside down.
fn aim(canvas: Canvas, build: impl FnOnce(Canvas) -> Field) -> Field {
    let Some(question) = canvas.question.upright() else { return build(canvas) };
    let field = build(Canvas { question, ..canvas });
    Box::new(move |row, col| canvas.top - field(row, col))
}

#[cfg(test)]
mod tests;
