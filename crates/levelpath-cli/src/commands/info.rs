//! `info`: how a file was read.

use levelpath_io::{Crs, Extent, Georeference, Raster};
use levelpath_write::{Number, Summary};
use serde::Serialize;

use crate::args::{InfoArgs, WRAPS, name_of};
use crate::console::{self, count};
use crate::failure::Result;
use crate::place::extent_text;
use crate::solver::solver;

/// The field names are part of the stable interface.
#[derive(Serialize)]
struct Info<'a> {
    format: &'static str,
    rows: usize,
    cols: usize,
    r#type: &'static str,
    bands: usize,
    low: Option<Number>,
    high: Option<Number>,
    nodata: Option<Number>,
    blocked: usize,
    crs: Option<String>,
    transform: Option<[f64; 6]>,
    extent: Option<[f64; 4]>,
    lonlat_extent: Option<[f64; 4]>,
    periodic: Option<&'static str>,
    notes: &'a [String],
}

pub fn run(args: &InfoArgs) -> Result {
    let raster = args.input.read()?;
    let info = Info::of(&raster);
    if args.json {
        return console::print_json(&info);
    }
    let mut lines = info.lines(raster.georeference.as_ref()).into_iter();
    console::print(|out| lines.try_for_each(|(name, fact)| writeln!(out, "{name:<10}{fact}")))
}

impl<'a> Info<'a> {
    fn of(raster: &'a Raster) -> Self {
        let Summary { bounds, missing } = solver(raster).summary();
        let place = raster.georeference.as_ref();
        let corners = |extent: Extent| [extent.min_x, extent.min_y, extent.max_x, extent.max_y];
        Self {
            format: raster.format.name(),
            rows: raster.rows,
            cols: raster.cols,
            r#type: raster.values.type_name(),
            bands: raster.bands,
            low: bounds.map(|(low, _)| low),
            high: bounds.map(|(_, high)| high),
            nodata: raster.nodata,
            blocked: missing,
            crs: place.and_then(Georeference::crs).map(Crs::name),
            transform: place.map(Georeference::transform),
            extent: place.map(Georeference::extent).map(corners),
            lonlat_extent: place.and_then(Georeference::lonlat_extent).map(corners),
            periodic: raster.periodic.wrap().map(|wrap| name_of(WRAPS, wrap)),
            notes: &raster.notes,
        }
    }

    fn lines(&self, place: Option<&Georeference>) -> Vec<(&'static str, String)> {
        let cell_size = self.transform.map(|[_, a, b, _, c, d]| {
            format!("{} by {}", Number::Float(a.hypot(c)), Number::Float(b.hypot(d)))
        });
        let degrees = |extent| extent_text(extent, "longitude", "latitude", 7);
        let lines = [
            ("format", Some(self.format.into())),
            ("size", Some(format!("{}, {}", count(self.rows, "row"), count(self.cols, "column")))),
            ("type", Some(self.r#type.into())),
            ("bands", (self.bands > 1).then(|| self.bands.to_string())),
            ("values", self.low.zip(self.high).map(|(low, high)| format!("{low} to {high}"))),
            ("nodata", self.nodata.map(|nodata| nodata.to_string())),
            (
                "blocked",
                Some(format!("{} of {}", self.blocked, count(self.rows * self.cols, "cell"))),
            ),
            ("crs", place.map(|_| self.crs.clone().unwrap_or("unknown".into()))),
            ("cell", cell_size),
            ("extent", place.map(|place| extent_text(place.extent(), "x", "y", 10))),
            ("lonlat", place.and_then(Georeference::lonlat_extent).map(degrees)),
            ("periodic", self.periodic.map(String::from)),
        ];
        lines.into_iter().filter_map(|(name, fact)| Some((name, fact?))).collect()
    }
}
