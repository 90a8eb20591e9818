//! Paints over the board itself: the legend, the tool's cursor, the selection and a paste.

use super::frame::Frame;
use super::thumbnails;
use crate::analysis::census::ObjectKind;
use crate::annotation::{Canvas, colour, is_still_there, short_name, switches};
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::render::{Thumbnail, Tiling};
use crate::viewer::{BoardCommand, Tool, Viewer};
use egui::{
    Align2, Color32, Context, CursorIcon, Role, Sense, Stroke, TextureHandle, WidgetInfo, vec2,
};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Annotations {
    floating: Option<FloatingTexture>,
}

/// The cells that follow the pointer, because they are being pasted or dragged.
struct Floating<'a> {
    cells: &'a Arc<Cells>,
    rule: &'a Rule,
    bounds: CellRect,
    offset: CellPos,
}

struct FloatingTexture {
    cells: Arc<Cells>,
    texture: TextureHandle,
}

fn floating(viewer: &Viewer, pointed: Option<CellPos>) -> Option<Floating<'_>> {
    let status = &viewer.board.status;
    if let Some(paste) = &viewer.selection.paste
        && let Some(offset) = pointed.map(|cell| paste.offset_at(cell, status.grid))
    {
        return Some(Floating {
            cells: &paste.cells,
            rule: &paste.rule,
            bounds: paste.bounds,
            offset,
        });
    }
    let selected = status.selected.as_ref().filter(|it| Some(it.rect) == viewer.selection.rect)?;
    let cells = selected.cells.as_ref()?;
    let offset = viewer.selection.dragged_by;
    let is_dragged = offset != CellPos::default();
    is_dragged.then_some(Floating { cells, rule: &status.rule, bounds: selected.rect, offset })
}

impl Annotations {
    pub fn paint(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let viewer = frame.viewer;
        let status = &frame.viewer.board.status;
        let whole = Canvas::new(ctx, viewer.scene(), status.grid);
        viewer.annotations().paint(&whole, status);
        let canvas = whole.pane(0);
        let ink = whole.ink();
        let selection = &viewer.selection;
        label_hovered_object(&canvas, viewer);
        switch_buttons(ctx, &canvas, frame);
        let sought = viewer.appearance.outlined_cell.map(|cell| CellRect::spanning(cell, cell));
        for copy in sought.into_iter().flat_map(|rect| canvas.copies(rect)) {
            canvas.outline(canvas.rect(copy).expand(3.0), ink, 0.0);
        }
        // A tour points at what it wants to show with its own labels.
        if let Some(cell) = status.flipped_cell.filter(|_| viewer.tour.is_none()) {
            mark_flip(&canvas, cell);
        }
        let selected = selection.rect.map(|rect| rect.translated(selection.dragged_by));
        for copy in selected.into_iter().flat_map(|rect| canvas.copies(rect)) {
            canvas.outline_cells(copy, canvas.accent(), 0.12);
        }

        let cell = viewer.pointer.position.map(|pixel| viewer.navigator.cell_at(pixel));
        if let Some(floating) = floating(viewer, cell) {
            let placed = floating.bounds.translated(floating.offset);
            self.paint_floating(ctx, &canvas, floating);
            return label_place(&canvas, placed, ink);
        }
        self.floating.take_if(|it| Arc::strong_count(&it.cells) == 1);
        if let Some(cell) = cell {
            cursor(ctx, &canvas, viewer, cell, ink);
        }
    }

    fn paint_floating(&mut self, ctx: &Context, canvas: &Canvas, floating: Floating<'_>) {
        let Floating { cells, rule, bounds, offset } = floating;
        let accent = canvas.accent();
        self.floating.take_if(|it| !Arc::ptr_eq(&it.cells, cells));
        let upload = || {
            let thumbnail = Thumbnail::of(cells, rule, bounds, 2048);
            let texture = thumbnails::upload(ctx, &thumbnail, canvas.scene.palette, accent);
            FloatingTexture { cells: cells.clone(), texture }
        };
        let texture = self.floating.get_or_insert_with(upload).texture.id();
        for copy in canvas.copies(bounds.translated(offset)) {
            canvas.outline_cells(copy, accent.gamma_multiply(0.6), 0.1);
            canvas.picture(copy, texture, Color32::WHITE.gamma_multiply(0.85));
        }
    }
}

/// Says where the top left of floating cells will land. The label stays in view if that corner does not.
fn label_place(canvas: &Canvas, cells: CellRect, ink: Color32) {
    let CellPos { x, y } = canvas.grid.wrap(cells.top_left()).unwrap_or(cells.top_left());
    let at = canvas
        .whole()
        .shrink2(vec2(120.0, 120.0).min(canvas.whole().size() / 2.0))
        .clamp(canvas.rect(cells).left_top());
    canvas.label(at - vec2(0.0, 8.0), Align2::LEFT_BOTTOM, &format!("{x}, {y}"), 12.0, ink);
}

