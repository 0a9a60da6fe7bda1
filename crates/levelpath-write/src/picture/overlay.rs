//! The path that a picture shows: its marked cells, its window and its entries in the legend.

use levelpath::Cell;

use super::marks::{Mark, WALL};
use super::palette::Palette;
use super::scale::Scale;
use crate::{Landmark, Number, Track};

/// A path, and what made it the best.
pub struct Overlay<'a> {
    /// The path.
    pub track: &'a Track<'a>,
    /// The least value on it.
    pub low: Number,
    /// The greatest value on it.
    pub high: Number,
    /// Whether the least value decides the answer, and so is the window's floor.
    pub floor_decides: bool,
    /// Whether the greatest value decides the answer, and so is the window's ceiling.
    pub ceiling_decides: bool,
    /// Where just one of those decides, the position along the path of the cell to mark.
    pub deciding: Option<usize>,
    /// The waypoints.
    pub via: &'a [Cell],
    /// Cells that every path has to enter one of; may be empty.
    pub wall: &'a [Cell],
}

impl Overlay<'_> {
    /// The cells to mark, as positions along the path.
    pub fn landmarks(&self) -> Vec<(Landmark, usize)> {
        let path = self.track.path();
        let mut marks = vec![(Landmark::Start, 0), (Landmark::Goal, path.len() - 1)];
        let mut reached = 0;
        for waypoint in self.via {
            reached += path[reached..].iter().position(|cell| cell == waypoint).unwrap_or(0);
            marks.push((Landmark::Waypoint, reached));
        }
        // Among equal cells, one that no path can avoid is the one that decides.
        let unavoidable = [&[path[0], path[path.len() - 1]], self.via].concat();
        let position_of =
            |value| self.deciding.or_else(|| self.track.position_of(value, &unavoidable));
        if self.ceiling_decides {
            marks.extend(position_of(self.high).map(|index| (Landmark::Highest, index)));
        }
        if self.floor_decides {
            marks.extend(position_of(self.low).map(|index| (Landmark::Lowest, index)));
        }
        marks
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = (Mark, usize)> {
        self.landmarks().into_iter().map(|(landmark, index)| (Mark::Cell(landmark), index))
    }

    pub(super) fn window(&self, all: Scale) -> Option<(Number, Number)> {
        let floor = if self.floor_decides { self.low } else { all.first };
        let ceiling = if self.ceiling_decides { self.high } else { all.last };
        (self.floor_decides || self.ceiling_decides).then_some((floor, ceiling))
    }

    pub(super) fn legend(&self, palette: &Palette) -> Vec<(Mark, String)> {
        let (low, high) = (self.low.rounded(7), self.high.rounded(7));
        let window = match (self.floor_decides, self.ceiling_decides) {
            (true, true) => format!("window {low} to {high}"),
            (true, false) => format!("window: {low} and above"),
            _ => format!("window: {high} and below"),
        };
        let middle = (palette.scale.share(self.low) + palette.scale.share(self.high)) / 2.0;
        let entries = [
            (true, Mark::Path, "path".into()),
            (true, Mark::Cell(Landmark::Start), "start".into()),
            (true, Mark::Cell(Landmark::Goal), "goal".into()),
            (!self.via.is_empty(), Mark::Cell(Landmark::Waypoint), "waypoint".into()),
            (self.ceiling_decides, Mark::Cell(Landmark::Highest), format!("highest, {high}")),
            (self.floor_decides, Mark::Cell(Landmark::Lowest), format!("lowest, {low}")),
            (
                palette.window.is_some(),
                Mark::Swatch(palette.colour_at(middle)),
                window + " (the rest is paled)",
            ),
            (!self.wall.is_empty(), Mark::Swatch(WALL), "wall".into()),
        ];
        entries
            .into_iter()
            .filter_map(|(shown, mark, label)| shown.then_some((mark, label)))
            .collect()
    }
}
