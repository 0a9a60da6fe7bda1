//! Fractal terrain, in time proportional to the cells and with no memory beyond a tile.
//!
//! The land at one scale is the land at twice that scale, enlarged, plus detail. Enlarging is
//! subdivision by a quintic B-spline, which is so close to a Gaussian blur that neither the rows
//! nor the columns show. The detail is the absolute value of smooth noise: its creases become
//! branching ridges. It grows with the height, so lowlands are gentle and peaks rough.
//! All noise is a function of its place, so tiles are computed apart and still fit exactly.

use std::ops::Range;

use rayon::prelude::*;

use super::{Canvas, Field};
use crate::random::Random;

const TILE_ROWS: usize = 128;
const TILE_COLS: usize = 1024;
/// The detail's amplitude at one scale, over that at twice the scale.
const PERSISTENCE: f32 = 0.49;
const MOST_SMOOTHINGS: u32 = 4;

pub fn field(canvas: Canvas, random: Random) -> Field {
    let mut levels = vec![0; canvas.cells()];
    fill(&mut levels, canvas.cols, random, |height| level(height, canvas.top));
    Box::new(move |row, col| levels[row * canvas.cols + col])
}

/// The nearest level to a height from 0 to 1.
pub fn level(height: f64, top: u64) -> u64 {
    ((height * top as f64 + 0.5) as u64).min(top)
}

/// Fills a grid with `convert` of each cell's height, from 0 at the lowest to 1 at the highest.
pub fn fill<T: Send>(
    grid: &mut [T],
    cols: usize,
    random: Random,
    convert: impl Fn(f64) -> T + Sync,
) {
    let rows = grid.len() / cols;
    let land = Land::new(random, rows.max(cols));
    let tiles = |strip: usize| {
        let rows = strip * TILE_ROWS..rows.min((strip + 1) * TILE_ROWS);
        (0..cols).step_by(TILE_COLS).map(move |left| {
            land.tile(Area { rows: rows.clone(), cols: left..cols.min(left + TILE_COLS) })
        })
    };
    // Computing the land twice costs less than holding it twice.
    let (lowest, highest) = (0..rows.div_ceil(TILE_ROWS))
        .into_par_iter()
        .flat_map_iter(|strip| tiles(strip).map(|tile| tile.bounds()))
        .reduce(|| (f32::MAX, f32::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let relief = (f64::from(highest) - f64::from(lowest)).max(f64::MIN_POSITIVE);
    grid.par_chunks_mut(TILE_ROWS.min(rows) * cols).enumerate().for_each(|(strip, cells)| {
        for tile in tiles(strip) {
            let lines = tile.heights.chunks(tile.area.cols.len());
            for (row, line) in cells.chunks_mut(cols).zip(lines) {
                for (cell, &height) in row[tile.area.cols.clone()].iter_mut().zip(line) {
                    *cell = convert((f64::from(height) - f64::from(lowest)) / relief);
                }
            }
        }
    });
}

#[derive(Clone)]
struct Area {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Area {
    /// The area at twice the scale that this one is enlarged from.
    fn coarser(&self) -> Self {
        let halve = |range: &Range<usize>| range.start / 2..(range.end - 1) / 2 + 4;
        Self { rows: halve(&self.rows), cols: halve(&self.cols) }
    }
}

struct Tile {
    area: Area,
    heights: Vec<f32>,
}

impl Tile {
    /// White noise from −1 to 1, enlarged so many times.
    fn noise(random: Random, area: Area, smoothings: u32) -> Self {
        if smoothings > 0 {
            return Self::noise(random, area.coarser(), smoothings - 1).enlarged(area);
        }
        let mut heights = Vec::with_capacity(area.rows.len() * area.cols.len());
        for row in area.rows.clone() {
            let draw = |col| (random.at(row, col).bits() >> 48) as u16;
            heights.extend(area.cols.clone().map(|col| f32::from(draw(col)) / 32767.5 - 1.0));
        }
        Self { area, heights }
    }

    /// Doubles the scale; `self` covers `area.coarser()`.
    fn enlarged(&self, area: Area) -> Self {
        let even = |a: f32, b: f32, c: f32| (6.0 * (a + c) + 20.0 * b) / 32.0;
        let odd = |a: f32, b: f32, c: f32, d: f32| (a + d + 15.0 * (b + c)) / 32.0;
        let width = self.area.cols.len();
        let mut heights = Vec::with_capacity(area.rows.len() * area.cols.len());
        let mut line = vec![0.0; width];
        let mut pairs = vec![[0.0; 2]; width - 3];
        for row in area.rows.clone() {
            let first = row / 2 - self.area.rows.start;
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|at| &self.heights[(first + at) * width..][..width]);
            for (at, height) in line.iter_mut().enumerate() {
                *height = match row % 2 {
                    0 => even(a[at], b[at], c[at]),
                    _ => odd(a[at], b[at], c[at], d[at]),
                };
            }
            for (pair, near) in pairs.iter_mut().zip(line.windows(4)) {
                *pair = [even(near[0], near[1], near[2]), odd(near[0], near[1], near[2], near[3])];
            }
            heights.extend(&pairs.as_flattened()[area.cols.start % 2..][..area.cols.len()]);
        }
        Self { area, heights }
    }

    /// Adds detail that is `depth` scales finer than the largest features.
    fn add(&mut self, noise: Self, depth: u32, shape: impl Fn(f32) -> f32) {
        let amplitude = (0..depth).fold(2.4, |amplitude, _| amplitude * PERSISTENCE);
        for (height, noise) in self.heights.iter_mut().zip(noise.heights) {
            let roughness = (0.7 + 1.3 * *height).clamp(0.2, 1.3);
            *height += amplitude * roughness * shape(noise);
        }
    }

    fn bounds(&self) -> (f32, f32) {
        let widen = |(low, high): (f32, f32), &height| (low.min(height), high.max(height));
        self.heights.iter().fold((f32::MAX, f32::MIN), widen)
    }
}

#[derive(Clone, Copy)]
struct Land {
    random: Random,
    /// How often the noise of the detail is enlarged before it is creased.
    smoothings: u32,
    /// How often the largest features are enlarged after that.
    doublings: u32,
}

impl Land {
    /// The largest features fit four to eight times into the longer side.
    fn new(random: Random, longer_side: usize) -> Self {
        let scales = longer_side.ilog2().saturating_sub(2).max(1);
        let smoothings = scales.min(MOST_SMOOTHINGS);
        Self { random, smoothings, doublings: scales - smoothings }
    }

    fn tile(self, area: Area) -> Tile {
        let mut tile = self.ridges(self.doublings, area.clone());
        // Features too small to have a crease.
        for finer in 1..self.smoothings {
            let depth = self.doublings + finer;
            tile.add(self.noise(depth, area.clone(), self.smoothings - finer), depth, |it| {
                0.6 * it
            });
        }
        tile
    }

    fn ridges(self, depth: u32, area: Area) -> Tile {
        let detail = self.noise(depth, area.clone(), self.smoothings);
        if depth == 0 {
            return detail;
        }
        let mut tile = self.ridges(depth - 1, area.coarser()).enlarged(area);
        tile.add(detail, depth, |noise| 0.2 - noise.abs());
        tile
    }

    fn noise(self, depth: u32, area: Area, smoothings: u32) -> Tile {
        Tile::noise(self.random.branch(depth.into()), area, smoothings)
    }
}
