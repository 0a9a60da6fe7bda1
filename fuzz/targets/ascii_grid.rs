//! ESRI ASCII grids.

#![no_main]

use levelpath_fuzz::Case;
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|data: &[u8]| -> Corpus {
    // Without this the search drifts off to other text.
    let has_keyword = data.windows(5).take(64).any(|word| word.eq_ignore_ascii_case(b"ncols"));
    let Some(case) = Case::new(data, &["grid.asc"]).filter(|_| has_keyword) else {
        return Corpus::Reject;
    };
    case.check_text();
    Corpus::Keep
});
