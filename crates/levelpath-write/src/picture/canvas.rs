//! Lines, shapes and text on a white sheet.

use std::io::{self, Write};

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// A position in pixels from the top left.
pub type Point = (f32, f32);
/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

pub const INK: Colour = [33, 37, 41, 255];
pub const MUTED: Colour = [100, 106, 114, 255];
pub const WHITE: Colour = [255; 4];

/// A rectangle in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn outline(self) -> Option<Path> {
        Rect::from_xywh(self.left, self.top, self.width, self.height).map(PathBuilder::from_rect)
    }
}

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

    fn set(&self, text: &str, (x, y): Point, style: Type) -> Option<Path> {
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

/// The line through `points`, less those too near the one before to be seen.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut points = points.into_iter().peekable();
    let mut last = points.next()?;
    let mut path = PathBuilder::new();
    path.move_to(last.0, last.1);
    while let Some(point) = points.next() {
        if (point.0 - last.0).hypot(point.1 - last.1) >= 1.0 || points.peek().is_none() {
            path.line_to(point.0, point.1);
            last = point;
        }
    }
    path.finish()
}

pub struct Canvas {
    pub pixmap: Pixmap,
    pub font: Font,
}

impl Canvas {
    pub fn new(width: f32, height: f32, font: Font) -> io::Result<Self> {
        let mut pixmap = Pixmap::new(width as u32, height as u32)
            .ok_or_else(|| io::Error::other("the picture has no area"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        Ok(Self { pixmap, font })
    }

    pub fn fill(&mut self, shape: &Option<Path>, colour: Colour) {
        if let Some(shape) = shape {
            let rule = FillRule::Winding;
            self.pixmap.fill_path(shape, &paint(colour), rule, Transform::identity(), None);
        }
    }

    pub fn stroke(&mut self, line: &Option<Path>, colour: Colour, width: f32) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(line) = line {
            self.pixmap.stroke_path(line, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn line(&mut self, from: Point, to: Point, colour: Colour, width: f32) {
        self.stroke(&polyline([from, to]), colour, width);
    }

    pub fn text(&mut self, text: &str, anchor: Point, style: Type) {
        let shape = self.font.set(text, anchor, style);
        self.fill(&shape, style.colour);
        if style.bold {
            self.stroke(&shape, style.colour, style.size / 32.0);
        }
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        // Encoded in memory, as the encoder would hide what kind of error a full disk is.
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        let pixels = self.pixmap.data().as_chunks().0.iter();
        let opaque: Vec<_> = pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(opaque.as_flattened())?;
        writer.finish()?;
        out.write_all(&file)
    }
}

fn paint([red, green, blue, opacity]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
