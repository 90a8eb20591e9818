//! Golly's macrocell format: a quadtree in which equal squares are written once.
//!
//! A node of level k is a square of side 2^k. The root is centred on the origin, but one row down:
//! its south-east quarter starts at (0, 1).

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;