/// Rings the cell that the butterfly flipped, at a size that shows at any zoom.
fn mark_flip(canvas: &Canvas, cell: CellPos) {
    let nearest =
        Point::corner_of(cell).nearest_copy(canvas.scene.camera.centre, canvas.grid.periods());
    let middle = canvas.cell(nearest.cell()).center();
    let radius = (0.9 * canvas.cell_points()).max(7.0);
    let casing = Stroke::new(4.0, colour(canvas.scene.palette.ground));
    for stroke in [casing, Stroke::new(1.5, canvas.ink())] {
        canvas.painter.circle_stroke(middle, radius, stroke);
    }
    let above = middle - vec2(0.0, radius + 8.0);
    canvas.label(above, Align2::CENTER_BOTTOM, "Flipped here", 12.0, canvas.ink());
}

fn cursor(ctx: &Context, canvas: &Canvas, viewer: &Viewer, cell: CellPos, ink: Color32) {
    let is_dragging = viewer.pointer.is_dragging();
    match viewer.pointer.tool {
        Tool::Pan if is_dragging => return ctx.set_cursor_icon(CursorIcon::Grabbing),
        Tool::Pan => return ctx.set_cursor_icon(CursorIcon::Default),
        Tool::Select if !is_dragging && viewer.selection.contains(cell, canvas.grid) => {
            return ctx.set_cursor_icon(CursorIcon::Move);
        }
        _ => ctx.set_cursor_icon(CursorIcon::Crosshair),
    }
    let diameter =
        viewer.pointer.brush_diameter(viewer.preferences.settings.brush_size, &viewer.navigator);
    let brush = canvas.rect(CellRect::centred(diameter, diameter).translated(cell));
    if diameter > 3 || canvas.scene.tiling != Tiling::Squares {
        let stroke = Stroke::new(1.5, canvas.accent());
        canvas.painter.circle_stroke(brush.center(), brush.height() / 2.0, stroke);
    } else {
        canvas.outline(brush, canvas.accent(), 0.0);
    }
    let line = viewer.pointer.line();
    if let Some(ends) = line {
        let stroke = Stroke::new(brush.height().max(1.5), canvas.accent().gamma_multiply(0.5));
        canvas.painter.line_segment(ends.map(|end| canvas.cell(end).center()), stroke);
    }
    let text = match line.map(|[from, to]| CellRect::spanning(from, to)).or(viewer.selection.rect) {
        Some(span) if is_dragging => format!("{} × {}", span.width, span.height),
        _ => {
            let CellPos { x, y } = canvas.grid.wrap(cell).unwrap_or(cell);
            format!("{x}, {y}")
        }
    };
    canvas.label(brush.right_bottom() + vec2(14.0, 12.0), Align2::LEFT_TOP, &text, 12.0, ink);
}

/// Returns the object, gun or puffer that the census found at `cell`, which may lie past a wrapping
/// edge.
pub(super) fn object_at(viewer: &Viewer, cell: CellPos) -> Option<(&ObjectKind, CellRect)> {
    let census = viewer.census.result.as_ref()?;
    let status = &viewer.board.status;
    let cell = status.grid.wrap(cell)?;
    let found = [census.object_at(cell), census.machine_at(cell)];
    found.into_iter().flatten().find(|(kind, _)| is_still_there(kind, census, status))
}

/// Outlines and names the object under the pointer.
fn label_hovered_object(canvas: &Canvas, viewer: &Viewer) -> Option<()> {
    if viewer.pointer.is_dragging() || canvas.scene.split.boards > 1 || canvas.cell_points() < 1.0 {
        return None;
    }
    let cell = viewer.navigator.cell_at(viewer.pointer.position?);
    let (kind, bounds) = object_at(viewer, cell)?;
    let near = CellRect::spanning(cell, cell).padded(1);
    let lap = canvas.grid.copy_offsets(bounds, near).next().unwrap_or_default();
    let rect = canvas.rect(bounds.translated(lap)).expand(3.0);
    let is_ship = kind.displacement != CellPos::default();
    let period = if is_ship { format!("period {}, ", kind.period) } else { String::new() };
    let text = format!("{}: {period}{}", short_name(kind), kind.motion());
    let ink = canvas.ink();
    canvas.outline(rect, ink, 0.0);
    canvas.label(rect.center_top() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, &text, 15.0, ink);
    Some(())
}

/// Makes buttons of the switches that the legend has painted.
fn switch_buttons(ctx: &Context, canvas: &Canvas, frame: &mut Frame<'_>) {
    let switches = switches(canvas, &frame.viewer.board.status);
    for (index, (rect, text, _)) in switches.into_iter().enumerate() {
        let area = egui::Area::new(egui::Id::unique(("gate input", index)));
        area.fade_in(false).constrain(false).fixed_pos(rect.min).show(ctx, |ui| {
            let switch = ui.allocate_response(rect.size(), Sense::click());
            switch.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
            if switch.hovered() || switch.has_focus() {
                canvas.outline(rect, canvas.ink(), 0.0);
            }
            if switch.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                frame.send(BoardCommand::ToggleGateInput(index));
            }
        });
    }
}
