//! Tests of the whole screen, without a window.

mod faults;
mod frames;
mod overlay;
mod pictures;
mod soak;
mod window;
