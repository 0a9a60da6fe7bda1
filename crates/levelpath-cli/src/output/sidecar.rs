//! The files beside a GIS output, which every reader takes as part of it.

use std::fs;
use std::io::Write;
use std::path::Path;

use levelpath_write::{Batch, WriteError};

use super::{GridFormat, Output};
use crate::args::InputArgs;
use crate::failure::{Result, refuse};

impl Output<'_, GridFormat> {
    /// Warns of earlier files that would change the output's meaning, and guards another's `.prj`.
    pub(super) fn check_sidecars(&self, wkt: Option<&str>, input: &InputArgs) -> Result {
        let prj = self.path.with_extension("prj");
        let suffixed = |suffix| {
            let mut name = self.path.as_os_str().to_owned();
            name.push(suffix);
            name.into()
        };
        let mut stale = match self.format {
            GridFormat::GeoTiff | GridFormat::AsciiGrid => vec![suffixed(".msk"), suffixed(".ovr")],
            _ => return Ok(()),
        };
        match (self.format, wkt) {
            (GridFormat::AsciiGrid, Some(wkt)) => self.check_prj(&prj, wkt)?,
            (GridFormat::AsciiGrid, None) => stale.push(prj),
            _ => {}
        }
        for earlier in stale.iter().filter(|earlier| earlier.is_file()) {
            input.warn(format_args!(
                "the earlier {} will be read as part of {}; delete it unless it still applies",
                earlier.display(),
                self.path.display()
            ));
        }
        Ok(())
    }

    fn check_prj(&self, prj: &Path, wkt: &str) -> Result {
        if holds(prj, wkt) {
            return Ok(());
        }
        if prj.exists() && !self.path.exists() {
            refuse!(
                "-o {}: that would overwrite {}, which has another coordinate system; choose another name",
                self.path.display(),
                prj.display()
            );
        }
        Ok(levelpath_write::check_writable(prj).map_err(WriteError::at(prj))?)
    }

    /// Leaves alone a `.prj` that is already right, as it may be the input's own.
    pub(super) fn write_prj(&self, batch: &mut Batch, wkt: &str) -> Result {
        let path = &self.path.with_extension("prj");
        if holds(path, wkt) {
            return Ok(());
        }
        Output { path, format: self.format }.write(batch, |out| out.write_all(wkt.as_bytes()))
    }
}

fn holds(prj: &Path, wkt: &str) -> bool {
    let same = |text: String| {
        text.trim_start_matches('\u{feff}').lines().map(str::trim).collect::<String>() == wkt
    };
    prj.is_file() && fs::read_to_string(prj).is_ok_and(same)
}
