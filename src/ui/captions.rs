//! A tour's caption, large enough to read from the back of a room.

use super::Frame;
use super::widgets::{self, Action};
use crate::life::numbers::grouped;
use crate::viewer::Command;
use egui::{Align2, Context, RichText, vec2};

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let Some(player) = &viewer.tour else { return };
    let screen = ctx.content_rect();
    let width = if viewer.appearance.is_presenting {
        screen.width() * 0.72
    } else {
        screen.width() - 540.0
    };
    let size =
        (screen.height() / if viewer.appearance.is_presenting { 28.0 } else { 36.0 }).max(14.0);
    widgets::card(
        ctx,
        "caption",
        Align2::CENTER_BOTTOM,
        vec2(0.0, -screen.height() / 40.0),
        |ui| {
            ui.set_width(width.max(240.0));
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(player.caption()).size(size));
                if let Some(differing) = viewer.hub.status.differing_cells {
                    let count = format!("Cells that differ: {}", grouped(differing));
                    ui.label(
                        RichText::new(count).size(size * 0.8).color(ui.visuals().warn_fg_color),
                    );
                }
            });
            if !viewer.appearance.is_presenting || player.is_paused {
                ui.horizontal(|ui| {
                    let label = if player.is_paused { "Go on" } else { "Pause tour" };
                    Action::from(Command::RunOrPause)
                        .labelled(label)
                        .lit(player.is_paused)
                        .show(ui, frame);
                    Action::from(Command::NextStop).show(ui, frame);
                    Action::from(Command::EndTour).show(ui, frame);
                    ui.weak(format!(
                        "{}: {} of {}",
                        player.tour.title,
                        player.index + 1,
                        player.tour.stops.len()
                    ));
                });
            }
        },
    );
}
