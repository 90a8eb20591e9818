#![allow(dead_code, unused_imports)]
mod camera;
mod census;
mod engine;
mod files;
mod format;
mod geometry;
mod gpu;
mod library;
mod pattern;
mod progress;
mod render;
mod rule;
pub use engine::*; pub use gpu::*; pub use geometry::*; pub use rule::*; pub use pattern::*;

#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod tests;
