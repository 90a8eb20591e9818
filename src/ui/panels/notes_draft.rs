//! The fields in which a board's name, author and comments are edited.

use crate::life::pattern::Notes;
use crate::ui::frame::Frame;
use crate::ui::widgets;
use crate::viewer::BoardCommand;
use egui::{TextEdit, Ui};

/// These limits, in characters, keep the notes far within what Teem reads back from a file.
const MAX_NAME_LENGTH: usize = 200;
const MAX_COMMENTS_LENGTH: usize = 100_000;

/// The notes while they are being typed. They outlast the panel, but belong to one board.
pub(super) struct NotesDraft {
    pub origin: u64,
    name: String,
    author: String,
    comments: String,
}

impl NotesDraft {
    pub fn new(origin: u64, Notes { name, author, comments }: Notes) -> Self {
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
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) -> bool {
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
