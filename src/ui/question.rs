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
    let name = "question";
    // A panel that was clicked last would otherwise cover it in a narrow window.
    ctx.move_to_top(egui::LayerId::new(egui::Order::Middle, egui::Id::unique(name)));
    Card { name, corner: Align2::CENTER_CENTER, offset: Vec2::ZERO, margin: TEXT_PADDING }.show(
        ctx,
        |ui| {
            ui.set_width(WIDTH);
            let label = ui.label(&question.text);
            announce(&label, Live::Assertive);
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                for (index, answer) in question.answers.iter().enumerate() {
                    Action::from(Command::Answer(index))
                        .labelled(answer.label)
                        .show_sized(ui, frame, BUTTON);
                }
                Action::from(Command::Cancel).show_sized(ui, frame, BUTTON);
            });
        },
    );
}
