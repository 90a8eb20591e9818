//! Paints a logic gate's switches and outputs, beside the guns and the lanes that they stand for.

use super::canvas::{Canvas, colour};
use crate::io::library::LogicGate;
use crate::session::Status;
use egui::{Align2, FontId, Rect, Stroke, StrokeKind, vec2};

/// Returns the share of their full size that the labels have. An adder has many, and they shrink
/// with it so that they stay apart.
fn scale(canvas: &Canvas, circuit: &LogicGate) -> f32 {
    if circuit.sum_at.is_some() { canvas.cell_points().clamp(0.4, 1.0) } else { 1.0 }
}

/// Lists each input's place, its text, and whether it is on.
pub(crate) fn switches(canvas: &Canvas, status: &Status) -> Vec<(Rect, String, bool)> {
    let Some((circuit, (_, values))) = status.origin.circuit().zip(status.origin.gate.as_ref())
    else {
        return Vec::new();
    };
    let scale = scale(canvas, circuit);
    Vec::from_iter(circuit.inputs.iter().zip(values).map(|(input, &is_on)| {
        let foot = canvas.point(input.at) + vec2(0.0, 12.0 * scale);
        let rect = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(84.0, 34.0) * scale);
        (rect, format!("{} = {}", input.label, u8::from(is_on)), is_on)
    }))
}

pub(super) fn paint(canvas: &Canvas, status: &Status) {
    let Some((circuit, (_, values))) = status.origin.circuit().zip(status.origin.gate.as_ref())
    else {
        return;
    };
    let palette = canvas.scene.palette;
    let scale = scale(canvas, circuit);
    let ink = canvas.ink();
    let ground = colour(palette.ground);
    let lit = colour(palette.birth);
    let leader = Stroke::new(1.0, ink.gamma_multiply(0.25));
    for ((rect, text, is_on), input) in switches(canvas, status).into_iter().zip(&circuit.inputs) {
        canvas.painter.line_segment([rect.center(), canvas.rect(input.eater).center_top()], leader);
        let (fill, ink) = if is_on { (lit, ground) } else { (colour(palette.lines), ink) };
        canvas.painter.rect(rect, 6, fill, Stroke::new(1.0, ground), StrokeKind::Outside);
        let font = FontId::proportional((22.0 * scale).round());
        canvas.painter.text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
    }
    for (output, value) in circuit.outputs.iter().zip(&status.gate_outputs) {
        let (value, ink) = match value {
            Some(true) => ("1", lit),
            Some(false) => ("0", ink),
            None => ("...", ink.gamma_multiply(0.6)),
        };
        let probe = canvas.rect(output.probe);
        let at = canvas.point(output.at);
        canvas.outline(probe, ink.gamma_multiply(0.6), 0.08);
        canvas.painter.line_segment([at, probe.clamp(at)], leader);
        let text = format!("{} = {value}", output.label);
        canvas.label(at, Align2::CENTER_CENTER, &text, (24.0 * scale).round(), ink);
    }
    if let Some(at) = circuit.sum_at {
        let text = circuit.sum(values, &status.gate_outputs);
        canvas.label(canvas.point(at), Align2::CENTER_CENTER, &text, (72.0 * scale).round(), ink);
    }
}
