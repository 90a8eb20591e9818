//! Reads a tour from its TOML text. Every error names its line.

use super::file::{Continuation, FixedList, Located, StopToml, TextAtCell, TourToml, VERSION};
use super::pieces::{self, MAX_FILE_BYTES, Piece};
use super::{Aim, Look, MAX_SECONDS, MAX_TEXT_LENGTH, Script, Showing, Stop, Tour};
use crate::io::files::{open, shown};
use crate::io::format::{Omission, Omissions, ReadOptions, printable};
use crate::life::geometry::{CellPos, Grid, Point};
use crate::render::{PALETTES, Palette};
use crate::session::{Bookmark, ForkPoint, Speed};
use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::cell::{Cell, RefCell};
use std::io::Read;
use std::path::Path;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

pub(super) const OUT_OF_MEMORY: &str = "the tour's cells and stops pass the memory limit";

const MAX_LABELS: usize = 1000;

/// No value of a tour lies more than this many tables and arrays deep.
const MAX_NESTING: u32 = 8;

pub(crate) fn is_tour_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(super) struct Reader<'a> {
    text: &'a str,
    /// The path of the tour's file. A built-in tour has none, and cannot refer to other files.
    pub path: Option<&'a Path>,
    pub options: &'a ReadOptions,
    /// What is left of the memory limit.
    pub free_bytes: Cell<u64>,
    pub omissions: RefCell<Omissions>,
}

fn line_at(text: &[u8], offset: usize) -> String {
    format!("line {}", memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1)
}

impl Tour {
    pub fn load(path: &Path, options: &ReadOptions) -> Result<Self> {
        options.tables.inputs.add(path);
        let load = || {
            let file = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(open(path)?);
            let mut bytes = Vec::new();
            file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            pieces::check_length(bytes.len())?;
            let text = str::from_utf8(&bytes).map_err(|error| {
                anyhow!("{}: this is not UTF-8 text", line_at(&bytes, error.valid_up_to()))
            })?;
            Self::read(text, Some(path), options)
        };
        load().with_context(|| format!("cannot load the tour {}", shown(path)))
    }

    pub(super) fn read(text: &str, path: Option<&Path>, options: &ReadOptions) -> Result<Self> {
        let free_bytes = Cell::new(options.max_bytes);
        let reader = Reader { text, path, options, free_bytes, omissions: RefCell::default() };
        let pieces = pieces::split(text, &options.progress)?;
        if pieces.iter().any(|piece| piece.has_comments) {
            reader.omit(Omission::Comments);
        }
        let mut entry: TourToml = reader.parse(&pieces[0])?;
        let mut stops = Vec::new();
        for piece in &pieces[1..] {
            if piece.continues_stop {
                reader.continue_stop(piece, entry.stop.last_mut())?;
            } else {
                reader.add_stops(&entry.stop, &mut stops)?;
                entry.stop = reader.parse::<TourToml>(piece)?.stop;
            }
        }
        reader.add_stops(&entry.stop, &mut stops)?;
        ensure!(!stops.is_empty(), "line 1: it has no [[stop]]");
        let [name, title, summary] = [entry.name, entry.title, entry.summary].map(|text| {
            reader.field(&text, |text| checked_text(text).map(|text| printable(&text)))
        });
        let stem = path.and_then(Path::file_stem).map(|stem| shown(stem.as_ref()));
        let title = title?.or(name?).or(stem).unwrap_or_default();
        let summary = summary?.unwrap_or_default();
        Ok(Self { title, summary, stops, omissions: reader.omissions.into_inner() })
    }
}

