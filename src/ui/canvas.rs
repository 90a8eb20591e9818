//! Painting in the board's coordinates.

use super::theme::colour;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::render::Scene;
use crate::render::camera::PixelPos;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

pub(super) const MOST_COPIES: usize = 64;

pub(super) struct Canvas {
    pub painter: Painter,
    pub scene: Scene,
    pub grid: Grid,
}

impl Canvas {
    pub fn point(&self, cell: CellPos) -> Pos2 {
        let PixelPos { x, y } = self.scene.camera.pixel_of(cell, self.scene.pixels);
        pos2((x / self.scene.pixel_ratio) as f32, (y / self.scene.pixel_ratio) as f32)
    }

    pub fn rect(&self, cells: CellRect) -> Rect {
        Rect::from_min_max(
            self.point(cells.top_left()),
            self.point(CellPos::new(cells.right(), cells.bottom())),
        )
    }

    pub fn cell(&self, cell: CellPos) -> Rect {
        self.rect(CellRect::spanning(cell, cell))
    }

    pub fn visible(&self) -> CellRect {
        self.scene.camera.visible_cells(self.scene.pixels)
    }

    /// Each place in view where `cells` appear: on a torus there may be several.
    pub fn copies(&self, cells: CellRect) -> impl Iterator<Item = CellRect> {
        self.grid
            .laps(cells, self.visible())
            .take(MOST_COPIES)
            .map(move |lap| cells.translated(lap))
    }

    pub fn cell_points(&self) -> f32 {
        (self.scene.camera.zoom / self.scene.pixel_ratio) as f32
    }

    pub fn accent(&self) -> Color32 {
        colour(self.scene.palette.heat[1])
    }

    /// Cut to the screen, since `f32` cannot place the edges of something far larger.
    pub fn outline(&self, rect: Rect, colour: Color32, fill: f32) {
        let rect = rect.intersect(self.painter.clip_rect().expand(8.0));
        self.painter.rect(
            rect,
            2,
            colour.gamma_multiply(fill),
            Stroke::new(1.5, colour),
            StrokeKind::Outside,
        );
    }

    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, size: f32, ink: Color32) {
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
