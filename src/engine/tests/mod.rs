//! Tests of the engines that need more than the public API. The main comparison with the CPU
//! reference is `tests/gpu_vs_reference.rs`.

mod calibration;
mod memory;
mod sleeping;
mod soups;
mod switching;
mod tunings;
