//! Why a file could not be read, or a point could not be placed.

use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, displayed as `file: line N: cause; remedy`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<usize>,
    message: String,
}

/// The kinds of [`Error`] that a caller may treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The system could not open or read the file.
    Io(io::ErrorKind),
    /// The input is damaged, ambiguous, or in a form that cannot be read rightly.
    Input,
    /// The grid is past [`levelpath::MAX_CELLS`] or the machine's memory.
    TooLarge,
    /// The progress hook asked to stop.
    Cancelled,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, file: None, line: None, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A decoder's own complaint about `what`.
    pub(crate) fn damaged(what: &str, cause: impl fmt::Display) -> Self {
        Self::input(format!("{what} is damaged or cut short ({cause}); get a fresh copy"))
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(file.to_string());
        self
    }
}

/// Returns an [`ErrorKind::Input`] error with a formatted message.
macro_rules! refuse {
    (line $line:expr, $($message:tt)+) => {
        return Err($crate::Error::input(format!($($message)+)).on_line($line))
    };
    ($($message:tt)+) => {
        return Err($crate::Error::input(format!($($message)+)))
    };
}
pub(crate) use refuse;

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, IsADirectory, NotFound, UnexpectedEof};
        let message = match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => return Self::damaged("the file", error),
            NotFound => "no such file; check the name and the current folder".to_owned(),
            IsADirectory => "this is a folder; name a file in it".to_owned(),
            _ => format!("cannot be read: {error}"),
        };
        Self::new(ErrorKind::Io(error.kind()), message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
