//! Sets of free cells, tile by tile: the starts, the goals, or one waypoint.

use std::ops::RangeInclusive;

use super::coding::Window;
use super::field::Field;
use super::memory::{push, zeros};
use super::tiling::{Axis, FIRST_COL, FIRST_ROW, SIDE, Tile, Tiling, lanes};
use crate::{Cell, Error, Place};

/// The cells of a set that are in one tile.
#[derive(Clone, Copy)]
pub struct Patch {
    pub tile: Tile,
    pub bits: u64,
    /// Their least and greatest keys.
    pub span: Window,
}

pub struct CellSet {
    /// In the order of their tiles, none empty.
    pub patches: Vec<Patch>,
}

impl CellSet {
    /// The free cells of `places`.
    pub fn new(field: &dyn Field, places: &[Place]) -> Result<Self, Error> {
        let tiling = field.tiling();
        let mut pieces = Vec::new();
        for &place in places {
            add_place(field, &tiling, place, &mut pieces)?;
        }
        pieces.sort_unstable_by_key(|&(tile, _)| tile);
        let top = field.coding().top;
        let mut patches = Vec::new();
        for same_tile in pieces.chunk_by(|one, other| one.0 == other.0) {
            let tile = same_tile[0].0;
            let bits = same_tile.iter().fold(0, |all, piece| all | piece.1) & field.free(tile);
            let least =
                |flip| field.least(tile, bits, flip, Window::new(0, top)).map(|key| key ^ flip);
            if let (Some(floor), Some(ceiling)) = (least(0), least(top)) {
                push(&mut patches, Patch { tile, bits, span: Window::new(floor, ceiling) })?;
            }
        }
        Ok(Self { patches })
    }

    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.patches.iter().flat_map(|patch| lanes(patch.bits).map(|lane| patch.tile.cell(lane)))
    }

    /// The set's cell, if it has exactly one.
    pub fn single(&self) -> Option<Cell> {
        let mut cells = self.cells();
        cells.next().filter(|_| cells.next().is_none())
    }

    /// The set's cells in `tile`.
    #[inline]
    pub fn in_tile(&self, tile: Tile) -> u64 {
        self.patches
            .binary_search_by_key(&tile, |patch| patch.tile)
            .map_or(0, |at| self.patches[at].bits)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (tile, lane) = Tile::of(cell);
        self.in_tile(tile) >> lane & 1 != 0
    }

    /// The cells whose keys are in `window`.
    pub fn within(&self, field: &dyn Field, window: Window) -> Self {
        let near = self.patches.iter().filter(|patch| patch.span.overlaps(window));
        let cut =
            near.map(|patch| Patch { bits: patch.bits & field.open(patch.tile, window), ..*patch });
        Self { patches: cut.filter(|patch| patch.bits != 0).collect() }
    }

    /// A rectangle round the set.
    pub fn bounds(&self, tiling: &Tiling) -> Bounds {
        let along = |axis: Axis, position: fn(Cell) -> usize| {
            let positions = || self.cells().map(position);
            match (positions().min(), positions().max()) {
                (Some(first), Some(last)) if !axis.wraps => first..=last,
                _ => 0..=axis.len - 1,
            }
        };
        Bounds { rows: along(tiling.rows, |cell| cell.0), cols: along(tiling.cols, |cell| cell.1) }
    }
}

/// A rectangle of cells to steer a search toward. It spans the whole of an axis that wraps, so the
/// gap to it is never more than the true distance to a cell inside.
#[derive(Clone)]
pub struct Bounds {
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
}

impl Bounds {
    /// How many rows and how many columns `cell` lies outside.
    #[inline]
    pub fn gaps(&self, (row, col): Cell) -> (usize, usize) {
        let gap = |range: &RangeInclusive<usize>, at: usize| {
            range.start().saturating_sub(at) + at.saturating_sub(*range.end())
        };
        (gap(&self.rows, row), gap(&self.cols, col))
    }

    /// The number of straight moves from `cell` to the rectangle.
    #[inline]
    pub fn distance(&self, cell: Cell) -> usize {
        let (rows, cols) = self.gaps(cell);
        rows + cols
    }
}

fn add_place(
    field: &dyn Field,
    tiling: &Tiling,
    place: Place,
    pieces: &mut Vec<(Tile, u64)>,
) -> Result<(), Error> {
    let (rows, cols) = (tiling.rows.len, tiling.cols.len);
    let row_of = |row: usize| {
        let bits = FIRST_ROW << (row % SIDE * SIDE);
        (0..cols).step_by(SIDE).map(move |col| (Tile::of((row, col)).0, bits))
    };
    let col_of = |col: usize| {
        let bits = FIRST_COL << (col % SIDE);
        (0..rows).step_by(SIDE).map(move |row| (Tile::of((row, col)).0, bits))
    };
    match place {
        Place::Cell(row, col) if row >= rows || col >= cols => {
            return Err(Error::Outside { cell: (row, col), rows, cols });
        }
        Place::Cell(row, col) => {
            let (tile, lane) = Tile::of((row, col));
            push(pieces, (tile, 1 << lane))?;
        }
        Place::Top => pieces.extend(row_of(0)),
        Place::Bottom => pieces.extend(row_of(rows - 1)),
        Place::Left => pieces.extend(col_of(0)),
        Place::Right => pieces.extend(col_of(cols - 1)),
        Place::Border => {
            pieces
                .extend(row_of(0).chain(row_of(rows - 1)).chain(col_of(0)).chain(col_of(cols - 1)));
        }
        Place::Rim => {
            add_place(field, tiling, Place::Border, pieces)?;
            add_beside_blocked(field, tiling, pieces)?;
        }
    }
    Ok(())
}

fn add_beside_blocked(
    field: &dyn Field,
    tiling: &Tiling,
    pieces: &mut Vec<(Tile, u64)>,
) -> Result<(), Error> {
    let all_round = Tiling { onward: true, backward: true, ..*tiling };
    let mut beside: Vec<u64> = zeros(tiling.tile_count())?;
    for tile in tiling.tiles() {
        let blocked = tiling.within(tile) & !field.free(tile);
        beside[tiling.index(tile)] |= all_round.spread(blocked) & !blocked;
        all_round.for_exits(tile, blocked, |_, exit, bits| beside[tiling.index(exit.tile)] |= bits);
    }
    tiling
        .tiles()
        .zip(beside)
        .filter(|&(_, bits)| bits != 0)
        .try_for_each(|piece| push(pieces, piece))
}
