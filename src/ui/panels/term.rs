//! One entry of the Life Lexicon.

use crate::io::collection::{Entry, LEXICON_CREDIT};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets;
use crate::viewer::{ClipboardCommand, Command, FileCommand, Panel, Source};
use egui::{RichText, Ui};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    let Some(term) = frame.viewer.appearance.term else { return };
    ui.label(RichText::new(&term.name).size(17.0).strong());
    ui.horizontal(|ui| {
        if term.has_pattern() {
            let source = Source::Collection(Entry::Term(term));
            let open = Action::from(FileCommand::Open(source.clone()));
            open.labelled("Open its pattern").highlighted(true).show(ui, frame);
            Action::from(ClipboardCommand::Stamp(source)).labelled("Stamp it").show(ui, frame);
        }
        Action::from(Command::Toggle(Panel::Library)).show(ui, frame);
    });
    widgets::scroll_area(ui).show(ui, |ui| {
        ui.label(&term.definition);
        ui.label(RichText::new(LEXICON_CREDIT).size(11.5).weak());
    });
}
