//! Reads the boards and the edits of a tour's file.

use super::file::{BoardToml, EditToml, FixedList, Located, SoupToml, TextAtCell};
use super::reader::{OUT_OF_MEMORY, Reader, cell_on};
use crate::engine::BoardError;
use crate::io::collection::{self, ADVICE};
use crate::io::files;
use crate::io::format::{self, B0Cells, Loaded, Omission, ReadOptions};
use crate::io::library::{self, LibraryPattern};
use crate::io::printable::{printable, shown};
use crate::io::tables::{RuleLoader, load_table};
use crate::life::geometry::{Edges, Grid};
use crate::life::pattern::Pattern;
use crate::life::rule::{Rule, split_suffix};
use crate::life::soup::{Shaping, Soup, SoupSpec};
use crate::session::{Change, Origin, Preset, Start};
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use toml::Spanned;

impl Reader<'_> {
    pub fn boards(
        &self,
        first: &Spanned<BoardToml>,
        others: &[Spanned<BoardToml>],
    ) -> Result<Origin> {
        let first = self.board(first, None)?;
        let beside = others.iter().map(|entry| {
            let other = self.board(entry, Some(&first))?;
            self.at(entry, |_| {
                ensure!(
                    [1, 3].contains(&others.len()),
                    "there can be one board `beside`, or three"
                );
                ensure!(
                    other.generation() == first.generation(),
                    "the boards must begin at one generation"
                );
                Ok(other.into())
            })
        });
        Ok(Origin { beside: beside.collect::<Result<_>>()?, ..first })
    }

    /// A board that has no start of its own takes that of `first`.
    fn board(&self, spanned: &Spanned<BoardToml>, first: Option<&Origin>) -> Result<Origin> {
        let entry = spanned.get_ref();
        let (rule, grid) = self.rule(&entry.rule, &entry.table)?.unzip();
        let grid = grid.flatten();
        let options = self.options_for(rule.clone());
        let starts = [
            self.cells(&entry.grid, &entry.snapshot, &options)?.map(Origin::from),
            self.field(&entry.file, |name| self.file(name, &options))?,
            self.field(&entry.collection, |name| from_collection(name, &options))?,
            self.field(&entry.patterns, |placed| arrangement(placed, rule.clone(), &options))?,
            self.field(&entry.gate, |FixedList((name, inputs))| gate(name, inputs))?,
            self.field(&entry.preset, |FixedList((name, side, seed))| preset(name, *side, *seed))?,
            self.field(&entry.soup, |entry| soup(entry, grid))?,
        ];
        let mut starts = Vec::from_iter(starts.into_iter().flatten());
        if starts.is_empty() {
            starts.extend(first.map(|first| first.start.clone().into()));
        }
        self.at(spanned, |_| {
            let Ok([mut origin]) = <[Origin; 1]>::try_from(starts) else {
                bail!("a board takes one of grid, snapshot, file, collection, patterns, gate, preset and soup");
            };
            let (own_rule, own_grid) = origin.rule_and_grid();
            let rule = rule.unwrap_or(own_rule);
            let grid = grid.unwrap_or(own_grid);
            rule.check_grid(grid)?;
            match &mut origin.start {
                Start::Soup(board) => {
                    let image = board.shaping.image.as_ref().map_or([0; 2], |image| image.size());
                    self.reserve(image[0] as usize * image[1] as usize)?;
                    board.rule = rule;
                    board.grid = grid;
                    board.check().map_err(BoardError::InvalidSoup)?;
                }
                Start::Pattern(pattern) => {
                    BoardError::check_states(&pattern.cells, &rule)?;
                    pattern.rule = rule;
                    self.reserve_and_place(pattern, grid)?;
                }
            }
            Ok(origin)
        })
    }

    pub fn change(&self, spanned: &Spanned<EditToml>, from: &Rule) -> Result<Change> {
        let entry = spanned.get_ref();
        let rule = self.rule(&entry.rule, &entry.table)?;
        let flips = self.cells(&entry.grid, &entry.snapshot, &self.options_for(None))?;
        self.at(spanned, |_| match (rule, flips) {
            (Some((to, None)), None) => Ok(Change::Rule { from: from.clone(), to }),
            (Some((_, Some(_))), None) => bail!("an edit cannot change the grid"),
            (None, Some(mut flips)) => {
                self.reserve_and_place(&mut flips, Grid::PLANE).map(|()| Change::Flip(flips.cells))
            }
            _ => bail!("an edit takes one of rule, grid and snapshot"),
        })
    }

    fn reserve_and_place(&self, pattern: &mut Pattern, grid: Grid) -> Result<()> {
        // Many stops can name one file, and each gets its own copy of that file's comments.
        let comments = pattern.notes.comments.iter().map(|line| size_of::<String>() + line.len());
        self.reserve(pattern.cells.memory_bytes() as usize + comments.sum::<usize>())?;
        Ok(pattern.place_on(grid)?)
    }

    fn options_for(&self, new_rule: Option<Rule>) -> ReadOptions {
        let built_in = RuleLoader { reads_no_files: true, ..RuleLoader::default() };
        let inputs = &self.options.tables.inputs;
        let tables = self.path.map_or(built_in, |path| RuleLoader::beside(path, inputs));
        let max_bytes = self.free_bytes.get();
        let progress = self.options.progress.without_reports();
        ReadOptions { max_bytes, progress, new_rule, tables, ..ReadOptions::default() }
    }

    /// Finds a file that the tour names. A tour may come from a stranger, and saving it copies in
    /// such files, so they must lie in its own folder. Devices and pipes are refused, because they
    /// could keep the reader waiting for ever.
    fn resolve_file(&self, name: &str) -> Result<PathBuf> {
        let tour = std::path::absolute(self.path.context("it cannot use files")?)?;
        let folder = tour.parent().context("it has no folder")?;
        let path = folder.join(name);
        let outside = || format!("{} is outside the tour's folder", printable(name));
        // This comes first, because on Windows even looking at a path can reach another machine.
        ensure!(path.starts_with(folder), outside());
        ensure!(path.is_file(), "there is no file {}", shown(&path));
        ensure!(path.canonicalize()?.starts_with(folder.canonicalize()?), outside());
        self.omit(Omission::FileReferences);
        Ok(path)
    }

    /// Reads a rule, and the grid that its suffix names, if it has one.
    fn rule(
        &self,
        text: &Located<String>,
        table: &Located<String>,
    ) -> Result<Option<(Rule, Option<Grid>)>> {
        let table = self.field(table, |table| {
            ensure!(text.is_some(), "a `table` needs a `rule` that names it");
            let rule = Rule::from_stored_text(table)?;
            if rule.to_stored_text() != *table {
                self.omit(Omission::TableExtras);
            }
            Ok(rule)
        })?;
        self.field(text, |text| {
            let (name, suffix) = split_suffix(text);
            let rule = match table {
                Some(rule) => rule,
                None if name.to_ascii_lowercase().ends_with(".rule") => {
                    load_table(&self.resolve_file(name)?, &self.options.tables.inputs)?
                }
                None => self.options_for(None).tables.rule(name)?,
            };
            let grid = rule.parse_grid(suffix)?;
            Ok((rule, grid))
        })
    }

    fn cells(
        &self,
        text: &Located<String>,
        snapshot: &Located<String>,
        options: &ReadOptions,
    ) -> Result<Option<Pattern>> {
        // Earlier releases wrote B0 cells uninverted, with no comment to say so.
        let options = &ReadOptions { b0_cells: Some(B0Cells::AsWritten), ..options.clone() };
        let read = |bytes: &[u8]| {
            Ok(self.note_omissions(format::read(bytes, options).context("in its pattern")?))
        };
        let packed = self.field(snapshot, |packed| {
            ensure!(text.is_none(), "`grid` and `snapshot` cannot both be given");
            read(&BASE64_STANDARD.decode(packed.trim()).context("the snapshot is damaged")?)
        })?;
        Ok(self.field(text, |text| read(text.as_bytes()))?.or(packed))
    }

    fn note_omissions(&self, loaded: Loaded) -> Pattern {
        loaded.contents.omissions.iter().for_each(|omission| self.omit(omission));
        loaded.pattern
    }

    fn file(&self, name: &str, options: &ReadOptions) -> Result<Origin> {
        let path = self.resolve_file(name)?;
        Ok(Origin::from(self.note_omissions(files::load_with(&path, options)?))
            .read_from(Some(&path)))
    }
}

