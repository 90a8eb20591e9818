//! The card that asks the viewer's open question.

use super::action::Action;
use super::frame::Frame;
use super::widgets::{Card, TEXT_PADDING, announce};
use crate::viewer::Command;
use egui::accesskit::Live;
use egui::{Align2, Context, ScrollArea, Vec2, vec2};

const WIDTH: f32 = 400.0;
const BUTTON: Vec2 = vec2(90.0, 26.0);

/// More answers than this are shown as a list.
const MAX_BUTTONS: usize = 2;
const LIST_HEIGHT: f32 = 320.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let Some(question) = &frame.viewer.question else { return };
    let card = Card::new("question", Align2::CENTER_CENTER, Vec2::ZERO).padded(TEXT_PADDING);
    card.on_top(ctx).show(ctx, |ui| {
        ui.set_width(WIDTH);
        announce(&ui.label(&question.text), Live::Assertive);
        ui.add_space(6.0);
        let answers = question.answers.iter().enumerate();
        let mut answers =
            answers.map(|(index, it)| Action::from(Command::Answer(index)).labelled(&it.label));
        if question.answers.len() > MAX_BUTTONS {
            ScrollArea::vertical().max_height(LIST_HEIGHT).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    for answer in &mut answers {
                        answer.show(ui, frame);
                    }
                },
            );
            ui.add_space(6.0);
        }
        ui.horizontal_wrapped(|ui| {
            for action in answers.chain([Action::from(Command::Cancel)]) {
                action.show_sized(ui, frame, BUTTON);
            }
        });
    });
}
