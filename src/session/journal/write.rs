//! Writes a journal by adding to it, so that the cost follows what has changed.

use super::{Header, Journal, JournalEntry, VERSION};
use crate::io::format::{self, Format};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::session::origin::{Origin, Start};
use crate::session::timeline::Change;
use serde::Serialize;
use std::io::{self, Write};

pub(in crate::session) struct JournalWriter {
    /// These are the ids of the edits that the file holds so far.
    edits: Vec<u64>,
    edited_notes: Option<u64>,
}

impl JournalWriter {
    pub fn begin(origin: &Origin, output: &mut dyn Write, progress: &Progress) -> io::Result<Self> {
        let spec = if let Start::Soup(spec) = &origin.start { Some(spec) } else { None };
        let header = Header {
            version: VERSION,
            soup: spec.map(|spec| (spec.soup, format!("{}{}", spec.rule, spec.grid))),
            table: spec.and_then(|spec| spec.rule.table()).map(String::from),
            all_states: spec.is_some_and(|spec| spec.has_all_states),
            shaping: spec.map(|spec| spec.shaping.clone()).unwrap_or_default(),
            file_name: origin.file_name.clone(),
        };
        write_line(&header, output)?;
        if let Start::Pattern(pattern) = &origin.start {
            write_part(pattern, output, progress)?;
        }
        Ok(Self { edits: Vec::new(), edited_notes: None })
    }

    /// Appends what is new in `journal`, which must have the origin that the file began with.
    pub fn add(&mut self, journal: &Journal, output: &mut dyn Write) -> io::Result<()> {
        let edits = &journal.point.timeline.edits;
        let progress = Progress::default();
        let shared = self.edits.iter().zip(edits).take_while(|(id, edit)| **id == edit.id).count();
        for (after, edit) in edits.iter().enumerate().skip(shared) {
            let generation = edit.generation;
            match &edit.change {
                Change::Rule { from, to } => {
                    let rules = Some((from.to_stored_text(), to.to_stored_text()));
                    write_line(&JournalEntry::Edit { after, generation, rules }, output)?;
                }
                Change::Flip(cells) => {
                    write_line(&JournalEntry::Edit { after, generation, rules: None }, output)?;
                    let flipped = Pattern { cells: cells.clone(), ..Pattern::default() };
                    write_part(&flipped, output, &progress)?;
                }
            }
        }
        self.edits = edits.iter().map(|edit| edit.id).collect();
        if self.edited_notes != journal.version().edited_notes {
            let edited = &journal.point.timeline.edited_notes;
            write_line(&JournalEntry::Notes { is_edited: edited.is_some() }, output)?;
            if let Some(edited) = edited {
                write_part(
                    &Pattern { notes: edited.notes.clone(), ..Pattern::default() },
                    output,
                    &progress,
                )?;
            }
            self.edited_notes = journal.version().edited_notes;
        }
        let after = edits.len();
        let generation = journal.point.generation;
        let shortcut = journal.shortcut.as_ref().map(|shortcut| shortcut.state.applied);
        write_line(&JournalEntry::Now { after, generation, shortcut }, output)?;
        if let Some(shortcut) = &journal.shortcut {
            write_part(&shortcut.pattern, output, &progress)?;
        }
        Ok(())
    }
}

fn write_line(line: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *output, line)?;
    writeln!(output)
}

fn write_part(pattern: &Pattern, output: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    let mut bytes = Vec::new();
    format::write(pattern, Format::Teem, &mut bytes, progress)?;
    output.write_all(&(bytes.len() as u64).to_le_bytes())?;
    output.write_all(&bytes)
}
