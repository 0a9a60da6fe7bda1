//! GeoTIFF's keys.

/// The three GeoTIFF tags that describe a coordinate system.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeoKeys {
    /// Tag 34735, GeoKeyDirectory.
    pub directory: Vec<u16>,
    /// Tag 34736, GeoDoubleParams; not written when empty.
    pub doubles: Vec<f64>,
    /// Tag 34737, GeoAsciiParams; not written when empty.
    pub ascii: String,
}

impl GeoKeys {
    pub(crate) fn from_epsg(code: u16, geographic: bool) -> Self {
        let (model, key) = if geographic { (2, 2048) } else { (1, 3072) };
        let directory = [[1, 1, 0, 3], [1024, 0, 1, model], [1025, 0, 1, 1], [key, 0, 1, code]];
        Self { directory: directory.concat(), ..Self::default() }
    }
}
