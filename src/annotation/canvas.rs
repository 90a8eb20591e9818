//! Paints with egui in the board's coordinates.

use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::render::camera::{PixelPos, Pixels};
use crate::render::{Rgb, Scene, Split, Tiling};
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId, Vec2,
    pos2, vec2,
};

/// A torus repeats across the view, and at most this many of its copies are annotated.
pub(super) const MAX_COPIES: usize = 64;

/// The texture coordinates of a whole picture.
pub(crate) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(crate) fn colour(rgb: Rgb) -> Color32 {
    let [red, green, blue] = rgb.bytes();
    Color32::from_rgb(red, green, blue)
}

pub(crate) struct Canvas {
    pub painter: Painter,
    pub scene: Scene,
    pub grid: Grid,
    /// This is the top left corner of the board's pane, in points.
    corner: Vec2,
}

impl Canvas {
    /// Makes a canvas that paints anywhere on the picture, and places cells as the first board does.
    pub fn new(ctx: &egui::Context, scene: Scene, grid: Grid) -> Self {
        let painter = ctx.layer_painter(egui::LayerId::background());
        Self { painter, scene, grid, corner: Vec2::ZERO }
    }

    /// Returns a canvas that keeps to one board's pane.
    pub fn pane(&self, board: usize) -> Self {
        let [x, y] = Split::corner(board, self.scene.pixels);
        let corner = self.points_in(Pixels::new(x, y));
        let pane = Rect::from_min_size(corner.to_pos2(), self.points_in(self.scene.pixels));
        Self { painter: self.painter.with_clip_rect(pane), corner, ..*self }
    }

    fn points_in(&self, Pixels { width, height }: Pixels) -> Vec2 {
        vec2(width as f32, height as f32) / self.scene.pixel_ratio as f32
    }

    pub fn point(&self, cell: CellPos) -> Pos2 {
        let Scene { camera, pixels, tiling, pixel_ratio, .. } = self.scene;
        let PixelPos { x, y } = tiling.slanted(camera.pixel_of(cell, pixels), pixels);
        pos2((x / pixel_ratio) as f32, (y / pixel_ratio) as f32) + self.corner
    }

    /// Lists the corners clockwise from the top left. Among hexagons they make a parallelogram.
    pub fn corners(&self, cells: CellRect) -> [Pos2; 4] {
        let right = cells.right();
        let bottom = cells.bottom();
        [(cells.x, cells.y), (right, cells.y), (right, bottom), (cells.x, bottom)]
            .map(|(x, y)| self.point(CellPos::new(x, y)))
    }

    pub fn rect(&self, cells: CellRect) -> Rect {
        Rect::from_points(&self.corners(cells))
    }

    pub fn cell(&self, cell: CellPos) -> Rect {
        let whole = self.rect(CellRect::spanning(cell, cell));
        Rect::from_center_size(whole.center(), egui::Vec2::splat(whole.height()))
    }

    pub fn visible(&self) -> CellRect {
        self.scene.tiling.visible_cells(self.scene.camera, self.scene.pixels)
    }

    /// Lists each place in view where `cells` appear: on a torus there may be several.
    pub fn copies(&self, cells: CellRect) -> impl Iterator<Item = CellRect> {
        self.grid
            .copy_offsets(cells, self.visible())
            .take(MAX_COPIES)
            .map(move |lap| cells.translated(lap))
    }

    pub fn cell_points(&self) -> f32 {
        (self.scene.camera.zoom / self.scene.pixel_ratio) as f32
    }

    /// Returns the whole picture, in points.
    pub fn whole(&self) -> Rect {
        let pixels = self.scene.split.whole_of(self.scene.pixels);
        Rect::from_min_size(Pos2::ZERO, self.points_in(pixels))
    }

    pub fn ink(&self) -> Color32 {
        colour(Rgb(if self.scene.palette.is_light { 0x1b2130 } else { 0xe6ecf7 }))
    }

    pub fn accent(&self) -> Color32 {
        colour(self.scene.palette.heat[1])
    }

    /// Outlines `rect`, cut to the screen, since `f32` cannot place the edges of something far larger.
    pub fn outline(&self, rect: Rect, colour: Color32, fill: f32) {
        let rect = rect.intersect(self.painter.clip_rect().expand(8.0));
        let stroke = Stroke::new(1.5, colour);
        self.painter.rect(rect, 2, colour.gamma_multiply(fill), stroke, StrokeKind::Outside);
    }

    pub fn outline_cells(&self, cells: CellRect, colour: Color32, fill: f32) {
        if self.scene.tiling == Tiling::Squares {
            self.outline(self.rect(cells), colour, fill);
        } else if let Some(seen) = cells.intersection(self.visible().padded(2)) {
            let corners = self.corners(seen).into();
            let stroke = Stroke::new(1.5, colour);
            self.painter.add(Shape::convex_polygon(corners, colour.gamma_multiply(fill), stroke));
        }
    }

    pub fn picture(&self, cells: CellRect, texture: TextureId, tint: Color32) {
        let mut mesh = Mesh::with_texture(texture);
        mesh.add_rect_with_uv(Rect::ZERO, WHOLE, tint);
        let [top_left, top_right, bottom_right, bottom_left] = self.corners(cells);
        for (vertex, at) in
            mesh.vertices.iter_mut().zip([top_left, top_right, bottom_left, bottom_right])
        {
            vertex.pos = at;
        }
        self.painter.add(mesh);
    }

    /// Writes text on a backing, and returns where the text lies.
    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, size: f32, ink: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(size), ink);
        let rect = anchor.anchor_size(at, galley.size());
        let backing = colour(self.scene.palette.ground).gamma_multiply(0.85);
        self.painter.rect_filled(rect.expand2(vec2(size / 3.0, size / 8.0)), 4, backing);
        self.painter.galley(rect.min, galley, ink);
        rect
    }
}
