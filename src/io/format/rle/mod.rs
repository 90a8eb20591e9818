//! Run-length encoding, with Golly's `#CXRLE` position and generation.

mod header;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;
