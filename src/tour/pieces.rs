//! Cuts a tour's text into pieces that are cheap enough to parse one at a time.
//!
//! A parsed TOML document takes about 100 bytes for each token, however short that is, and 1 KiB for
//! each table, so the size of a file says little about what it will cost. A long text is therefore cut
//! at its `[[stop]]` and `[[stop.edit]]` headers, and the limits apply to each piece.

use crate::life::numbers::grouped;
use crate::life::progress::Progress;
use anyhow::{Result, ensure};
use std::ops::Range;
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

pub(super) const MAX_FILE_BYTES: usize = 256 << 20;

/// Once a piece has this many tokens, it ends at the next header where it can.
const TARGET_TOKENS: usize = 50_000;
const MAX_TOKENS: usize = 2_000_000;
const MAX_TABLES: u64 = 200_000;

/// A tour's fields nest far less deeply than this. The `toml` crate reports anything deeper.
const MAX_DEPTH: u32 = 80;

/// A part of the text that is a TOML document by itself.
#[derive(Default)]
pub(super) struct Piece {
    pub bytes: Range<usize>,
    /// The piece begins with `[[stop.edit]]`, and holds only more tables of the stop before it.
    pub continues_stop: bool,
    pub has_comments: bool,
}

pub(super) fn check_length(bytes: usize) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it passes the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Ok(())
}

/// Fails if the text, or any piece of it, passes a limit.
pub(super) fn split(text: &str, progress: &Progress) -> Result<Vec<Piece>> {
    check_length(text.len())?;
    let mut pieces = Vec::new();
    let mut piece = Piece::default();
    let mut tokens = Vec::new();
    let mut open_brackets = 0usize;
    let mut is_line_start = true;
    // The lexer makes one token of each string and comment, so their text is never taken for a header.
    for token in Source::new(text).lex() {
        let start = token.span().start();
        if token.kind() == TokenKind::LeftSquareBracket && is_line_start && open_brackets == 0 {
            let is_stop = starts_with_header(&text[start..], "[[stop]]");
            let is_edit = starts_with_header(&text[start..], "[[stop.edit]]");
            let is_full = tokens.len() >= TARGET_TOKENS;
            if (is_stop && piece.continues_stop) || (is_full && (is_stop || is_edit)) {
                progress.check()?;
                check_tables(&tokens)?;
                tokens.clear();
                pieces.push(piece);
                piece = Piece { bytes: start..start, continues_stop: is_edit, has_comments: false };
            }
        }
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open_brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                open_brackets = open_brackets.saturating_sub(1);
            }
            TokenKind::Comment => piece.has_comments = true,
            _ => {}
        }
        if token.kind() != TokenKind::Whitespace {
            is_line_start = token.kind() == TokenKind::Newline;
        }
        piece.bytes.end = token.span().end();
        tokens.push(token);
        ensure!(
            tokens.len() <= MAX_TOKENS,
            "one part of it passes the limit of {} TOML tokens (keys, values, punctuation and line \
             ends) with no new [[stop]] or [[stop.edit]]",
            grouped(MAX_TOKENS as u64)
        );
    }
    check_tables(&tokens)?;
    pieces.push(piece);
    Ok(pieces)
}

/// Ignores the spaces and quotation marks that TOML allows in a header.
fn starts_with_header(text: &str, header: &str) -> bool {
    text.bytes().filter(|byte| !b" \t\"'".contains(byte)).take(header.len()).eq(header.bytes())
}

fn check_tables(tokens: &[Token]) -> Result<()> {
    let mut tables = 0;
    let mut count_table = |event: Event| {
        use EventKind::{ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        let opens_table =
            matches!(event.kind(), StdTableOpen | ArrayTableOpen | InlineTableOpen | KeySep);
        tables += u64::from(opens_table);
    };
    // Syntax errors are left for the `toml` crate, which words them well.
    parse_document(tokens, &mut RecursionGuard::new(&mut count_table, MAX_DEPTH), &mut ());
    ensure!(
        tables <= MAX_TABLES,
        "one part of it passes the limit of {} TOML tables (inline tables and dotted keys) with no \
         new [[stop]] or [[stop.edit]]",
        grouped(MAX_TABLES)
    );
    Ok(())
}
