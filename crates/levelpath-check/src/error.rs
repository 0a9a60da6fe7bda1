//! What stops `check` or `generate`. A fault in the user's program is a result, not an error.

use std::io::{self};

use levelpath_write::WriteError;

/// Why the command could not do its work. The text is the whole message for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The options make no sense together, or the program cannot be started.
    #[error("{0}")]
    Usage(String),
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// Standard output could not be written.
    #[error("cannot write to standard output: {0}")]
    Print(io::Error),
    /// The system would not start the program. `check` turns this into advice.
    #[error("cannot start the program: {0}")]
    Start(io::Error),
    /// The system refused something that running the program needs.
    #[error("cannot run the program: {0}")]
    System(#[from] io::Error),
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] levelpath::Error),
    /// A signal such as Ctrl-C arrived, and its usual handler did not end the process.
    #[error("interrupted")]
    Interrupted,
}
