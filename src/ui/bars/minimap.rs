//! A small picture of the whole board, shown when the window holds only a little of it.

use crate::annotation::{WHOLE, colour};
use crate::life::geometry::CellPos;
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::render::{Palette, Scene, View};
use crate::ui::frame::Frame;
use crate::ui::layout::{ABOVE_BARS, RIGHT_OF_TOOLS};
use crate::ui::widgets::{Card, named};
use crate::viewer::{CameraCommand, Viewer};
use egui::{Align2, Color32, Context, Painter, Rect, Sense, Stroke, StrokeKind, Vec2, vec2};

const SIDE: f32 = 140.0;

/// A board with no side as long as this is easy to navigate without a minimap.
const MIN_BOARD: i64 = 300;

#[derive(Clone, Copy)]
pub(in crate::ui) struct MinimapTexture {
    pub texture: egui::TextureId,
    pub scene: Scene,
}

/// Returns the minimap's scene, or `None` if the minimap should be hidden.
pub(in crate::ui) fn scene(viewer: &Viewer) -> Option<Scene> {
    let main = viewer.scene();
    let board = viewer.board.status.subject.rect();
    let is_zoomed_in = main.camera.zoom > 3.0 * Camera::fitting(board, main.pixels, 1.0).zoom;
    let has_room = !viewer.appearance.is_presenting
        && viewer.tour.is_none()
        && main.split.boards == 1
        && viewer.intro.is_none();
    (is_zoomed_in && has_room && board.width.max(board.height) >= MIN_BOARD).then(|| {
        let side = ((f64::from(SIDE) * main.pixel_ratio) as u32).max(1);
        let pixels = Pixels::new(side, side);
        let view = if main.view == View::Cells { View::Cells } else { View::Activity };
        let Scene { palette, pixel_ratio, shows_twin, .. } = main;
        let scene = Scene::new(Camera::fitting(board, pixels, 1.0), pixels);
        Scene { view, palette, pixel_ratio, shows_twin, ..scene }
    })
}

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>, picture: Option<MinimapTexture>) {
    let Some(MinimapTexture { texture, scene: map }) = picture else { return };
    if scene(frame.viewer).is_none() {
        return;
    }
    // Panels open on the right, so the minimap stays clear of them on the left.
    let offset = vec2(RIGHT_OF_TOOLS, -ABOVE_BARS);
    Card::new("minimap", Align2::LEFT_BOTTOM, offset).show(ctx, |ui| {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click_and_drag());
        let painter = ui.painter_at(rect);
        let scale = map.pixel_ratio;
        painter.image(texture, rect, WHOLE, Color32::WHITE);
        let seen = frame.viewer.navigator.visible_cells();
        let grid = frame.viewer.board.status.grid;
        for (piece, _) in grid.pieces(seen).take(4) {
            let [first, last] = [piece.top_left(), CellPos::new(piece.right(), piece.bottom())]
                .map(|cell| {
                    let PixelPos { x, y } = map.camera.pixel_of(cell, map.pixels);
                    rect.min + vec2((x / scale) as f32, (y / scale) as f32)
                });
            mark(&painter, Rect::from_two_pos(first, last), map.palette);
        }
        let response = named(response, "Minimap");
        if let Some(at) = response.interact_pointer_pos().map(|at| rect.clamp(at) - rect.min) {
            let pixel = PixelPos { x: f64::from(at.x) * scale, y: f64::from(at.y) * scale };
            frame.send(CameraCommand::CentreOn(map.camera.point_at(pixel, map.pixels)));
        }
    });
}

/// Outlines the part of the board that the window shows. The line has a casing in the background's
/// colour, so that it shows on any soup. A small outline also gets cross hairs.
fn mark(painter: &Painter, seen: Rect, palette: &Palette) {
    let outline = seen.expand(2.0).union(Rect::from_center_size(seen.center(), Vec2::splat(9.0)));
    let ink = if palette.is_light { Color32::BLACK } else { Color32::WHITE };
    let map = painter.clip_rect();
    for stroke in [Stroke::new(4.0, colour(palette.ground)), Stroke::new(1.5, ink)] {
        painter.rect_stroke(outline, 1, stroke, StrokeKind::Middle);
        if outline.width() < SIDE / 6.0 {
            let thin = Stroke { width: 0.6 * stroke.width, ..stroke };
            let middle = outline.center();
            painter.hline(map.left()..=outline.left(), middle.y, thin);
            painter.hline(outline.right()..=map.right(), middle.y, thin);
            painter.vline(middle.x, map.top()..=outline.top(), thin);
            painter.vline(middle.x, outline.bottom()..=map.bottom(), thin);
        }
    }
}
