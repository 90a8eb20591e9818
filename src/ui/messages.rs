//! Errors, notices, progress bars and the offer to restore edits. None of them blocks the window.

use super::widgets::{self, Action};
use super::{Frame, MARGIN};
use crate::viewer::{Command, Tool};
use egui::{Align2, Context, ProgressBar, vec2};
use std::time::Duration;

const NOTICE_LIFETIME: Duration = Duration::from_secs(6);

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    if viewer.hub.tasks.labelled().next().is_some() {
        ctx.request_repaint_after(Duration::from_millis(100));
    }
    let tasks: Vec<_> = viewer.hub.tasks.iter().filter(|task| task.is_slow()).collect();
    let abandoned =
        if viewer.appearance.is_presenting { 0 } else { viewer.documents.abandoned.len() };
    let hint = match viewer.pointer.tool {
        _ if viewer.selection.ghost.is_some() => {
            Some("Click to place it. < > X Y turn it, and Escape drops it.")
        }
        Tool::Butterfly => Some("Click a cell to flip it in a second future."),
        _ => None,
    };
    if tasks.is_empty()
        && viewer.hub.notices.shown.is_empty()
        && abandoned == 0
        && hint.is_none()
        && viewer.tuner.fault.is_none()
    {
        return;
    }
    widgets::card(ctx, "messages", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| {
        ui.set_width(440.0);
        let error_colour = ui.visuals().error_fg_color;
        viewer.tuner.fault.iter().for_each(|why| drop(ui.colored_label(error_colour, why)));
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
                    .text(task.activity.label().unwrap_or_default());
                ui.add(bar.desired_width(370.0));
                if ui.button("Cancel").clicked() {
                    task.progress.cancel();
                }
            });
        }
        for (index, notice) in viewer.hub.notices.shown.iter().enumerate().rev() {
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
