//! The distances, in points, that keep the cards clear of each other.

/// The gap between cards, and between a card and the window's edge.
pub(super) const MARGIN: f32 = 10.0;

/// The distance from the top of the window to the cards that hang below the top row.
pub(super) const BELOW_TOP_ROW: f32 = 58.0;

pub(super) const PLAYBACK_HEIGHT: f32 = 80.0;

/// The distance from the bottom of the window to the row of view controls.
pub(super) const ABOVE_PLAYBACK: f32 = PLAYBACK_HEIGHT + 2.0 * MARGIN - 2.0;

/// The distance from the bottom of the window to the free space above every bar.
pub(super) const ABOVE_BARS: f32 = ABOVE_PLAYBACK + 48.0;

/// The distance from the top of the window to the free space below the summary.
pub(super) const BELOW_SUMMARY: f32 = 66.0;

/// The distance from the left of the window to the free space beside the tools.
pub(super) const RIGHT_OF_TOOLS: f32 = 62.0;
