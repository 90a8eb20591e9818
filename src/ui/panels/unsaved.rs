//! The boards and tours that an earlier run left unsaved.

use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, Choice};
use crate::viewer::{FileCommand, UnsavedItem};
use egui::{Ui, vec2};

const ROW_HEIGHT: f32 = 56.0;

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    let boards = &frame.viewer.unsaved.items;
    if boards.is_empty() {
        ui.weak("There are none left.");
    }
    widgets::virtual_list(ui, boards.len(), ROW_HEIGHT, |ui, index| row(ui, frame, &boards[index]));
}

pub(in crate::ui) fn row(ui: &mut Ui, frame: &mut Frame<'_>, board: &UnsavedItem) {
    let summary = board.summary.get();
    let picture = summary.and_then(|it| it.picture.clone());
    let picture =
        picture.map(|it| frame.previews.textures_of(ui, it, frame.viewer.palette())[0].id());
    let age = board.edited.and_then(|edited| edited.elapsed().ok());
    let facts = [
        age.map(|age| format!("{} ago", indicatif::HumanDuration(age))),
        summary.map(|it| it.detail.clone()),
    ];
    let detail = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    let name = summary.map_or("Unsaved work", |it| &it.name);
    let restore = FileCommand::Restore(board.path.clone());
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - 80.0, ROW_HEIGHT);
        let choice = Choice { title: name, detail: &detail, picture, is_selected: false };
        if choice.row(ui, size, Some(ROW_HEIGHT)).clicked() {
            frame.send(restore.clone());
        }
        ui.vertical(|ui| {
            Action::from(restore).highlighted(true).show_sized(ui, frame, vec2(70.0, 24.0));
            let discard = Action::from(FileCommand::Discard(board.path.clone()));
            discard.show_sized(ui, frame, vec2(70.0, 24.0));
        });
    });
}
