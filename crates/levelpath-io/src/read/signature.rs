//! Recognises formats by their first bytes.

use super::npy;

/// Enough bytes for any signature.
pub(super) const HEAD: usize = 64;

/// What a file's first bytes say that it is.
#[derive(Clone, Copy)]
pub(super) enum Signature {
    Npy,
    Tiff,
    Png,
    Jpeg,
    Gzip,
    Zip,
    /// A format that is not read, and what to do about it.
    Other(&'static str, &'static str),
}

pub(super) fn signature(head: &[u8]) -> Option<Signature> {
    const TRANSLATE: &str = "convert it to GeoTIFF, as gdal_translate does";
    const UNPACK: &str = "unpack it first";
    const EXPORT: &str = "save it as PNG";
    const SIGNATURES: &[(&[u8], Signature)] = &[
        (npy::MAGIC, Signature::Npy),
        (b"II*\0", Signature::Tiff),
        (b"MM\0*", Signature::Tiff),
        (b"II+\0", Signature::Tiff),
        (b"MM\0+", Signature::Tiff),
        (b"\x89PNG", Signature::Png),
        (b"\xff\xd8\xff", Signature::Jpeg),
        (b"\x1f\x8b\x08", Signature::Gzip),
        (b"PK\x03\x04", Signature::Zip),
        (b"PK\x05\x06", Signature::Zip),
        (b"\x89HDF", Signature::Other("HDF5 or NetCDF", TRANSLATE)),
        (b"CDF\x01", Signature::Other("NetCDF", TRANSLATE)),
        (b"CDF\x02", Signature::Other("NetCDF", TRANSLATE)),
        (b"EHFA_", Signature::Other("ERDAS Imagine", TRANSLATE)),
        (b"SQLite f", Signature::Other("GeoPackage or SQLite", TRANSLATE)),
        (b"\0\0\0\x0cjP", Signature::Other("JPEG 2000", TRANSLATE)),
        (b"<VRTData", Signature::Other("GDAL's VRT", TRANSLATE)),
        (b"DSAA", Signature::Other("a Surfer grid", TRANSLATE)),
        (b"north:", Signature::Other("a GRASS ASCII grid", TRANSLATE)),
        (b"LASF", Signature::Other("a LAS point cloud", "make a raster of it first")),
        (b"\xd0\xcf\x11\xe0", Signature::Other("an Excel workbook", "save the sheet as CSV")),
        (b"GIF8", Signature::Other("GIF", EXPORT)),
        (b"RIFF", Signature::Other("WebP", EXPORT)),
        (b"P2\n", Signature::Other("PGM", EXPORT)),
        (b"P5\n", Signature::Other("PGM", EXPORT)),
        (b"BZh", Signature::Other("bzip2", UNPACK)),
        (b"\xfd7zXZ", Signature::Other("xz", UNPACK)),
        (b"\x28\xb5\x2f\xfd", Signature::Other("zstd", UNPACK)),
        (b"7z\xbc\xaf", Signature::Other("7-Zip", UNPACK)),
        (b"version https://git-lfs", Signature::Other("a Git LFS pointer", "run git lfs pull")),
    ];
    SIGNATURES.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, signature)| signature)
}
