//! Coordinate systems, and the way between them and WGS 84.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::GeoKeys;
use crate::error::{Error, Result};

/// A coordinate reference system.
#[derive(Clone, Debug)]
pub struct Crs {
    epsg: u16,
    proj: Option<Proj>,
}

impl Crs {
    /// The system with this EPSG code.
    pub fn from_epsg(code: u16) -> Self {
        let table = include_str!(concat!(env!("OUT_DIR"), "/epsg.tsv"));
        let key = format!("{code}\t");
        let text = table.lines().find_map(|line| line.strip_prefix(&key));
        Self { epsg: code, proj: text.and_then(|text| Proj::from_proj_string(text).ok()) }
    }

    /// The EPSG code, unless the system is user-defined.
    pub fn epsg(&self) -> Option<u16> {
        Some(self.epsg)
    }

    /// `EPSG:32632`, or what the file calls a system that has no code.
    pub fn name(&self) -> String {
        format!("EPSG:{}", self.epsg)
    }

    /// The keys that a GeoTIFF needs to name this system. They always say PixelIsArea, to go
    /// with [`Georeference::transform`](super::Georeference::transform).
    pub fn geo_keys(&self) -> Option<GeoKeys> {
        Some(GeoKeys::from_epsg(self.epsg, self.is_geographic()))
    }

    /// The text of the `.prj` file that this system came from, if it did.
    pub fn wkt(&self) -> Option<&str> {
        None
    }

    /// Whether x and y are angles.
    pub fn is_geographic(&self) -> bool {
        self.proj.as_ref().is_some_and(Proj::is_latlong)
    }

    /// What to tell whoever uses longitude and latitude with this system, if they are approximate.
    pub fn lonlat_warning(&self) -> Option<String> {
        None
    }

    pub(super) fn metres_per_unit(&self) -> Option<f64> {
        self.proj.as_ref().filter(|proj| !proj.is_latlong()).map(Proj::to_meter)
    }

    pub(super) fn rough_lonlat(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        self.to_lonlat(x, y).ok()
    }

    pub(super) fn to_lonlat(&self, x: f64, y: f64) -> Result<(f64, f64)> {
        self.convert(x, y, true)
    }

    pub(super) fn to_xy(&self, lon: f64, lat: f64) -> Result<(f64, f64)> {
        self.convert(lon, lat, false)
    }

    fn convert(&self, x: f64, y: f64, to_lonlat: bool) -> Result<(f64, f64)> {
        let fail = || Error::input(format!("{x},{y} cannot be converted in {}", self.name()));
        let own = self.proj.as_ref().ok_or_else(fail)?;
        let wgs84 = Proj::from_proj_string("+proj=longlat +datum=WGS84").map_err(|_| fail())?;
        let (from, to) = if to_lonlat { (own, &wgs84) } else { (&wgs84, own) };
        let unit = |proj: &Proj| if proj.is_latlong() { 1f64.to_radians() } else { 1.0 };
        let (x, y) = transform_xy(from, to, x * unit(from), y * unit(from)).map_err(|_| fail())?;
        Ok((x / unit(to), y / unit(to)))
    }
}
