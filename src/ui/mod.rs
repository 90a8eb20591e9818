//! The overlay. Panels read the viewer's state and send commands; they own no part of the board.

mod annotations;
mod board_card;
mod browser;
mod captions;
mod census_panel;
mod controls;
mod file_panel;
mod help;
mod input;
mod messages;
mod minimap;
mod pacing;
mod previews;
mod readouts;
mod retained;
mod screen;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnail;
mod widgets;

pub(crate) use pacing::{FrameEnd, FramePacer};
pub(crate) use screen::{Drawn, Screen};

use crate::viewer::{Command, Panel, Settings, Viewer};
use egui::{Align2, Context, vec2};

const MARGIN: f32 = 10.0;

/// What a panel is drawn from, and where its commands go.
struct Frame<'a> {
    viewer: &'a Viewer,
    commands: Vec<Command>,
    /// A copy for widgets to edit. If they do, it becomes a command.
    settings: Settings,
}

impl Frame<'_> {
    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }
}

/// The overlay's own state: half-typed text, pictures, and the like.
#[derive(Default)]
pub(crate) struct Overlay {
    board_card: board_card::BoardCard,
    browser: browser::Browser,
    files: file_panel::FilePanel,
    census: census_panel::CensusPanel,
    annotations: annotations::Annotations,
    minimap: Option<minimap::Picture>,
    is_light: Option<bool>,
}

impl Overlay {
    /// Handles this frame's input, moves the viewer on by `seconds`, and lays the overlay out.
    pub fn show(&mut self, ctx: &Context, viewer: &mut Viewer, seconds: f64) {
        input::handle(ctx, viewer);
        viewer.tick(seconds);
        let is_light = viewer.preferences.settings.palette().is_light;
        if self.is_light.replace(is_light) != Some(is_light) {
            theme::apply(ctx, is_light);
        }

        let mut frame =
            Frame { viewer, commands: Vec::new(), settings: viewer.preferences.settings.clone() };
        self.annotations.paint(ctx, &mut frame);
        captions::show(ctx, &mut frame);
        messages::show(ctx, &mut frame);
        if !viewer.appearance.is_presenting {
            self.show_cards(ctx, &mut frame);
        }

        let Frame { mut commands, settings, .. } = frame;
        if settings != viewer.preferences.settings {
            commands.insert(0, Command::Configure(settings));
        }
        if !commands.is_empty() || viewer.is_animating() {
            ctx.request_repaint();
        }
        commands.into_iter().for_each(|command| viewer.execute(command));
        // Not in the middle of dragging a slider.
        if !ctx.input(|input| input.pointer.any_down()) {
            viewer.store_settings();
        }
        viewer.census.due_in(&viewer.hub.status).inspect(|&wait| ctx.request_repaint_after(wait));
    }

    fn show_cards(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let height = ctx.content_rect().height();
        widgets::card(ctx, "controls", Align2::LEFT_TOP, vec2(MARGIN, MARGIN), |ui| {
            ui.set_width(216.0);
            let scroll = egui::ScrollArea::vertical()
                .max_height(height - 46.0)
                .min_scrolled_height(height - 46.0);
            scroll.show(ui, |ui| {
                controls::show(ui, frame);
                self.board_card.show(ui, frame);
                controls::show_doors(ui, frame);
            });
        });
        let panel = frame.viewer.appearance.panel;
        let readouts =
            widgets::card(ctx, "readouts", Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN), |ui| {
                ui.set_width(216.0);
                readouts::show(ui, frame, panel.is_none());
            });
        readouts::show_timeline(ctx, frame);
        if !matches!(panel, Some(Panel::Open | Panel::Save | Panel::Export)) {
            self.files.close();
        }
        let Some(panel) = panel else { return minimap::show(ctx, frame, self.minimap) };
        let top = readouts.bottom() + MARGIN;
        widgets::card(ctx, "panel", Align2::RIGHT_TOP, vec2(-MARGIN, top), |ui| {
            ui.set_width(300.0);
            ui.set_max_height((height - top - 34.0).max(120.0));
            widgets::title_bar(ui, frame, panel);
            match panel {
                Panel::Library => self.browser.show(ui, frame),
                Panel::Census => self.census.show(ui, frame),
                Panel::Open | Panel::Save | Panel::Export => self.files.show(ui, frame, panel),
                Panel::Help => help::show(ui),
            }
        });
    }
}
