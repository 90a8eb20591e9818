//! Collects what text formats give besides their cells: the notes, the rule and the generation.

use super::lines::{Line, Lines, strip_prefix_any_case};
use super::markers::{is_signature, rule_line, starts_pattern, tagged};
use crate::io::format::budget::MIB;
use crate::io::format::error::ReadError;
use crate::io::format::kind::Format;
use crate::io::format::loaded::{FileContents, HiddenMarkings, Omission};
use crate::io::format::options::ReadOptions;
use crate::io::format::states::States;
use crate::io::printable::{excerpt, printable};
use crate::io::tables::{EmbeddedTable, RuleLoader};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::{KILLING_STATE, Markings, Rule, split_suffix};
use std::sync::Arc;

/// A file's notes may take this many bytes, counting [`NOTE_OVERHEAD`] more for each line.
pub(crate) const NOTE_LIMIT: u64 = 8 * MIB;
const NOTE_OVERHEAD: u64 = 24;

/// Gathers everything but the cells while a reader works through a file.
#[derive(Default)]
pub(crate) struct Metadata {
    /// The number of the line on which the header or the cells start.
    start: u64,
    new_rule: Option<Rule>,
    keeps_markings: bool,
    /// The markings that the rule names, and the line on which it does.
    markings: Option<(Markings, u64)>,
    tables: RuleLoader,
    note_bytes: u64,
    pattern: Pattern,
    contents: FileContents,
    has_signature: bool,
    /// The first of `tables.embedded` comes from this text.
    carries_table: bool,
    /// The pattern has ended, and the lines that remain are not part of it.
    has_ended: bool,
}

impl Metadata {
    pub fn new(start: u64, options: &ReadOptions) -> Self {
        let ReadOptions { new_rule, keeps_markings, tables, .. } = options.clone();
        Self { start, new_rule, keeps_markings, tables, ..Self::default() }
    }

