//! Writes a tour as TOML text that needs no other file.

use super::file::{BoardToml, EditToml, FixedList, Located, SoupToml, StopToml, TourToml, VERSION};
use super::model::{CameraTarget, SavedCamera, Stop, Tour};
use super::pieces;
use crate::io::format::{self, Format};
use crate::life::geometry::{Edges, Grid, Point};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupShape};
use crate::session::{Change, Origin, Start};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use toml::{Spanned, Value};

/// Cells that take up to this much memory as blocks are written as RLE, which people can read.
const MAX_RLE_BYTES: u64 = 64 << 10;

/// Beyond this coordinate, a float could not hold a fraction of a cell.
const MAX_FRACTIONAL_COORDINATE: f64 = 1e12;

fn unspanned<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

fn field<T>(value: T) -> Located<T> {
    Some(unspanned(value))
}

fn field_if<T>(is_written: bool, value: T) -> Located<T> {
    is_written.then(|| unspanned(value))
}

impl Tour {
    pub(crate) fn text(&self, progress: &Progress) -> Result<String> {
        let earlier = [None].into_iter().chain(self.stops.iter().map(Some));
        let stops = self.stops.iter().zip(earlier).map(|(it, last)| stop(it, last, progress));
        let text = toml::to_string(&TourToml {
            version: Some(VERSION),
            name: None,
            title: field(self.title.clone()),
            summary: field_if(!self.summary.is_empty(), self.summary.clone()),
            stop: stops.map(|stop| stop.map(unspanned)).collect::<Result<_>>()?,
        })?;
        // A file that could not be opened again must not pass for a saved one.
        pieces::split(&text, progress)?;
        Ok(text)
    }
}

fn stop(stop: &Stop, last: Option<&Stop>, progress: &Progress) -> Result<StopToml> {
    let Stop { bookmark, narration, display, .. } = stop;
    // A stop with no board of its own inherits the last stop's second future and camera, so it gets
    // a board if it must be rid of either.
    let inherits_no_more = |last: &&Stop| {
        (bookmark.fork_point.is_some() || last.bookmark.fork_point.is_none())
            && (display.target != CameraTarget::Fit || last.display.target == CameraTarget::Fit)
    };
    let shared = last.filter(inherits_no_more).and_then(|last| bookmark.adds_to(&last.bookmark));
    let edits = bookmark.edits_after(shared.unwrap_or(0));
    let beside = if shared.is_none() { &bookmark.origin().beside[..] } else { &[] };
    let labels = display.labels.iter().map(|(text, at)| FixedList((text.clone(), at.x, at.y)));
    Ok(StopToml {
        caption: field(narration.caption.clone()),
        seconds: field(narration.seconds),
        wait: narration.waits,
        generation: field_if(!narration.goes_on || shared.is_none(), bookmark.generation),
        speed: narration.speed.and_then(field),
        until: narration.until.and_then(field),
        look: if let CameraTarget::At(at) = display.target { field(look(at)) } else { None },
        fly: field_if(narration.fly > 0.0, narration.fly),
        follow: display.target == CameraTarget::Follow,
        rarest: display.target == CameraTarget::Rarest,
        view: display.view,
        palette: display.palette.and_then(|palette| field(palette.name.into())),
        marks: display.marks,
        counters: display.counters,
        scale: display.scale,
        labels: field_if(!display.labels.is_empty(), labels.collect()),
        butterfly: bookmark.fork_point.and_then(|it| field(FixedList([it.cell.x, it.cell.y]))),
        parted: bookmark.fork_point.and_then(|fork_point| field(fork_point.generation)),
        board: if shared.is_none() { field(board(bookmark.origin(), progress)?) } else { None },
        beside: beside
            .iter()
            .map(|it| board(it, progress).map(unspanned))
            .collect::<Result<_>>()?,
        edit: edits
            .iter()
            .map(|it| edit(it.generation, &it.change, progress))
            .collect::<Result<_>>()?,
    })
}

fn look(SavedCamera { centre, height }: SavedCamera) -> Vec<Value> {
    let cell = centre.cell();
    let [x, y] = centre.offset_from(Point::default());
    let number = |at: f64, whole: i64| {
        if at.abs() < MAX_FRACTIONAL_COORDINATE { Value::Float(at) } else { Value::Integer(whole) }
    };
    vec![number(x, cell.x), number(y, cell.y), Value::Float(height)]
}

/// Returns the `rule` and `table` fields.
fn rule_fields(rule: &Rule, grid: Grid) -> (Located<String>, Located<String>) {
    (field(format!("{rule}{grid}")), field_if(!rule.is_given_by_name(), rule.to_stored_text()))
}

/// Returns the `grid` and `snapshot` fields, of which one is set.
fn cell_fields(
    pattern: &Pattern,
    progress: &Progress,
) -> Result<(Located<String>, Located<String>)> {
    let is_plain = !pattern.cells.has_states()
        && pattern.rule.is_given_by_name()
        && !pattern.has_live_background();
    if is_plain && pattern.cells.expanded_bytes() <= MAX_RLE_BYTES {
        return Ok((field(pattern.to_rle()?), None));
    }
    let mut bytes = Vec::new();
    format::write(pattern, Format::Teem, &mut bytes, progress)?;
    Ok((None, field(BASE64_STANDARD.encode(bytes))))
}

fn board(origin: &Origin, progress: &Progress) -> Result<BoardToml> {
    let (rule, grid) = origin.rule_and_grid();
    let (rule, table) = rule_fields(&rule, grid);
    let ruled = BoardToml { rule, table, ..BoardToml::default() };
    Ok(match (&origin.start, &origin.gate) {
        (Start::Soup(spec), _) => {
            let Soup { width, height, density, seed } = spec.soup;
            let Shaping { shape, symmetry, image } = spec.shaping.clone();
            let shape = (shape != SoupShape::Uniform).then_some(shape);
            let all_states = spec.has_all_states;
            let edges = (grid == Grid::PLANE).then_some(Edges::Infinite);
            BoardToml {
                soup: field(SoupToml {
                    width,
                    height,
                    density,
                    seed,
                    edges,
                    all_states,
                    shape,
                    symmetry,
                    image,
                }),
                ..ruled
            }
        }
        (_, Some((entry, inputs))) => {
            BoardToml { gate: field(FixedList((entry.name.clone(), inputs.clone()))), ..ruled }
        }
        (Start::Pattern(pattern), None) => {
            let (grid, snapshot) = cell_fields(pattern, progress)?;
            BoardToml { grid, snapshot, ..BoardToml::default() }
        }
    })
}

fn edit(generation: u64, change: &Change, progress: &Progress) -> Result<Spanned<EditToml>> {
    let mut entry = EditToml { generation: Some(generation), ..EditToml::default() };
    match change {
        Change::Rule { to, .. } => (entry.rule, entry.table) = rule_fields(to, Grid::PLANE),
        Change::Flip(cells) => {
            let flips = Pattern { cells: cells.clone(), ..Pattern::default() };
            (entry.grid, entry.snapshot) = cell_fields(&flips, progress)?;
        }
    }
    Ok(unspanned(entry))
}
