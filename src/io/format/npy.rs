//! Reads and writes NumPy's `.npy` files. An array has two dimensions, and a state for each cell.

use super::budget::Budget;
use super::error::ReadError;
use super::output::Output;
use super::raster::Raster;
use crate::io::printable::excerpt;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Pattern, Transform, set_bits};
use crate::life::rule::Rule;
use npyz::{
    AutoSerialize, DType, Deserialize, NpyFile, NpyHeader, Order, TypeChar, WriteOptions,
    WriterBuilder,
};
use std::io::{self, BufRead, BufReader, Read};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";

/// NumPy writes 118 bytes for a plain array.
const MAX_HEADER_BYTES: u64 = 4096;

/// The product of sides with this many digits in all fits in 64 bits.
const MAX_SHAPE_DIGITS: usize = 16;

/// A larger array would not load again under the default limit on memory.
const MAX_AREA: i128 = 1 << 33;

const NOT_NUMBERS: &str = "does not hold plain numbers; save it with dtype=uint8";

fn refusal(cause: impl Into<String>) -> ReadError {
    ReadError::Array(cause.into())
}

fn damaged(error: io::Error) -> ReadError {
    match error.into() {
        ReadError::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            refusal("is cut short")
        }
        ReadError::Io(error) => refusal(format!("is damaged ({})", excerpt(&error.to_string()))),
        other => other,
    }
}

/// `rule` is the one that the caller will run the cells under, if it has chosen one.
pub(super) fn read(
    input: impl Read,
    rule: Option<&Rule>,
    budget: &Budget,
) -> Result<Pattern, ReadError> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let header = read_header(&mut input)?;
    let &[height, width] = header.shape() else {
        return Err(refusal(format!(
            "has the shape {:?}, but a board has two dimensions",
            header.shape()
        )));
    };
    if width == 0 || height == 0 {
        return Err(refusal("has no elements"));
    }
    // An array in Fortran's order, such as a transposed one, is stored by columns.
    let is_by_columns = header.order() == Order::Fortran;
    let mut raster = if is_by_columns {
        Raster::new(height, width, budget)
    } else {
        Raster::new(width, height, budget)
    }?;
    let highest = rule.map_or(1, Rule::highest_state);
    let mut count: u64 = 0;
    read_values(header, &mut input, |value: f64| {
        let state = value as u8;
        if f64::from(state) != value || state > highest {
            let index = if is_by_columns {
                [count % height, count / height]
            } else {
                [count / width, count % width]
            };
            let advice = if rule.is_none() { "; for more, give a rule with --rule" } else { "" };
            return Err(refusal(format!(
                "holds {value} at {index:?}, but the states run from 0 to {highest}{advice}"
            )));
        }
        count += 1;
        raster.push(state)
    })?;
    if !input.fill_buf()?.is_empty() {
        return Err(refusal(
            "is followed by more data, so its shape is wrong or its file holds several",
        ));
    }
    let mut cells = raster.finish()?;
    if is_by_columns {
        cells = cells.transformed(Transform::Clockwise);
        cells = cells.transformed(Transform::FlipLeftRight);
    }
    let movable_box = Some(CellRect::centred(width as i64, height as i64));
    Ok(Pattern { cells, movable_box, ..Pattern::default() })
}

/// The parser trusts a header's length and its numbers, and is exponentially slow on nested brackets. So
/// it is given only a short header with one flat shape.
fn read_header(input: &mut impl Read) -> Result<NpyHeader, ReadError> {
    let mut bytes = vec![0; SIGNATURE.len() + 2];
    input.read_exact(&mut bytes).map_err(damaged)?;
    let mut length = [0; 8];
    let length_bytes = if bytes[SIGNATURE.len()] == 1 { 2 } else { 4 };
    input.read_exact(&mut length[..length_bytes]).map_err(damaged)?;
    if u64::from_le_bytes(length) > MAX_HEADER_BYTES {
        return Err(refusal("has a header that is too long for a plain array"));
    }
    let mut text = vec![0; u64::from_le_bytes(length) as usize];
    input.read_exact(&mut text).map_err(damaged)?;
    if text.iter().filter(|byte| b"{([".contains(byte)).count() > 2 {
        return Err(refusal(NOT_NUMBERS));
    }
    let shape = text
        .iter()
        .skip_while(|byte| !b"([".contains(byte))
        .take_while(|byte| !b")]".contains(byte));
    if shape.filter(|byte| byte.is_ascii_hexdigit()).count() > MAX_SHAPE_DIGITS {
        return Err(ReadError::TooLarge("its array's shape is far beyond any board".into()));
    }
    NpyHeader::from_reader(&[&bytes, &length[..length_bytes], &text].concat()[..]).map_err(damaged)
}

