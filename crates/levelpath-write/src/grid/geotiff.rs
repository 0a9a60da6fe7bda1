//! GeoTIFF: one band in deflated strips, which are compressed in parallel.

use std::io::{self, Seek, Write};
use std::ops::Range;
use std::thread;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use levelpath_io::{Crs, Georeference};
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKind};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use super::GridFile;
use super::nodata::{beyond, spare_integer};
use crate::{Digits, Number, NumberType};

const STRIP_BYTES: usize = 1 << 19;
/// Past this, offsets might not fit the 32 bits of a classic TIFF.
const MOST_CLASSIC_BYTES: u64 = 4_000_000_000;

/// How the values are stored.
#[derive(Clone, Copy)]
struct Band {
    number_type: NumberType,
    nodata: Option<Number>,
}

impl GridFile<'_> {
    /// Writes a GeoTIFF, or a plain TIFF if there are no coordinates.
    pub fn write_geotiff(&self, out: &mut (impl Write + Seek), threads: usize) -> io::Result<()> {
        let band = self.band();
        let (rows, cols) = self.cells.shape();
        let written = if (rows * cols) as u64 * band.number_type.bytes() as u64 > MOST_CLASSIC_BYTES
        {
            TiffEncoder::new_big(out).and_then(|tiff| self.write_image(tiff, band, threads))
        } else {
            TiffEncoder::new(out).and_then(|tiff| self.write_image(tiff, band, threads))
        };
        written.map_err(|error| match error {
            TiffError::IoError(error) => error,
            other => io::Error::other(other),
        })
    }

    fn band(&self) -> Band {
        let (number_type, summary) = (self.cells.number_type(), self.cells.summary());
        let bytes = number_type.bytes();
        let wider = match number_type {
            NumberType::Float(_) => {
                let kept = self.nodata.filter(|&n| number_type.holds(n) && beyond(&summary, n));
                return Band { number_type, nodata: kept.or(Some(Number::Float(f64::NAN))) };
            }
            _ if summary.missing == 0 && self.nodata.is_none() => {
                return Band { number_type, nodata: None };
            }
            NumberType::Unsigned(_) => NumberType::Unsigned((2 * bytes).min(8)),
            NumberType::Signed(_) => NumberType::Signed((2 * bytes).min(8)),
        };
        let spare = |number_type| spare_integer(self.cells, &summary, number_type, self.nodata);
        match spare(number_type) {
            None if summary.missing > 0 => Band { number_type: wider, nodata: spare(wider) },
            nodata => Band { number_type, nodata },
        }
    }

    fn write_image<W: Write + Seek, K: TiffKind>(
        &self,
        mut tiff: TiffEncoder<W, K>,
        band: Band,
        threads: usize,
    ) -> TiffResult<()> {
        let (rows, cols) = self.cells.shape();
        let strip_rows = (STRIP_BYTES / (cols * band.number_type.bytes())).clamp(1, rows);
        let strips: Vec<_> =
            (0..rows).step_by(strip_rows).map(|top| top..rows.min(top + strip_rows)).collect();
        let mut directory = tiff.image_directory()?;
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for batch in strips.chunks(threads.max(1)) {
            for strip in self.compress_together(batch, band)? {
                offsets.push(K::convert_offset(directory.write_data(strip.as_slice())?)?);
                lengths.push(K::convert_offset(strip.len() as u64)?);
            }
        }
        directory.write_tag(Tag::ImageWidth, u32::try_from(cols)?)?;
        directory.write_tag(Tag::ImageLength, u32::try_from(rows)?)?;
        directory.write_tag(Tag::RowsPerStrip, u32::try_from(strip_rows)?)?;
        directory.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
        directory.write_tag(Tag::StripByteCounts, K::convert_slice(&lengths))?;
        write_band_tags(&mut directory, band)?;
        if let Some(place) = self.georeference {
            write_geo_tags(&mut directory, place)?;
        }
        directory.finish()
    }

    /// Compresses each strip on a thread of its own, where the system gives one.
    fn compress_together(&self, strips: &[Range<usize>], band: Band) -> io::Result<Vec<Vec<u8>>> {
        let cells = self.cells;
        let compress = move |rows: &Range<usize>| {
            let file = GridFile { cells, georeference: None, nodata: None };
            file.compress(rows.clone(), band)
        };
        thread::scope(|scope| {
            let spawn =
                |rows| thread::Builder::new().spawn_scoped(scope, move || compress(rows)).ok();
            let workers: Vec<_> = [None].into_iter().chain(strips[1..].iter().map(spawn)).collect();
            let finish = |(rows, worker): (_, Option<thread::ScopedJoinHandle<'_, _>>)| {
                worker.and_then(|worker| worker.join().ok()).unwrap_or_else(|| compress(rows))
            };
            strips.iter().zip(workers).map(finish).collect()
        })
    }

    fn compress(&self, rows: Range<usize>, band: Band) -> io::Result<Vec<u8>> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        let mut bytes = Vec::new();
        for row in rows {
            bytes.clear();
            self.encode_row(row, band.number_type, band.nodata.unwrap_or(0.into()), &mut bytes);
            Predictor::of(band.number_type).apply(&mut bytes, band.number_type.bytes());
            encoder.write_all(&bytes)?;
        }
        encoder.finish()
    }
}

