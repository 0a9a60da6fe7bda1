//! Families with no structure that depends on the question.

use super::{Canvas, Field};
use crate::random::Random;
use crate::span::share;

pub fn noise(canvas: Canvas, random: Random) -> Field {
    Box::new(move |row, col| random.at(row, col).up_to(canvas.top))
}

/// Crossed from left to right, every row is a nearly best window: the worst case for `range`.
pub fn ramp(canvas: Canvas, random: Random) -> Field {
    const NOISE_IN_ROWS: u64 = 16;
    let last = canvas.rows as u64 - 1;
    let noise = share(canvas.top, NOISE_IN_ROWS, last + NOISE_IN_ROWS).max(canvas.top.min(1));
    Box::new(move |row, col| {
        share(canvas.top - noise, row as u64, last) + random.at(row, col).up_to(noise)
    })
}

pub fn shuffle(canvas: Canvas, mut random: Random) -> Field {
    let mut ranks: Vec<u32> = (0..canvas.cells() as u32).collect();
    random.shuffle(&mut ranks);
    let last = ranks.len() as u64 - 1;
    Box::new(move |row, col| share(canvas.top, ranks[row * canvas.cols + col].into(), last))
}

pub fn flat(canvas: Canvas, mut random: Random) -> Field {
    let level = random.up_to(canvas.top);
    Box::new(move |_, _| level)
}

pub fn spikes(canvas: Canvas, mut random: Random) -> Field {
    let level = |random: &mut Random| {
        let any = random.up_to(canvas.top);
        random.pick(&[0, canvas.top, any])
    };
    let place = |random: &mut Random, length: usize| {
        let any = random.between(0, length - 1);
        random.pick(&[0, length - 1, length - 1, any])
    };
    let ground = level(&mut random);
    let spikes: Vec<_> = (0..random.between(1, 4))
        .map(|_| {
            let cell = (place(&mut random, canvas.rows), place(&mut random, canvas.cols));
            (cell, level(&mut random))
        })
        .collect();
    Box::new(move |row, col| {
        spikes.iter().find(|spike| spike.0 == (row, col)).map_or(ground, |spike| spike.1)
    })
}
