//! Decodes apgcodes, Catagolue's names for objects, such as `xq4_153` for the glider.

use super::error::ReadError;
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, set_bits};

const STRIP_HEIGHT: i64 = 5;

/// This is far longer than any real code, and short enough that a code needs no memory budget.
const LENGTH_LIMIT: usize = 100_000;

/// Says whether `text` is meant as an apgcode, including the kinds that [`decode`] must refuse.
pub(crate) fn looks_like(text: &str) -> bool {
    let Some((prefix, rest)) = text.split_once('_') else { return false };
    let Some((kind, number)) = prefix.split_at_checked(2) else { return false };
    let is_known = match kind.to_ascii_lowercase().as_str() {
        "xs" | "xp" | "xq" | "yl" => {
            !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
        }
        "ov" | "zz" => number.is_empty(),
        _ => false,
    };
    is_known && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Returns the cells of a code, with the top left of its first strip at (0, 0).
pub(crate) fn decode(code: &str) -> Result<Cells, ReadError> {
    decode_cells(code).map_err(|cause| ReadError::Apgcode { code: excerpt(code), cause })
}

fn decode_cells(code: &str) -> Result<Cells, String> {
    if code.len() > LENGTH_LIMIT {
        return Err(format!("it is longer than the limit of {LENGTH_LIMIT} characters"));
    }
    let code = code.to_ascii_lowercase();
    let (prefix, columns) = code.split_once('_').unwrap_or_default();
    if !looks_like(&code) || !code.starts_with('x') {
        return Err("only xs, xp and xq codes, such as xq4_153, spell out an object".into());
    }
    let mut cells = Cells::new();
    let mut cursor = CellPos::default();
    let mut digits = columns
        .chars()
        .map(|symbol| symbol.to_digit(36).ok_or("a second `_` makes it a multi-state code"));
    while let Some(digit) = digits.next() {
        match digit? {
            column @ 0..32 => {
                set_bits(column.into())
                    .for_each(|row| cells.insert(cursor + CellPos::new(0, row.into())));
                cursor.x += 1;
            }
            // The digits 32 to 35 are the letters w, x, y and z.
            32 => cursor.x += 2,
            33 => cursor.x += 3,
            34 => {
                cursor.x += 4 + i64::from(digits.next().ok_or("it ends in the middle of a gap")??)
            }
            _ => cursor = CellPos::new(0, cursor.y + STRIP_HEIGHT),
        }
    }
    let population = cells.population();
    match prefix.strip_prefix("xs") {
        Some(stated) if stated.parse() != Ok(population) => {
            Err(format!("it spells out {population} cells, which is not what its prefix says"))
        }
        None if population == 0 => Err("it has no live cells".to_owned()),
        _ => Ok(cells),
    }
}
