//! Replacing a file all at once, so that a failure or a kill leaves the earlier one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Finds out before the work starts whether `path` can be written, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match Destination::find(path)? {
        Destination::Stream => Ok(()),
        Destination::File { target, .. } => Draft::create(folder_of(&target)).map(drop),
    }
}

/// Has `write` fill a new file, which takes the place of `path` only once it is complete.
///
/// A symbolic link is followed, and a file that is replaced passes on its permissions.
/// A pipe or a device is written to directly.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    };
    let Destination::File { target, earlier } = Destination::find(path)? else {
        return fill(&File::options().write(true).open(path)?);
    };
    let draft = Draft::create(folder_of(&target))?;
    fill(draft.file())?;
    if let Some(permissions) = earlier {
        // Some file systems keep no permissions; that is no reason to lose the work.
        let _ = draft.file().set_permissions(permissions);
        // Only a replacement waits for the disk: a new file has nothing to lose to a power cut.
        draft.file().sync_data()?;
    }
    draft.rename_to(&target)
}

enum Destination {
    File { target: PathBuf, earlier: Option<fs::Permissions> },
    Stream,
}

impl Destination {
    fn find(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => {
                Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"))
            }
            Ok(found) if !found.is_file() => Ok(Self::Stream),
            Ok(found) if found.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
            }
            Ok(found) => {
                Ok(Self::File { target: path.canonicalize()?, earlier: Some(found.permissions()) })
            }
            Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
                Ok(link) => Self::find(&folder_of(path).join(link)),
                Err(_) => Ok(Self::File { target: path.to_owned(), earlier: None }),
            },
            Err(error) => Err(error),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file being written. On Linux it has no name, so that not even a kill leaves it behind.
enum Draft {
    Named(NamedTempFile),
    #[cfg(target_os = "linux")]
    Nameless(File),
}

impl Draft {
    fn create(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            return Ok(Self::Nameless(file));
        }
        hidden_name().make_in(folder, |name| File::create_new(name)).map(Self::Named)
    }

    fn file(&self) -> &File {
        match self {
            Self::Named(named) => named.as_file(),
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => file,
        }
    }

    fn rename_to(self, target: &Path) -> io::Result<()> {
        let name = match self {
            Self::Named(named) => named.into_temp_path(),
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => hidden_name()
                .make_in(folder_of(target), |name| nameless::link(&file, name))?
                .into_temp_path(),
        };
        Ok(name.persist(target)?)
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
