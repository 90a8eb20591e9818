//! What is on a board, and when it settled.

pub(crate) mod census;
pub(crate) mod experiment;
mod gcd;
pub(crate) mod stability;
