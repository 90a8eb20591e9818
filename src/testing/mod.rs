//! What the unit tests of several modules share.

mod fuzz;
pub mod gpu;
// The unit tests use only a part of what the integration tests do.
#[allow(dead_code)]
#[path = "../../tests/reference/mod.rs"]
pub mod reference;
pub mod shaders;
