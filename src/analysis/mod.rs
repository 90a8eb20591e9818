//! What is on a board, and when it settled.

pub(crate) mod census;
pub(crate) mod experiment;
pub(crate) mod stability;