impl Reader<'_> {
    /// Parses one piece, and makes its spans count from the start of the whole text.
    fn parse<T: DeserializeOwned>(&self, piece: &Piece) -> Result<T> {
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

    /// Adds the tables in `piece` to the stop that an earlier piece began.
    fn continue_stop(&self, piece: &Piece, stop: Option<&mut Spanned<StopToml>>) -> Result<()> {
        let line = || line_at(self.text.as_bytes(), piece.bytes.start);
        let stop = stop.context("an edit needs a [[stop]] before it").with_context(line)?.get_mut();
        let tables = self.parse::<Continuation>(piece)?.stop;
        let bytes = size_of_val(&tables.edit[..]) + size_of_val(&tables.beside[..]);
        self.reserve(bytes).with_context(line)?;
        stop.edit.extend(tables.edit);
        stop.beside.extend(tables.beside);
        if let Some(board) = tables.board {
            if stop.board.is_some() {
                return self.at(&board, |_| bail!("this stop already has a `board`"));
            }
            stop.board = Some(board);
        }
        Ok(())
    }

    fn add_stops(&self, entries: &[Spanned<StopToml>], stops: &mut Vec<Stop>) -> Result<()> {
        for entry in entries {
            self.options.progress.check()?;
            let stop = self.stop(entry, stops.last())?;
            // A few bytes of text make a stop, an edit or a label, so they too count as memory.
            let edits = size_of_val(&entry.get_ref().edit[..]);
            let bytes = size_of::<Stop>() + edits + size_of_val(&*stop.showing.labels);
            self.at(entry, |_| self.reserve(bytes))?;
            stops.push(stop);
        }
        Ok(())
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

    fn stop(&self, spanned: &Spanned<StopToml>, last: Option<&Stop>) -> Result<Stop> {
        let entry = spanned.get_ref();
        let continued = if entry.board.is_none() { last } else { None };
        let mut bookmark = match (&entry.board, continued) {
            (Some(board), _) => Bookmark::at_start_of(self.boards(board, &entry.beside)?),
            (None, Some(last)) => last.bookmark.clone(),
            (None, None) => self.at(spanned, |_| bail!("the first stop needs a board"))?,
        };
        bookmark.generation = continued.map_or(bookmark.generation, Stop::end);
        self.read_history(&mut bookmark, entry)?;
        self.at(spanned, |_| {
            ensure!(entry.beside.is_empty() || entry.board.is_some(), "`beside` needs a `board`");
            let is_plain = bookmark.edit_count() == 0 && bookmark.parting.is_none();
            let is_alone = bookmark.origin().beside.is_empty();
            ensure!(is_plain || is_alone, "boards side by side take no edit and no butterfly");
            Ok(())
        })?;
        let default_aim = continued.map_or(Aim::Fit, |last| last.showing.aim);
        let showing = self.showing(spanned, default_aim)?;
        let script = self.script(entry, bookmark.generation)?;
        Ok(Stop { bookmark, script, showing, picture: Default::default() })
    }

    /// Applies the stop's generation, edits and second future to `bookmark`.
    fn read_history(&self, bookmark: &mut Bookmark, entry: &StopToml) -> Result<()> {
        let first = bookmark.origin().generation();
        let (_, grid) = bookmark.origin().rule_and_grid();
        let on_board = |&generation: &u64| {
            ensure!(generation >= first, "the board begins at generation {first}");
            Ok(generation)
        };
        let now = self.field(&entry.generation, on_board)?.unwrap_or(bookmark.generation);
        bookmark.generation = now;
        for edit in &entry.edit {
            self.options.progress.check()?;
            let change = self.change(edit, &bookmark.rule())?;
            self.at(edit, |edit| bookmark.add_edit(edit.generation.unwrap_or(now), change))?;
        }
        let parted = self.field(&entry.parted, |generation| {
            ensure!(entry.butterfly.is_some(), "`parted` needs a `butterfly`");
            ensure!(*generation <= now, "the futures must part by generation {now}");
            on_board(generation)
        })?;
        let parting = self.field(&entry.butterfly, |&FixedList([x, y])| {
            Ok(ForkPoint { cell: cell_on(grid, x, y)?, generation: parted.unwrap_or(now) })
        })?;
        bookmark.parting = parting.or(bookmark.parting.filter(|kept| kept.generation <= now));
        Ok(())
    }

    fn script(&self, entry: &StopToml, start: u64) -> Result<Script> {
        let time = |&seconds: &f64| {
            let is_valid = (0.0..=MAX_SECONDS).contains(&seconds);
            ensure!(is_valid, "a time must be from 0 to {MAX_SECONDS} seconds");
            Ok(seconds)
        };
        let speed = self.field(&entry.speed, |&speed| {
            ensure!(speed != Speed::Max || entry.until.is_some(), "max speed needs an `until`");
            Ok(speed)
        })?;
        let until = self.field(&entry.until, |&until| {
            ensure!(speed.is_some(), "`until` needs a `speed`");
            ensure!(until >= start, "this stop begins later than that, at generation {start}");
            Ok(until)
        })?;
        let default = Script::default();
        Ok(Script {
            caption: self
                .field(&entry.caption, |text| checked_text(text))?
                .unwrap_or(default.caption),
            seconds: self.field(&entry.seconds, time)?.unwrap_or(default.seconds),
            fly: self.field(&entry.fly, time)?.unwrap_or(default.fly),
            waits: entry.wait,
            speed,
            until,
        })
    }

    fn showing(&self, spanned: &Spanned<StopToml>, default_aim: Aim) -> Result<Showing> {
        let entry = spanned.get_ref();
        let aim = match (self.field(&entry.look, |it| look(it))?, entry.follow, entry.rarest) {
            (None, false, false) => default_aim,
            (Some(look), false, false) => Aim::At(look),
            (None, true, false) => Aim::Follow,
            (None, false, true) => Aim::Rarest,
            _ => {
                self.at(spanned, |_| bail!("a stop takes one of `look`, `follow` and `rarest`"))?
            }
        };
        let palette = self.field(&entry.palette, |name| {
            let names = || PALETTES.each_ref().map(|palette| palette.name).join(", ");
            Palette::named(name).with_context(|| format!("the palettes are {}", names()))
        })?;
        let labels = self.field(&entry.labels, |labels| {
            ensure!(labels.len() <= MAX_LABELS, "a stop can have up to {MAX_LABELS} labels");
            let label = |FixedList((text, x, y)): &TextAtCell| {
                Ok((checked_text(text)?, cell_on(Grid::PLANE, *x, *y)?))
            };
            labels.iter().map(label).collect()
        })?;
        let StopToml { view, marks, counters, .. } = *entry;
        Ok(Showing { aim, view, palette, marks, counters, labels: labels.unwrap_or_default() })
    }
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

/// Checks the text's length. Of the control characters, only line breaks are kept.
fn checked_text(text: &str) -> Result<String> {
    let is_short = text.chars().count() <= MAX_TEXT_LENGTH;
    ensure!(is_short, "a text can have up to {MAX_TEXT_LENGTH} characters");
    Ok(Vec::from_iter(text.lines().map(printable)).join("\n"))
}

pub(super) fn cell_on(grid: Grid, x: i64, y: i64) -> Result<CellPos> {
    let cell = CellPos::new(x, y);
    ensure!(grid.extent().contains(cell), "the cell {x}, {y} is not on the board");
    Ok(cell)
}

fn look(values: &[Value]) -> Result<Look> {
    const FORM: &str = "`look` is three numbers: x, y and the height in cells";
    // Whole numbers stay exact, however large.
    let split = |value: &Value| match *value {
        Value::Integer(whole) => Ok((whole, 0.0)),
        Value::Float(number) if number.is_finite() => Ok((number as i64, number.fract())),
        _ => bail!(FORM),
    };
    let [x, y, height] = values else { bail!(FORM) };
    let (x, right) = split(x)?;
    let (y, down) = split(y)?;
    let height = height.as_float().or(height.as_integer().map(|whole| whole as f64));
    let height = height.filter(|height| (1.0..=1e22).contains(height));
    Ok(Look {
        centre: Point::corner_of(cell_on(Grid::PLANE, x, y)?).moved([right, down]),
        height: height.context("the height of a `look` must be from 1 to 1e22 cells")?,
    })
}
