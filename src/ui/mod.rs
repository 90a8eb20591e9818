//! The overlay. It reads the viewer's state and sends commands, and owns no part of the board.

mod action;
mod annotations;
mod bars;
mod captions;
mod context_menu;
mod event_queue;
mod icons;
mod input;
mod messages;
mod overlay_cache;
mod pacing;
mod panels;
mod previews;
mod question;
mod screen;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnail;
mod widgets;

pub(crate) use input::command_for;
pub(crate) use pacing::{FrameEnd, FramePacer};
pub(crate) use screen::{FrameOutput, Screen};

use crate::viewer::{Command, Panel, Settings, Viewer};
use egui::Context;

/// Between cards, and around them.
const MARGIN: f32 = 10.0;

/// Where what hangs below the top row begins.
const BELOW_TOP_ROW: f32 = 58.0;

/// What a card is drawn from, and where its commands go.
struct Frame<'a> {
    viewer: &'a Viewer,
    commands: Vec<Command>,
    /// A copy for widgets to edit. If they do, it becomes a command.
    settings: Settings,
    previews: &'a mut previews::Previews,
    /// A panel has opened, and its text field has yet to take the focus.
    wants_focus: &'a mut bool,
}

impl Frame<'_> {
    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }
}

/// The overlay's own state: half-typed text, pictures, and the like.
#[derive(Default)]
pub(crate) struct Overlay {
    input: input::Input,
    panels: panels::Panels,
    previews: previews::Previews,
    annotations: annotations::Annotations,
    minimap: Option<bars::minimap::Picture>,
    is_light: Option<bool>,
    open_panel: Option<Panel>,
    wants_focus: bool,
}

impl Overlay {
    /// Handles this frame's input, moves the viewer on by `seconds`, and lays the overlay out.
    pub fn show(&mut self, ctx: &Context, viewer: &mut Viewer, seconds: f64) {
        self.input.handle(ctx, viewer);
        viewer.tick(seconds);
        self.sync_open_panel(ctx, viewer);
        let is_light = viewer.palette().is_light;
        if self.is_light.replace(is_light) != Some(is_light) {
            theme::apply(ctx, is_light);
        }

        let (previews, wants_focus) = (&mut self.previews, &mut self.wants_focus);
        let settings = viewer.preferences.settings.clone();
        let mut frame = Frame { viewer, commands: Vec::new(), settings, previews, wants_focus };
        self.annotations.paint(ctx, &mut frame);
        captions::show(ctx, &mut frame);
        messages::show(ctx, &mut frame);
        if !viewer.appearance.is_presenting {
            bars::show(ctx, &mut frame, self.minimap);
        }
        self.panels.show(ctx, &mut frame);
        question::show(ctx, &mut frame);
        context_menu::show(ctx, &mut frame, self.input.right_click);

        let Frame { mut commands, settings, .. } = frame;
        if settings != viewer.preferences.settings {
            commands.insert(0, Command::Configure(settings));
        }
        if !commands.is_empty() || viewer.is_animating() {
            ctx.request_repaint();
        }
        commands.into_iter().for_each(|command| viewer.execute(command));
        self.sync_open_panel(ctx, viewer);
        // Not in the middle of dragging a slider.
        if !ctx.input(|input| input.pointer.any_down()) {
            viewer.store_settings();
        }
        viewer.census.due_in(&viewer.hub.status).inspect(|&wait| ctx.request_repaint_after(wait));
    }

    /// Keys go to a panel from the moment that it opens, and no longer than it is open.
    fn sync_open_panel(&mut self, ctx: &Context, viewer: &Viewer) {
        let panel = viewer.appearance.panel;
        if std::mem::replace(&mut self.open_panel, panel) != panel {
            ctx.memory_mut(egui::Memory::stop_text_input);
            self.wants_focus = panel.is_some_and(Panel::takes_typing);
            panel.into_iter().for_each(|panel| self.panels.set_up(panel, viewer));
        }
    }
}
