//! The figures that the summary leaves out, and the board's notes, which can be edited here.

use super::notes_draft::NotesDraft;
use crate::io::printable::shown;
use crate::life::numbers::{compact, grouped};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, readout, section};
use crate::viewer::{SettingsCommand, Viewer};
use egui::{RichText, Ui};

const MAX_COMMENT_LINES: usize = 200;

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>, draft: &mut Option<NotesDraft>) {
    draft.take_if(|draft| draft.origin != frame.viewer.board.status.origin.id);
    match draft {
        Some(fields) => {
            if fields.show(ui, frame) {
                *draft = None;
            }
        }
        None => {
            show_figures(ui, frame);
            *draft = show_notes(ui, frame.viewer);
        }
    }
}

fn show_figures(ui: &mut Ui, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let status = &frame.viewer.board.status;
    readout(ui, "Rule", format!("{}{}", status.rule, status.grid));
    readout(ui, "Generation", grouped(status.generation));
    readout(ui, "Population", grouped(status.population));
    let rate = if viewer.playback.is_running { status.generations_per_second } else { 0.0 };
    readout(ui, "Generations a second", compact(rate));
    readout(ui, "Cell updates a second", compact(rate * status.area as f64));
    let zoom = match viewer.navigator.camera.zoom {
        zoom @ 1.0.. => format!("{zoom:.1} pixels a cell"),
        zoom => format!("{} cells a pixel", compact(1.0 / zoom)),
    };
    readout(ui, "Zoom", zoom);
    let cell =
        viewer.pointer.position.and_then(|pixel| status.grid.wrap(viewer.navigator.cell_at(pixel)));
    let cell = cell.map_or(String::new(), |cell| format!("{}, {}", cell.x, cell.y));
    readout(ui, "Under the pointer", cell);
    readout(ui, "Engine", status.engine.title().to_owned());
    readout(ui, "Adapter", viewer.board.runner.gpu().name());
    if let Some(path) = viewer.documents.own_files.path(status) {
        readout(ui, "File", shown(&path));
    }
    if !status.origin.callouts.is_empty() {
        Action::from(SettingsCommand::ToggleCallouts).show_checkbox(ui, frame);
    }
}

/// Returns a draft if the user asks to edit the notes.
fn show_notes(ui: &mut Ui, viewer: &Viewer) -> Option<NotesDraft> {
    let status = &viewer.board.status;
    let notes = status.notes();
    let is_asked = ui
        .add_enabled(status.compared.is_empty(), egui::Button::new("Edit the name and comments"))
        .clicked();
    if notes.author.is_some() || !notes.comments.is_empty() {
        section(ui, "Notes");
        widgets::scroll_area(ui).show(ui, |ui| {
            if let Some(author) = &notes.author {
                ui.label(RichText::new(author).italics());
            }
            ui.label(notes.comments[..notes.comments.len().min(MAX_COMMENT_LINES)].join("\n"));
        });
    }
    is_asked.then(|| NotesDraft::new(status.origin.id, notes))
}
