//! Reads a tour from its TOML text. Every error names its line.

use super::file::{Continuation, FixedList, StopToml, TextAtCell, TourToml};
use super::model::{
    CameraTarget, MAX_LABELS, MAX_SECONDS, MAX_TEXT_LENGTH, Narration, SavedCamera, Stop,
    StopDisplay, Tour,
};
use super::pieces::{self, MAX_FILE_BYTES, Piece};
use super::reader::{Reader, cell_on, line_at};
use crate::io::disk::open;
use crate::io::format::{Omission, ReadOptions};
use crate::io::printable::{printable, shown};
use crate::life::geometry::{Grid, Point};
use crate::render::{PALETTES, Palette};
use crate::session::{Bookmark, ForkPoint, Speed};
use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::cell::{Cell, RefCell};
use std::io::Read;
use std::path::Path;
use toml::{Spanned, Value};

pub(crate) fn is_tour_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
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

    pub(crate) fn read(text: &str, path: Option<&Path>, options: &ReadOptions) -> Result<Self> {
        let free_bytes = Cell::new(options.max_bytes);
        let reader = Reader { text, path, options, free_bytes, omissions: RefCell::default() };
        let pieces = pieces::split(text, &options.progress)?;
        if pieces.iter().any(|piece| piece.has_comments) {
            reader.omit(Omission::Comments);
        }
        let mut entry: TourToml = reader.parse(&pieces[0])?;
        let version = entry.version.unwrap_or(1);
        let mut stops = Vec::new();
        for piece in &pieces[1..] {
            if piece.continues_stop {
                reader.continue_stop(piece, entry.stop.last_mut())?;
            } else {
                reader.add_stops(&entry.stop, &mut stops, version)?;
                entry.stop = reader.parse::<TourToml>(piece)?.stop;
            }
        }
        reader.add_stops(&entry.stop, &mut stops, version)?;
        ensure!(!stops.is_empty(), "line 1: it has no [[stop]]");
        let [name, title, summary] = [entry.name, entry.title, entry.summary].map(|text| {
            reader.field(&text, |text| checked_text(text).map(|text| printable(&text)))
        });
        let stem = path.and_then(Path::file_stem).map(|stem| shown(stem.as_ref()));
        let title = title?.or(name?).or(stem).unwrap_or_default();
        let summary = summary?.unwrap_or_default();
        Ok(Self { title, summary, stops, omissions: reader.omissions.into_inner(), next: None })
    }
}

impl Reader<'_> {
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

    fn add_stops(
        &self,
        entries: &[Spanned<StopToml>],
        stops: &mut Vec<Stop>,
        version: u32,
    ) -> Result<()> {
        for entry in entries {
            self.options.progress.check()?;
            // Version 1 had no easing, and the stops that follow must keep their generations.
            if let Some(last) =
                stops.last_mut().filter(|last| version == 1 && last.eases_from.is_some())
            {
                last.eases_from = None;
                last.narration.goes_on = false;
            }
            let stop = self.stop(entry, stops.last())?;
            // A few bytes of text make a stop, an edit or a label, so they too count as memory.
            let edits = size_of_val(&entry.get_ref().edit[..]);
            let bytes = size_of::<Stop>() + edits + size_of_val(&*stop.display.labels);
            self.at(entry, |_| self.reserve(bytes))?;
            stops.push(stop);
        }
        Ok(())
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
            let is_plain = bookmark.edit_count() == 0 && bookmark.fork_point.is_none();
            let is_alone = bookmark.origin().beside.is_empty();
            ensure!(is_plain || is_alone, "boards side by side take no edit and no butterfly");
            Ok(())
        })?;
        let default_aim = continued.map_or(CameraTarget::Fit, |last| last.display.target);
        let display = self.display(spanned, default_aim)?;
        let narration = self.narration(entry, bookmark.generation)?;
        let mut stop = Stop::new(bookmark, narration, display);
        if let Some(last) = continued.filter(|_| entry.generation.is_none()) {
            stop.narration.goes_on = true;
            stop.eases_from = stop.speed_to_ease_from(last);
        }
        Ok(stop)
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
        let fork_point = self.field(&entry.butterfly, |&FixedList([x, y])| {
            Ok(ForkPoint { cell: cell_on(grid, x, y)?, generation: parted.unwrap_or(now) })
        })?;
        bookmark.fork_point =
            fork_point.or(bookmark.fork_point.filter(|kept| kept.generation <= now));
        Ok(())
    }

    fn narration(&self, entry: &StopToml, start: u64) -> Result<Narration> {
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
        let default = Narration::default();
        Ok(Narration {
            caption: self
                .field(&entry.caption, |text| checked_text(text))?
                .unwrap_or(default.caption),
            seconds: self.field(&entry.seconds, time)?.unwrap_or(default.seconds),
            fly: self.field(&entry.fly, time)?.unwrap_or(default.fly),
            waits: entry.wait,
            speed,
            until,
            goes_on: false,
        })
    }

    fn display(
        &self,
        spanned: &Spanned<StopToml>,
        default_aim: CameraTarget,
    ) -> Result<StopDisplay> {
        let entry = spanned.get_ref();
        let aim = match (self.field(&entry.look, |it| look(it))?, entry.follow, entry.rarest) {
            (None, false, false) => default_aim,
            (Some(look), false, false) => CameraTarget::At(look),
            (None, true, false) => CameraTarget::Follow,
            (None, false, true) => CameraTarget::Rarest,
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
        let StopToml { view, marks, counters, scale, .. } = *entry;
        Ok(StopDisplay {
            target: aim,
            view,
            palette,
            marks,
            counters,
            scale,
            labels: labels.unwrap_or_default(),
        })
    }
}

/// Checks the text's length. Of the control characters, only line breaks are kept.
fn checked_text(text: &str) -> Result<String> {
    let is_short = text.chars().count() <= MAX_TEXT_LENGTH;
    ensure!(is_short, "a text can have up to {MAX_TEXT_LENGTH} characters");
    Ok(Vec::from_iter(text.lines().map(printable)).join("\n"))
}

fn look(values: &[Value]) -> Result<SavedCamera> {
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
    Ok(SavedCamera {
        centre: Point::corner_of(cell_on(Grid::PLANE, x, y)?).moved([right, down]),
        height: height.context("the height of a `look` must be from 1 to 1e22 cells")?,
    })
}
