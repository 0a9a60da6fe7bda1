//! Of the longest paths, the one with the greatest rise.
//!
//! The longest paths are exactly the rising walks from a longest start on which the length drops by one
//! at each move. They are searched from the lowest start first, so a cell that has been entered once
//! has its best start already, and no cell is entered twice.

use super::lengths::Lengths;
use crate::base::cell_set::CellSet;
use crate::base::coding::Window;
use crate::base::field::Field;
use crate::base::memory::push;
use crate::base::tiling::{STEPS, lanes};
use crate::base::trail::Trail;
use crate::base::work::Work;
use crate::{Cell, Error};

pub fn best_path(
    field: &dyn Field,
    lengths: &Lengths,
    starts: Option<&CellSet>,
    work: &Work<'_>,
) -> Result<Option<Vec<Cell>>, Error> {
    let (tiling, coding) = (field.tiling(), field.coding());
    let (longest, starts) = longest_starts(field, lengths, starts)?;
    let mut trail = Trail::new(tiling)?;
    let (mut best, mut stack, mut count) = (None::<(u64, Cell)>, Vec::new(), 0);
    for (start_key, start) in starts {
        trail.enter(start, None);
        stack.push((start, longest));
        while let Some((cell, length)) = stack.pop() {
            work.tick(&mut count)?;
            if length == 1 {
                let rise = coding.width(Window::new(start_key, field.key(cell).unwrap_or(0)));
                best = best.filter(|&(most, _)| most >= rise).or(Some((rise, cell)));
                continue;
            }
            let ways = lengths.rises.ways_up(cell);
            for way in lanes(ways) {
                // Some way up goes on with a longest path, so an only one needs no look at the lengths.
                if let Some(next) = tiling.neighbour(cell, STEPS[way])
                    && (ways.is_power_of_two()
                        || (!trail.has(next) && lengths.has(next, length - 1)))
                    && trail.enter(next, Some(way as u8))
                {
                    push(&mut stack, (next, length - 1))?;
                }
            }
        }
    }
    best.map(|(_, end)| trail.path_to(end)).transpose()
}

/// The greatest length among the starts, and those that have it with their keys, lowest first.
fn longest_starts(
    field: &dyn Field,
    lengths: &Lengths,
    starts: Option<&CellSet>,
) -> Result<(u32, Vec<(u64, Cell)>), Error> {
    let longest = starts.map_or_else(
        || lengths.greatest(),
        |set| set.cells().map(|cell| lengths.get(cell)).max().unwrap_or(0),
    );
    let cells: &mut dyn Iterator<Item = Cell> = match starts {
        _ if longest == 0 => &mut std::iter::empty(),
        Some(set) => &mut set.cells().filter(|&cell| lengths.has(cell, longest)),
        None => &mut lengths.cells_with_greatest(longest),
    };
    let mut found = Vec::new();
    for cell in cells {
        push(&mut found, (field.key(cell).unwrap_or(0), cell))?;
        if longest == 1 {
            // Every path is one cell with no rise, and a flat grid would list all its cells.
            break;
        }
    }
    found.sort_unstable();
    Ok((longest, found))
}
