//! Errors, notices, progress bars and offers. None of them blocks the window.

use super::action::Action;
use super::frame::Frame;
use super::layout::BELOW_TOP_ROW;
use super::panels::{self, unsaved};
use super::widgets::{self, Card, TEXT_PADDING, announce};
use crate::session::rule_name;
use crate::viewer::{
    BoardCommand, CameraCommand, ClipboardCommand, Command, FileCommand, Panel, PlaybackCommand,
    Tool, TourCommand,
};
use egui::accesskit::Live;
use egui::{Align2, Context, ProgressBar, RichText, Ui, vec2};
use std::time::Duration;

const NOTICE_LIFETIME: Duration = Duration::from_secs(6);
const WIDTH: f32 = 420.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let is_working = viewer.tasks.labelled().next().is_some();
    if is_working {
        ctx.request_repaint_after(Duration::from_millis(100));
    }
    let tasks: Vec<_> = viewer.tasks.iter().filter(|task| task.is_slow()).collect();
    let appearance = &viewer.appearance;
    let unsaved = &viewer.unsaved;
    let is_quiet =
        appearance.is_presenting || unsaved.is_put_off || appearance.panel == Some(Panel::Restore);
    let offers_restore = !is_quiet && !unsaved.items.is_empty();
    let hint = match viewer.pointer.tool {
        _ if viewer.selection.paste.is_some() => {
            Some("Click to place it. < > X Y turn it, and Escape drops it.")
        }
        Tool::Butterfly => Some("Click a cell to flip it in a second future."),
        _ => None,
    };
    let has_healed = viewer.board.status.differing_cells == Some(0) && tasks.is_empty();
    let needs_rebuilding = viewer.board.status.is_lost && !is_working;
    let autosave_faults = Vec::from_iter(viewer.autosave_faults());
    let offer_due_in = viewer.empty_view.offer_due_in();
    if let Some(wait) = offer_due_in.filter(|wait| !wait.is_zero()) {
        ctx.request_repaint_after(wait);
    }
    let is_view_empty = offer_due_in == Some(Duration::ZERO);
    let origin = &viewer.board.status.origin;
    let offers_markings = origin.hidden_markings.is_some()
        && viewer.documents.declined_markings != Some(origin.id)
        && viewer.tour.is_none()
        && !appearance.is_presenting;
    let has_text = has_healed
        || offers_markings
        || viewer.next_tour.is_some()
        || is_view_empty
        || !autosave_faults.is_empty()
        || needs_rebuilding
        || hint.is_some()
        || !viewer.notices.shown.is_empty();
    if tasks.is_empty() && !has_text && !offers_restore && viewer.selection.pasted_rule.is_none() {
        return;
    }
    let offset = match appearance.panel {
        None => vec2(0.0, BELOW_TOP_ROW),
        Some(Panel::Search | Panel::GoTo) => return,
        Some(panel) => vec2(panels::WIDTH / 4.0 - panels::width_of(panel) / 2.0, BELOW_TOP_ROW),
    };
    let card = Card::new("messages", Align2::CENTER_TOP, offset).padded(TEXT_PADDING);
    card.show(ctx, |ui| {
        ui.set_width(WIDTH);
        for fault in &autosave_faults {
            show_autosave_fault(ui, fault);
        }
        if let Some(hint) = hint {
            ui.label(hint);
        }
        if needs_rebuilding {
            ui.label("The board is not in memory, so this is its last picture. Nothing is lost.");
            Action::from(PlaybackCommand::Rebuild).highlighted(true).show(ui, frame);
        }
        if has_healed {
            offer_flip(ui, frame);
        }
        if is_view_empty {
            offer_activity(ui, frame);
        }
        if offers_markings {
            offer_markings(ui, frame);
        }
        offer_tour(ui, frame);
        offer_rule(ui, frame);
        if offers_restore {
            offer_restore(ui, frame);
        }
        // Work on the board is done in order, so only the first of a queue is moving.
        for task in tasks.into_iter().take(2) {
            ui.horizontal(|ui| {
                let bar = ProgressBar::new(task.progress.fraction().unwrap_or(0.0));
                let label = task.activity.label().unwrap_or_default();
                ui.add(bar.text(label).desired_width(WIDTH - 70.0));
                if ui.button("Cancel").clicked() {
                    task.progress.cancel();
                }
            });
        }
        notices(ui, frame);
    });
}

