//! Lists of cells, one a row: Life 1.06, bare pairs, and tables as spreadsheets save them.

mod columns;
mod read;

pub(super) use columns::Columns;
pub(super) use read::{check_titles, read, starts_with_label};
