//! The figures that the summary leaves out, and the board's notes, which can be edited here.

use crate::io::printable::shown;
use crate::life::numbers::{compact, grouped};
use crate::life::pattern::Notes;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, readout, section};
use crate::viewer::{BoardCommand, SettingsCommand, Viewer};
use egui::{RichText, TextEdit, Ui};

const MAX_COMMENT_LINES: usize = 200;

/// These limits, in characters, keep the notes far within what Teem reads back from a file.
const MAX_NAME_LENGTH: usize = 200;
const MAX_COMMENTS_LENGTH: usize = 100_000;

/// The notes while they are being typed. They outlast the panel, but belong to one board.
pub(super) struct NotesDraft {
    origin: u64,
    name: String,
    author: String,
    comments: String,
}

impl NotesDraft {
    fn new(origin: u64, Notes { name, author, comments }: Notes) -> Self {
        Self {
            origin,
            name: name.unwrap_or_default(),
            author: author.unwrap_or_default(),
            comments: comments.join("\n"),
        }
    }

    fn notes(&self) -> Notes {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let comments = self.comments.trim_end().lines().map(|line| line.trim_end().to_owned());
        Notes { name: given(&self.name), author: given(&self.author), comments: comments.collect() }
    }

    /// Returns whether the user has finished with the draft.
    fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) -> bool {
        for (text, name) in [(&mut self.name, "Name"), (&mut self.author, "Author")] {
            let field = TextEdit::singleline(text).char_limit(MAX_NAME_LENGTH);
            widgets::named(ui.add(field.hint_text(name).desired_width(f32::INFINITY)), name);
        }
        widgets::scroll_area(ui).max_height(160.0).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.comments).char_limit(MAX_COMMENTS_LENGTH);
            widgets::named(
                ui.add(field.hint_text("Comments").desired_width(f32::INFINITY)),
                "Comments",
            );
        });
        let buttons = ui.horizontal(|ui| {
            let is_kept = ui.add(egui::Button::new("Keep").selected(true)).clicked();
            if is_kept {
                frame.send(BoardCommand::SetNotes(self.notes()));
            }
            ui.button("Cancel").clicked() || is_kept
        });
        buttons.inner
    }
}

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
