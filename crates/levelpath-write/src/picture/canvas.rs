//! Lines, shapes and text on a white sheet.

use std::io::{self, Write};

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::font::{Font, Type};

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
