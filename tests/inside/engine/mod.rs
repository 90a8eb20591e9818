//! The GPU engine against the naive reference.

mod exactness;
mod memory;
mod sleeping;
mod soups;
