//! Draws a board through a camera. The window and the exports share this renderer.
//!
//! A [`FieldMaker`] asks an engine to fill a [`Field`]: a texture of about the picture's size that
//! holds the density, heat and age of the cells in view. Heat marks what is changing, or where a
//! second future differs. The [`Composer`] colours a field and needs nothing else, so it can go on
//! drawing while the board is busy.

mod activity_search;
pub(crate) mod camera;
mod colour;
mod compose;
mod easing;
pub(crate) mod export;
mod exposure;
mod field;
mod field_targets;
mod framing;
mod layer;
mod navigator;
mod pass;
mod samples;
pub(crate) mod shaders;
mod shades;
mod split;
mod state_colours;
mod style;
mod subject;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tiling;
mod tint_balance;

pub(crate) use activity_search::{Sighting, find_activity};
pub(crate) use colour::Rgb;
pub(crate) use compose::Composer;
pub(crate) use easing::Easing;
pub(crate) use field::{Field, FieldMaker, Staleness, warm_up_activity};
pub(crate) use framing::Insets;
pub(crate) use layer::{Layer, Patch};
pub(crate) use navigator::Navigator;
pub(crate) use pass::{PICTURE_FORMAT, begin_clear_pass, begin_pass, picture_target};
pub(crate) use split::Split;
pub(crate) use state_colours::state_colours;
pub use style::View;
pub(crate) use style::{Drift, Metering, PALETTES, Palette, Scene};
pub(crate) use subject::FitBounds;
pub(crate) use thumbnail::Thumbnail;
pub(crate) use tiling::Tiling;
