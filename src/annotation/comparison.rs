//! Paints the borders and names of boards that are side by side, and their curves on one graph.

use super::canvas::{Canvas, colour};
use super::captions::BUTTONS;
use super::content::Annotations;
use crate::life::numbers::{briefly, compact};
use crate::render::{Palette, Rgb};
use crate::session::Status;
use egui::{Align2, Color32, FontId, Shape, Stroke, StrokeKind, pos2, vec2};

const GRAPH_STEPS: u32 = 110;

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
        // The name is dark on a solid plate of the board's colour, so no cells show through it.
        let ground = colour(palette.ground);
        let text = pane.painter.layout_no_wrap(name.clone(), FontId::proportional(size), ground);
        let name = Align2::CENTER_TOP.anchor_size(at, text.size());
        pane.painter.rect_filled(name.expand2(vec2(0.5, 0.15) * size), 6, ink);
        pane.painter.galley(name.min, text, ground);
        let below = name.center_bottom() + vec2(0.0, 0.3 * size);
        let alive = format!("{} alive", briefly(population));
        pane.label(below, Align2::CENTER_TOP, &alive, (0.7 * size).round(), canvas.ink());
    }
    if annotations.shows_graph && !annotations.board_names.is_empty() {
        graph(canvas, annotations, status);
    }
}

/// Returns a curve's population at a generation, between the points that were recorded.
fn population_at(points: &[(u64, u128)], generation: u64) -> f32 {
    let after = points.partition_point(|point| point.0 < generation);
    let ends = points.get(after.saturating_sub(1)).zip(points.get(after).or(points.last()));
    ends.map_or(0.0, |(&(first, from), &(last, to))| {
        let part = generation.saturating_sub(first) as f32 / (last - first).max(1) as f32;
        from as f32 + (to as f32 - from as f32) * part.min(1.0)
    })
}

fn graph(canvas: &Canvas, annotations: &Annotations, status: &Status) {
    let palette = canvas.scene.palette;
    let painter = &canvas.painter;
    // The graph stands where the boards meet: between two names, or at the corner of four boards.
    let whole = canvas.whole();
    let size = vec2(250.0, 130.0);
    let top = if annotations.is_presenting { 12.0 } else { BUTTONS + 24.0 };
    let card = match annotations.board_names.len() {
        2 => Align2::CENTER_TOP.anchor_size(whole.center_top() + vec2(0.0, top), size),
        _ => Align2::CENTER_CENTER.anchor_size(whole.center(), size),
    };
    painter.rect(
        card,
        10,
        colour(palette.ground),
        Stroke::new(1.0, colour(palette.lines)),
        StrokeKind::Inside,
    );
    let plot = card.shrink2(vec2(14.0, 26.0));
    // The boards are counted at different generations, so all curves are sampled anew at the same
    // ones. The first generations of a soup are left out, since they would flatten the rest.
    let span = (status.generation - status.origin.generation()) as f64;
    let generation_at = |step: u32| {
        let part = 0.02 + 0.98 * f64::from(step) / f64::from(GRAPH_STEPS);
        status.origin.generation() + (span * part).ceil() as u64
    };
    let curves = Vec::from_iter(status.curves().map(|(_, graph)| {
        Vec::from_iter(
            (0..=GRAPH_STEPS).map(|step| population_at(graph.points(), generation_at(step))),
        )
    }));
    let peak = curves.iter().flatten().copied().fold(1.0, f32::max);
    let place = |(step, population): (usize, f32)| {
        let across = step as f32 / GRAPH_STEPS as f32;
        pos2(plot.left() + plot.width() * across, plot.bottom() - plot.height() * population / peak)
    };
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, colour(palette.lines)));
    for (board, curve) in curves.into_iter().enumerate() {
        let points = curve.into_iter().enumerate().map(place).collect();
        painter.add(Shape::line(points, Stroke::new(2.0, board_colour(board, palette))));
    }
    let write = |at, anchor, text: String| {
        painter.text(at, anchor, text, FontId::proportional(14.0), canvas.ink())
    };
    let title = format!("Population, up to {}", compact(peak.into()));
    write(plot.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, title);
    let generation = format!("Generation {}", briefly(status.generation));
    write(plot.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, generation);
}

#[test]
fn a_curve_has_a_value_between_and_beyond_its_points() {
    let points = [(10, 100), (30, 200)];
    assert_eq!(
        [0, 10, 15, 30, 99].map(|at| population_at(&points, at)),
        [100.0, 100.0, 125.0, 200.0, 200.0]
    );
}
