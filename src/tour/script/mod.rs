//! LifeViewer's scripts, which forum posts carry in a pattern's comments between `[[` and `]]`.
//!
//! A script is only ever data. Teem takes a camera, a speed, waypoints and labels from it, and lists the
//! other commands.

mod model;
mod read;
mod stops;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

pub(crate) use model::Script;
pub(crate) use write::forum_post;
