//! Links the command so that it starts quickly on Linux, which is most of a judge-size run.
//!
//! It gets a fixed address, which spares relocating 8,000 pointers, and where the system has a static
//! C library it gets that, which spares the loader. `-C target-feature=+crt-static` would do the same,
//! but a package cannot ask for it. Set `LEVELPATH_PLAIN_LINK` to link in the usual way.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The system libraries that Rust's standard library names, and the archives that replace them all.
const SHARED: [&str; 7] = ["c", "m", "gcc_s", "pthread", "dl", "rt", "util"];
const ARCHIVES: [&str; 8] = ["c", "m", "gcc_eh", "gcc", "pthread", "dl", "rt", "util"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=LEVELPATH_PLAIN_LINK");
    let setting = |name| env::var(name).unwrap_or_default();
    let custom = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        || setting("CARGO_ENCODED_RUSTFLAGS").contains("sanitizer")
        || env::var_os("LEVELPATH_PLAIN_LINK").is_some();
    if custom || !setting("TARGET").ends_with("-linux-gnu") {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");

    let links_with_cc = setting("HOST") == setting("TARGET") && setting("RUSTC_LINKER").is_empty();
    let archives: Option<Vec<String>> = ARCHIVES.into_iter().map(quoted_archive).collect();
    if let Some(archives) = archives.filter(|_| links_with_cc) {
        // The linker finds these scripts before the shared libraries of the same names.
        let folder = PathBuf::from(setting("OUT_DIR"));
        for name in SHARED {
            fs::write(
                folder.join(format!("lib{name}.so")),
                format!("GROUP({})\n", archives.join(" ")),
            )?;
        }
        println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
        println!("cargo::rustc-link-arg-bins=-static");
    }
    Ok(())
}

fn quoted_archive(name: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?;
    let path = String::from_utf8(found.stdout).ok()?;
    let path = Path::new(path.trim());
    (path.is_absolute() && path.is_file()).then(|| format!("\"{}\"", path.display()))
}
