//! The permanent cards around the edges of the window. They stay put as other cards come and go.

mod colour_key;
pub(super) mod minimap;
mod panel_buttons;
mod playback;
mod summary;
mod timeline;
mod tools;
mod view_controls;

use super::frame::Frame;
use egui::Context;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>, map: Option<minimap::MinimapTexture>) {
    summary::show(ctx, frame);
    panel_buttons::show(ctx, frame);
    // A tour uses the bottom of the window for its captions.
    if frame.viewer.tour.is_none() {
        tools::show(ctx, frame);
        playback::show(ctx, frame);
        view_controls::show(ctx, frame);
        minimap::show(ctx, frame, map);
    }
}
