//! Errors, notices, progress bars and the offer to restore edits. None of them blocks the window.

use super::widgets::{self, Action};
use super::{Frame, MARGIN};
use crate::viewer::{Command, Tool};
use egui::{Align2, Context, ProgressBar, vec2};
use std::time::Duration;

const NOTICE_LIFETIME: Duration = Duration::from_secs(6);

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    if viewer.labelled_tasks().next().is_some() {
        ctx.request_repaint_after(Duration::from_millis(100));
    }
    let tasks: Vec<_> =
        viewer.labelled_tasks().filter(|(_, is_shown)| *is_shown).map(|(task, _)| task).collect();
    let abandoned = if viewer.is_presenting { 0 } else { viewer.autosave.abandoned.len() };
    let hint = match viewer.tool {
        _ if viewer.ghost.is_some() => {
            Some("Click to place it. < > X Y turn it, and Escape drops it.")
        }
        Tool::Butterfly => Some("Click a cell to flip it in a second future."),
        _ => None,
    };
    if tasks.is_empty()
        && viewer.notices.is_empty()
        && abandoned == 0
        && hint.is_none()
        && viewer.distrust.is_none()
    {
        return;
    }
    widgets::card(ctx, "messages", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| {
        ui.set_width(440.0);
        let error_colour = ui.visuals().error_fg_color;
        viewer.distrust.iter().for_each(|why| drop(ui.colored_label(error_colour, why)));
        hint.into_iter().for_each(|hint| drop(ui.label(hint)));
        if abandoned > 0 {
            ui.horizontal(|ui| {
                ui.label(match abandoned {
                    1 => "Teem closed with unsaved edits.".into(),
                    boards => format!("Teem closed with unsaved edits on {boards} boards."),
                });
                Action::from(Command::RestoreAutosave).lit(true).show(ui, frame);
                Action::from(Command::DiscardAutosaves).show(ui, frame);
            });
        }
        // Work on the board is done in order, so only the first of a queue is moving.
        for task in tasks.into_iter().take(2) {
            ui.horizontal(|ui| {
                let bar = ProgressBar::new(task.progress.fraction().unwrap_or(0.0))
                    .text(task.label.unwrap_or_default());
                ui.add(bar.desired_width(370.0));
                if ui.button("Cancel").clicked() {
                    task.progress.cancel();
                }
            });
        }
        for (index, notice) in viewer.notices.iter().enumerate().rev() {
            if notice.is_error {
                ui.horizontal(|ui| {
                    Action::from(Command::Dismiss(index)).labelled("OK").show(ui, frame);
                    ui.add(
                        egui::Label::new(egui::RichText::new(&notice.text).color(error_colour))
                            .wrap(),
                    );
                });
                continue;
            }
            ui.label(&notice.text);
            match NOTICE_LIFETIME.checked_sub(notice.since.elapsed()) {
                Some(left) => ctx.request_repaint_after(left),
                None => frame.send(Command::Dismiss(index)),
            }
        }
    });
}
