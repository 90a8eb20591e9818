//! The rules of Life, and the keys, which are listed from the commands themselves.

use crate::ui::action::key_text;
use crate::ui::widgets::{self, readout, section};
use crate::viewer::{Command, Topic};
use egui::Ui;

pub(super) fn show(ui: &mut Ui) {
    widgets::scroll_area(ui).show(ui, |ui| {
        ui.set_width(ui.available_width() - 12.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        section(ui, "The rules of Life");
        ui.label("Every cell is alive or dead, and has eight neighbours. In each generation:");
        ui.label(
            "•  A live cell with 2 or 3 live neighbours survives. With fewer or more, it dies.",
        );
        ui.label("•  A dead cell with exactly 3 live neighbours is born.");
        ui.add_space(6.0);
        section(ui, "Mouse");
        readout(ui, "Zoom about the pointer", "Wheel, pinch");
        readout(ui, "Zoom in on a point", "Double click");
        readout(ui, "Follow a ship", "Click it");
        readout(ui, "Use the tool", "Left drag");
        readout(ui, "Draw a straight line", "Shift+drag");
        readout(ui, "Pan, with any tool", "Middle or right drag");
        readout(ui, "What can be done here", "Right click");
        for Topic { name, commands } in Command::by_topic() {
            let keyed = commands.iter().map(Command::describe).filter(|it| !it.keys.is_empty());
            for (index, description) in keyed.enumerate() {
                if index == 0 {
                    ui.add_space(6.0);
                    section(ui, name);
                }
                readout(ui, description.purpose, key_text(&description.keys.join(", ")));
            }
        }
    });
}
