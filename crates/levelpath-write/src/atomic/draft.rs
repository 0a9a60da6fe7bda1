//! A file being written. On Linux it has no name, so that not even a kill leaves it behind.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

pub enum Draft {
    Named(NamedTempFile),
    #[cfg(target_os = "linux")]
    Nameless(File),
}

impl Draft {
    pub fn create(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            return Ok(Self::Nameless(file));
        }
        hidden_name().make_in(folder, |name| File::create_new(name)).map(Self::Named)
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Named(named) => named.as_file(),
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => file,
        }
    }

    /// Closes the file under a hidden name in `folder`, which is removed unless it is renamed.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn close(self, folder: &Path) -> io::Result<TempPath> {
        match self {
            Self::Named(named) => Ok(named.into_temp_path()),
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => Ok(hidden_name()
                .make_in(folder, |name| nameless::link(&file, name))?
                .into_temp_path()),
        }
    }
}

fn hidden_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".levelpath-").suffix(".tmp");
    builder
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// `None` where the file system, or a missing /proc, does not allow it.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
