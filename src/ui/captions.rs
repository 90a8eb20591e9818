//! Words along the bottom: the hint of the intro, or a tour's caption, which is large enough to read
//! from the back of a room.

use super::Frame;
use super::action::Action;
use super::bars::ABOVE_BARS;
use super::widgets::{Card, ROOMY};
use crate::life::numbers::grouped;
use crate::viewer::{Command, Panel};
use egui::{Align2, Context, RichText, vec2};

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    if viewer.intro.is_some()
        && viewer.appearance.panel.is_none()
        && !viewer.appearance.is_presenting
    {
        hint(ctx, frame);
    }
    let Some(player) = &viewer.tour else { return };
    let screen = ctx.content_rect();
    let width =
        if viewer.appearance.is_presenting { screen.width() * 0.72 } else { screen.width() * 0.6 };
    let size =
        (screen.height() / if viewer.appearance.is_presenting { 28.0 } else { 36.0 }).max(14.0);
    let offset = vec2(0.0, -screen.height() / 40.0);
    Card { name: "caption", corner: Align2::CENTER_BOTTOM, offset, margin: ROOMY }.show(
        ctx,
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

fn hint(ctx: &Context, frame: &mut Frame<'_>) {
    let offset = vec2(0.0, -ABOVE_BARS - 6.0);
    Card { name: "hint", corner: Align2::CENTER_BOTTOM, offset, margin: 8 }.show(ctx, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(16.0));
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal(|ui| {
            ui.label("  Scroll to zoom, drag to pan, or");
            Action::from(Command::Toggle(Panel::Tours))
                .labelled("take a tour")
                .lit(true)
                .show(ui, frame);
        });
    });
}
