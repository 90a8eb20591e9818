//! Colours, exposure and the other switches.

use crate::annotation::colour;
use crate::render::{Metering, PALETTES, Palette};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, section};
use crate::viewer::{AppearanceCommand, commands};
use egui::{Sense, Slider, Ui, vec2};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    section(ui, "Colours");
    widgets::grid(ui, PALETTES.len(), PALETTES.len(), |ui, index, width| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            swatch(ui, &PALETTES[index], width);
            let action = Action::from(AppearanceCommand::SetPalette(&PALETTES[index]));
            action.show_sized(ui, frame, vec2(width, 24.0));
        });
    });
    section(ui, "Exposure, when zoomed out");
    Action::from(AppearanceCommand::ToggleAutoExposure).show_checkbox(ui, frame);
    let mut stops = frame.viewer.appearance.metering.exposure_ev;
    ui.spacing_mut().slider_width = 200.0;
    let slider = Slider::new(&mut stops, -Metering::MAX_EXPOSURE_EV..=Metering::MAX_EXPOSURE_EV);
    if ui.add(slider.step_by(0.1).trailing_fill(false).text("Brightness")).changed() {
        frame.send(AppearanceCommand::SetExposure(stops));
    }
    section(ui, "Switches");
    use crate::viewer::variants::*;
    for switch in commands![
        ToggleMarks,
        ToggleCounters,
        ToggleDamping,
        ToggleSpeedFollowsZoom,
        TogglePauseWhenSettled,
        ToggleLogGraph,
    ] {
        Action::from(switch).show_checkbox(ui, frame);
    }
}

fn swatch(ui: &mut Ui, palette: &Palette, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, colour(palette.ground));
    for (index, &ink) in (0u8..).zip(palette.density.iter().chain(&palette.heat)) {
        let middle = rect.left_center() + vec2(width * (f32::from(index) + 1.0) / 8.0, 0.0);
        let stripe = egui::Rect::from_center_size(middle, vec2(8.0, 14.0));
        ui.painter().rect_filled(stripe, 2, colour(ink));
    }
}
