//! Tests that need the crate's private modules. `src/lib.rs` mounts this folder.

mod census;
mod engine;
mod files;
mod formats;
mod gpu;
mod library;
mod reference;
mod rules;
