//! The legend that names the marks.

use super::canvas::{Canvas, Point};
use super::font::{Font, Type};
use super::marks::Mark;

const LINE_HEIGHT: f32 = 36.0;

/// The entries of a legend, flowed into lines.
pub struct Legend {
    entries: Vec<(Mark, String, Point)>,
}

impl Legend {
    pub fn flow(entries: Vec<(Mark, String)>, width: f32, font: &Font) -> Self {
        let (mut x, mut y) = (0.0, 0.0);
        let place = |(mark, label): (Mark, String)| {
            let length = 32.0 + font.width(&label, Type::LEFT.size);
            if x > 0.0 && x + length > width {
                (x, y) = (0.0, y + LINE_HEIGHT);
            }
            let corner = (x, y);
            x += length + 30.0;
            (mark, label, corner)
        };
        Self { entries: entries.into_iter().map(place).collect() }
    }

    pub fn height(&self) -> f32 {
        self.entries.last().map_or(0.0, |(.., (_, y))| y + LINE_HEIGHT)
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point) {
        for (mark, label, (x, y)) in &self.entries {
            let middle = top + y + LINE_HEIGHT / 2.0;
            mark.draw(canvas, (left + x + 11.0, middle), 10.0);
            canvas.text(label, (left + x + 32.0, middle), Type::LEFT);
        }
    }
}
