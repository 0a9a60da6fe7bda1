//! How a question is asked: the moves, the ends, and how the work is run.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::base::work::Tuning;
use crate::{Cell, Error};

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Those and the diagonals, even between two blocked cells.
    Eight,
    /// Right and down only.
    RightDown,
}

/// Which opposite edges of the grid are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// None: paths stop at the edges.
    #[default]
    None,
    /// The last row neighbours the first.
    Rows,
    /// The last column neighbours the first.
    Cols,
    /// Both, as on a torus.
    Both,
}

/// Which of the optimal minimax or maximin paths is returned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteKind {
    /// A shortest one (a diagonal counts √2) that stays near the straight line.
    #[default]
    Shortest,
    /// The one in the minimum spanning tree, with moves ordered by (higher end, lower end) and
    /// plateaus crossed by a shortest way. It follows valley floors (for maximin, ridges).
    Tight,
}

/// A cell or a set of cells where a path may start or end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// One cell: row, column.
    Cell(usize, usize),
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// All four edges, even those that wrap.
    Border,
    /// The border and every cell beside a blocked one (diagonally too, with eight moves).
    Rim,
}

impl From<Cell> for Place {
    fn from((row, col): Cell) -> Self {
        Self::Cell(row, col)
    }
}

/// The kinds of question, as far as they differ in the options that they take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    RangePath,
    BottleneckPath,
    LongestPath,
    WindowMap,
    LongestMap,
}

pub(crate) type Callback = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// The options of every solver. One that does not apply to the question is an error.
///
/// ```
/// use levelpath::{Moves, Options, Place};
///
/// let options = Options::new().moves(Moves::Eight).start(Place::Left).end((3, 7));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) moves: Moves,
    pub(crate) wrap: Wrap,
    pub(crate) starts: Vec<Place>,
    pub(crate) goals: Vec<Place>,
    pub(crate) via: Vec<Cell>,
    pub(crate) falling: bool,
    pub(crate) route: RouteKind,
    pub(crate) threads: usize,
    pub(crate) progress: Option<Arc<Callback>>,
    pub(crate) tuning: Tuning,
}

impl Options {
    /// Four moves, from the top left to the bottom right (for the longest path: anywhere).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the steps that a path may take.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// Joins opposite edges. Not with [`Moves::RightDown`].
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Adds a place where the path may start. Not for the longest map.
    pub fn start(mut self, place: impl Into<Place>) -> Self {
        self.starts.push(place.into());
        self
    }

    /// Adds a place where the path may end. Not for maps.
    pub fn end(mut self, place: impl Into<Place>) -> Self {
        self.goals.push(place.into());
        self
    }

    /// Adds a cell to visit after those added before. Not for the longest path, or for maps.
    pub fn via(mut self, cell: Cell) -> Self {
        self.via.push(cell);
        self
    }

    /// Makes the longest path or map strictly falling in place of rising.
    pub fn falling(mut self, falling: bool) -> Self {
        self.falling = falling;
        self
    }

    /// Chooses among the optimal minimax or maximin paths.
    pub fn route(mut self, route: RouteKind) -> Self {
        self.route = route;
        self
    }

    /// Sets the most threads to use; 0, the default, is one a core. Results never depend on it.
    ///
    /// Threads start only for large grids and end with the call.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Sets a function that long calls run many times a second, from any of their threads, with an
    /// estimate of the share done (0 to 1, never falling). `Break` ends the call with
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn progress(
        mut self,
        callback: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// Refuses options that contradict each other or do not apply to `question`.
    pub(crate) fn check(&self, question: Question) -> Result<(), Error> {
        use Question::*;
        let right_down = self.moves == Moves::RightDown;
        let tight = self.route == RouteKind::Tight;
        let longest = matches!(question, LongestPath | LongestMap);
        let map = matches!(question, WindowMap | LongestMap);
        let conflicts = [
            (right_down && self.wrap != Wrap::None, "wrap cannot be used with right-down moves"),
            (right_down && tight, "a tight route cannot be used with right-down moves"),
            (
                tight && question != BottleneckPath,
                "a tight route is only for minimax and maximin paths",
            ),
            (self.falling && !longest, "falling is only for the longest path and map"),
            (
                !self.via.is_empty() && (longest || map),
                "via is only for range, minimax and maximin paths",
            ),
            (!self.goals.is_empty() && map, "a map takes no goal: it answers for every cell"),
            (
                !self.starts.is_empty() && question == LongestMap,
                "the longest map takes no start: every cell is the start of its own path",
            ),
        ];
        conflicts
            .iter()
            .find(|conflict| conflict.0)
            .map_or(Ok(()), |conflict| Err(Error::Options(conflict.1)))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("moves", &self.moves)
            .field("wrap", &self.wrap)
            .field("starts", &self.starts)
            .field("goals", &self.goals)
            .field("via", &self.via)
            .field("falling", &self.falling)
            .field("route", &self.route)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
