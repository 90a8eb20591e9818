//! The row of thumbnails from which a new board's shape is chosen.

use super::files::typed_path;
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupImage, SoupShape, SoupSpec};
use crate::ui::action::glyph;
use crate::ui::frame::Frame;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, Choice, named};
use crate::viewer::{FileCommand, FilePurpose, NewBoard, PreviewSubject};
use egui::{Label, Rect, TextEdit, Ui, Vec2};
use std::sync::Arc;

const THUMBNAIL_SIDE: u32 = 768;

/// Each tile has a title, a shape, and whether it uses the image.
const TILES: [(&str, SoupShape, bool); 5] = [
    ("Landscape", SoupShape::Landscape, false),
    ("Uniform", SoupShape::Uniform, false),
    ("Gradient", SoupShape::Gradient, false),
    ("Disc", SoupShape::Disc, false),
    ("Image", SoupShape::Uniform, true),
];

#[derive(Default)]
pub(super) struct ShapePicker {
    image_path: String,
    /// The board has been given the proportions of this image.
    fitted_image: Option<Arc<SoupImage>>,
}

impl ShapePicker {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, board: &mut NewBoard) {
        let image = frame.viewer.new_boards.image.clone();
        widgets::grid(ui, TILES.len(), TILES.len(), |ui, index, width| {
            let (title, shape, has_image) = TILES[index];
            let shaping = Shaping {
                shape,
                symmetry: board.symmetry,
                image: image.clone().filter(|_| has_image),
            };
            let is_known = !has_image || image.is_some();
            let key = format!("shape {shaping:?}");
            let subject = || PreviewSubject::Soup(sample(shaping));
            let picture = is_known
                .then(|| frame.preview(ui, Vec2::splat(width), &key, subject).ok()?)
                .flatten();
            let is_selected = has_image == board.has_image && (has_image || shape == board.shape);
            let tile = Choice { title, detail: "", picture, is_selected }.plain_tile(ui, width, 1);
            if !is_known {
                let square = Rect::from_min_size(tile.rect.min, Vec2::splat(width));
                let icon = Label::new(glyph(Some(Icon::Image), 26.0).weak()).selectable(false);
                ui.place(square, icon);
            }
            if tile.clicked() {
                // A density that the user has not changed follows the shape.
                if board.density == board.shape.default_density() {
                    board.density = shape.default_density();
                }
                *board = NewBoard { shape, has_image, ..*board };
            }
        });
        if !board.has_image {
            return;
        }
        self.image_field(ui, frame);
        if let Some(new) = image.as_ref().filter(|_| image != self.fitted_image) {
            [board.width, board.height] = new.board_size(board.width.max(board.height));
            self.fitted_image = image;
        }
    }

    fn image_field(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        ui.horizontal(|ui| {
            if ui.button("Choose…").clicked() {
                let folder = std::env::home_dir().unwrap_or_default();
                frame.send(FileCommand::ShowDialog(FilePurpose::SoupImage, folder));
            }
            let field = TextEdit::singleline(&mut self.image_path)
                .hint_text("or type its path, then Enter");
            let field = named(ui.add(field.desired_width(f32::INFINITY)), "Image file");
            if widgets::was_submitted(ui, &field) {
                frame.send(FileCommand::UseFile(
                    FilePurpose::SoupImage,
                    typed_path(&self.image_path),
                ));
            }
        });
    }
}

fn sample(shaping: Shaping) -> SoupSpec {
    let density =
        if shaping.shape == SoupShape::Uniform && shaping.image.is_none() { 0.3 } else { 0.9 };
    let soup = Soup { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE, density, seed: 3 };
    SoupSpec { shaping, ..soup.on(Grid::PLANE, Rule::LIFE) }
}
