//! Makes text from a file, or a path, safe to put in a message.

use std::path::Path;

/// Returns `text` without the characters that move a terminal's cursor or reorder what it shows.
pub(crate) fn printable(text: &str) -> String {
    let visible = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(character).filter(|character| !character.is_control()),
    };
    text.chars().filter_map(visible).collect()
}

/// Returns a path as text that is safe to put in a message.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Returns the start of some text from a file, safe to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
