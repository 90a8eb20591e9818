//! The GPU engine against the naive reference.

mod exactness;
mod memory;
mod shaders;
mod sleeping;
mod soups;
