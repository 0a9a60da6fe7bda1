//! Knowing a file under any of its names, so that an output destroys nothing in use.

use std::path::Path;

pub use same_file::Handle;

/// The regular file at `path`, if any. Opening a pipe could wait for ever, and no pipe is overwritten.
pub fn file_at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
