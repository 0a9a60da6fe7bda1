//! CSV sheets, and tables of `x y value` points.

#![no_main]

use levelpath_fuzz::Case;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    Case::new(data, &["grid.csv", "grid.xyz", "grid.dat"]).and_then(Case::check_text);
});
