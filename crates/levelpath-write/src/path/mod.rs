//! A path as a file, one module a format.

mod csv;
mod geojson;
mod json;

pub use csv::write_csv;
pub use geojson::write_geojson;
pub use json::write_json;
