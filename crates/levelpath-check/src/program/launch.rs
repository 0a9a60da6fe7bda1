//! Why a command is not a program that can be checked, and what to type instead.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::Error;
use crate::shell::line;

const COMPILERS: [&str; 7] = ["g++", "gcc", "c++", "clang", "clang++", "javac", "rustc"];

/// A command line of `check`, cut where its `--` belongs.
pub struct Launch<'a> {
    /// `levelpath check`, the objective and the options.
    pub check: String,
    /// The program and its arguments; never empty.
    pub command: &'a [OsString],
}

/// The error for a command line of `check` that has no `--` between `check` and `command`.
///
/// # Panics
/// `command` is empty.
pub fn missing_dashes(check: &[OsString], command: &[OsString]) -> Error {
    let launch = Launch { check: format!("levelpath check {}", line(check)), command };
    let advice = launch.compiler_remedy().or_else(|| launch.source_remedy());
    Error::Usage(match advice {
        Some(remedy) => format!("{:?} cannot be checked as it is; {remedy}", command[0]),
        None => format!("the program needs -- before it: {}", launch.with_path()),
    })
}

impl Launch<'_> {
    /// Refuses, before anything runs, what would start but is not the user's program.
    pub fn validate(&self) -> Result<(), Error> {
        if let Some(remedy) = self.compiler_remedy() {
            let name = &self.command[0];
            return Err(Error::Usage(format!(
                "{name:?} is a compiler, not your program; {remedy}"
            )));
        }
        if self.is_bare_script() {
            let remedy = self.source_remedy().unwrap_or("name its interpreter first".into());
            return Err(self.cannot_start("it is a text file with no #! line", &remedy));
        }
        Ok(())
    }

    /// The error for a program that the system would not start.
    pub fn explain(&self, error: &io::Error) -> Error {
        let path = self.path();
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        if let Some(remedy) = self.source_remedy().filter(|_| path.is_file()) {
            return self.cannot_start("it is source code", &remedy);
        }
        let remedy = match error.kind() {
            ErrorKind::NotFound if !path.exists() => {
                if path.to_string_lossy().contains([' ', '<', '|']) {
                    "it runs without a shell, so give the program and its arguments as separate \
                     words"
                } else {
                    "check its name and your PATH"
                }
            }
            ErrorKind::NotFound if is_bare_name(path) => {
                let remedy = format!("for the file here, run: {}", self.with_path());
                return self.cannot_start("it is not on your PATH", &remedy);
            }
            ErrorKind::NotFound => {
                let cause = "the interpreter that it names is missing";
                return self.cannot_start(cause, "check its #! line");
            }
            ErrorKind::PermissionDenied => "it has to be an executable file",
            _ => "check that it runs by itself",
        };
        self.cannot_start(cause, remedy)
    }

    fn cannot_start(&self, cause: &str, remedy: &str) -> Error {
        Error::Usage(format!("cannot start {:?}: {cause}; {remedy}", self.command[0]))
    }

    fn path(&self) -> &Path {
        Path::new(&self.command[0])
    }

    /// The whole command line, with `./` before a program in the current folder.
    fn with_path(&self) -> String {
        let here = if is_bare_name(self.path()) && self.path().is_file() { "./" } else { "" };
        format!("{} -- {here}{}", self.check, line(self.command))
    }

    /// The C library would run an executable text file with no `#!` line as a shell script.
    fn is_bare_script(&self) -> bool {
        let path = self.path();
        let file = if is_bare_name(path) {
            let folders = std::env::var_os("PATH").unwrap_or_default();
            std::env::split_paths(&folders).map(|it| it.join(path)).find(|file| file.is_file())
        } else {
            Some(path.to_owned()).filter(|file| file.is_file())
        };
        let start = file.as_deref().and_then(start_of);
        cfg!(unix) && start.is_some_and(|start| !start.starts_with(b"#!") && !start.contains(&0))
    }

    fn source_remedy(&self) -> Option<String> {
        let path = self.path();
        let interpret = |interpreter| {
            let command = line(self.command);
            Some(format!("name its interpreter too: {} -- {interpreter} {command}", self.check))
        };
        let compile = |compiler: &str, optimise: &str| {
            let (source, made) = (path.as_os_str(), path.with_extension("").into_os_string());
            let command = [compiler.into(), optimise.into(), source.into(), "-o".into(), made];
            Launch { check: self.check.clone(), command: &command }.compiler_remedy()
        };
        match path.extension()?.to_str()? {
            "py" => interpret("python3"),
            "js" => interpret("node"),
            "java" => interpret("java"),
            "rb" => interpret("ruby"),
            "sh" => interpret("bash"),
            "cc" | "cpp" | "cxx" => compile("g++", "-O2"),
            "c" => compile("gcc", "-O2"),
            "rs" => compile("rustc", "-O"),
            "go" | "kt" | "cs" | "swift" => {
                Some(format!("compile it first, then run: {} -- ./PROGRAM", self.check))
            }
            _ => None,
        }
    }

    /// The two commands to run, if this one is a compiler's.
    fn compiler_remedy(&self) -> Option<String> {
        let name = self.path().file_name()?.to_str()?.trim_end_matches(".exe");
        let is_version = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
        let name =
            name.rsplit_once('-').filter(|(_, end)| is_version(end)).map_or(name, |(name, _)| name);
        // A cross compiler has its target first, as in x86_64-linux-gnu-g++.
        let name =
            name.splitn(3, '-').nth(2).and_then(|rest| rest.rsplit('-').next()).unwrap_or(name);
        if !COMPILERS.contains(&name) || self.path().starts_with(".") {
            return None;
        }
        let after =
            |flag| self.command.iter().skip_while(|&word| word != flag).nth(1).map(Path::new);
        let source = |extension: &str| {
            let mut files = self.command.iter().map(Path::new);
            files.find(|file| file.extension() == Some(extension.as_ref()))
        };
        let stem =
            |extension| source(extension).and_then(Path::file_stem).unwrap_or("Main".as_ref());
        let program = if name == "javac" {
            let folder = after("-d").or(source("java").and_then(Path::parent));
            let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
            let classes = folder.map(|folder| format!("-cp {} ", line(&[folder])));
            format!("java {}{}", classes.unwrap_or_default(), line(&[stem("java")]))
        } else {
            let usual = if cfg!(windows) { "a.exe" } else { "a.out" };
            let usual = if name == "rustc" { stem("rs") } else { usual.as_ref() };
            let made = after("-o").unwrap_or(usual.as_ref());
            format!("{}{}", if is_bare_name(made) { "./" } else { "" }, line(&[made]))
        };
        let compile = self.command.split(|word| word == "&&" || word == ";").next()?;
        let (compile, check) = (line(compile), &self.check);
        Some(format!("compile first, then check the result:\n  {compile}\n  {check} -- {program}"))
    }
}

fn start_of(file: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut start).ok()?;
    Some(start)
}

fn is_bare_name(path: &Path) -> bool {
    path.parent() == Some(Path::new(""))
}
