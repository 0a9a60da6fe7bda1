//! From a place to the cells of one grid, with a hint at the likely mistake if it is outside.

use levelpath::Cell;
use levelpath_io::{Extent, Georeference, Raster};
use levelpath_write::Number;

use super::Place;
use crate::console::count;

impl Place {
    /// The error is the cause and the remedy.
    pub fn locate(self, raster: &Raster) -> Result<levelpath::Place, String> {
        let coordinates = || {
            let missing = "the file has no coordinates; give the place as ROW,COL";
            raster.georeference.as_ref().ok_or(missing)
        };
        Ok(match self {
            Self::Edge(_, edge) => edge,
            Self::Cell(row, col) => cell(row, col, raster)?.into(),
            Self::Xy(x, y) => at_xy(x, y, coordinates()?)?.into(),
            Self::LonLat(lon, lat) => at_lonlat(lon, lat, coordinates()?)?.into(),
        })
    }
}

fn cell(row: i64, col: i64, raster: &Raster) -> Result<Cell, String> {
    let index = |at: i64, length: usize| {
        usize::try_from(if at < 0 { at + length as i64 } else { at }).ok().filter(|&at| at < length)
    };
    let inside = |row, col| index(row, raster.rows).zip(index(col, raster.cols));
    inside(row, col).ok_or_else(|| {
        let (x, y) = (row as f64, col as f64);
        let hint = if raster.georeference.as_ref().is_some_and(|at| at.cell_at(x, y).is_some()) {
            format!("if those are coordinates, write {}", Place::Xy(x, y))
        } else if inside(col, row).is_some() {
            "the row comes first, and both count from 0".into()
        } else {
            format!(
                "both count from 0, so the last cell is {},{}",
                raster.rows - 1,
                raster.cols - 1
            )
        };
        let (rows, cols) = (count(raster.rows, "row"), count(raster.cols, "column"));
        format!("that is outside the grid of {rows} and {cols}; {hint}")
    })
}

fn at_xy(x: f64, y: f64, place: &Georeference) -> Result<Cell, String> {
    place.cell_at(x, y).ok_or_else(|| {
        let hint = if place.cell_at(y, x).is_some() {
            format!("; x and y look swapped: try {}", Place::Xy(y, x))
        } else if cell_at_lonlat(x, y, place).is_some() {
            format!("; those look like degrees: try {}", Place::LonLat(x, y))
        } else if cell_at_lonlat(y, x, place).is_some() {
            format!("; those look like latitude and longitude: try {}", Place::LonLat(y, x))
        } else {
            String::new()
        };
        let extent = extent_text(place.extent(), "x", "y", 10);
        format!("that is outside the grid, which covers {extent}{hint}")
    })
}

fn at_lonlat(lon: f64, lat: f64, place: &Georeference) -> Result<Cell, String> {
    if let Some(cell) = cell_at_lonlat(lon, lat, place) {
        return Ok(cell);
    }
    let Some(extent) = place.lonlat_extent() else {
        let (x, y) = place.centre((0, 0));
        let cause = place.to_lonlat(x, y).err().map(|error| error.to_string()).unwrap_or_default();
        return Err(format!("{cause}; name the system with --crs, or give the place as xy:X,Y"));
    };
    let hint = if cell_at_lonlat(lat, lon, place).is_some() {
        format!("; latitude and longitude look swapped: try {}", Place::LonLat(lat, lon))
    } else if cell_at_lonlat(-lon, lat, place).is_some() {
        format!("; west is negative and east positive: try {}", Place::LonLat(-lon, lat))
    } else if place.cell_at(lon, lat).is_some() {
        format!("; those look like the file's own coordinates: try {}", Place::Xy(lon, lat))
    } else {
        String::new()
    };
    let extent = extent_text(extent, "longitude", "latitude", 7);
    Err(format!("that is outside the grid, which covers {extent}{hint}"))
}

fn cell_at_lonlat(lon: f64, lat: f64, place: &Georeference) -> Option<Cell> {
    let on_the_globe = lon.abs() <= 360.0 && lat.abs() <= 90.0;
    let (x, y) = place.to_xy(lon, lat).ok().filter(|_| on_the_globe)?;
    place.cell_at(x, y)
}

pub fn extent_text(extent: Extent, x: &str, y: &str, digits: usize) -> String {
    let [min_x, max_x, min_y, max_y] = [extent.min_x, extent.max_x, extent.min_y, extent.max_y]
        .map(|bound| Number::Float(bound).rounded(digits));
    format!("{x} {min_x} to {max_x}, {y} {min_y} to {max_y}")
}
