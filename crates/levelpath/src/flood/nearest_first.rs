//! The tiles that a flood has yet to visit, nearest to its aim first.

use crate::base::tiling::Tile;

const NONE: u32 = u32::MAX;

/// One stack of tiles for each distance, linked through a shared list.
#[derive(Default)]
pub struct NearestFirst {
    tops: Vec<u32>,
    nodes: Vec<(Tile, u32)>,
    /// Nodes to use again.
    spare: Vec<u32>,
    /// No stack before this one holds anything.
    nearest: usize,
}

impl NearestFirst {
    #[inline]
    pub fn push(&mut self, distance: usize, tile: Tile) {
        if distance >= self.tops.len() {
            self.tops.resize(distance + 1, NONE);
        }
        self.nearest = if self.is_empty() { distance } else { self.nearest.min(distance) };
        let node = (tile, self.tops[distance]);
        self.tops[distance] = if let Some(slot) = self.spare.pop() {
            self.nodes[slot as usize] = node;
            slot
        } else {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        };
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Tile> {
        if self.is_empty() {
            return None;
        }
        while self.tops[self.nearest] == NONE {
            self.nearest += 1;
        }
        let slot = self.tops[self.nearest];
        let (tile, under) = self.nodes[slot as usize];
        self.tops[self.nearest] = under;
        self.spare.push(slot);
        Some(tile)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.nodes.len() == self.spare.len()
    }
}
