//! Reads the Life Lexicon from the web pages in Golly's help.

use super::folders::golly_folder;
use crate::io::format::read_text;
use crate::io::library::simplified;
use crate::io::printable::printable;
use crate::life::pattern::{Notes, Pattern};
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

pub(crate) const LEXICON_CREDIT: &str =
    "From the Life Lexicon, by Stephen Silver and its contributors, under CC BY-SA 3.0.";

const ENTRY_START: &str = "<p><a name=";
const PATTERN_START: &str = "<a href=\"lexpatt:\">";

#[derive(Debug)]
pub(crate) struct Term {
    pub name: String,
    /// Paragraphs of plain text, with an empty line between them.
    pub definition: String,
    /// The rows of the entry's first pattern, if it has one.
    rows: Option<String>,
}

/// Returns the Lexicon's terms in its own order, or none if it is not installed.
pub(crate) fn terms() -> &'static [Term] {
    static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
        let Some(folder) = golly_folder("Help/Lexicon") else { return Vec::new() };
        let read = |initial: char| std::fs::read(folder.join(format!("lex_{initial}.htm"))).ok();
        let pages = ['1'].into_iter().chain('a'..='z').filter_map(read);
        pages.flat_map(|page| terms_on(&String::from_utf8_lossy(&page))).collect()
    });
    &TERMS
}

pub(super) fn terms_on(page: &str) -> Vec<Term> {
    let term = |entry: &str| {
        // A rule follows the last entry of a page.
        let (name, body) = entry.split("<hr>").next()?.split_once("<b>")?.1.split_once("</b>")?;
        let rows = body.split_once(PATTERN_START).and_then(|(_, rest)| rest.split_once("</a>"));
        // In a diagram, letters mark dead cells that the text refers to. The entries on file
        // formats have other text there, which has digits.
        let rows = rows.map(|(rows, _)| {
            let is_diagram = !rows.contains(|it: char| it.is_ascii_digit());
            rows.trim().replace(|it: char| is_diagram && it.is_ascii_lowercase(), ".")
        });
        Some(Term { name: plain_text(name), definition: definition(body), rows })
    };
    page.split(ENTRY_START).skip(1).filter_map(term).collect()
}

/// Leaves out the diagrams and the tables, which need a fixed-width font.
fn definition(body: &str) -> String {
    let mut pieces = body.split("<pre>");
    let first = pieces.next();
    let later = pieces.filter_map(|piece| Some(piece.split_once("</pre>")?.1));
    let paragraphs = first.into_iter().chain(later).flat_map(|text| text.split("<p>"));
    Vec::from_iter(paragraphs.map(plain_text).filter(|text| !text.is_empty())).join("\n\n")
}

fn plain_text(html: &str) -> String {
    let html = html.replace("<sup>", "^");
    let mut pieces = html.split('<');
    let first = pieces.next();
    let after_tags = pieces.filter_map(|piece| Some(piece.split_once('>')?.1));
    let text = String::from_iter(first.into_iter().chain(after_tags));
    let words = Vec::from_iter(text.split_whitespace());
    printable(&html_escape::decode_html_entities(&words.join(" ")))
}

impl Term {
    /// Finds a term, whatever its case, spaces and punctuation.
    pub fn named(name: &str) -> Option<&'static Self> {
        // The terms are added from the last, so that the first of two with one name stays.
        static BY_NAME: LazyLock<FxHashMap<String, &Term>> = LazyLock::new(|| {
            terms().iter().rev().map(|term| (simplified(&term.name), term)).collect()
        });
        BY_NAME.get(&simplified(name)).copied()
    }

    /// Returns the term that this one is another name for, or else this one.
    pub fn main_entry(&'static self) -> &'static Self {
        self.definition.strip_prefix("= ").and_then(Self::named).unwrap_or(self)
    }

    pub fn has_pattern(&self) -> bool {
        self.rows.is_some()
    }

    pub fn pattern(&self) -> Result<Pattern> {
        let rows = self
            .rows
            .as_ref()
            .with_context(|| format!("the Lexicon has no pattern for {}", self.name))?;
        let comments =
            self.definition.lines().chain(["", LEXICON_CREDIT]).map(String::from).collect();
        let notes = Notes { name: Some(self.name.clone()), comments, ..Notes::default() };
        Ok(Pattern { notes, ..read_text(rows)? })
    }
}
