//! The row over the playback bar: the scale, the views and the zoom.

use crate::life::numbers::{in_words, round_below};
use crate::render::View;
use crate::ui::action::{Action, ICON_BUTTON};
use crate::ui::frame::Frame;
use crate::ui::layout::{ABOVE_PLAYBACK, MARGIN};
use crate::ui::widgets::{BAR_PADDING, Card};
use crate::viewer::Command;
use egui::{Align2, Context, RichText, Sense, Stroke, vec2};

/// The greatest length of the scale bar, in points.
const MAX_SCALE_BAR: f64 = 130.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let offset = vec2(-MARGIN, -ABOVE_PLAYBACK);
    Card { name: "viewing", corner: Align2::RIGHT_BOTTOM, offset, margin: BAR_PADDING }.show(
        ctx,
        |ui| {
            ui.spacing_mut().interact_size.y = ICON_BUTTON;
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 9.0);
                for view in View::ALL {
                    Action::from(Command::SetView(view)).show_flat(ui, frame);
                }
                ui.separator();
                for command in [Command::ZoomOut, Command::ZoomIn, Command::Fit, Command::Follow] {
                    Action::from(command).show_icon(ui, frame);
                }
            });
        },
    );
    scale_bar(ctx, frame);
}

fn scale_bar(ctx: &Context, frame: &Frame<'_>) {
    let navigator = &frame.viewer.navigator;
    let cell_points = navigator.camera.zoom / navigator.pixel_ratio;
    let cells = round_below(MAX_SCALE_BAR / cell_points);
    let offset = vec2(MARGIN, -ABOVE_PLAYBACK);
    Card { name: "scale", corner: Align2::LEFT_BOTTOM, offset, margin: 7 }.show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.horizontal(|ui| {
            let length = (cells as f64 * cell_points) as f32;
            let (bar, _) = ui.allocate_exact_size(vec2(length, 8.0), Sense::hover());
            let corners = [bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()];
            ui.painter().line(corners.into(), Stroke::new(1.2, ui.visuals().text_color()));
            let text = format!("{} {}", in_words(cells), if cells == 1 { "cell" } else { "cells" });
            ui.label(RichText::new(text).size(11.5));
        });
    });
}
