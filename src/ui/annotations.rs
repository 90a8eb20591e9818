//! What is drawn on the board itself: the tool, the selection, the rule's marks, and names.

use super::theme::colour;
use super::widgets::Action;
use super::{Frame, thumbnail};
use crate::analysis::census::Census;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use crate::render::Scene;
use crate::render::Thumbnail;
use crate::render::camera::PixelPos;
use crate::viewer::{Command, Ghost, Tool, Viewer};
use egui::{
    Align2, Color32, Context, CursorIcon, FontId, Painter, Pos2, Rect, Stroke, StrokeKind,
    TextureHandle, pos2, vec2,
};
use std::sync::Arc;

/// In points a cell.
const LABELLING_ZOOM: f32 = 5.0;
const MOST_LABELS: usize = 600;
const MOST_HIGHLIGHTS: usize = 4000;

#[derive(Default)]
pub(super) struct Annotations {
    ghost: Option<(Arc<Cells>, TextureHandle)>,
}

/// Paints in the board's coordinates.
struct Canvas {
    painter: Painter,
    scene: Scene,
}

impl Canvas {
    fn point(&self, cell: CellPos) -> Pos2 {
        let PixelPos { x, y } = self.scene.camera.pixel_of(cell, self.scene.pixels);
        pos2((x / self.scene.pixel_ratio) as f32, (y / self.scene.pixel_ratio) as f32)
    }

    fn rect(&self, cells: CellRect) -> Rect {
        Rect::from_min_max(
            self.point(cells.top_left()),
            self.point(CellPos::new(cells.right(), cells.bottom())),
        )
    }

    fn cell(&self, cell: CellPos) -> Rect {
        self.rect(CellRect::spanning(cell, cell))
    }

    fn cell_points(&self) -> f32 {
        (self.scene.camera.zoom / self.scene.pixel_ratio) as f32
    }

    fn accent(&self) -> Color32 {
        colour(self.scene.palette.heat[1])
    }

    /// Cut to the screen, since `f32` cannot place the edges of something far larger.
    fn outline(&self, rect: Rect, colour: Color32, fill: f32) {
        let rect = rect.intersect(self.painter.clip_rect().expand(8.0));
        self.painter.rect(
            rect,
            2,
            colour.gamma_multiply(fill),
            Stroke::new(1.5, colour),
            StrokeKind::Outside,
        );
    }

    fn label(&self, at: Pos2, anchor: Align2, text: &str, size: f32, ink: Color32) {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(size), ink);
        let rect = anchor.anchor_size(at, galley.size());
        self.painter.rect_filled(
            rect.expand2(vec2(size / 3.0, size / 8.0)),
            4,
            colour(self.scene.palette.ground).gamma_multiply(0.85),
        );
        self.painter.galley(rect.min, galley, ink);
    }
}

impl Annotations {
    pub fn paint(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let viewer = frame.viewer;
        let canvas = Canvas {
            painter: ctx.layer_painter(egui::LayerId::background()),
            scene: viewer.scene(),
        };
        let ink = ctx.global_style().visuals.text_color();
        rule_marks(&canvas, viewer);
        if let Some(census) = &viewer.census.result {
            census_marks(&canvas, viewer, census, ink);
        }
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
        if let Some(selection) = viewer.selection.rect {
            canvas.outline(canvas.rect(selection), canvas.accent(), 0.12);
        }
        self.ghost.take_if(|(cells, _)| {
            viewer.selection.ghost.as_ref().is_none_or(|ghost| !Arc::ptr_eq(cells, &ghost.cells))
        });
        let Some(cell) = viewer.pointer.position.map(|pixel| viewer.navigator.cell_at(pixel))
        else {
            return;
        };
        match &viewer.selection.ghost {
            Some(ghost) => self.paint_ghost(ctx, &canvas, ghost, cell),
            None => cursor(ctx, &canvas, viewer, cell, ink),
        }
    }

