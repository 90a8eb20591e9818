//! The whole screen, without a window.

mod faults;
mod overlay;
mod soak;
