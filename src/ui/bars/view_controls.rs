//! The row over the playback bar: the key to the colours, the scale, the views and the zoom.

use super::colour_key;
use crate::life::numbers::{in_words, round_below};
use crate::render::View;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::layout::{ABOVE_PLAYBACK, MARGIN};
use crate::ui::widgets::{self, Card};
use crate::viewer::{AppearanceCommand, CameraCommand};
use egui::{Align2, Context, RichText, Sense, Stroke, vec2};

/// The greatest length of the scale bar, in points.
const MAX_SCALE_BAR: f64 = 130.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let offset = vec2(-MARGIN, -ABOVE_PLAYBACK);
    Card::new("viewing", Align2::RIGHT_BOTTOM, offset).show(ctx, |ui| {
        widgets::toolbar(ui, |ui| {
            for view in View::ALL {
                Action::from(AppearanceCommand::SetView(view)).show_flat(ui, frame);
            }
            ui.separator();
            for command in [
                CameraCommand::ZoomOut,
                CameraCommand::ZoomIn,
                CameraCommand::Fit,
                CameraCommand::FindActivity,
                CameraCommand::Follow,
            ] {
                Action::from(command).show_icon(ui, frame);
            }
        });
    });
    key_and_scale(ctx, frame);
}

fn key_and_scale(ctx: &Context, frame: &Frame<'_>) {
    let navigator = &frame.viewer.navigator;
    let cell_points = navigator.camera.zoom / navigator.pixel_ratio;
    let cells = round_below(MAX_SCALE_BAR / cell_points);
    let offset = vec2(MARGIN, -ABOVE_PLAYBACK);
    let card = Card::new("scale", Align2::LEFT_BOTTOM, offset).padded(7);
    card.show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.horizontal(|ui| {
            colour_key::show(ui, &frame.viewer.scene(), &frame.viewer.board.status.rule);
            let length = (cells as f64 * cell_points) as f32;
            let (bar, _) = ui.allocate_exact_size(vec2(length, 8.0), Sense::hover());
            let corners = [bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()];
            ui.painter().line(corners.into(), Stroke::new(1.2, ui.visuals().text_color()));
            let text = format!("{} {}", in_words(cells), if cells == 1 { "cell" } else { "cells" });
            ui.label(RichText::new(text).size(11.5));
        });
    });
}
