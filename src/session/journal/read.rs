//! Reads a journal of any version.

use super::{Header, Journal, JournalEntry, VERSION};
use crate::io::format::{self, ReadOptions};
use crate::life::pattern::Pattern;
use crate::life::rule::{Rule, split_suffix};
use crate::life::soup::SoupSpec;
use crate::session::origin::{EditedNotes, Origin};
use crate::session::timeline::{Change, RecordedEdit, Shortcut, Timeline};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

const MAX_LINE: u64 = 256 << 20;

const DAMAGED: &str = "its header is damaged";
const DISAGREE: &str = "its entries disagree";

#[derive(Debug, thiserror::Error)]
#[error("it is cut short")]
struct CutShort;

/// Version 1 had every entry in its first line.
#[derive(Deserialize)]
struct FirstVersion {
    generation: u64,
    edits: Vec<FirstVersionEdit>,
    has_shortcut: bool,
}

#[derive(Deserialize)]
struct FirstVersionEdit {
    generation: u64,
    rules: Option<(String, String)>,
}

impl FirstVersion {
    fn entries(self) -> impl Iterator<Item = JournalEntry> {
        let Self { generation, edits, has_shortcut } = self;
        let applied = edits.partition_point(|edit| edit.generation <= generation);
        let shortcut = has_shortcut.then_some(applied);
        let now = JournalEntry::Now { after: edits.len(), generation, shortcut };
        let entry = |(after, FirstVersionEdit { generation, rules })| JournalEntry::Edit {
            after,
            generation,
            rules,
        };
        edits.into_iter().enumerate().map(entry).chain([now])
    }
}

impl Journal {
    pub fn load(path: &Path, options: &ReadOptions) -> Result<Self> {
        Self::read(BufReader::new(File::open(path)?), options)
    }

    pub fn read(mut input: impl BufRead, options: &ReadOptions) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let line = read_line(&mut input)?;
        let Versioned { version } = serde_json::from_slice(&line).context(DAMAGED)?;
        ensure!((1..=VERSION).contains(&version), "it is version {version}, from a newer Teem");
        let Header { soup, table, all_states, shaping, file_name, .. } =
            serde_json::from_slice(&line).context(DAMAGED)?;
        let origin = match soup {
            Some((soup, text)) => {
                let (name, suffix) = split_suffix(&text);
                let rule = Rule::from_stored_text(table.as_deref().unwrap_or(name))?;
                let grid = rule.parse_grid(suffix)?.unwrap_or_default();
                Origin::from(SoupSpec { soup, grid, rule, has_all_states: all_states, shaping })
            }
            None => read_part(&mut input, options)?.into(),
        };
        let generation = origin.generation();
        let point = Timeline::new(Origin { file_name, ..origin }).at(generation);
        let mut journal = Self { point, shortcut: None };
        if version == 1 {
            for entry in serde_json::from_slice::<FirstVersion>(&line).context(DAMAGED)?.entries() {
                journal.apply(entry, &mut input, options)?;
            }
            return Ok(journal);
        }
        loop {
            let outcome = read_line(&mut input).and_then(|line| {
                let entry = serde_json::from_slice(&line).context("an entry is damaged")?;
                journal.apply(entry, &mut input, options)
            });
            match outcome {
                // This is the end of the file, or an entry that a crash left unfinished.
                Err(error) if error.is::<CutShort>() && journal.version().is_edited() => {
                    return Ok(journal);
                }
                outcome => outcome?,
            }
        }
    }

    fn apply(
        &mut self,
        entry: JournalEntry,
        input: &mut impl BufRead,
        options: &ReadOptions,
    ) -> Result<()> {
        let timeline = &mut self.point.timeline;
        // This checks an entry, and returns the generation of the last edit that it keeps.
        let last_edited = |after: usize, generation: u64| -> Result<u64> {
            let kept = timeline.edits.get(..after).context(DISAGREE)?;
            ensure!(generation >= timeline.origin.generation(), DISAGREE);
            Ok(kept.last().map_or(0, |edit| edit.generation))
        };
        match entry {
            JournalEntry::Notes { is_edited } => {
                let part = is_edited.then(|| read_part(input, options)).transpose()?;
                timeline.edited_notes = part.map(|part| EditedNotes::new(part.notes));
            }
            JournalEntry::Edit { after, generation, rules } => {
                ensure!(
                    generation >= last_edited(after, generation)?,
                    "its edits are out of order"
                );
                let change = match rules {
                    Some((from, to)) => Change::Rule {
                        from: Rule::from_stored_text(&from)?,
                        to: Rule::from_stored_text(&to)?,
                    },
                    None => Change::Flip(read_part(input, options)?.cells),
                };
                timeline.branch(after, RecordedEdit::new(generation, change));
                self.point.generation = generation;
            }
            JournalEntry::Now { after, generation, shortcut } => {
                let last_edited = last_edited(after, generation)?;
                if let Some(applied) = shortcut {
                    let pattern = read_part(input, options)?;
                    ensure!(pattern.generation == generation && applied <= after, DISAGREE);
                    let state = timeline.state_id(generation, applied);
                    self.shortcut = Some(Shortcut { state, pattern });
                }
                timeline.edits.truncate(after);
                timeline.furthest = generation.max(last_edited);
                self.point.generation = generation;
            }
        }
        Ok(())
    }
}

fn read_line(input: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(MAX_LINE).read_until(b'\n', &mut line)?;
    ensure!(line.ends_with(b"\n"), CutShort);
    Ok(line)
}

fn read_part(input: &mut impl BufRead, options: &ReadOptions) -> Result<Pattern> {
    let mut length = [0; 8];
    input.read_exact(&mut length).context(CutShort)?;
    let mut part = input.take(u64::from_le_bytes(length));
    let loaded = format::read(&mut part, options);
    options.progress.check()?;
    io::copy(&mut part, &mut io::sink())?;
    ensure!(part.limit() == 0, CutShort);
    Ok(loaded?.pattern)
}
