//! The files of `-o`: checked before the work starts, and written whole or not at all.

mod grid;
mod prj;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use levelpath_write::{Batch, Handle, WriteError, file_at};

use crate::args::InputArgs;
use crate::failure::{Result, refuse};
pub use levelpath_write::GridFormat;

/// The formats that one kind of result can be written in.
pub trait Format: Copy + 'static {
    /// Lower-case extensions, without the dot.
    const EXTENSIONS: &[(&str, Self)];
    /// The start of the message for any other extension.
    const CHOICES: &str;
}

/// A file that is known to be writable.
pub struct Output<'a, F> {
    pub path: &'a Path,
    pub format: F,
}

impl<'a, F: Format> Output<'a, F> {
    pub fn check_all(paths: &'a [PathBuf], input: &InputArgs) -> Result<Vec<Self>> {
        let check = |path: &'a PathBuf| {
            if is_read(path, input) {
                refuse!(
                    "-o {}: that would overwrite the input; choose another name",
                    path.display()
                );
            }
            Self::check(path)
        };
        paths.iter().map(check).collect()
    }

    pub fn check(path: &'a Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = F::EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        let Some(&(_, format)) = known else {
            refuse!("-o {}: {}; end the name with one of those", path.display(), F::CHOICES);
        };
        levelpath_write::check_writable(path).map_err(WriteError::at(path))?;
        Ok(Self { path, format })
    }

    pub fn write(
        &self,
        batch: &mut Batch,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result {
        Ok(batch.write(self.path, write).map_err(WriteError::at(self.path))?)
    }
}

/// Whether `output` is the grid or the mask under any name, even as standard input.
fn is_read(output: &Path, input: &InputArgs) -> bool {
    file_at(output).is_some_and(|output| {
        let grid = input.path().map_or_else(|| Handle::stdin().ok(), file_at);
        [grid, input.mask.as_deref().and_then(file_at)].contains(&Some(output))
    })
}
