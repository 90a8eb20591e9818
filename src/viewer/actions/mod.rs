//! What the viewer does that involves several of its parts.
//!
//! `lifecycle` has the window's entry points, and `execute` hands each command to its owner. Every
//! new board goes through `opening`.

mod boards;
mod camera;
mod census;
mod clipboard;
mod execute;
mod exports;
mod files;
mod following;
mod lifecycle;
mod machines;
mod opening;
mod pictures;
mod quitting;
mod results;
mod saving;
mod scripts;
mod selection;
mod soups;
mod tours;
