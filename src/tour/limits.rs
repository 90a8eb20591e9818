//! Limits on a tour's text, which are checked before it is parsed.
//!
//! A parsed TOML document takes about 100 bytes for each token, however short that is, and 1 KiB for
//! each table. So the size of a file says little about what it will cost.

use crate::life::numbers::grouped;
use anyhow::{Result, ensure};
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

pub(super) const MAX_FILE_BYTES: usize = 256 << 20;
const MAX_TOKENS: usize = 2_000_000;
const MAX_TABLES: u64 = 200_000;

/// A tour's fields nest far less deeply than this. The `toml` crate reports anything deeper.
const MAX_DEPTH: u32 = 80;

/// What the check has learnt of a text that is within the limits.
pub(super) struct Outline {
    pub has_comments: bool,
}

pub(super) fn check_length(bytes: usize) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it passes the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Ok(())
}

pub(super) fn check(text: &str) -> Result<Outline> {
    check_length(text.len())?;
    let tokens: Vec<Token> = Source::new(text).lex().take(MAX_TOKENS + 1).collect();
    ensure!(
        tokens.len() <= MAX_TOKENS,
        "it passes the limit of {} TOML tokens (keys, values, punctuation and line ends)",
        grouped(MAX_TOKENS as u64)
    );
    let mut tables = 0;
    let mut count_table = |event: Event| {
        use EventKind::{ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        let opens_table =
            matches!(event.kind(), StdTableOpen | ArrayTableOpen | InlineTableOpen | KeySep);
        tables += u64::from(opens_table);
    };
    // Syntax errors are left for the `toml` crate, which words them well.
    parse_document(&tokens, &mut RecursionGuard::new(&mut count_table, MAX_DEPTH), &mut ());
    ensure!(
        tables <= MAX_TABLES,
        "it passes the limit of {} TOML tables (stops, edits, boards and dotted keys)",
        grouped(MAX_TABLES)
    );
    Ok(Outline { has_comments: tokens.iter().any(|token| token.kind() == TokenKind::Comment) })
}
