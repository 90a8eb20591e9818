//! What is drawn on the board itself: the tool, the selection, a paste, and a gate's switches.

use super::action::Action;
use super::canvas::Canvas;
use super::theme::colour;
use super::{Frame, marks, thumbnail};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::render::{Thumbnail, Tiling};
use crate::viewer::{Command, Tool, Viewer};
use egui::{Align2, Color32, Context, CursorIcon, FontId, Stroke, TextureHandle, vec2};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Annotations {
    /// The cells that follow the pointer, pasted or dragged.
    floating: Option<(Arc<Cells>, TextureHandle)>,
}

impl Annotations {
    pub fn paint(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let (viewer, painter) = (frame.viewer, ctx.layer_painter(egui::LayerId::background()));
        let canvas = Canvas { painter, scene: viewer.scene(), grid: viewer.hub.status.grid };
        let (ink, selection) = (ctx.global_style().visuals.text_color(), &viewer.selection);
        marks::rule(&canvas, viewer);
        marks::census(&canvas, viewer, ink);
        for (text, x, y) in viewer.tour.iter().flat_map(|player| &player.stop().labels) {
            canvas.label(
                canvas.point(CellPos::new(*x, *y)),
                Align2::CENTER_CENTER,
                text,
                22.0,
                ink,
            );
        }
        gate(ctx, &canvas, frame, ink);
        let sought = viewer.appearance.sought_cell.map(|cell| CellRect::spanning(cell, cell));
        for copy in sought.into_iter().flat_map(|rect| canvas.copies(rect)) {
            canvas.outline(canvas.rect(copy).expand(3.0), ink, 0.0);
        }
        let selected = selection.rect.map(|rect| rect.translated(selection.dragged_by));
        for copy in selected.into_iter().flat_map(|rect| canvas.copies(rect)) {
            canvas.outline_cells(copy, canvas.accent(), 0.12);
        }

        let cell = viewer.pointer.position.map(|pixel| viewer.navigator.cell_at(pixel));
        let pasted = selection
            .ghost
            .as_ref()
            .zip(cell)
            .map(|(ghost, at)| ((&ghost.cells, ghost.rule), ghost.bounds, at));
        let dragged = (viewer.hub.status.selected.as_ref())
            .filter(|it| {
                Some(it.rect) == selection.rect && selection.dragged_by != CellPos::default()
            })
            .and_then(|it| {
                Some(((it.cells.as_ref()?, viewer.hub.status.rule), it.rect, selection.dragged_by))
            });
        match pasted.or(dragged) {
            Some((cells, bounds, offset)) => {
                self.paint_floating(ctx, &canvas, cells, bounds, offset)
            }
            None => {
                self.floating.take_if(|(cells, _)| Arc::strong_count(cells) == 1);
                cell.into_iter().for_each(|cell| cursor(ctx, &canvas, viewer, cell, ink));
            }
        }
    }

    fn paint_floating(
        &mut self,
        ctx: &Context,
        canvas: &Canvas,
        (cells, rule): (&Arc<Cells>, Rule),
        bounds: CellRect,
        offset: CellPos,
    ) {
        self.floating.take_if(|(drawn, _)| !Arc::ptr_eq(drawn, cells));
        let (palette, accent) = (canvas.scene.palette, canvas.accent());
        let draw =
            || thumbnail::upload(ctx, &Thumbnail::of(cells, rule, bounds, 2048), palette, accent);
        let texture = self.floating.get_or_insert_with(|| (cells.clone(), draw())).1.id();
        for copy in canvas.copies(bounds.translated(offset)) {
            canvas.outline_cells(copy, accent.gamma_multiply(0.6), 0.1);
            canvas.picture(copy, texture, Color32::WHITE.gamma_multiply(0.85));
        }
    }
}

fn cursor(ctx: &Context, canvas: &Canvas, viewer: &Viewer, cell: CellPos, ink: Color32) {
    if viewer.pointer.tool == Tool::Pan {
        ctx.set_cursor_icon(if viewer.pointer.is_dragging() {
            CursorIcon::Grabbing
        } else {
            CursorIcon::Default
        });
        return;
    }
    let is_over_selection =
        viewer.selection.contains(cell, canvas.grid) && !viewer.pointer.is_dragging();
    if viewer.pointer.tool == Tool::Select && is_over_selection {
        return ctx.set_cursor_icon(CursorIcon::Move);
    }
    ctx.set_cursor_icon(CursorIcon::Crosshair);
    let diameter = viewer.brush_diameter();
    let brush = canvas.rect(CellRect::centred(diameter, diameter).translated(cell));
    if diameter > 3 || canvas.scene.tiling == Tiling::Hexagons {
        canvas.painter.circle_stroke(
            brush.center(),
            brush.height() / 2.0,
            Stroke::new(1.5, canvas.accent()),
        );
    } else {
        canvas.outline(brush, canvas.accent(), 0.0);
    }
    let text = match viewer.selection.rect.filter(|_| viewer.pointer.is_dragging()) {
        Some(selection) => format!("{} × {}", selection.width, selection.height),
        None => {
            let CellPos { x, y } = canvas.grid.wrap(cell).unwrap_or(cell);
            format!("{x}, {y}")
        }
    };
    canvas.label(brush.right_bottom() + vec2(14.0, 12.0), Align2::LEFT_TOP, &text, 12.0, ink);
}

/// A logic gate's switches and its output, beside the guns and the lane that they stand for.
fn gate(ctx: &Context, canvas: &Canvas, frame: &mut Frame<'_>, ink: Color32) {
    let status = &frame.viewer.hub.status;
    let Some((circuit, values)) = status
        .origin
        .gate
        .as_ref()
        .and_then(|(entry, values)| Some((entry.circuit.as_ref()?, values)))
    else {
        return;
    };
    for (index, (input, &is_on)) in circuit.inputs.iter().zip(values).enumerate() {
        let area = egui::Area::new(egui::Id::unique(("gate input", index)))
            .pivot(Align2::CENTER_BOTTOM)
            .fade_in(false)
            .constrain(false);
        area.fixed_pos(canvas.point(input.at) + vec2(0.0, 12.0)).show(ctx, |ui| {
            ui.style_mut().override_font_id = Some(FontId::proportional(22.0));
            let switch = Action::from(Command::ToggleGateInput(index)).labelled(format!(
                "{} = {}",
                input.label,
                u8::from(is_on)
            ));
            switch.lit(is_on).show_sized(ui, frame, vec2(84.0, 34.0));
        });
    }
    let (value, ink) = match status.gate_output {
        Some(true) => ("1", colour(canvas.scene.palette.birth)),
        Some(false) => ("0", ink),
        None => ("...", ink),
    };
    canvas.outline(canvas.rect(circuit.output.probe), ink.gamma_multiply(0.6), 0.08);
    canvas.label(
        canvas.point(circuit.output.at),
        Align2::CENTER_CENTER,
        &format!("{} = {value}", circuit.output.label),
        24.0,
        ink,
    );
}
