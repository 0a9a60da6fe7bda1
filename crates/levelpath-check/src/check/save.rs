//! The failing input as a file.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use levelpath_write::{Handle, WriteError, check_writable, file_at, write_atomically};

use super::CheckArgs;
use super::text::LARGEST_SHOWN;
use crate::Error;
use crate::square::Square;

/// Refuses, before the search, a `--save` that cannot be written or would destroy something.
pub fn validate(args: &CheckArgs) -> Result<(), Error> {
    let Some(path) = &args.save else { return Ok(()) };
    if let Some(saved) = file_at(path) {
        let program = args.program().command.iter().map(|word| file_at(word.as_ref()));
        let mut taken = program.map(|file| (file, "a file of the program")).chain([
            (Handle::stdout().ok(), "the file that the report goes to"),
            (Handle::stderr().ok(), "the file that standard error goes to"),
        ]);
        if let Some((_, what)) = taken.find(|(file, _)| file.as_ref() == Some(&saved)) {
            return Err(Error::Usage(format!(
                "--save {}: that would overwrite {what}; choose another name",
                path.display()
            )));
        }
    }
    Ok(check_writable(path).map_err(WriteError::at(path))?)
}

/// Writes the input where `--save` says, or to a new file if it is too large to be shown.
pub fn save(args: &CheckArgs, grid: &Square) -> Result<Option<PathBuf>, Error> {
    let input = grid.input(args.values());
    let write = |path: &Path| {
        write_atomically(path, |out| out.write_all(input.as_bytes()))
            .map_err(WriteError::at(path))?;
        Ok(Some(path.to_owned()))
    };
    if let Some(path) = &args.save {
        return write(path);
    }
    if args.json || grid.side <= LARGEST_SHOWN {
        return Ok(None);
    }
    // An earlier file is used again if it holds this very input, and is never replaced.
    let is_free = |path: &PathBuf| match path.symlink_metadata() {
        Ok(file) => file.is_file() && std::fs::read(path).is_ok_and(|old| old == input.as_bytes()),
        Err(cause) => cause.kind() == ErrorKind::NotFound,
    };
    let write_in = |folder: &Path| {
        let mut names =
            (1..1000).map(|number| folder.join(format!("levelpath-input-{number}.txt")));
        let crowded = || Error::Usage("found no free name for the input; use --save".into());
        write(&names.find(is_free).ok_or_else(crowded)?)
    };
    write_in(Path::new("")).or_else(|_| write_in(&std::env::temp_dir()))
}
