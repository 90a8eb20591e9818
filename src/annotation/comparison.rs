//! Paints the borders and names of boards that are side by side, and their curves on one graph.

use super::canvas::{Canvas, colour};
use super::captions::BUTTONS;
use super::content::Annotations;
use crate::life::numbers::{briefly, compact};
use crate::render::{Palette, Rgb};
use crate::session::Status;
use egui::{Align2, Color32, FontId, Shape, Stroke, StrokeKind, pos2, vec2};

/// Returns the colour of a board's name and curve. The colours stay apart under colour blindness.
pub(crate) fn board_colour(board: usize, palette: &Palette) -> Color32 {
    let on_dark = [0x6cc4f5, 0xffb02e, 0x3ddba5, 0xf29ac9];
    let on_light = [0x0072b2, 0xb85c00, 0x007a59, 0xa8407a];
    colour(Rgb((if palette.is_light { on_light } else { on_dark })[board]))
}

pub(super) fn paint(canvas: &Canvas, annotations: &Annotations, status: &Status) {
    let palette = canvas.scene.palette;
    let size = if annotations.is_presenting { 26.0 } else { 18.0 };
    let boards = annotations.board_names.iter().zip(status.curves());
    for (board, (name, (population, _))) in boards.enumerate() {
        let pane = canvas.pane(board);
        let rect = pane.painter.clip_rect();
        let ink = board_colour(board, palette);
        let border = Stroke::new(2.0, colour(palette.ground).lerp_to_gamma(ink, 0.6));
        pane.painter.rect_stroke(rect, 0, border, StrokeKind::Inside);
        let is_under_bars = board < 2 && !annotations.is_presenting;
        let top = size + if is_under_bars { BUTTONS + 12.0 } else { 0.0 };
        let at = rect.center_top() + vec2(0.0, top);
        let name = pane.label(at, Align2::CENTER_TOP, name, size, ink);
        let below = name.center_bottom() + vec2(0.0, 0.22 * size);
        let alive = format!("{} alive", briefly(population));
        pane.label(below, Align2::CENTER_TOP, &alive, (0.7 * size).round(), canvas.ink());
    }
    if annotations.shows_graph && !annotations.board_names.is_empty() {
        graph(canvas, status);
    }
}

fn graph(canvas: &Canvas, status: &Status) {
    let palette = canvas.scene.palette;
    let painter = &canvas.painter;
    let card = Align2::CENTER_CENTER.anchor_size(canvas.whole().center(), vec2(280.0, 150.0));
    painter.rect_filled(card, 10, colour(palette.ground).gamma_multiply(0.92));
    let plot = card.shrink2(vec2(14.0, 26.0));
    let first = status.origin.generation();
    // The first generations of a soup would flatten the rest.
    let shown = first + (status.generation - first) / 50..=status.generation;
    let curves = Vec::from_iter(status.curves().map(|(_, graph)| {
        Vec::from_iter(graph.points().iter().copied().filter(|point| shown.contains(&point.0)))
    }));
    let peak = curves.iter().flatten().map(|point| point.1).max().unwrap_or(0).max(1);
    let place = |(generation, population): (u64, u128)| {
        let across = (generation - first) as f32 / (status.generation - first).max(1) as f32;
        let up = population as f32 / peak as f32;
        pos2(plot.left() + plot.width() * across, plot.bottom() - plot.height() * up)
    };
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, colour(palette.lines)));
    for (board, curve) in curves.into_iter().enumerate() {
        let mut points = Vec::from_iter(curve.into_iter().map(place));
        points.dedup_by_key(|point| (point.x / 2.0) as i32);
        painter.add(Shape::line(points, Stroke::new(2.0, board_colour(board, palette))));
    }
    let write = |at, anchor, text: String| {
        painter.text(at, anchor, text, FontId::proportional(14.0), canvas.ink())
    };
    let title = format!("Population, up to {}", compact(peak as f64));
    write(plot.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, title);
    let generation = format!("Generation {}", briefly(status.generation));
    write(plot.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, generation);
}
