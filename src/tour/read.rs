//! From a tour's text to its stops. Every fault is given with its line.

use super::file::{Exactly, Field, Placed, StopEntry, TourEntry, VERSION};
use super::limits::{self, MAX_FILE_BYTES};
use super::{Aim, Look, MAX_SECONDS, MAX_TEXT_LENGTH, Script, Showing, Stop, Tour};
use crate::io::files::{open, shown};
use crate::io::format::{Omission, Omissions, ReadOptions, printable};
use crate::life::geometry::{CellPos, Grid, Point};
use crate::render::{PALETTES, Palette};
use crate::session::{Bookmark, ForkPoint, Speed};
use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use std::cell::{Cell, RefCell};
use std::io::Read;
use std::path::Path;
use toml::de::DeTable;
use toml::{Spanned, Value};

const MAX_LABELS: usize = 1000;

pub(crate) fn is_tour_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(super) struct Reader<'a> {
    text: &'a str,
    /// The tour's own. A built-in tour has none, and reads no other file.
    pub path: Option<&'a Path>,
    pub options: &'a ReadOptions,
    /// The bytes that cells may still take.
    pub room: Cell<u64>,
    pub omissions: RefCell<Omissions>,
}

fn line_at(text: &[u8], offset: usize) -> String {
    format!("line {}", memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1)
}

impl Tour {
    pub fn load(path: &Path, options: &ReadOptions) -> Result<Self> {
        options.tables.inputs.add(path);
        let load = || {
            let mut decoder = DecodeReaderBytesBuilder::new();
            let (file, mut bytes) = (decoder.utf8_passthru(true).build(open(path)?), vec![]);
            file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            limits::check_length(bytes.len())?;
            let text = str::from_utf8(&bytes).map_err(|error| {
                anyhow!("{}: this is not UTF-8 text", line_at(&bytes, error.valid_up_to()))
            })?;
            Self::read(text, Some(path), options)
        };
        load().with_context(|| format!("cannot load the tour {}", shown(path)))
    }

    pub(super) fn read(text: &str, path: Option<&Path>, options: &ReadOptions) -> Result<Self> {
        let room = Cell::new(options.max_bytes);
        let reader = Reader { text, path, options, room, omissions: RefCell::default() };
        if limits::check(text)?.has_comments {
            reader.omit(Omission::Comments);
        }
        let entry = reader.parse()?;
        ensure!(!entry.stop.is_empty(), "line 1: it has no [[stop]]");
        let mut stops: Vec<Stop> = Vec::new();
        for stop in &entry.stop {
            options.progress.check()?;
            stops.push(reader.stop(stop, stops.last())?);
        }
        let [name, title, summary] = [entry.name, entry.title, entry.summary]
            .map(|text| reader.field(&text, |text| words(text).map(|text| printable(&text))));
        let stem = path.and_then(Path::file_stem).map(|stem| shown(stem.as_ref()));
        let title = title?.or(name?).or(stem).unwrap_or_default();
        let summary = summary?.unwrap_or_default();
        Ok(Self { title, summary, stops, omissions: reader.omissions.into_inner() })
    }
}

