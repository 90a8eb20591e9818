//! The options of an export: its format, its size and, for a film of the board, its length and speed.

use crate::film::Picture;
use crate::render::camera::Pixels;
use crate::render::export::{ExportFormat, MAX_PICTURE_SIDE};
use crate::ui::frame::Frame;
use crate::ui::thumbnails::picture_image;
use crate::ui::widgets;
use crate::viewer::{Command, ExportRequest, Viewer};
use egui::{Button, DragValue, Image, TextureHandle, TextureOptions, Ui, vec2};
use std::path::Path;
use std::sync::Arc;

/// Each format has an extension, a label and a tooltip. The first is no film.
const FORMATS: [[&str; 3]; 3] = [
    ["png", "PNG", "One picture"],
    ["gif", "GIF", "A film that loops anywhere"],
    ["mp4", "MP4", "A smaller and smoother film. It needs ffmpeg."],
];

const PREVIEW_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub(super) struct ExportOptions {
    /// This follows the window until the user changes it.
    pixels: Option<Pixels>,
    seconds: Option<f64>,
    /// The film plays this many generations a second.
    rate: f64,
    preview: Option<(Arc<Picture>, TextureHandle)>,
}

impl ExportOptions {
    /// A film starts out at the speed at which the board plays.
    pub fn set_up(&mut self, viewer: &Viewer) {
        self.rate = viewer.playback.steady_rate(&viewer.board.status).max(1.0);
    }

    pub fn pixels(&self, viewer: &Viewer) -> Pixels {
        self.pixels.unwrap_or(viewer.navigator.window)
    }

    pub fn request(&self, viewer: &Viewer, name: &str) -> ExportRequest {
        let format = format_of(name).unwrap_or(ExportFormat::Png);
        ExportRequest::timed(self.pixels(viewer), format, self.seconds(), self.rate)
    }

    fn seconds(&self) -> f64 {
        self.seconds.unwrap_or(5.0)
    }

    /// The buttons change the extension of `name`, which decides the format.
    pub fn show_format(&mut self, ui: &mut Ui, viewer: &Viewer, name: &mut String, is_tour: bool) {
        ui.horizontal(|ui| {
            let known = format_of(name);
            for [extension, label, tip] in &FORMATS[usize::from(is_tour)..] {
                let is_chosen = known == format_of(&format!("a.{extension}"));
                if ui.add(Button::new(*label).selected(is_chosen)).on_hover_text(*tip).clicked() {
                    let stem = name
                        .rsplit_once('.')
                        .filter(|_| known.is_some())
                        .map_or(&**name, |it| it.0);
                    *name = format!("{stem}.{extension}");
                }
            }
            ui.separator();
            let mut pixels = self.pixels(viewer);
            let field = |side| DragValue::new(side).range(1..=MAX_PICTURE_SIDE);
            let width = widgets::named(ui.add(field(&mut pixels.width)), "Width");
            ui.weak("by");
            if (width | widgets::named(ui.add(field(&mut pixels.height)), "Height")).changed() {
                self.pixels = Some(pixels);
            }
            ui.weak("pixels");
        });
    }

    pub fn show_timing(&mut self, ui: &mut Ui, name: &str) {
        if format_of(name).is_none_or(|format| format == ExportFormat::Png) {
            return;
        }
        ui.horizontal(|ui| {
            let mut seconds = self.seconds();
            let field =
                DragValue::new(&mut seconds).range(0.1..=36_000.0).speed(0.1).suffix(" seconds");
            widgets::named(ui.add(field), "Length");
            self.seconds = Some(seconds);
            ui.weak("at");
            let speed = self.rate / 100.0;
            let field =
                DragValue::new(&mut self.rate).range(1.0..=1e18).speed(speed).max_decimals(0);
            widgets::named(ui.add(field.suffix(" generations a second")), "Speed of the film");
        });
    }

    pub fn show_preview(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let viewer = frame.viewer;
        if viewer.needs_export_preview(self.pixels(viewer)) {
            frame.send(Command::PreviewExport(self.pixels(viewer)));
        }
        // The space is taken at once, so that the buttons below stay where they are.
        let size = vec2(ui.available_width(), PREVIEW_HEIGHT.min(ui.available_height() / 2.5));
        let (space, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        let Some(picture) = &viewer.documents.export_preview else { return };
        self.preview.take_if(|(shown, _)| !Arc::ptr_eq(shown, picture));
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let texture =
                ui.ctx().load_texture("preview", picture_image(picture), TextureOptions::LINEAR);
            (picture.clone(), texture)
        });
        let fitted = texture.resolution_vec2() * (size / texture.resolution_vec2()).min_elem();
        let place = egui::Rect::from_center_size(space.center(), fitted);
        Image::new(&*texture).corner_radius(4).paint_at(ui, place);
        let outline = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().rect_stroke(place, 4, outline, egui::StrokeKind::Outside);
    }
}

fn format_of(name: &str) -> Option<ExportFormat> {
    ExportFormat::of(Path::new(name)).ok()
}
