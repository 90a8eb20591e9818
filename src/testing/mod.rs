//! What the unit tests of several modules share.

mod fuzz;
pub mod gpu;
#[path = "../../tests/reference/mod.rs"]
pub mod reference;
pub mod shaders;
