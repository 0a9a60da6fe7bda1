//! Why a program cannot be started, and what to type instead.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::Error;

pub fn explain(program: &OsStr, cause: &io::Error) -> Error {
    let path = Path::new(program);
    let name = path.display().to_string();
    let remedy = match cause.kind() {
        ErrorKind::NotFound if !path.exists() && name.contains([' ', '<', '|']) => {
            "it runs without a shell, so give the program and its arguments as separate words"
                .into()
        }
        ErrorKind::NotFound if !path.exists() => "check its name and your PATH".into(),
        ErrorKind::NotFound if is_bare_name(path) => {
            source_remedy(path).unwrap_or_else(|| format!("for the file here, write ./{name}"))
        }
        ErrorKind::NotFound => "the interpreter that it names is missing; check its #! line".into(),
        ErrorKind::PermissionDenied => {
            source_remedy(path).unwrap_or_else(|| "it has to be an executable file".into())
        }
        _ => source_remedy(path).unwrap_or_else(|| "check that it runs by itself".into()),
    };
    let cause = cause.to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    Error::Usage(format!("cannot start {program:?}: {cause}; {remedy}"))
}

/// The C library would run an executable text file with no `#!` line as a shell script.
pub fn refuse_bare_script(program: &OsStr) -> Result<(), Error> {
    let path = Path::new(program);
    let file = if is_bare_name(path) {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&folders).map(|folder| folder.join(path)).find(|file| file.is_file())
    } else {
        Some(path.to_owned()).filter(|file| file.is_file())
    };
    let mut start = Vec::new();
    let read = |file| File::open(file)?.take(256).read_to_end(&mut start);
    let readable = file.map(read).is_some_and(|result| result.is_ok());
    if cfg!(unix) && readable && !start.starts_with(b"#!") && !start.contains(&0) {
        let remedy = source_remedy(path).unwrap_or_else(|| "name its interpreter first".into());
        let cause = "it is a text file with no #! line";
        return Err(Error::Usage(format!("cannot start {program:?}: {cause}; {remedy}")));
    }
    Ok(())
}

fn is_bare_name(path: &Path) -> bool {
    path.parent() == Some(Path::new(""))
}

fn source_remedy(path: &Path) -> Option<String> {
    let interpreter = match path.extension()?.to_str()? {
        "py" => "python3",
        "js" => "node",
        "java" => "java",
        "rb" => "ruby",
        "sh" => "sh",
        "c" | "cc" | "cpp" | "cxx" | "rs" | "go" | "kt" | "cs" | "swift" => {
            return Some("compile it first, and name the compiled program".into());
        }
        _ => return None,
    };
    Some(format!("name its interpreter too: -- {interpreter} {}", path.display()))
}
