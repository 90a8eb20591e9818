//! Tests that need the crate's private modules. `src/lib.rs` mounts this folder.

mod engine;
mod gpu;
mod library;
mod reference;
