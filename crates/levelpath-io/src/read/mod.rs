//! Recognises a file, by its content and then by its name, and hands it to its format's reader.

mod dtype;
mod npy;
mod options;
mod parallel;
mod source;
mod text;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use crate::error::{Error, Result, refuse};
use crate::{Number, Raster, memory};
pub use options::{Decimal, Header, Labels, Layout, ReadOptions};
use source::Source;

/// Reads a file, with the `.prj` and world files beside it.
///
/// # Errors
/// The file cannot be opened or read rightly.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    finish(Some(&path.to_string_lossy()), options, || read_file(&File::open(path)?, &name, options))
}

/// Reads standard input to its end.
///
/// # Errors
/// It cannot be read rightly.
pub fn read_stdin(options: &ReadOptions) -> Result<Raster> {
    finish(Some("standard input"), options, || match stdin_file() {
        Some(file) => read_file(&file, "", options),
        None => read_stream(&mut io::stdin().lock(), "", options),
    })
}

/// Reads a file's contents. `name` is shown in errors, and its extension is a hint.
///
/// # Errors
/// They cannot be read rightly.
pub fn read_bytes(bytes: &[u8], name: Option<&str>, options: &ReadOptions) -> Result<Raster> {
    finish(name, options, || read_source(Source::Bytes(bytes), name.unwrap_or(""), options))
}

/// Applies `--nodata` to what `read` gives, and names the file in its errors.
fn finish(
    name: Option<&str>,
    options: &ReadOptions,
    read: impl FnOnce() -> Result<Raster>,
) -> Result<Raster> {
    let nodata = options.nodata.map(|text| {
        let refusal =
            || Error::input(format!("--nodata {text:?} is not a number; give one such as -9999"));
        Number::parse(text).ok_or_else(refusal)
    });
    let nodata = nodata.transpose()?;
    let mut raster = read().map_err(|error| match name {
        Some(name) => error.in_file(name),
        None => error,
    })?;
    if let Some(nodata) = nodata {
        raster.block_value(nodata);
    }
    Ok(raster)
}

/// Standard input as a file, so that `< FILE` is read as quickly as `FILE`.
#[cfg(unix)]
fn stdin_file() -> Option<File> {
    use std::os::fd::AsFd;
    io::stdin().as_fd().try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_file() -> Option<File> {
    None
}

fn read_file(mut file: &File, name: &str, options: &ReadOptions) -> Result<Raster> {
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() > 0 && file.stream_position()? == 0 {
        read_source(Source::File(file, metadata.len()), name, options)
    } else {
        read_stream(&mut file, name, options)
    }
}

fn read_stream(stream: &mut dyn Read, name: &str, options: &ReadOptions) -> Result<Raster> {
    let mut bytes = Vec::new();
    stream.take(npy::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == npy::MAGIC {
        return npy::read_stream(&mut npy::MAGIC.chain(stream), None, options);
    }
    let mut room = 64 << 10;
    loop {
        memory::reserve(&mut bytes, room)?;
        if stream.take(room as u64).read_to_end(&mut bytes)? < room {
            return read_source(Source::Bytes(&bytes), name, options);
        }
        room = (bytes.len() / 2).max(8 << 20);
    }
}

fn read_source(source: Source, name: &str, options: &ReadOptions) -> Result<Raster> {
    let extension = name.rsplit_once('.').map_or("", |(_, last)| last).to_ascii_lowercase();
    match &source.head(8)?[..] {
        head if head.starts_with(npy::MAGIC) => npy::read(source, options),
        _ if extension == "npy" => refuse!("this is not a .npy file"),
        _ => text::read(&source.contents()?, &extension, options),
    }
}
