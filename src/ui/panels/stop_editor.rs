//! The fields of the stop that is chosen in the list.

use crate::annotation::Labels;
use crate::session::Speed;
use crate::tour::{MAX_LABELS, MAX_SECONDS, MAX_TEXT_LENGTH, Narration, Stop, TourEdit};
use crate::ui::action::{Action, glyph};
use crate::ui::frame::Frame;
use crate::ui::icons::Icon;
use crate::ui::widgets::named;
use crate::viewer::TourCommand;
use egui::{Align, Button, Checkbox, DragValue, Layout, TextEdit, Ui};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>, index: usize, stop: &Stop) {
    let mut narration = stop.narration.clone();
    let caption =
        TextEdit::multiline(&mut narration.caption).char_limit(MAX_TEXT_LENGTH).desired_rows(2);
    named(ui.add(caption.hint_text("Caption").desired_width(f32::INFINITY)), "Caption");
    ui.horizontal(|ui| {
        for (name, seconds) in [("Stay", &mut narration.seconds), ("Fly in", &mut narration.fly)] {
            ui.weak(name);
            let value = DragValue::new(seconds).range(0.0..=MAX_SECONDS).speed(0.1).suffix(" s");
            named(ui.add(value), name);
        }
        ui.checkbox(&mut narration.waits, "Wait for the clicker");
    });
    ui.horizontal(|ui| running(ui, frame, &mut narration, stop));
    let stops = &frame.viewer.own_tour.editor.tour().stops;
    let can_go_on = index.checked_sub(1).is_some_and(|last| stop.can_follow(&stops[last]));
    let goes_on = Checkbox::new(&mut narration.goes_on, "Go on from the last stop");
    let tip = "Begin where the last stop ends, and ease from its speed during the flight";
    ui.add_enabled(can_go_on, goes_on).on_hover_text(tip);
    if narration != stop.narration {
        frame.send(TourCommand::EditTour(TourEdit::Rewrite(index, narration)));
    }
    let labels = labels(ui, frame, index, &stop.display.labels);
    if labels != stop.display.labels {
        frame.send(TourCommand::EditTour(TourEdit::Relabel(index, labels)));
    }
    ui.separator();
}

fn running(ui: &mut Ui, frame: &Frame<'_>, narration: &mut Narration, stop: &Stop) {
    let mut runs = narration.speed.is_some();
    if ui.checkbox(&mut runs, "Run").changed() {
        let viewer = frame.viewer;
        narration.speed = runs.then_some(viewer.playback.portable_speed(&viewer.board.status));
    }
    if let Some(Speed::Limited(rate)) = &mut narration.speed {
        let step = *rate / 50.0;
        let value = DragValue::new(rate).range(0.001..=1e19).speed(step).max_decimals(1);
        named(ui.add(value.suffix(" /s")), "Generations a second");
    }
    let mut has_end = narration.until.is_some();
    // A stop at max speed must have an end.
    let is_optional = narration.speed.is_some_and(|speed| speed != Speed::Max);
    if ui.add_enabled(is_optional, Checkbox::new(&mut has_end, "until")).changed() {
        narration.until = has_end.then(|| stop.end());
    }
    if let Some(until) = &mut narration.until {
        let value = DragValue::new(until).range(stop.bookmark.generation..=u64::MAX);
        named(ui.add(value), "Last generation");
    }
}

/// Shows the stop's labels and its buttons, and returns the labels as the user has left them.
fn labels(ui: &mut Ui, frame: &mut Frame<'_>, index: usize, old: &Labels) -> Labels {
    let middle = frame.viewer.navigator.middle_cell();
    let mut labels = old.to_vec();
    labels.retain_mut(|(text, cell)| {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(text).char_limit(MAX_TEXT_LENGTH).desired_width(240.0);
            named(ui.add(field), "Label");
            let mut is_clicked = |icon: Icon, name: &str| {
                named(ui.add(Button::new(glyph(Some(icon), 14.0))), name)
                    .on_hover_text(name)
                    .clicked()
            };
            if is_clicked(Icon::LocateFixed, "Move the label to the middle of the view") {
                *cell = middle;
            }
            !is_clicked(Icon::X, "Delete the label")
        });
        row.inner
    });
    ui.horizontal(|ui| {
        let add = ui.add_enabled(labels.len() < MAX_LABELS, Button::new("Add a label"));
        if add.on_hover_text("It goes in the middle of the view").clicked() {
            labels.push(("Label".into(), middle));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons(ui, frame, index));
    });
    labels.into()
}

fn buttons(ui: &mut Ui, frame: &mut Frame<'_>, index: usize) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let moves = [index.wrapping_sub(1), index + 1].map(|to| TourEdit::Move { from: index, to });
    let [up, down] = moves.map(|edit| Action::from(TourCommand::EditTour(edit)));
    let actions = [
        Action::from(TourCommand::PlayOwnTour(index)).labelled("Play from here"),
        TourCommand::UpdateStop(index).into(),
        up.labelled("Move up").with_icon(Icon::ArrowUp),
        down,
        TourCommand::EditTour(TourEdit::Delete(index)).into(),
    ];
    actions.into_iter().rev().for_each(|action| action.show_icon(ui, frame));
}
