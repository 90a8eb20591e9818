//! Lays out all the cards, and runs the commands that they send.

use super::frame::Frame;
use super::layout::{ABOVE_BARS, BELOW_SUMMARY, MARGIN, RIGHT_OF_TOOLS};
use super::thumbnails::PreviewTextures;
use super::widgets::TEXT_PADDING;
use super::{annotations, bars, captions, context_menu, input, messages, panels, question, theme};
use crate::render::Insets;
use crate::viewer::{Panel, SettingsCommand, Viewer};
use egui::Context;

/// The state that only the overlay needs, such as half-typed text and textures.
#[derive(Default)]
pub(super) struct Overlay {
    input: input::Input,
    panels: panels::Panels,
    previews: PreviewTextures,
    annotations: annotations::Annotations,
    pub minimap: Option<bars::minimap::MinimapTexture>,
    is_light: Option<bool>,
    open_panel: Option<Panel>,
    pub wants_focus: bool,
}

impl Overlay {
    /// Handles this frame's input, moves the viewer on by `seconds`, and lays the overlay out.
    pub fn show(&mut self, ctx: &Context, viewer: &mut Viewer, seconds: f64) {
        self.input.handle(ctx, viewer);
        viewer.navigator.set_insets(insets(viewer));
        viewer.tick(seconds);
        self.sync_open_panel(ctx, viewer);
        let is_light = viewer.palette().is_light;
        if self.is_light.replace(is_light) != Some(is_light) {
            theme::apply(ctx, is_light);
        }

        let mut frame = Frame {
            viewer,
            commands: Vec::new(),
            settings: viewer.preferences.settings.clone(),
            previews: &mut self.previews,
            wants_focus: &mut self.wants_focus,
        };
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
            commands.insert(0, SettingsCommand::Configure(settings).into());
        }
        if !commands.is_empty() || viewer.is_animating() {
            ctx.request_repaint();
        }
        for command in commands {
            viewer.execute(command);
        }
        self.sync_open_panel(ctx, viewer);
        // Waiting for the release avoids a write for every step of a slider's drag.
        if !ctx.input(|input| input.pointer.any_down()) {
            viewer.preferences.store(&mut viewer.notices);
        }
        if let Some(wait) = viewer.census.due_in(&viewer.board.status) {
            ctx.request_repaint_after(wait);
        }
    }

    /// Gives the keyboard to a panel as soon as it opens, and takes it back as soon as it closes.
    fn sync_open_panel(&mut self, ctx: &Context, viewer: &Viewer) {
        let panel = viewer.appearance.panel;
        if std::mem::replace(&mut self.open_panel, panel) != panel {
            ctx.memory_mut(egui::Memory::stop_text_input);
            self.wants_focus = panel.is_some_and(Panel::takes_typing);
            if let Some(panel) = panel {
                self.panels.set_up(panel, viewer);
            }
        }
    }
}

/// Returns how far the bars and any panel reach into the window, unless the bars are hidden.
fn insets(viewer: &Viewer) -> Option<Insets> {
    // The search box hangs in the middle of the window, and only for a moment.
    let panel = viewer.appearance.panel.filter(|it| !matches!(it, Panel::Search | Panel::GoTo));
    let panel_width =
        |panel: Panel| panels::width_of(panel) + 2.0 * f32::from(TEXT_PADDING) + MARGIN;
    let right = panel.map_or(0.0, panel_width) + MARGIN;
    let insets = Insets {
        before: [RIGHT_OF_TOOLS, BELOW_SUMMARY].map(f64::from),
        after: [right, ABOVE_BARS].map(f64::from),
    };
    (viewer.tour.is_none() && !viewer.appearance.is_presenting).then_some(insets)
}
