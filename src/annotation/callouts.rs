//! Paints the labels that point at the parts of a showpiece.

use super::canvas::Canvas;
use crate::session::Status;
use egui::{Align2, FontId, Rect, Stroke, vec2};

/// A part is labelled while it is between these many points across.
const VISIBLE_SIZES: std::ops::Range<f32> = 12.0..2500.0;

/// A label takes the first of these offsets from its part at which it is clear of the others.
const OFFSETS: [[f32; 2]; 4] = [[36.0, -48.0], [-36.0, -48.0], [36.0, 48.0], [-36.0, 48.0]];

pub(super) fn paint(canvas: &Canvas, status: &Status, is_presenting: bool) {
    // Under another rule the parts do not last.
    if status.rule != status.origin.rule_and_grid().0 {
        return;
    }
    let ink = canvas.ink();
    let text_size = if is_presenting { 20.0 } else { 15.0 };
    let stroke = Stroke::new(1.2, ink.gamma_multiply(0.7));
    let mut taken: Vec<Rect> = Vec::new();
    for callout in status.origin.callouts {
        let Some(cell) = callout.place_at(status.generation) else { continue };
        let part = canvas.cell(cell).center();
        if !VISIBLE_SIZES.contains(&(callout.size as f32 * canvas.cell_points()))
            || !canvas.whole().contains(part)
        {
            continue;
        }
        let font = FontId::proportional(text_size);
        let size = canvas.painter.layout_no_wrap(callout.text.clone(), font, ink).size();
        let places = OFFSETS.into_iter().map(|[x, y]| {
            let anchor = if x > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            anchor.anchor_size(part + vec2(x, y), size).expand(6.0)
        });
        let is_free = |rect: &Rect| {
            canvas.whole().shrink(60.0).contains_rect(*rect)
                && taken.iter().all(|it| !it.intersects(*rect))
        };
        let Some(rect) = places.into_iter().find(is_free) else { continue };
        canvas.painter.line_segment([part, rect.clamp(part)], stroke);
        canvas.painter.circle_filled(part, 2.5, ink);
        canvas.label(rect.center(), Align2::CENTER_CENTER, &callout.text, text_size, ink);
        taken.push(rect);
    }
}
