//! What the writers of all formats share.

use crate::io::printable::printable;
use crate::life::pattern::{Block, BlockPos, Cells, Notes};
use crate::life::progress::Progress;
use std::io::{self, Write};

/// Golly reads the tail of a line longer than 20,000 bytes as a new line, and so as cells.
const NOTE_LINE_CHARACTERS: usize = 4000;

pub(super) fn report(progress: &Progress, done: usize, total: usize) -> io::Result<()> {
    progress.report(done as u64, total as u64).map_err(io::Error::other)
}

pub(super) fn blocks_in_reading_order(cells: &Cells) -> Vec<(BlockPos, &Block)> {
    let mut blocks: Vec<_> = cells.blocks().collect();
    blocks.sort_unstable_by_key(|&(at, _)| at);
    blocks
}

/// Writes each line of the name, the author and the comments after its own prefix.
pub(super) fn write_notes(
    notes: &Notes,
    [name, author, comment]: [&str; 3],
    output: &mut dyn Write,
) -> io::Result<()> {
    let fields = [(name, &notes.name), (author, &notes.author)];
    let fields = fields.into_iter().filter_map(|(prefix, text)| Some((prefix, text.as_deref()?)));
    let comments =
        notes.comments.iter().flat_map(|text| text.split('\n')).map(|line| (comment, line));
    for (prefix, text) in fields.chain(comments) {
        let mut rest = &*printable(text);
        loop {
            let end =
                rest.char_indices().nth(NOTE_LINE_CHARACTERS).map_or(rest.len(), |(at, _)| at);
            writeln!(output, "{}", format!("{prefix}{}", &rest[..end]).trim_end())?;
            rest = &rest[end..];
            if rest.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
