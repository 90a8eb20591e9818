//! Paints captions, counters and a scale bar, large enough to read from the back of a room.

use super::canvas::{Canvas, colour};
use super::content::Annotations;
use crate::life::numbers::{grouped, in_words, round_below};
use crate::session::Status;
use egui::text::LayoutJob;
use egui::{Align, Align2, FontId, Galley, Painter, Pos2, Stroke, vec2};
use std::sync::Arc;

/// A row of buttons takes this many points, at the top or the bottom of the window.
pub(super) const BUTTONS: f32 = 44.0;

/// Returns the height of a line of text, in points.
fn size_on(canvas: &Canvas, annotations: &Annotations) -> f32 {
    let whole = canvas.whole();
    let lines = if annotations.is_presenting { 23.0 } else { 32.0 };
    (whole.height().min(whole.width() / 1.2) / lines).round().max(12.0)
}

/// Wraps text into as few rows as `widest` allows, and narrows those until they are about equal.
fn evenly_wrapped(painter: &Painter, text: &str, size: f32, widest: f32) -> Arc<Galley> {
    let within = |width: f32| {
        let font = FontId::proportional(size);
        let job = LayoutJob::simple(text.into(), font, egui::Color32::PLACEHOLDER, width);
        painter.layout_job(LayoutJob { halign: Align::Center, ..job })
    };
    let mut best = within(widest);
    let mut too_narrow = best.size().x / 2.0;
    let mut enough = widest;
    while best.rows.len() > 1 && enough - too_narrow > size / 2.0 {
        let width = (too_narrow + enough) / 2.0;
        let tried = within(width);
        if tried.rows.len() > best.rows.len() {
            too_narrow = width;
        } else {
            best = tried;
            enough = width;
        }
    }
    best
}

pub(super) fn caption(canvas: &Canvas, annotations: &Annotations) {
    if annotations.caption.trim().is_empty() {
        return;
    }
    let whole = canvas.whole();
    let mut size = size_on(canvas, annotations);
    let wrapped =
        |size| evenly_wrapped(&canvas.painter, &annotations.caption, size, whole.width() * 0.9);
    let mut galley = wrapped(size);
    while galley.size().y > whole.height() * 0.4 && size > 12.0 {
        size = (size * 0.85).round();
        galley = wrapped(size);
    }
    let lift = size + if annotations.is_presenting { 0.0 } else { BUTTONS };
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(whole.center_bottom() - vec2(0.0, lift), galley.size());
    let backing = colour(canvas.scene.palette.ground).gamma_multiply(0.92);
    canvas.painter.rect_filled(rect.expand2(vec2(0.7, 0.35) * size), 0.4 * size, backing);
    canvas.painter.galley(rect.center_top(), galley, canvas.ink());
}

/// A presentation with a caption always shows the butterfly's count. The window has a card for that.
pub(super) fn counters(canvas: &Canvas, annotations: &Annotations, status: &Status) {
    let is_shown = annotations.shows_counters;
    let counts_twin = annotations.is_presenting && (is_shown || !annotations.caption.is_empty());
    let size = (0.85 * size_on(canvas, annotations)).round();
    let (mut at, anchor) = if annotations.is_presenting {
        (canvas.whole().left_top() + vec2(1.0, 0.7) * size, Align2::LEFT_TOP)
    } else {
        (canvas.whole().right_top() + vec2(-size, BUTTONS + size), Align2::RIGHT_TOP)
    };
    let mut write_line = |text: String, ink| {
        at.y = canvas.label(at, anchor, &text, size, ink).bottom() + 0.35 * size;
    };
    if is_shown {
        write_line(format!("Generation {}", grouped(status.generation)), canvas.ink());
    }
    if is_shown && status.compared.is_empty() {
        write_line(format!("Population {}", grouped(status.population)), canvas.ink());
    }
    if counts_twin && let Some(cells) = status.differing_cells {
        write_line(format!("Cells that differ: {}", grouped(cells)), canvas.accent());
    }
    if annotations.shows_scale {
        scale_bar(canvas, at, anchor, size);
    }
}

/// Paints a bar that is a round number of cells long, with that number under it.
fn scale_bar(canvas: &Canvas, at: Pos2, anchor: Align2, size: f32) {
    let cell_points = f64::from(canvas.cell_points());
    let cells = round_below(f64::from(9.0 * size) / cell_points);
    let length = (cells as f64 * cell_points) as f32;
    let bar = anchor.anchor_size(at + vec2(0.0, 0.3 * size), vec2(length, 0.35 * size));
    let backing = colour(canvas.scene.palette.ground).gamma_multiply(0.85);
    canvas.painter.rect_filled(bar.expand(size / 3.0), 4, backing);
    let corners = [bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()];
    canvas.painter.line(corners.into(), Stroke::new(size / 12.0, canvas.ink()));
    let text = format!("{} {}", in_words(cells), if cells == 1 { "cell" } else { "cells" });
    canvas.label(at + vec2(0.0, 1.1 * size), anchor, &text, size, canvas.ink());
}

#[test]
fn a_caption_s_rows_are_about_equally_long() {
    let text = "Life has no chance in it: the same start always gives the very same future.";
    let mut output = egui::Context::default().run_ui(Default::default(), |ui| {
        let one_row = evenly_wrapped(ui.painter(), text, 30.0, 1e4).size().x;
        let galley = evenly_wrapped(ui.painter(), text, 30.0, 0.95 * one_row);
        let widths = Vec::from_iter(galley.rows.iter().map(|row| row.size.x / one_row));
        assert!(widths.len() == 2 && widths.iter().all(|&it| it > 0.42), "{widths:?}");
    });
    output.textures_delta.set.clear();
}
