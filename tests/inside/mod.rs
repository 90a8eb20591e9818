//! Tests that need the crate's private modules. `src/lib.rs` mounts this folder.

mod census;
mod engine;
mod faults;
mod files;
mod formats;
mod gpu;
mod library;
mod overlay;
mod pictures;
mod reference;
mod rules;
mod session;
mod shaders;
mod soak;
mod stability;
mod viewer;
