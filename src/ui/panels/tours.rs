//! The list of guided tours.

use crate::ui::{Frame, widgets};
use crate::viewer::{Command, tours};
use egui::{Ui, vec2};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.weak("Each plays by itself, and stops if you take the mouse.");
    for tour in tours() {
        let seconds: f64 = tour.stops.iter().map(|stop| stop.seconds).sum();
        let detail = format!("{} · {:.0} s", tour.summary, (seconds / 5.0).round() * 5.0);
        let size = vec2(ui.available_width(), 44.0);
        if widgets::row(ui, size, None, [&tour.title, &detail], false).clicked() {
            frame.send(Command::StartTour(tour));
        }
    }
}
