//! A length for every cell, as one plane of bits for each digit of its Gray code.
//!
//! Consecutive Gray codes differ in one digit, so counting a whole group of cells up by one is a single
//! `XOR`, and short paths take few planes.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::groups::{CHUNK_GROUPS, CHUNK_TILES, GROUP_TILES, Group, Layout};
use crate::base::memory::zeros;
use crate::base::tiling::{Tile, lanes};
use crate::{Cell, Error};

/// The lengths in one chunk.
pub struct Counters {
    groups: usize,
    planes: Vec<Vec<Group>>,
    /// For each group, the greatest length in it: the one that the cells not yet peeled hold.
    pub greatest: [u32; CHUNK_GROUPS],
}

impl Counters {
    pub fn new(groups: usize) -> Self {
        Self { groups, planes: Vec::new(), greatest: Zeroable::zeroed() }
    }

    pub fn make_room_for(&mut self, length: u32) -> Result<(), Error> {
        while self.planes.len() <= length.ilog2() as usize {
            self.planes.push(zeros(self.groups)?);
        }
        Ok(())
    }

    /// Raises `cells` to `length`. They must all hold the group's greatest length so far.
    #[inline(always)]
    pub fn raise<S: Simd>(&mut self, simd: S, group: usize, cells: u64x8<S>, length: u32) {
        let before = std::mem::replace(&mut self.greatest[group], length);
        for digit in lanes(gray(before ^ length)) {
            let bits = &mut self.planes[digit][group].0;
            (u64x8::from_slice(simd, bits) ^ cells).store_slice(bits);
        }
    }
}

#[inline(always)]
fn gray(number: u32) -> u64 {
    (number ^ (number >> 1)).into()
}

/// For each cell, the number of cells on the longest path from it to a goal; 0 if there is none.
pub struct Lengths {
    pub layout: Layout,
    pub chunks: Vec<Counters>,
}

impl Lengths {
    pub fn greatest(&self) -> u32 {
        self.chunks.iter().flat_map(|chunk| chunk.greatest).max().unwrap_or(0)
    }

    /// The cells that have the [`greatest`](Self::greatest) length, which must not be 0.
    pub fn cells_with_greatest(&self, length: u32) -> impl Iterator<Item = Cell> {
        let groups = self.chunks.iter().flat_map(|chunk| chunk.greatest).enumerate();
        let tiles = groups
            .filter(move |group| group.1 == length)
            .flat_map(|(group, _)| self.layout.tiles_of(group));
        tiles
            .flat_map(move |tile| lanes(self.having(tile, length)).map(move |lane| tile.cell(lane)))
    }

    /// The binary digits of a tile's lengths, with their places, from the highest.
    #[inline]
    pub fn digits(&self, tile: Tile) -> impl Iterator<Item = (usize, u64)> {
        self.gray_digits(tile).enumerate().rev().scan(0, |digit, (place, gray)| {
            *digit ^= gray;
            Some((place, *digit))
        })
    }

    pub fn get(&self, cell: Cell) -> u32 {
        let (tile, lane) = Tile::of(cell);
        self.digits(tile).map(|(place, digit)| ((digit >> lane & 1) as u32) << place).sum()
    }

    #[inline]
    pub fn has(&self, cell: Cell, length: u32) -> bool {
        let (tile, lane) = Tile::of(cell);
        self.having(tile, length) >> lane & 1 != 0
    }

    /// The cells of a tile that have this length.
    #[inline]
    fn having(&self, tile: Tile, length: u32) -> u64 {
        let (mut cells, mut wanted) = (u64::MAX, gray(length));
        for digit in self.gray_digits(tile) {
            cells &= digit ^ (wanted & 1).wrapping_sub(1);
            wanted >>= 1;
        }
        if wanted == 0 { cells } else { 0 }
    }

    #[inline]
    fn gray_digits(&self, tile: Tile) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator {
        let at = self.layout.position(tile);
        let (group, lane) = (at % CHUNK_TILES / GROUP_TILES, at % GROUP_TILES);
        self.chunks[at / CHUNK_TILES].planes.iter().map(move |plane| plane[group].0[lane])
    }
}