impl Reader<'_> {
    fn parse(&self) -> Result<TourEntry> {
        let with_line = |error: toml::de::Error| {
            let line = line_at(self.text.as_bytes(), error.span().map_or(0, |span| span.start));
            anyhow!("{line}: {}", printable(error.message()))
        };
        let document = DeTable::parse(self.text).map_err(with_line)?;
        // A newer version may have fields that this one does not know, so it is checked first.
        if let Some(value) = document.get_ref().get("version") {
            let version = u32::deserialize(value.clone().into_deserializer()).map_err(with_line)?;
            self.at(value, |_| match version {
                1..=VERSION => Ok(()),
                0 => bail!("there is no version 0"),
                _ => bail!("it is version {version}, from a newer Teem"),
            })?;
        }
        TourEntry::deserialize(document.into_deserializer()).map_err(with_line)
    }

    pub fn omit(&self, omission: Omission) {
        self.omissions.borrow_mut().add(omission);
    }

    /// Blames a failure of `read` on the value's line.
    pub fn at<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        read(value.get_ref()).with_context(|| line_at(self.text.as_bytes(), value.span().start))
    }

    pub fn field<T, U>(
        &self,
        field: &Field<T>,
        read: impl FnOnce(&T) -> Result<U>,
    ) -> Result<Option<U>> {
        field.as_ref().map(|value| self.at(value, read)).transpose()
    }

    fn stop(&self, spanned: &Spanned<StopEntry>, last: Option<&Stop>) -> Result<Stop> {
        let entry = spanned.get_ref();
        let continued = last.filter(|_| entry.board.is_none());
        let mut bookmark = match (&entry.board, continued) {
            (Some(board), _) => Bookmark::at_start_of(self.boards(board, &entry.beside)?),
            (None, Some(last)) => last.bookmark.clone(),
            (None, None) => self.at(spanned, |_| bail!("the first stop needs a board"))?,
        };
        bookmark.generation = continued.map_or(bookmark.generation, Stop::end);
        self.move_on(&mut bookmark, entry)?;
        self.at(spanned, |_| {
            ensure!(entry.beside.is_empty() || entry.board.is_some(), "`beside` needs a `board`");
            let is_plain = bookmark.edit_count() == 0 && bookmark.parting.is_none();
            let is_alone = bookmark.origin().beside.is_empty();
            ensure!(is_plain || is_alone, "boards side by side take no edit and no butterfly");
            Ok(())
        })?;
        let usual_aim = continued.map_or(Aim::Fit, |last| last.showing.aim);
        let showing = self.showing(spanned, usual_aim)?;
        let script = self.script(entry, bookmark.generation)?;
        Ok(Stop { bookmark, script, showing, picture: Default::default() })
    }

    /// Adds the stop's generation, edits and second future.
    fn move_on(&self, bookmark: &mut Bookmark, entry: &StopEntry) -> Result<()> {
        let (first, (_, grid)) =
            (bookmark.origin().generation(), bookmark.origin().rule_and_grid());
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
        let parting = self.field(&entry.butterfly, |&Exactly([x, y])| {
            Ok(ForkPoint { cell: cell_on(grid, x, y)?, generation: parted.unwrap_or(now) })
        })?;
        bookmark.parting = parting.or(bookmark.parting.filter(|kept| kept.generation <= now));
        Ok(())
    }

    fn script(&self, entry: &StopEntry, start: u64) -> Result<Script> {
        let time = |&seconds: &f64| {
            let is_sound = (0.0..=MAX_SECONDS).contains(&seconds);
            ensure!(is_sound, "a time must be from 0 to {MAX_SECONDS} seconds");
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
        let usual = Script::default();
        Ok(Script {
            caption: self.field(&entry.caption, |text| words(text))?.unwrap_or(usual.caption),
            seconds: self.field(&entry.seconds, time)?.unwrap_or(usual.seconds),
            fly: self.field(&entry.fly, time)?.unwrap_or(usual.fly),
            waits: entry.wait,
            speed,
            until,
        })
    }

    fn showing(&self, spanned: &Spanned<StopEntry>, usual_aim: Aim) -> Result<Showing> {
        let entry = spanned.get_ref();
        let aim = match (self.field(&entry.look, |it| look(it))?, entry.follow, entry.rarest) {
            (None, false, false) => usual_aim,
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
            let label =
                |Exactly((text, x, y)): &Placed| Ok((words(text)?, cell_on(Grid::PLANE, *x, *y)?));
            labels.iter().map(label).collect()
        })?;
        let StopEntry { view, marks, counters, .. } = *entry;
        Ok(Showing { aim, view, palette, marks, counters, labels: labels.unwrap_or_default() })
    }
}

/// Keeps line breaks, and no other control character.
fn words(text: &str) -> Result<String> {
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
    let ((x, right), (y, down)) = (split(x)?, split(y)?);
    let height = height.as_float().or(height.as_integer().map(|whole| whole as f64));
    let height = height.filter(|height| (1.0..=1e22).contains(height));
    Ok(Look {
        centre: Point::corner_of(cell_on(Grid::PLANE, x, y)?).moved([right, down]),
        height: height.context("the height of a `look` must be from 1 to 1e22 cells")?,
    })
}
