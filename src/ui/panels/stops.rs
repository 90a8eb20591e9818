//! The stops of the user's own tour.

use crate::life::numbers::{briefly, counted};
use crate::tour::{MAX_TEXT_LENGTH, Stop, StopThumbnail, THUMBNAIL_PIXELS, TourEdit};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, Choice};
use crate::viewer::{Panel, TourCommand, commands};
use egui::{Align, Layout, TextEdit, TextureHandle, TextureId, Ui, vec2};
use std::sync::Arc;

const ROW_HEIGHT: f32 = 64.0;

#[derive(Default)]
pub(super) struct StopsPanel {
    textures: Vec<StopTexture>,
    /// The chosen stop that was last scrolled to.
    shown: Option<usize>,
}

struct StopTexture {
    picture: StopThumbnail,
    texture: TextureHandle,
}

impl StopsPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let own_tour = &frame.viewer.own_tour;
        buttons(ui, frame);
        if own_tour.editor.tour().stops.is_empty() {
            ui.weak(
                "A stop keeps the board, the generation, the camera, the view, the palette and the \
                 speed. Click one to come back to it, or play them all as a talk.",
            );
            return;
        }
        heading(ui, frame);
        if own_tour.lacks_pictures() {
            ui.ctx().request_repaint_after_secs(0.2);
        }
        let is_listed = |it: &StopThumbnail| {
            own_tour.editor.tour().stops.iter().any(|stop| Arc::ptr_eq(&stop.picture, it))
        };
        self.textures.retain(|it| is_listed(&it.picture));
        let has_moved =
            std::mem::replace(&mut self.shown, own_tour.editor.chosen) != own_tour.editor.chosen;
        widgets::scroll_area(ui).animated(false).show(ui, |ui| {
            for (index, stop) in own_tour.editor.tour().stops.iter().enumerate() {
                let is_chosen = own_tour.editor.chosen == Some(index);
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                // A tour can have many thousands of stops, and only those in view are laid out.
                let rect = egui::Rect::from_min_size(ui.cursor().min, size);
                if !is_chosen && !ui.is_rect_visible(rect) {
                    ui.allocate_space(size);
                    continue;
                }
                let shown = ui.push_id(index, |ui| {
                    self.row(ui, frame, index, stop);
                    if is_chosen {
                        super::stop_editor::show(ui, frame, index, stop);
                    }
                });
                if is_chosen && has_moved {
                    shown.response.scroll_to_me(None);
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, index: usize, stop: &Stop) {
        let words = stop.narration.caption.lines().next().unwrap_or("No caption");
        let time =
            if stop.narration.waits { "waits".into() } else { format!("{:.0} s", stop.length()) };
        let choice = Choice {
            title: &format!("{}. {words}", index + 1),
            detail: &format!("Generation {} · {time}", briefly(stop.bookmark.generation)),
            picture: self.texture(ui, &stop.picture),
            is_selected: frame.viewer.own_tour.editor.chosen == Some(index),
        };
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        if choice.row(ui, size, Some(1.5 * ROW_HEIGHT)).clicked() {
            frame.send(TourCommand::VisitStop(index));
        }
    }

    fn texture(&mut self, ui: &Ui, picture: &StopThumbnail) -> Option<TextureId> {
        if let Some(known) = self.textures.iter().find(|it| Arc::ptr_eq(&it.picture, picture)) {
            return Some(known.texture.id());
        }
        let size = [THUMBNAIL_PIXELS.width as usize, THUMBNAIL_PIXELS.height as usize];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, picture.get()?.as_ref()?);
        let texture = ui.ctx().load_texture("stop", image, egui::TextureOptions::LINEAR);
        Some(self.textures.push_mut(StopTexture { picture: picture.clone(), texture }).texture.id())
    }
}

fn buttons(ui: &mut Ui, frame: &mut Frame<'_>) {
    use crate::viewer::variants::*;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        Action::from(AddStop).highlighted(true).show_flat(ui, frame);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let steps = commands![EditTour(TourEdit::Undo), EditTour(TourEdit::Redo)];
            let files = commands![NewTour, Toggle(Panel::Open), SaveTour, Toggle(Panel::FilmTour)];
            for command in commands![PlayOwnTour(0)].into_iter().chain(steps).chain(files).rev() {
                Action::from(command).show_icon(ui, frame);
            }
        });
    });
}

fn heading(ui: &mut Ui, frame: &mut Frame<'_>) {
    let own_tour = &frame.viewer.own_tour;
    let mut title = own_tour.editor.tour().title.clone();
    let field = TextEdit::singleline(&mut title).char_limit(MAX_TEXT_LENGTH).hint_text("Title");
    if widgets::named(ui.add(field.desired_width(f32::INFINITY)), "Title").changed() {
        frame.send(TourCommand::EditTour(TourEdit::Retitle(title)));
    }
    let seconds = own_tour.editor.tour().length().round() as u64;
    let stops = counted(own_tour.editor.tour().stops.len() as u64, "stop");
    let state = if own_tour.is_unsaved() { "not saved" } else { "saved" };
    ui.weak(format!("{stops} · {}:{:02} · {state}", seconds / 60, seconds % 60));
}
