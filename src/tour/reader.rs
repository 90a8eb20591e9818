//! What all reading of a tour shares: parsing, line numbers for errors, and the memory limit.

use super::file::{Located, VERSION};
use super::pieces::Piece;
use crate::io::format::{Omission, Omissions, ReadOptions};
use crate::io::printable::printable;
use crate::life::geometry::{CellPos, Grid};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::cell::{Cell, RefCell};
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) const OUT_OF_MEMORY: &str = "the tour's cells and stops pass the memory limit";

/// No value of a tour lies more than this many tables and arrays deep.
const MAX_NESTING: u32 = 8;

pub(super) struct Reader<'a> {
    pub text: &'a str,
    /// The path of the tour's file. A built-in tour has none, and cannot refer to other files.
    pub path: Option<&'a Path>,
    pub options: &'a ReadOptions,
    /// What is left of the memory limit.
    pub free_bytes: Cell<u64>,
    pub omissions: RefCell<Omissions>,
}

pub(super) fn line_at(text: &[u8], offset: usize) -> String {
    format!("line {}", memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1)
}

impl Reader<'_> {
    /// Parses one piece, and makes its spans count from the start of the whole text.
    pub fn parse<T: DeserializeOwned>(&self, piece: &Piece) -> Result<T> {
        self.options.progress.check()?;
        let start = piece.bytes.start;
        let with_line = |error: toml::de::Error, offset: usize| {
            let offset = error.span().map_or(start, |span| offset + span.start);
            anyhow!("{}: {}", line_at(self.text.as_bytes(), offset), printable(error.message()))
        };
        let document = DeTable::parse(&self.text[piece.bytes.clone()])
            .map_err(|error| with_line(error, start))?;
        let document = shifted(document, start, |table| shift_table(table, start, MAX_NESTING));
        // A newer version may have fields that this one does not know, so it is checked first.
        if let Some(value) = document.get_ref().get("version") {
            let version = u32::deserialize(value.clone().into_deserializer())
                .map_err(|error| with_line(error, 0))?;
            self.at(value, |_| match version {
                1..=VERSION => Ok(()),
                0 => bail!("there is no version 0"),
                _ => bail!("it is version {version}, from a newer Teem"),
            })?;
        }
        T::deserialize(document.into_deserializer()).map_err(|error| with_line(error, 0))
    }

    /// Takes `bytes` out of the tour's memory limit.
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        self.free_bytes
            .set(self.free_bytes.get().checked_sub(bytes as u64).context(OUT_OF_MEMORY)?);
        Ok(())
    }

    pub fn omit(&self, omission: Omission) {
        self.omissions.borrow_mut().add(omission);
    }

    /// Calls `read` on the value, and adds the value's line to any error.
    pub fn at<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        read(value.get_ref()).with_context(|| line_at(self.text.as_bytes(), value.span().start))
    }

    pub fn field<T, U>(
        &self,
        field: &Located<T>,
        read: impl FnOnce(&T) -> Result<U>,
    ) -> Result<Option<U>> {
        field.as_ref().map(|value| self.at(value, read)).transpose()
    }
}

pub(super) fn cell_on(grid: Grid, x: i64, y: i64) -> Result<CellPos> {
    let cell = CellPos::new(x, y);
    ensure!(grid.extent().contains(cell), "the cell {x}, {y} is not on the board");
    Ok(cell)
}

/// Moves a span on by `offset` bytes, and passes its value through `inner`.
fn shifted<T>(value: Spanned<T>, offset: usize, inner: impl FnOnce(T) -> T) -> Spanned<T> {
    let span = value.span();
    Spanned::new(span.start + offset..span.end + offset, inner(value.into_inner()))
}

fn shift_table(table: DeTable<'_>, offset: usize, depth: u32) -> DeTable<'_> {
    let shift = |(key, value)| (shifted(key, offset, |key| key), shift_value(value, offset, depth));
    table.into_iter().map(shift).collect()
}

/// Goes only `depth` levels down, so that deep nesting cannot overflow the stack.
fn shift_value(value: Spanned<DeValue<'_>>, offset: usize, depth: u32) -> Spanned<DeValue<'_>> {
    shifted(value, offset, |value| match value {
        DeValue::Table(table) if depth > 0 => DeValue::Table(shift_table(table, offset, depth - 1)),
        DeValue::Array(items) if depth > 0 => {
            DeValue::Array(items.into_iter().map(|it| shift_value(it, offset, depth - 1)).collect())
        }
        other => other,
    })
}
