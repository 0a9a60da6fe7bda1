//! Text as outlines, in the built-in font.

use std::io;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::canvas::{Colour, INK, Point};

/// How text is set. Its anchor is halfway up a digit.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub colour: Colour,
    /// The share of the text that lies before the anchor: 0, a half or 1.
    pub align: f32,
    /// Degrees clockwise.
    pub turn: f32,
    pub bold: bool,
}

impl Type {
    pub const LEFT: Self = Self { size: 19.0, colour: INK, align: 0.0, turn: 0.0, bold: false };
    pub const CENTRE: Self = Self { align: 0.5, ..Self::LEFT };
    pub const RIGHT: Self = Self { align: 1.0, ..Self::LEFT };
}

pub struct Font(Face<'static>);

impl Font {
    pub fn load() -> io::Result<Self> {
        Face::parse(notosans::REGULAR_TTF, 0).map(Self).map_err(io::Error::other)
    }

    pub fn can_set(&self, text: &str) -> bool {
        text.chars().all(|letter| self.0.glyph_index(letter).is_some())
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.glyphs(text).map(|(_, advance)| advance).sum::<f32>() * self.scale(size)
    }

    fn scale(&self, size: f32) -> f32 {
        size / f32::from(self.0.units_per_em())
    }

    fn glyphs(&self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let glyphs = text.chars().map(|letter| self.0.glyph_index(letter).unwrap_or_default());
        glyphs.map(|glyph| (glyph, self.0.glyph_hor_advance(glyph).unwrap_or(0).into()))
    }

    pub fn set(&self, text: &str, (x, y): Point, style: Type) -> Option<Path> {
        const HALF_A_DIGIT: f32 = 0.357;
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
        for (glyph, advance) in self.glyphs(text) {
            self.0.outline_glyph(glyph, &mut pen);
            pen.x += advance;
        }
        let scale = self.scale(style.size);
        let placed = Transform::from_scale(scale, -scale)
            .post_translate(-pen.x * scale * style.align, style.size * HALF_A_DIGIT)
            .post_rotate(style.turn)
            .post_translate(x, y);
        pen.path.finish()?.transform(placed)
    }
}

struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
