//! Pattern files, as bytes. A reader is chosen by content, and `docs/formats.md` describes each.

pub(crate) mod apgcode;
mod archive;
mod b0;
mod budget;
mod builder;
mod coordinates;
mod detect;
mod encoding;
mod error;
mod kind;
mod life;
mod loaded;
mod losses;
mod macrocell;
mod mcell;
mod nodes;
mod npy;
mod options;
mod output;
mod picture;
mod plaintext;
mod raster;
mod read;
mod rle;
mod states;
mod teem;
#[cfg(test)]
mod tests;
mod text;
mod text_grid;
mod write;

pub(crate) use b0::B0Cells;
pub(crate) use budget::MinGzipSize;
pub use error::ReadError;
pub(crate) use kind::Format;
pub(crate) use loaded::{FileContents, HiddenMarkings, Loaded, Omission, Omissions};
pub(crate) use losses::{keeps_rule_and_grid, losses, needs_tree, why_unwritable};
pub(crate) use options::ReadOptions;
pub(crate) use read::{read, read_text};
pub(crate) use text::PRINTED_STATES;
pub(crate) use write::write;
