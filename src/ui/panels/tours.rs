//! The list of guided tours, with a link to the user's own tour.

use crate::life::numbers::counted;
use crate::tour::tours;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, Choice};
use crate::viewer::{Command, Panel, TourCommand};
use egui::{Ui, vec2};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.weak("Each plays by itself, and stops if you take the mouse.");
    let size = vec2(ui.available_width(), 44.0);
    let is_clicked = |ui: &mut Ui, title: &str, detail: &str| {
        Choice { title, detail, ..Choice::default() }.row(ui, size, None).clicked()
    };
    widgets::scroll_area(ui).show(ui, |ui| {
        for tour in tours() {
            if is_clicked(ui, &tour.title, &tour.summary) {
                frame.send(TourCommand::StartTour(tour));
            }
        }
        ui.separator();
        let command = Command::Toggle(Panel::Stops);
        let own = &frame.viewer.own_tour.editor.tour();
        let detail = match own.stops.len() {
            0 => command.describe().purpose.into(),
            count => format!("{} · {}", own.title, counted(count as u64, "stop")),
        };
        if is_clicked(ui, command.describe().label, &detail) {
            frame.send(command);
        }
    });
}
