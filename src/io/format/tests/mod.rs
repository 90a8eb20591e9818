//! The readers and writers, on bytes.

mod arrays;
mod b0;
mod limits;
mod omissions;
mod pictures;
mod placement;
mod properties;
mod reading;
mod refusals;
mod snapshot;
mod states;
mod tables;
mod text_grids;
mod writing;

use crate::io::format::{Format, ReadError, ReadOptions, write};
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;

const FORMATS: [Format; 5] =
    [Format::Rle, Format::Plaintext, Format::Life, Format::Macrocell, Format::Teem];

fn read(input: impl std::io::Read, options: &ReadOptions) -> Result<Pattern, ReadError> {
    Ok(crate::io::format::read(input, options)?.pattern)
}

fn cells(positions: &[(i64, i64)]) -> Cells {
    positions.iter().map(|&(x, y)| CellPos::new(x, y)).collect()
}

/// Returns the glider `bo$2bo$3o!`, with its top left at (`x`, `y`).
fn glider_at(x: i64, y: i64) -> Cells {
    cells(&[(x + 1, y), (x + 2, y + 1), (x, y + 2), (x + 1, y + 2), (x + 2, y + 2)])
}

#[track_caller]
fn accepted(bytes: impl AsRef<[u8]>) -> Pattern {
    let bytes = bytes.as_ref();
    read(bytes, &ReadOptions::default())
        .unwrap_or_else(|error| panic!("{}: {error}", start_of(bytes)))
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let bytes = bytes.as_ref();
    match read(bytes, &ReadOptions::default()) {
        Ok(pattern) => panic!("{} was read as {:?}", start_of(bytes), pattern.cells),
        Err(error) => assert!(error.to_string().contains(cause), "{}: {error}", start_of(bytes)),
    }
}

fn start_of(bytes: &[u8]) -> String {
    bytes[..bytes.len().min(200)].escape_ascii().to_string()
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes, &Progress::default()).unwrap();
    bytes
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn to_rle(pattern: &Pattern) -> String {
    pattern.to_rle().unwrap()
}
