//! The list of guided tours, with a link to the user's own tour.

use crate::life::numbers::counted;
use crate::tour::tours;
use crate::ui::frame::Frame;
use crate::ui::widgets;
use crate::viewer::{Command, Panel};
use egui::{Ui, vec2};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.weak("Each plays by itself, and stops if you take the mouse.");
    let size = vec2(ui.available_width(), 44.0);
    widgets::scroll_area(ui).show(ui, |ui| {
        for tour in tours() {
            let detail = format!("{} · {:.0} s", tour.summary, (tour.length() / 5.0).round() * 5.0);
            if widgets::row(ui, size, None, [&tour.title, &detail], false).clicked() {
                frame.send(Command::StartTour(tour));
            }
        }
        ui.separator();
        let (command, own) = (Command::Toggle(Panel::Stops), &frame.viewer.talk.tour);
        let detail = match own.stops.len() {
            0 => command.describe().purpose.into(),
            count => format!("{} · {}", own.title, counted(count as u64, "stop")),
        };
        if widgets::row(ui, size, None, [command.describe().label, &detail], false).clicked() {
            frame.send(command);
        }
    });
}
