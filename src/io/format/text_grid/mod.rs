//! Rows of two symbols: `.cells` files, grids that were typed by hand, and arrays from programs.

mod arrays;
mod layout;
mod read;
mod rows;

pub(super) use arrays::{opens_array, read_array};
pub(super) use layout::{Layout, could_be_ruler, is_dblife_offset, is_ruler};
pub(super) use read::{is_sentence, read};
pub(super) use rows::RowReader;