/// Shows a warning that cannot be dismissed, and that stays until autosave works again.
fn show_autosave_fault(ui: &mut Ui, fault: &str) {
    let text = format!("Autosave is failing, so save your work yourself. Teem {fault}.");
    announce(&widgets::error(ui, &text), Live::Polite);
}

fn offer_activity(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.horizontal(|ui| {
        ui.label("Nothing lives here.");
        let find = Action::from(CameraCommand::FindActivity);
        find.labelled("Fly to the nearest activity").highlighted(true).show(ui, frame);
    });
}

fn offer_markings(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.horizontal(|ui| {
        ui.label("Its author marked some cells.");
        Action::from(BoardCommand::ShowMarkings).highlighted(true).show(ui, frame);
        Action::from(BoardCommand::DeclineMarkings).show(ui, frame);
    });
}

fn offer_tour(ui: &mut Ui, frame: &mut Frame<'_>) {
    let Some(tour) = frame.viewer.next_tour else { return };
    ui.horizontal(|ui| {
        ui.label("The next tour:");
        Action::from(TourCommand::StartTour(tour)).highlighted(true).show(ui, frame);
        Action::from(TourCommand::DeclineNextTour).show(ui, frame);
    });
}

fn offer_flip(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.label("That flip healed, as many do: the two futures are the same again.");
    ui.horizontal(|ui| {
        Action::from(BoardCommand::FindSpreadingFlip).highlighted(true).show(ui, frame);
        Action::from(BoardCommand::EndButterfly).labelled("No, thanks").show(ui, frame);
    });
}

fn offer_rule(ui: &mut Ui, frame: &mut Frame<'_>) {
    let Some(rule) = frame.viewer.selection.pasted_rule.clone() else { return };
    let [theirs, ours] = [&rule, &frame.viewer.board.status.rule].map(rule_name);
    ui.label(format!("That pattern is for {theirs}, but this board runs {ours}."));
    ui.horizontal(|ui| {
        let switch =
            Action::from(BoardCommand::SetRule(rule)).labelled(format!("Switch to {theirs}"));
        switch.highlighted(true).show(ui, frame);
        Action::from(ClipboardCommand::DeclineRule)
            .labelled(format!("Keep {ours}"))
            .show(ui, frame);
    });
}

fn offer_restore(ui: &mut Ui, frame: &mut Frame<'_>) {
    let boards = &frame.viewer.unsaved.items;
    ui.horizontal(|ui| {
        ui.label("Teem closed with unsaved work.");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            Action::from(FileCommand::PutOffRestoring).show_sized(ui, frame, vec2(75.0, 22.0));
            if boards.len() > 1 {
                let all = format!("See all {}", boards.len());
                Action::from(Command::Toggle(Panel::Restore)).labelled(all).show(ui, frame);
            }
        });
    });
    unsaved::row(ui, frame, &boards[0]);
}

fn notices(ui: &mut Ui, frame: &mut Frame<'_>) {
    for (index, notice) in frame.viewer.notices.shown.iter().enumerate().rev() {
        let label = if notice.is_error {
            let text = RichText::new(&notice.text).color(ui.visuals().error_fg_color);
            let row = ui.horizontal(|ui| {
                Action::from(Command::Dismiss(index)).labelled("OK").show(ui, frame);
                ui.add(egui::Label::new(text).wrap())
            });
            row.inner
        } else {
            match NOTICE_LIFETIME.checked_sub(notice.since.elapsed()) {
                Some(left) => ui.ctx().request_repaint_after(left),
                None => frame.send(Command::Dismiss(index)),
            }
            ui.label(&notice.text)
        };
        announce(&label, Live::Polite);
    }
}
