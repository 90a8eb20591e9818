//! The GPU engine against the naive reference.

mod calibration;
pub(super) mod exactness;
mod families;
mod memory;
mod sleeping;
mod soups;