    fn paint_ghost(&mut self, ctx: &Context, canvas: &Canvas, ghost: &Ghost, at: CellPos) {
        let draw = || {
            (
                ghost.cells.clone(),
                thumbnail::upload(ctx, &Thumbnail::of(&ghost.cells, ghost.bounds, 2048)),
            )
        };
        let rect = canvas.rect(ghost.bounds.translated(at));
        canvas.outline(rect, canvas.accent().gamma_multiply(0.6), 0.1);
        canvas.painter.image(
            self.ghost.get_or_insert_with(draw).1.id(),
            rect,
            thumbnail::WHOLE,
            canvas.accent().gamma_multiply(0.85),
        );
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
    ctx.set_cursor_icon(CursorIcon::Crosshair);
    let diameter = viewer.brush_diameter();
    let brush = canvas.rect(CellRect::centred(diameter, diameter).translated(cell));
    if diameter > 3 {
        canvas.painter.circle_stroke(
            brush.center(),
            brush.width() / 2.0,
            Stroke::new(1.5, canvas.accent()),
        );
    } else {
        canvas.outline(brush, canvas.accent(), 0.0);
    }
    let text = match viewer.selection.rect.filter(|_| viewer.pointer.is_dragging()) {
        Some(selection) => format!("{} x {}", selection.width, selection.height),
        None => format!("{}, {}", cell.x, cell.y),
    };
    canvas.label(brush.right_bottom() + vec2(14.0, 12.0), Align2::LEFT_TOP, &text, 12.0, ink);
}

/// Each cell's count of neighbours, and what the rule will make of it.
fn rule_marks(canvas: &Canvas, viewer: &Viewer) {
    let status = &viewer.hub.status;
    let Some((rect, cells)) = &status.close_up else { return };
    let (palette, side) = (canvas.scene.palette, canvas.cell_points());
    let rule = status.rule.on_stored_cells(status.grid, status.generation);
    let is_alive = |cell: CellPos| status.grid.wrap(cell).is_some_and(|cell| cells.contains(cell));
    // In steps, so that a zoom does not fill the font atlas with sizes.
    let font = FontId::proportional(2f32.powf(((side * 0.55).log2() * 4.0).round() / 4.0));
    for cell in rect.cells() {
        let alive = is_alive(cell);
        let neighbours =
            CellRect::spanning(cell, cell).grown(1).cells().filter(|&near| is_alive(near)).count()
                as u32
                - u32::from(alive);
        let square = canvas.cell(cell).shrink(side * 0.06);
        let ink = match (alive, rule.next(alive, neighbours)) {
            (false, false) if neighbours == 0 => continue,
            (false, false) => colour(palette.cell()).gamma_multiply(0.4),
            (true, true) => colour(palette.ground),
            (true, false) => {
                canvas.painter.rect_filled(square, side * 0.2, colour(palette.death));
                colour(palette.ground)
            }
            (false, true) => {
                let birth = colour(palette.birth);
                canvas.painter.rect(
                    square,
                    side * 0.2,
                    birth.gamma_multiply(0.15),
                    Stroke::new(side * 0.05, birth),
                    StrokeKind::Inside,
                );
                birth
            }
        };
        canvas.painter.text(square.center(), Align2::CENTER_CENTER, neighbours, font.clone(), ink);
    }
}

fn census_marks(canvas: &Canvas, viewer: &Viewer, census: &Census, ink: Color32) {
    let visible = canvas.scene.camera.visible_cells(canvas.scene.pixels);
    // A ship has left the place where it was counted.
    let is_still_there = |kind: &crate::analysis::census::Kind| {
        kind.displacement == CellPos::default() || census.generation == viewer.hub.status.generation
    };
    let visited = viewer
        .census
        .visiting
        .as_ref()
        .and_then(|(apgcode, _)| census.kinds.iter().find(|kind| kind.apgcode == *apgcode));
    if let Some(kind) = visited.filter(|kind| is_still_there(kind)) {
        let in_view = (0..kind.count() as usize)
            .map(|index| kind.bounds(index))
            .filter(|bounds| bounds.intersection(visible).is_some());
        let in_view: Vec<CellRect> = in_view.collect();
        for &bounds in in_view.iter().step_by(in_view.len() / MOST_HIGHLIGHTS + 1) {
            canvas.outline(canvas.rect(bounds.grown(1)).expand(2.0), canvas.accent(), 0.0);
        }
    }
    if viewer.census.shows_labels && canvas.cell_points() >= LABELLING_ZOOM {
        let named = census.objects_in(visible).map(|(kind, bounds)| (&census.kinds[kind], bounds));
        for (kind, bounds) in named.filter(|(kind, _)| is_still_there(kind)).take(MOST_LABELS) {
            canvas.label(
                canvas.rect(bounds).center_bottom() + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                kind.title(),
                11.5,
                ink,
            );
        }
    }
    let pointed = viewer
        .pointer
        .position
        .filter(|_| !viewer.pointer.is_dragging() && canvas.cell_points() >= 1.0);
    if let Some((kind, bounds)) = pointed
        .and_then(|pixel| census.object_at(viewer.navigator.cell_at(pixel)))
        .filter(|(kind, _)| is_still_there(kind))
    {
        let rect = canvas.rect(bounds).expand(3.0);
        let period = if kind.displacement == CellPos::default() {
            String::new()
        } else {
            format!("period {}, ", kind.period)
        };
        canvas.outline(rect, ink, 0.0);
        canvas.label(
            rect.center_top() - vec2(0.0, 8.0),
            Align2::CENTER_BOTTOM,
            &format!("{}: {period}{}", kind.title(), kind.motion()),
            15.0,
            ink,
        );
    }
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
