//! What the readers of text formats share: lines, the ways to classify one, and the metadata.

mod fields;
mod lines;
mod markers;
mod metadata;
mod script;
mod symbols;

pub(super) use fields::{
    SEPARATORS, Splitter, integer_pair, is_empty_row, is_missing_value, is_number_row, is_pair,
    not_a_pair, parse_number, separator_of, whole_number,
};
pub(super) use lines::{
    LINE_LIMIT, Line, Lines, OwnedLine, line_length, split_line, strip_prefix_any_case,
};
pub(super) use markers::{
    RleField, Signature, holds_cells, is_generation_title, is_rle_header, rle_field, rule_line,
    signature, starts_pattern, tagged,
};
pub(super) use metadata::{Metadata, NOTE_LIMIT, too_many_notes};
pub(super) use script::is_code;
pub(crate) use symbols::PRINTED_STATES;
pub(super) use symbols::{
    is_comment, is_dead, is_live, is_printed_row, is_row, separator_in, split_row, symbol_of,
    symbols_in,
};
