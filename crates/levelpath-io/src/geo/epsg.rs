//! The EPSG systems, from the table that `build.rs` packs.

use super::names;

/// Lines of code, PROJ definition, name and (for geographic systems) datum name.
static TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/epsg.tsv"));

/// The systems on the Korean 1985 datum, whose shift to WGS 84 the table lacks.
const KOREAN_1985: [u16; 15] =
    [2096, 2097, 2098, 4162, 5167, 5168, 5169, 5170, 5171, 5172, 5173, 5174, 5175, 5176, 5177];
/// EPSG's transformation 5191, with its pivot moved to the Earth's centre.
const KOREAN_1985_SHIFT: &str = "+towgs84=-114.620,475.963,675.018,1.162,-2.347,-1.592,6.342";

pub(super) fn definition(code: u16) -> Option<String> {
    let at = memchr::memmem::find(TABLE.as_bytes(), format!("\n{code}\t").as_bytes())?;
    let definition = TABLE[at..].split('\t').nth(1)?;
    let shift = if KOREAN_1985.contains(&code) || code == 5178 { KOREAN_1985_SHIFT } else { "" };
    Some(format!("{definition} {shift}"))
}

/// The terms that give the ellipsoid, datum and prime meridian of a geographic system.
pub(super) fn datum_terms(code: u16) -> Option<String> {
    Some(definition(code)?.strip_prefix("+proj=longlat")?.to_owned())
}

pub(super) fn system_named(name: &str) -> Option<u16> {
    find(2, name)
}

/// A geographic system on the datum with this name.
pub(super) fn system_on_datum(name: &str) -> Option<u16> {
    find(3, name)
}

fn find(column: usize, name: &str) -> Option<u16> {
    let key = Some(names::key(name)).filter(|key| !key.is_empty())?;
    let line = TABLE.lines().find(|line| line.split('\t').nth(column) == Some(&key))?;
    line.split('\t').next()?.parse().ok()
}
