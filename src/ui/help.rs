//! The list of keys, made from the commands themselves.

use super::widgets::reading;
use crate::viewer::Command;
use egui::Ui;

const MOUSE: [(&str, &str); 3] = [
    ("Zoom about the pointer", "Wheel, pinch"),
    ("Use the tool", "Left drag"),
    ("Pan, with any tool", "Middle drag"),
];

pub(super) fn show(ui: &mut Ui) {
    egui::ScrollArea::vertical().min_scrolled_height(ui.available_height()).show(ui, |ui| {
        ui.set_width(ui.available_width() - 10.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        MOUSE.into_iter().for_each(|(purpose, gesture)| reading(ui, purpose, gesture));
        for command in Command::keyed() {
            let (_, purpose, keys) = command.describe();
            let keys = keys.join(", ");
            reading(
                ui,
                purpose,
                if cfg!(target_os = "macos") { keys.replace("Ctrl", "Cmd") } else { keys },
            );
        }
    });
}
