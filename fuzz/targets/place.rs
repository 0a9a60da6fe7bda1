//! The command's PLACE, from its text to a cell. The module is private, so it is compiled in here.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../crates/levelpath-cli/src/place/mod.rs"]
mod place;
#[allow(dead_code)]
#[path = "../../crates/levelpath-cli/src/words.rs"]
mod words;

/// The real one would bring in the rest of the command.
mod console {
    pub fn count(number: usize, noun: &str) -> String {
        format!("{number} × {noun}")
    }
}

use std::sync::LazyLock;

use levelpath_io::{Raster, ReadOptions, read_bytes};
use place::Place;

/// Grids without coordinates, with periodic ones, in degrees and in a projection.
static RASTERS: LazyLock<[Raster; 4]> = LazyLock::new(|| {
    let files: [&[u8]; 4] = [
        b"1 2 3\n4 5 6",
        b"# 2\n# -3 3 2 1\n# -3 3 2 1\n-1.5 -1.5 1\n-1.5 1.5 2\n1.5 -1.5 3\n1.5 1.5 4",
        b"lon lat z\n0 0 1\n0 50 2\n179 0 3\n179 50 4",
        include_bytes!("../../crates/levelpath-io/tests/fixtures/place-27700.tif"),
    ];
    files.map(|file| read_bytes(file, None, &ReadOptions::default()).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(place) = text.parse::<Place>() else { return };
    assert_eq!(place.to_string().parse(), Ok(place), "written and read again");
    for raster in &*RASTERS {
        if let Ok(levelpath::Place::Cell(row, col)) = place.locate(raster) {
            assert!(row < raster.rows && col < raster.cols);
        }
    }
});
