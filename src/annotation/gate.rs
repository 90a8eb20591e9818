//! Paints a logic gate's switches and its output, beside the guns and the lane that they stand for.

use super::canvas::{Canvas, colour};
use crate::session::Status;
use egui::{Align2, FontId, Rect, Stroke, StrokeKind, vec2};

/// Lists each input's place, its text, and whether it is on.
pub(crate) fn switches(canvas: &Canvas, status: &Status) -> Vec<(Rect, String, bool)> {
    let gate = status.origin.circuit().zip(status.origin.gate.as_ref());
    let inputs =
        gate.into_iter().flat_map(|(circuit, (_, values))| circuit.inputs.iter().zip(values));
    Vec::from_iter(inputs.map(|(input, &is_on)| {
        let foot = canvas.point(input.at) + vec2(0.0, 12.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(84.0, 34.0));
        (rect, format!("{} = {}", input.label, u8::from(is_on)), is_on)
    }))
}

pub(super) fn paint(canvas: &Canvas, status: &Status) {
    let Some(circuit) = status.origin.circuit() else { return };
    let palette = canvas.scene.palette;
    let ink = canvas.ink();
    let ground = colour(palette.ground);
    let lit = colour(palette.birth);
    for (rect, text, is_on) in switches(canvas, status) {
        let (fill, ink) = if is_on { (lit, ground) } else { (colour(palette.lines), ink) };
        canvas.painter.rect(rect, 6, fill, Stroke::new(1.0, ground), StrokeKind::Outside);
        let font = FontId::proportional(22.0);
        canvas.painter.text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
    }
    let (value, ink) = match status.gate_output {
        Some(true) => ("1", lit),
        Some(false) => ("0", ink),
        None => ("...", ink),
    };
    let output = &circuit.output;
    canvas.outline(canvas.rect(output.probe), ink.gamma_multiply(0.6), 0.08);
    let text = format!("{} = {value}", output.label);
    canvas.label(canvas.point(output.at), Align2::CENTER_CENTER, &text, 24.0, ink);
}
