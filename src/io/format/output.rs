//! What the writers of all formats share.

use crate::io::printable::printable;
use crate::life::pattern::{Block, BlockPos, Cells, Notes};
use crate::life::progress::Progress;
use std::io::{self, Write};

/// Golly reads the tail of a line longer than 20,000 bytes as a new line, and so as cells.
const NOTE_LINE_CHARACTERS: usize = 4000;

/// Where a writer sends its bytes and its progress.
pub(crate) struct Output<'a> {
    pub writer: &'a mut dyn Write,
    pub progress: &'a Progress,
}

impl Output<'_> {
    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    /// This is the method that `writeln!` calls.
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.writer.write_fmt(text)
    }

    pub fn report(&self, done: usize, total: usize) -> io::Result<()> {
        self.progress.report(done as u64, total as u64).map_err(io::Error::other)
    }

    /// Writes each line of the name, the author and the comments after its own prefix.
    pub fn write_notes(
        &mut self,
        notes: &Notes,
        [name, author, comment]: [&str; 3],
    ) -> io::Result<()> {
        let fields = [(name, &notes.name), (author, &notes.author)];
        let fields =
            fields.into_iter().filter_map(|(prefix, text)| Some((prefix, text.as_deref()?)));
        let comments =
            notes.comments.iter().flat_map(|text| text.split('\n')).map(|line| (comment, line));
        for (prefix, text) in fields.chain(comments) {
            let mut rest = &*printable(text);
            loop {
                let end =
                    rest.char_indices().nth(NOTE_LINE_CHARACTERS).map_or(rest.len(), |(at, _)| at);
                writeln!(self, "{}", format!("{prefix}{}", &rest[..end]).trim_end())?;
                rest = &rest[end..];
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn blocks_in_reading_order(cells: &Cells) -> Vec<(BlockPos, &Block)> {
    let mut blocks: Vec<_> = cells.blocks().collect();
    blocks.sort_unstable_by_key(|&(at, _)| at);
    blocks
}

/// Adds a row as `.` and `*`, from bit 0 up to its last live cell.
pub(super) fn push_dots_and_stars(text: &mut Vec<u8>, row: u64) {
    let length = u64::BITS - row.leading_zeros();
    text.extend((0..length).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
}
