//! NumPy arrays, which are read in one way from a file and in another from a stream.

#![no_main]

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use levelpath_fuzz::Case;
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|data: &[u8]| -> Corpus {
    let case = Case::new(data, &["grid.npy"]).filter(|case| case.bytes.starts_with(b"\x93NUMPY"));
    let Some(case) = case else { return Corpus::Reject };
    let mut packed = Vec::new();
    GzEncoder::new(case.bytes, Compression::none()).read_to_end(&mut packed).unwrap();
    if let Some(raster) = case.check() {
        case.check_same(&raster, &packed, "as a stream");
    } else {
        Case { bytes: &packed, ..case }.check();
    }
    Corpus::Keep
});