/// Calls `add` with each element in the order of the file. A float holds every state exactly.
fn read_values(
    header: NpyHeader,
    input: impl Read,
    add: impl FnMut(f64) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    fn each<T: Deserialize>(
        file: NpyFile<impl Read>,
        to_float: impl Fn(T) -> f64,
        mut add: impl FnMut(f64) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut values = file.data::<T>().map_err(|_| refusal(NOT_NUMBERS))?;
        values.try_for_each(|value| add(to_float(value.map_err(damaged)?)))
    }
    let DType::Plain(kind) = header.dtype() else { return Err(refusal(NOT_NUMBERS)) };
    let file = NpyFile::with_header(header, input);
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => each::<bool>(file, f64::from, add),
        (TypeChar::Uint, 1) => each::<u8>(file, f64::from, add),
        (TypeChar::Uint, 2) => each::<u16>(file, f64::from, add),
        (TypeChar::Uint, 4) => each::<u32>(file, f64::from, add),
        (TypeChar::Uint, 8) => each(file, |value: u64| value as f64, add),
        (TypeChar::Int, 1) => each::<i8>(file, f64::from, add),
        (TypeChar::Int, 2) => each::<i16>(file, f64::from, add),
        (TypeChar::Int, 4) => each::<i32>(file, f64::from, add),
        (TypeChar::Int, 8) => each(file, |value: i64| value as f64, add),
        (TypeChar::Float, 4) => each::<f32>(file, f64::from, add),
        (TypeChar::Float, 8) => each::<f64>(file, f64::from, add),
        _ => Err(refusal(format!(
            "has the type {kind}, which Teem does not read; save it with dtype=uint8"
        ))),
    }
}

/// Returns the rectangle that an array of this pattern holds.
pub(super) fn frame(pattern: &Pattern) -> CellRect {
    let live = pattern.cells.bounds();
    match pattern.grid.extent() {
        board if pattern.grid.is_finite() && live.is_none_or(|live| board.encloses(live)) => board,
        _ => live.unwrap_or(CellRect::centred(1, 1)),
    }
}

pub(super) fn can_hold(pattern: &Pattern) -> bool {
    let CellRect { width, height, .. } = frame(pattern);
    i128::from(width) * i128::from(height) <= MAX_AREA && width.max(height) <= u32::MAX.into()
}

pub(super) fn write(pattern: &Pattern, mut output: Output) -> io::Result<()> {
    let CellRect { x, y, width, height } = frame(pattern);
    if !can_hold(pattern) {
        return Err(io::Error::other(format!(
            "a {width}x{height} pattern is too large for an array, which holds at most {MAX_AREA} cells; use .rle, .mc or .teem"
        )));
    }
    let header = WriteOptions::new_header_only().dtype(u8::default_dtype());
    header.shape(&[height as u64, width as u64]).writer(&mut *output.writer).write_header_only()?;
    let planes = pattern.cells.planes();
    for row in 0..height {
        for left in (0..width).step_by(128) {
            let mut states = [0; 128];
            for (bit, plane) in planes.iter().enumerate() {
                let mut cells = [0];
                plane.read_rows(CellPos::new(x + left, y + row), &mut cells);
                for (half, states) in states.chunks_mut(64).enumerate() {
                    set_bits((cells[0] >> (64 * half)) as u64)
                        .for_each(|column| states[column as usize] |= 1 << bit);
                }
            }
            output.write_all(&states[..(width - left).min(128) as usize])?;
        }
        output.report(row as usize + 1, height as usize)?;
    }
    Ok(())
}
