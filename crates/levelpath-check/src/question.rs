//! The problem that a program is meant to solve: its objective, its moves and its judge's limits.

use clap::ValueEnum;
use levelpath::{Cell, Grid, Options, Route};

use crate::span::Span;
use crate::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Objective {
    /// The smallest possible highest − lowest value on a path from corner to corner
    Range,
    /// The lowest possible highest value on such a path
    Minimax,
    /// The highest possible lowest value on such a path
    Maximin,
    /// The most cells on a strictly rising path
    Longest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Moves {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    RightDown,
}

/// A move as (rows down, columns right).
pub type Step = (isize, isize);

impl Moves {
    pub fn steps(self) -> &'static [Step] {
        const ALL: [Step; 8] =
            [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        match self {
            Self::RightDown => &ALL[..2],
            Self::Four => &ALL[..4],
            Self::Eight => &ALL,
        }
    }
}

/// Where `step` leads from `cell`, unless that is outside a grid of this shape.
pub fn after(cell: Cell, step: Step, (rows, cols): (usize, usize)) -> Option<Cell> {
    let (row, col) = (cell.0.checked_add_signed(step.0)?, cell.1.checked_add_signed(step.1)?);
    (row < rows && col < cols).then_some((row, col))
}

/// The word for an option's value on the command line.
pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub objective: Objective,
    pub moves: Moves,
    pub falling: bool,
}

/// The right answer, and a path that has it.
#[derive(Clone, Debug)]
pub struct Answer {
    pub value: i128,
    pub low: i64,
    pub high: i64,
    pub path: Vec<Cell>,
}

impl Question {
    pub fn new(objective: Objective, moves: Moves) -> Self {
        Self { objective, moves, falling: false }
    }

    /// Every objective with every set of moves.
    pub fn all() -> impl Iterator<Item = Self> {
        Objective::value_variants().iter().flat_map(|&objective| {
            Moves::value_variants().iter().map(move |&moves| Self::new(objective, moves))
        })
    }

    /// The other questions, the most alike first.
    pub fn siblings(self) -> Vec<Self> {
        let falls = |other: Self| self.falling && other.objective == self.objective;
        let all = Self::all().map(|other| Self { falling: falls(other), ..other });
        let mut others: Vec<_> = all.filter(|&other| other != self).collect();
        others.sort_by_key(|other| (other.objective != self.objective, other.moves != self.moves));
        others
    }

    /// The words that ask it on the command line.
    pub fn words(self) -> String {
        let moves =
            (self.moves != Moves::Four).then(|| format!(" --moves {}", name_of(self.moves)));
        let falling = if self.falling { " --falling" } else { "" };
        format!("{}{}{falling}", name_of(self.objective), moves.unwrap_or_default())
    }

    /// The sides that the problem's judge allows.
    pub fn sides(self) -> Span<usize> {
        match (self.objective, self.moves) {
            (Objective::Longest, _) => Span { low: 1, high: 500 },
            (_, Moves::RightDown) => Span { low: 1, high: 100 },
            _ => Span { low: 2, high: 100 },
        }
    }

    /// The values that the problem's judge allows.
    pub fn values(self) -> Span<i64> {
        match (self.objective, self.moves) {
            (Objective::Longest, _) => Span { low: 1, high: 1_000_000 },
            (_, Moves::RightDown) => Span { low: 1, high: 100 },
            _ => Span { low: 0, high: 200 },
        }
    }

    /// The question that is this one with the values upside down, if that is the more usual one.
    pub fn upright(self) -> Option<Self> {
        match self.objective {
            Objective::Maximin => Some(Self { objective: Objective::Minimax, ..self }),
            _ => self.falling.then_some(Self { falling: false, ..self }),
        }
    }

    pub fn solve(self, square: &Square, span: Span<i64>) -> Result<Answer, levelpath::Error> {
        let values = square.values(span);
        let grid = Grid::new(&values, square.side, square.side)?;
        let options = Options::new().threads(1).falling(self.falling).moves(match self.moves {
            Moves::Four => levelpath::Moves::Four,
            Moves::Eight => levelpath::Moves::Eight,
            Moves::RightDown => levelpath::Moves::RightDown,
        });
        Ok(match self.objective {
            Objective::Range => answer(levelpath::min_range_path(&grid, &options)?, i128::from),
            Objective::Minimax => answer(levelpath::minimax_path(&grid, &options)?, i128::from),
            Objective::Maximin => answer(levelpath::maximin_path(&grid, &options)?, i128::from),
            Objective::Longest => {
                answer(levelpath::longest_path(&grid, &options)?, |cells| cells as i128)
            }
        })
    }
}

fn answer<V: Copy>(route: Option<Route<i64, V>>, widen: impl Fn(V) -> i128) -> Answer {
    let route = route.expect("a grid with no blocked cell has a path");
    let (value, low, high) = (widen(route.value()), route.low(), route.high());
    Answer { value, low, high, path: route.into_path() }
}

#[cfg(test)]
impl Question {
    /// The answer, with levels taken as values.
    pub fn value(self, square: &Square) -> u64 {
        self.solve(square, Span { low: 0, high: i64::MAX }).unwrap().value as u64
    }
}