/// How a row is prepared for compression. The numbers are those of the TIFF tag.
#[derive(Clone, Copy)]
enum Predictor {
    None = 1,
    Differences = 2,
    FloatBytes = 3,
}

impl Predictor {
    fn of(number_type: NumberType) -> Self {
        match number_type {
            NumberType::Float(_) => Self::FloatBytes,
            // Older readers cannot undo differences of 64 bits.
            NumberType::Unsigned(8) | NumberType::Signed(8) => Self::None,
            _ => Self::Differences,
        }
    }

    /// Turns a row of little-endian values of `size` bytes into what the file stores.
    fn apply(self, row: &mut [u8], size: usize) {
        match self {
            Self::None => {}
            Self::Differences => {
                let mut last = 0_u32;
                for sample in row.chunks_exact_mut(size) {
                    let value = sample.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
                    let difference = value.wrapping_sub(last).to_le_bytes();
                    sample.iter_mut().zip(difference).for_each(|(byte, new)| *byte = new);
                    last = value;
                }
            }
            Self::FloatBytes => {
                let mut planes = Vec::with_capacity(row.len());
                for plane in (0..size).rev() {
                    planes.extend(row.chunks_exact(size).map(|sample| sample[plane]));
                }
                row[0] = planes[0];
                for (byte, pair) in row[1..].iter_mut().zip(planes.windows(2)) {
                    *byte = pair[1].wrapping_sub(pair[0]);
                }
                return;
            }
        }
        if cfg!(target_endian = "big") {
            row.chunks_exact_mut(size).for_each(<[u8]>::reverse);
        }
    }
}

fn write_band_tags<W: Write + Seek, K: TiffKind>(
    directory: &mut DirectoryEncoder<'_, W, K>,
    Band { number_type, nodata }: Band,
) -> TiffResult<()> {
    const DEFLATE: u16 = 8;
    const BLACK_IS_ZERO: u16 = 1;
    let format: u16 = match number_type {
        NumberType::Unsigned(_) => 1,
        NumberType::Signed(_) => 2,
        NumberType::Float(_) => 3,
    };
    for (tag, value) in [
        (Tag::BitsPerSample, 8 * number_type.bytes() as u16),
        (Tag::Compression, DEFLATE),
        (Tag::PhotometricInterpretation, BLACK_IS_ZERO),
        (Tag::SamplesPerPixel, 1),
        (Tag::PlanarConfiguration, 1),
        (Tag::Predictor, Predictor::of(number_type) as u16),
        (Tag::SampleFormat, format),
    ] {
        directory.write_tag(tag, value)?;
    }
    let Some(nodata) = nodata else { return Ok(()) };
    let mut text = Vec::new();
    nodata.append_to(&mut text, Digits::All);
    directory.write_tag(Tag::GdalNodata, String::from_utf8_lossy(&text).to_lowercase().as_str())
}

fn write_geo_tags<W: Write + Seek, K: TiffKind>(
    directory: &mut DirectoryEncoder<'_, W, K>,
    place: &Georeference,
) -> TiffResult<()> {
    match place.transform() {
        [x, dx, 0.0, y, 0.0, dy] if dx > 0.0 && dy < 0.0 => {
            directory.write_tag(Tag::ModelPixelScaleTag, [dx, -dy, 0.0].as_slice())?;
            directory.write_tag(Tag::ModelTiepointTag, [0.0, 0.0, 0.0, x, y, 0.0].as_slice())?;
        }
        [x, a, b, y, c, d] => {
            let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            directory.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
        }
    }
    let Some(keys) = place.crs().and_then(Crs::geo_keys) else { return Ok(()) };
    directory.write_tag(Tag::GeoKeyDirectoryTag, keys.directory.as_slice())?;
    if !keys.doubles.is_empty() {
        directory.write_tag(Tag::GeoDoubleParamsTag, keys.doubles.as_slice())?;
    }
    if !keys.ascii.is_empty() {
        // The tag holds only ASCII, and the keys point into it by byte.
        let letter = |byte: u8| if (1..128).contains(&byte) { char::from(byte) } else { '?' };
        let ascii: String = keys.ascii.trim_end_matches('\0').bytes().map(letter).collect();
        directory.write_tag(Tag::GeoAsciiParamsTag, ascii.as_str())?;
    }
    Ok(())
}
