//! Finds out what is on a board and when it settled, for one board or for many soups.

pub(crate) mod census;
pub(crate) mod experiment;
mod gcd;
pub(crate) mod stability;
