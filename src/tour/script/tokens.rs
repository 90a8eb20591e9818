//! Finds the scripts in a pattern's comments, and splits them into words and quoted texts.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
}

/// Splits a line at white space that is not in quotes. A quote that is not closed ends with its line.
fn split(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let Some(quoted) = line.strip_prefix('"') else {
            let word = line.split_whitespace().next()?;
            line = &line[word.len()..];
            return Some(Token::Word(word));
        };
        let mut quotes = quoted.match_indices('"').map(|(at, _)| at);
        let end = quotes.find(|&at| !quoted[..at].ends_with('\\')).unwrap_or(quoted.len());
        line = quoted.get(end + 1..).unwrap_or_default();
        Some(Token::Text(&quoted[..end]))
    })
}

/// The tokens between one `[[` and its `]]`.
pub(super) struct Section<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The indices of the comments that it lies in.
    pub lines: Range<usize>,
}

/// Each bracket must be a word of its own, which tells a script from a wiki's `[[link]]`.
pub(super) fn sections(comments: &[String]) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    let mut is_open = false;
    for (index, line) in comments.iter().enumerate() {
        // A lone quote in the prose before a script must not swallow it.
        let start = if is_open { Some(0) } else { line.find("[[") };
        for token in split(start.map_or("", |start| &line[start..])) {
            match (token, sections.last_mut().filter(|_| is_open)) {
                (Token::Word("[["), None) => {
                    sections.push(Section { tokens: Vec::new(), lines: index..index + 1 });
                    is_open = true;
                }
                (_, None) => {}
                (_, Some(section)) => {
                    section.lines.end = index + 1;
                    is_open = token != Token::Word("]]");
                    section.tokens.extend(is_open.then_some(token));
                }
            }
        }
    }
    sections
}