    /// Returns the pattern's next line. Once its cells have begun, markup ends it, because what
    /// follows a code block is the rest of someone's post.
    pub fn next_line<'a>(&mut self, lines: &'a mut Lines) -> Result<Option<Line<'a>>, ReadError> {
        if self.has_ended {
            return Ok(None);
        }
        let Some(line) = lines.next()? else { return Ok(None) };
        if line.number > self.start && (line.follows_markup || self.is_second_signature(line)) {
            self.end_at(line);
            return Ok(None);
        }
        if self.is_start(line) {
            self.has_signature = is_signature(line.text);
        }
        if line.has_outer_text {
            self.omit(Omission::OtherText);
        }
        self.has_ended = line.number >= self.start && line.precedes_markup;
        Ok(Some(line))
    }

    /// Files that were joined end to end would otherwise be read as one pattern.
    fn is_second_signature(&self, line: Line) -> bool {
        self.has_signature && line.text.starts_with(['#', '[']) && is_signature(line.text)
    }

    /// Ends the pattern above `line`.
    pub fn end_at(&mut self, line: Line) {
        self.has_ended = true;
        self.skip(line);
    }

    /// Records that `line` is not part of the pattern.
    pub fn skip(&mut self, line: Line) {
        if line.text.is_empty() && !line.has_outer_text {
            return;
        }
        if starts_pattern(line.text) {
            self.omit(Omission::OtherPattern { line: line.number });
        } else {
            self.omit(Omission::OtherText);
        }
    }

    pub fn omit(&mut self, omission: Omission) {
        self.contents.omissions.add(omission);
    }

    /// Records that the text is in a format that Teem also writes.
    pub fn set_format(&mut self, format: Format) {
        self.contents.format = Some(format);
    }

    /// Scans the text that follows the pattern, and returns what the file held besides the pattern.
    pub fn finish(
        mut self,
        mut lines: Lines,
        pattern: &mut Pattern,
    ) -> Result<FileContents, ReadError> {
        self.resolve_markings(pattern)?;
        let mut bytes_searched = 0;
        while bytes_searched < NOTE_LIMIT
            && let Some(line) = lines.next()?
        {
            self.skip(line);
            bytes_searched += line.text.len() as u64 + NOTE_OVERHEAD;
        }
        if bytes_searched >= NOTE_LIMIT {
            self.omit(Omission::OtherText);
        }
        lines.drain()?;
        Ok(self.contents)
    }

    pub fn is_start(&self, line: Line) -> bool {
        line.number == self.start
    }

    pub fn is_above_start(&self, line: Line) -> bool {
        line.number < self.start
    }

    /// Says whether a line is a comment or a title.
    pub fn is_note(&self, line: Line) -> bool {
        self.is_above_start(line) || line.text.starts_with(['#', '!'])
    }

    /// Counts a line that holds no cells against the limit, so that an endless run of them is
    /// refused.
    pub fn count(&mut self, text: &str) -> Result<(), ReadError> {
        self.note_bytes += text.len() as u64 + NOTE_OVERHEAD;
        if self.note_bytes > NOTE_LIMIT { Err(too_many_notes()) } else { Ok(()) }
    }

    /// Keeps a title, or a `#` or `!` line, as the name, the author or a comment.
    pub fn add_note(&mut self, text: &str) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        self.count(text)?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.omit(Omission::UndecodableText);
        }
        let notes = &mut self.pattern.notes;
        let (field, value, whole) = match (tagged(text), text.strip_prefix(['!', '#'])) {
            (Some(('N', "")), _) => return Ok(()),
            (Some(('N', name)), _) => (Some(&mut notes.name), name, name),
            (Some(('O', author)), _) => (Some(&mut notes.author), author, author),
            (Some(('C', comment)), _) => (None, comment, comment),
            (Some(('D', comment)), _) | (_, Some(comment)) => {
                let labelled = |label| strip_prefix_any_case(comment.trim_start(), label);
                match (labelled("Name:"), labelled("Author:")) {
                    (Some(name), _) => (Some(&mut notes.name), name, comment),
                    (_, Some(author)) => (Some(&mut notes.author), author, comment),
                    _ => (None, comment, comment),
                }
            }
            (_, None) => (Some(&mut notes.name), text, text),
        };
        match field {
            Some(field @ None) if !value.trim().is_empty() => {
                *field = Some(printable(value.trim()))
            }
            _ => notes.comments.push(printable(whole)),
        }
        Ok(())
    }

    /// Reads a line of Life 1.05 or 1.06 that holds no cells: a rule, the signature or a note.
    pub fn add_rule_or_note(&mut self, line: Line) -> Result<(), ReadError> {
        if let Some(rule) = rule_line(line.text) {
            self.set_rule(rule, line.number)?;
        } else if !(self.is_start(line) && line.text.starts_with('#')) {
            self.add_note(line.text)?;
        }
        Ok(())
    }

    /// Returns the states of the rule that the cells will run under, as far as that is known yet.
    pub fn states(&self) -> States {
        States::of(self.new_rule.as_ref().unwrap_or(&self.pattern.rule))
    }

    /// Adds a table from this text, which overrides any other of the same name.
    pub fn add_embedded_table(&mut self, table: EmbeddedTable) {
        self.tables.embedded.insert(0, table);
        self.carries_table = true;
    }

    pub fn set_rule(&mut self, text: &str, line: u64) -> Result<States, ReadError> {
        self.count(text)?;
        let (name, suffix) = split_suffix(text);
        let named = self.tables.rule(name);
        let is_known = named.is_ok();
        let (rule, grid) = match named.and_then(|rule| rule.with_grid(suffix)) {
            Ok(parsed) => parsed,
            Err(cause) if self.new_rule.is_none() => return Err(ReadError::Rule { line, cause }),
            // The caller replaces the rule, so whatever part of it does parse is enough.
            Err(_) => {
                (name.parse().unwrap_or_default(), Rule::LIFE.parse_grid(suffix).unwrap_or(None))
            }
        };
        self.pattern.rule = rule.clone();
        self.pattern.grid = grid.unwrap_or(Grid::PLANE);
        self.markings = Markings::parse(name).map(|(markings, _)| (markings, line));
        Ok(match self.markings {
            _ if !is_known => States::UpTo(u8::MAX),
            Some(_) if let wanted @ States::UpTo(_) = self.states() => wanted,
            Some((markings, _)) => States::UpTo(markings.highest_state()),
            None => States::of(&rule),
        })
    }

    /// Gives a pattern that was read under History or Super its full rule, or else reduces it to its
    /// base rule and sets the markings aside.
    fn resolve_markings(&mut self, pattern: &mut Pattern) -> Result<(), ReadError> {
        let Some((markings, line)) = self.markings else { return Ok(()) };
        let has_killer = || {
            pattern.cells.above_state(KILLING_STATE - 1) != pattern.cells.above_state(KILLING_STATE)
        };
        if self.new_rule.as_ref().is_some_and(|rule| rule.states() > 2) {
            self.omit(Omission::Markings);
        } else if (self.keeps_markings && self.new_rule.is_none()) || has_killer() {
            pattern.rule =
                markings.on(&pattern.rule).map_err(|cause| ReadError::Rule { line, cause })?;
        } else {
            self.omit(Omission::Markings);
            if pattern.cells.has_states() {
                let live = pattern.cells.planes().swap_remove(0).into_owned();
                let cells = std::mem::replace(&mut pattern.cells, live);
                let pattern = Pattern { cells, ..pattern.clone() };
                self.contents.hidden_markings =
                    Some(Arc::new(HiddenMarkings { markings, pattern }));
            }
        }
        Ok(())
    }

    /// Records what will be lost of the table that the file carries, once its rule has been set.
    pub fn compare_table(&mut self) {
        if !self.carries_table {
            return;
        }
        let text = &self.tables.embedded[0].text;
        let rule = self.pattern.rule.clone();
        let written = rule.table().unwrap_or_default().lines().skip(1);
        if !text.lines().filter(|line| !line.is_empty()).eq(written) {
            self.omit(Omission::TableExtras);
        }
        self.contents.table = Some(rule);
    }

    pub fn grid(&self) -> Grid {
        self.pattern.grid
    }

    pub fn set_generation(&mut self, text: &str, line: u64) -> Result<(), ReadError> {
        self.count(text)?;
        self.pattern.generation = text.trim().parse().map_err(|_| {
            let cause = format!("is not a whole number from 0 to {}", u64::MAX);
            ReadError::syntax(line, format!("the generation `{}` {cause}", excerpt(text)))
        })?;
        Ok(())
    }

    pub fn take_pattern(&mut self, cells: Cells, movable_box: Option<CellRect>) -> Pattern {
        Pattern { cells, movable_box, ..std::mem::take(&mut self.pattern) }
    }

    /// Centres cells that were read from (0, 0) because their size was not known until the end.
    pub fn take_centred_pattern(&mut self, cells: &Cells, width: i64, height: i64) -> Pattern {
        let declared = CellRect::centred(width, height);
        self.take_pattern(cells.translated(declared.top_left()), Some(declared))
    }
}

pub(crate) fn too_many_notes() -> ReadError {
    let limit = NOTE_LIMIT / MIB;
    ReadError::TooLarge(format!("its comments and blank lines pass the limit of {limit} MiB"))
}
