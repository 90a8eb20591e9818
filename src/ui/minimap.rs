//! A small picture of the whole board, shown when the window holds only a little of it.

use super::{Frame, MARGIN, widgets};
use crate::life::geometry::CellPos;
use crate::render::Scene;
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::viewer::{Command, Viewer};
use egui::{Align2, Color32, Context, Rect, Sense, Stroke, Vec2, vec2};

const SIDE: f32 = 160.0;

/// A smaller board is easy to find one's way in.
const SMALLEST_BOARD: i64 = 300;

#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub texture: egui::TextureId,
    pub scene: Scene,
}

/// What the minimap shows, if it is wanted now.
pub(super) fn scene(viewer: &Viewer) -> Option<Scene> {
    let (main, board) = (viewer.scene(), viewer.hub.status.subject.rect());
    let is_zoomed_in = main.camera.zoom > 3.0 * Camera::fitting(board, main.pixels, 1.0).zoom;
    let has_room = !viewer.appearance.is_presenting && viewer.appearance.panel.is_none();
    (is_zoomed_in && has_room && board.width.max(board.height) >= SMALLEST_BOARD).then(|| {
        let side = ((f64::from(SIDE) * main.pixel_ratio) as u32).max(1);
        let pixels = Pixels::new(side, side);
        let scene = Scene {
            camera: Camera::fitting(board, pixels, 1.0),
            pixels,
            damping: 0.0,
            is_moving: false,
            ..main
        };
        scene.exposed_for(viewer.hub.status.population, viewer.hub.status.grid)
    })
}

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>, picture: Option<Picture>) {
    let Some(Picture { texture, scene: map }) = picture.filter(|_| scene(frame.viewer).is_some())
    else {
        return;
    };
    widgets::card(ctx, "minimap", Align2::RIGHT_BOTTOM, Vec2::splat(-MARGIN), |ui| {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click_and_drag());
        let (painter, scale) = (ui.painter_at(rect), map.pixel_ratio);
        painter.image(texture, rect, super::thumbnail::WHOLE, Color32::WHITE);
        let seen = frame.viewer.navigator.camera.visible_cells(frame.viewer.navigator.pixels);
        let [first, last] =
            [seen.top_left(), CellPos::new(seen.right(), seen.bottom())].map(|cell| {
                let PixelPos { x, y } = map.camera.pixel_of(cell, map.pixels);
                rect.min + vec2((x / scale) as f32, (y / scale) as f32)
            });
        let window = Rect::from_two_pos(first, last).expand(2.0);
        painter.rect_stroke(
            window,
            1,
            Stroke::new(1.5, ui.visuals().warn_fg_color),
            egui::StrokeKind::Middle,
        );
        if let Some(at) = response.interact_pointer_pos().map(|at| rect.clamp(at) - rect.min) {
            let pixel = PixelPos { x: f64::from(at.x) * scale, y: f64::from(at.y) * scale };
            frame.send(Command::CentreOn(map.camera.point_at(pixel, map.pixels)));
        }
    });
}
