//! What is always on show, around the edges of the window. None of it moves as the rest changes.

pub(super) mod minimap;
mod panel_buttons;
mod playback;
mod summary;
mod timeline;
mod tools;
mod view_controls;

use super::{Frame, MARGIN};
use egui::Context;

/// From the bottom of the window: to the row over the playback bar, and to above that row.
const ABOVE_PLAYBACK: f32 = playback::HEIGHT + 2.0 * MARGIN - 2.0;
pub(super) const ABOVE_BARS: f32 = ABOVE_PLAYBACK + 48.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>, map: Option<minimap::Picture>) {
    summary::show(ctx, frame);
    panel_buttons::show(ctx, frame);
    // A tour has the bottom of the window for its captions.
    if frame.viewer.tour.is_none() {
        tools::show(ctx, frame);
        playback::show(ctx, frame);
        view_controls::show(ctx, frame);
        minimap::show(ctx, frame, map);
    }
}
