//! The card that asks the viewer's open question.

use super::action::Action;
use super::frame::Frame;
use super::widgets::{Card, TEXT_PADDING, announce};
use crate::viewer::Command;
use egui::accesskit::Live;
use egui::{Align2, Context, Vec2, vec2};

const WIDTH: f32 = 400.0;
const BUTTON: Vec2 = vec2(90.0, 26.0);

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let Some(question) = &frame.viewer.question else { return };
    let card = Card::new("question", Align2::CENTER_CENTER, Vec2::ZERO).padded(TEXT_PADDING);
    card.on_top(ctx).show(ctx, |ui| {
        ui.set_width(WIDTH);
        announce(&ui.label(&question.text), Live::Assertive);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (index, answer) in question.answers.iter().enumerate() {
                let action = Action::from(Command::Answer(index)).labelled(answer.label);
                action.show_sized(ui, frame, BUTTON);
            }
            Action::from(Command::Cancel).show_sized(ui, frame, BUTTON);
        });
    });
}
