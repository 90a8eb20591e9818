//! A session as a file: its origin and edits, from which any generation can be replayed.
//! `docs/window.md` gives the format. Every version must stay readable.

use super::timeline::{Change, Edit, Timeline};
use super::undo::Moment;
use super::{Origin, Session, Start};
use crate::engine::{BoardError, Soup};
use crate::io::format::{self, Format, ReadOptions};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::parse_rule_and_grid;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Read, Write};

const VERSION: u32 = 1;

/// A board up to this size is stored too, which saves replaying a long run.
const LARGEST_SHORTCUT: u64 = 8 << 20;

const LONGEST_HEADER: u64 = 256 << 20;

pub(crate) struct Journal {
    moment: Moment,
    shortcut: Option<Pattern>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    generation: u64,
    /// With its rule and grid. Otherwise the origin is the first part.
    soup: Option<(Soup, String)>,
    edits: Vec<EditHeader>,
    has_shortcut: bool,
}

#[derive(Serialize, Deserialize)]
struct EditHeader {
    generation: u64,
    /// From and to. Otherwise the edit is the next part.
    rules: Option<(String, String)>,
}

impl Session {
    pub fn journal(&mut self) -> Journal {
        let has_run = self.generation() > self.origin().generation();
        // After a fault the board cannot be read, but the edits are all that is needed.
        let is_small =
            has_run && self.board.snapshot_bytes().is_ok_and(|bytes| bytes <= LARGEST_SHORTCUT);
        let shortcut = is_small.then(|| self.board.read_pattern().ok()).flatten();
        Journal { moment: self.moment(), shortcut }
    }

    pub fn restore(&mut self, journal: &Journal, progress: &Progress) -> Result<(), BoardError> {
        self.open_at(&journal.moment, journal.shortcut.as_ref(), progress)
    }
}

impl Journal {
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let Timeline { origin, edits, .. } = &self.moment.timeline;
        let describe = |edit: &Edit| EditHeader {
            generation: edit.generation,
            rules: if let Change::Rule { from, to } = edit.change {
                Some((from.to_string(), to.to_string()))
            } else {
                None
            },
        };
        let header = Header {
            version: VERSION,
            generation: self.moment.generation,
            soup: if let Start::Soup { soup, grid, rule } = origin.start {
                Some((soup, format!("{rule}{grid}")))
            } else {
                None
            },
            edits: edits.iter().map(|edit| describe(edit)).collect(),
            has_shortcut: self.shortcut.is_some(),
        };
        serde_json::to_writer(&mut *output, &header)?;
        writeln!(output)?;
        if let Start::Pattern(pattern) = &origin.start {
            write_part(pattern, output)?;
        }
        for edit in edits {
            if let Change::Flip(cells) = &edit.change {
                write_part(&Pattern { cells: cells.clone(), ..Pattern::default() }, output)?;
            }
        }
        self.shortcut.iter().try_for_each(|pattern| write_part(pattern, output))
    }

    pub fn read(mut input: impl BufRead, options: &ReadOptions) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let mut line = String::new();
        input.by_ref().take(LONGEST_HEADER).read_line(&mut line)?;
        let Versioned { version } = serde_json::from_str(&line).context("its header is damaged")?;
        ensure!(version == VERSION, "it is version {version}, from a newer Teem");
        let header: Header = serde_json::from_str(&line).context("its header is damaged")?;
        let mut next_part = || read_part(&mut input, options);

        let mut timeline = Timeline::new(match header.soup {
            Some((soup, rule)) => {
                let (rule, grid) = parse_rule_and_grid(&rule)?;
                Origin::soup(soup, grid.unwrap_or_default(), rule)
            }
            None => next_part()?.into(),
        });
        for EditHeader { generation, rules } in header.edits {
            ensure!(generation >= timeline.furthest, "its edits are out of order");
            let change = match rules {
                Some((from, to)) => Change::Rule { from: from.parse()?, to: to.parse()? },
                None => Change::Flip(next_part()?.cells),
            };
            timeline.branch(timeline.edits.len(), Edit::new(generation, change));
        }
        let (generation, shortcut) =
            (header.generation, header.has_shortcut.then(next_part).transpose()?);
        let is_consistent = shortcut.as_ref().is_none_or(|board| board.generation == generation);
        ensure!(
            is_consistent && generation >= timeline.origin.generation(),
            "its generations disagree"
        );
        timeline.furthest = timeline.furthest.max(generation);
        Ok(Self { moment: Moment { timeline, generation }, shortcut })
    }
}

fn write_part(pattern: &Pattern, output: &mut dyn Write) -> io::Result<()> {
    let mut bytes = Vec::new();
    format::write(pattern, Format::Teem, &mut bytes, &Progress::default())?;
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    output.write_all(&bytes)
}

fn read_part(input: &mut impl BufRead, options: &ReadOptions) -> Result<Pattern> {
    let mut length = [0; 8];
    input.read_exact(&mut length).context("it is cut short")?;
    let mut part = input.take(u64::from_le_bytes(length));
    let pattern = format::read(&mut part, options)?;
    io::copy(&mut part, &mut io::sink())?;
    Ok(pattern)
}
