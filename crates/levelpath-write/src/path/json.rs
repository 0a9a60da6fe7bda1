//! A path as JSON: the report, and an object for each cell.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::Track;

#[derive(Serialize)]
struct Document<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    #[serde(serialize_with = "stops")]
    cells: &'a Track<'a>,
}

fn stops<S: Serializer>(track: &Track<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(track.stops())
}

/// Writes the fields of `report`, followed by `cells`.
pub fn write_json(
    out: &mut dyn Write,
    report: &impl Serialize,
    track: &Track<'_>,
) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Document { report, cells: track })?;
    writeln!(out)
}