fn entry_named(name: &str) -> Result<&'static LibraryPattern> {
    library::find(name).with_context(|| {
        let advice = library::suggest(name).map(|entry| format!("; did you mean {}?", entry.name));
        format!("the library has no {}{}", printable(name), advice.unwrap_or_default())
    })
}

fn from_collection(name: &str, options: &ReadOptions) -> Result<Origin> {
    ensure!(
        collection::golly_folder("Patterns").is_some(),
        "it needs Golly's collection. {ADVICE}"
    );
    let entry = collection::find(name)
        .with_context(|| format!("Golly's collection has no {}", printable(name)))?;
    Ok(Origin::from_collection(entry, entry.read(options)?))
}

fn arrangement(placed: &[TextAtCell], rule: Option<Rule>, options: &ReadOptions) -> Result<Origin> {
    let mut whole = Pattern::default();
    let mut parts = FxHashMap::default();
    for (index, FixedList((name, x, y))) in placed.iter().enumerate() {
        options.progress.check()?;
        ensure!(whole.cells.memory_bytes() <= options.max_bytes, OUT_OF_MEMORY);
        let entry = entry_named(name)?;
        let part: &Pattern = parts.entry(&entry.name).or_insert_with(|| entry.pattern());
        let is_alike = index == 0 || rule.is_some() || part.rule == whole.rule;
        ensure!(is_alike, "these patterns are for different rules, so the board needs a `rule`");
        whole.rule = part.rule.clone();
        whole.cells.add(&part.cells.translated(cell_on(Grid::PLANE, *x, *y)?));
    }
    Ok(whole.into())
}

fn gate(name: &str, inputs: &[bool]) -> Result<Origin> {
    let entry = entry_named(name)?;
    let circuit = entry.circuit.as_ref().with_context(|| format!("{} is no gate", entry.name))?;
    let count = circuit.inputs.len();
    ensure!(inputs.len() == count, "{} takes a list of {count}, each true or false", entry.name);
    Ok(Origin::from_library(entry, inputs))
}

fn preset(name: &str, side: u32, seed: u64) -> Result<Origin> {
    let preset =
        Preset::named(name).with_context(|| format!("there is no preset {}", printable(name)))?;
    Ok(preset.sample(side, seed)?)
}

fn soup(entry: &SoupToml, rule_grid: Option<Grid>) -> Result<Origin> {
    let SoupToml { width, height, density, seed, edges, all_states, shape, symmetry, ref image } =
        *entry;
    ensure!(edges.is_none() || rule_grid.is_none(), "the rule already names a grid");
    let soup = Soup { width, height, density, seed };
    soup.on(Grid::PLANE, Rule::LIFE).check().map_err(BoardError::InvalidSoup)?;
    let grid = edges.unwrap_or(Edges::Torus).grid(width, height)?;
    let shaping = Shaping { shape: shape.unwrap_or_default(), symmetry, image: image.clone() };
    Ok(SoupSpec { soup, grid, rule: Rule::LIFE, has_all_states: all_states, shaping }.into())
}
