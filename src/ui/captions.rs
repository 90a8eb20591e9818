//! The intro's hint and a tour's buttons, along the bottom of the window.

use super::action::Action;
use super::frame::Frame;

use super::layout::{ABOVE_BARS, MARGIN};
use super::widgets::{Card, announce};
use crate::tour::PlayState;
use crate::viewer::{Command, Panel, TourCommand};
use egui::accesskit::Live;
use egui::{Align2, Context, Role, Sense, WidgetInfo, vec2};

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let is_presenting = viewer.appearance.is_presenting;
    if viewer.intro.is_some() && viewer.appearance.panel.is_none() && !is_presenting {
        hint(ctx, frame);
    }
    let Some(player) = &viewer.tour else { return };
    // The legend paints the caption. This invisible label repeats it for screen readers.
    egui::Area::new(egui::Id::unique("caption")).interactable(false).show(ctx, |ui| {
        let caption = ui.allocate_response(vec2(0.0, 0.0), Sense::hover());
        caption.widget_info(|| WidgetInfo::labeled(Role::Label, true, player.caption()));
        announce(&caption, Live::Polite);
    });
    let is_playing = player.flow == PlayState::Playing;
    let card = if !is_presenting {
        Card::new("tour", Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN))
    } else if !is_playing {
        Card::new("tour", Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN))
    } else {
        return;
    };
    card.show(ctx, |ui| {
        ui.horizontal(|ui| {
            Action::from(TourCommand::PreviousStop).show_icon(ui, frame);
            let toggle =
                Action::run_or_pause(is_playing, if is_playing { "Pause tour" } else { "Go on" });
            toggle.highlighted(!is_playing).show_flat(ui, frame);
            let is_waiting = is_playing && !player.is_timed();
            Action::from(TourCommand::NextStop).highlighted(is_waiting).show_icon(ui, frame);
            ui.weak(format!("{} of {}", player.index + 1, player.tour.stops.len()));
            ui.separator();
            Action::from(Command::Present).show_icon(ui, frame);
            Action::from(Command::Toggle(Panel::FilmTour)).show_icon(ui, frame);
            Action::from(TourCommand::EndTour).show_flat(ui, frame);
        });
    });
}

fn hint(ctx: &Context, frame: &mut Frame<'_>) {
    let offset = vec2(0.0, -ABOVE_BARS - 6.0);
    let card = Card::new("hint", Align2::CENTER_BOTTOM, offset).padded(8);
    card.show(ctx, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(16.0));
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal(|ui| {
            ui.label("  Scroll to zoom, drag to pan, or");
            let tours = Action::from(Command::Toggle(Panel::Tours)).labelled("take a tour");
            tours.highlighted(true).show(ui, frame);
        });
    });
}
