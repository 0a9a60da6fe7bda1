//! A number for every cell, stored as one plane of bits for each binary digit.
//!
//! A whole set of a tile's cells is numbered with a few `OR`s, and small numbers take few planes.

use crate::base::memory::zeros;
use crate::base::tiling::{Tile, Tiling, lanes};
use crate::{Cell, Error};

/// The planes of one strip of tiles.
pub struct Planes {
    tiles: usize,
    digits: Vec<Vec<u64>>,
}

impl Planes {
    pub fn new(tiles: usize) -> Self {
        Self { tiles, digits: Vec::new() }
    }

    /// Gives `length` to the cells of each (tile in the strip, lanes), which must have none yet.
    #[inline]
    pub fn set(
        &mut self,
        length: u32,
        cells: impl Iterator<Item = (usize, u64)> + Clone,
    ) -> Result<(), Error> {
        while self.digits.len() <= length.ilog2() as usize {
            self.digits.push(zeros(self.tiles)?);
        }
        for digit in lanes(length.into()) {
            let plane = &mut self.digits[digit][..];
            cells.clone().for_each(|(tile, bits)| plane[tile] |= bits);
        }
        Ok(())
    }
}

/// For each cell, the number of cells on the longest path from it to a goal; 0 if there is none.
pub struct Lengths {
    pub tiling: Tiling,
    /// Rows of tiles in each strip but the last.
    pub strip_rows: u32,
    pub strips: Vec<Planes>,
    /// The greatest length, and the tiles where it occurs.
    pub longest: u32,
    pub longest_in: Vec<Tile>,
}

impl Lengths {
    /// The binary digits of a tile's lengths, lowest first; any further ones are 0.
    #[inline]
    pub fn digits(&self, tile: Tile) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator {
        let index = self.tiling.index(Tile { row: tile.row % self.strip_rows, ..tile });
        self.strips[(tile.row / self.strip_rows) as usize]
            .digits
            .iter()
            .map(move |plane| plane[index])
    }

    pub fn get(&self, cell: Cell) -> u32 {
        let (tile, lane) = Tile::of(cell);
        self.digits(tile).rfold(0, |length, digit| length << 1 | (digit >> lane & 1) as u32)
    }

    /// Whether `cell` has this length. Usually tells a wrong one from its first digit or two.
    #[inline]
    pub fn is(&self, cell: Cell, length: u32) -> bool {
        let (tile, lane) = Tile::of(cell);
        let mut rest = u64::from(length);
        let same = |digit: u64| {
            let wanted = rest & 1;
            rest >>= 1;
            digit >> lane & 1 == wanted
        };
        self.digits(tile).all(same) && rest == 0
    }
}
