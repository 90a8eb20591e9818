//! Lists of cells, one a row: Life 1.06, bare pairs, and tables as spreadsheets save them.

mod columns;
mod fields;
mod read;

pub(super) use columns::Columns;
pub(super) use fields::{
    Splitter, integer_pair, is_empty_row, not_a_pair, separator_of, whole_number,
};
pub(super) use read::{check_titles, is_pair, is_row, read, starts_with_label};
