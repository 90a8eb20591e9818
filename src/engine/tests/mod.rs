//! The GPU engine against the naive reference.

mod calibration;
mod exactness;
mod memory;
mod pacing;
mod sleeping;
mod soups;
