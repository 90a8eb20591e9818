//! A button for a command. The viewer says whether it is highlighted or disabled.

use super::frame::Frame;
use super::icons::{self, Icon};
use crate::viewer::{Command, PlaybackCommand};
use egui::{Atom, Button, Response, RichText, Role, Ui, Vec2, WidgetInfo, vec2};

/// The side of a button that has only an icon.
pub(super) const ICON_BUTTON: f32 = 30.0;

pub(super) struct Action {
    command: Command,
    label: String,
    icon: Option<Icon>,
    is_highlighted: Option<bool>,
    is_enabled: bool,
}

impl<C: Into<Command>> From<C> for Action {
    fn from(command: C) -> Self {
        let command = command.into();
        let label = command.describe().label.into();
        let icon = icons::for_command(&command);
        Self { command, label, icon, is_highlighted: None, is_enabled: true }
    }
}

/// Returns a shortcut with the key names of this system's keyboards.
pub(super) fn key_text(keys: &str) -> String {
    if cfg!(target_os = "macos") { keys.replace("Ctrl", "Cmd") } else { keys.into() }
}

pub(super) fn glyph(icon: Option<Icon>, size: f32) -> RichText {
    RichText::new(icon.map_or(' ', char::from)).size(size)
}

impl Action {
    pub fn run_or_pause(is_running: bool, label: &str) -> Self {
        let icon = if is_running { Icon::Pause } else { Icon::Play };
        Self::from(PlaybackCommand::RunOrPause).labelled(label).with_icon(icon)
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted: Some(is_highlighted), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Shows a plain button with the label.
    pub fn show(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let button = Button::new(self.label.clone());
        self.add(ui, frame, button);
    }

    pub fn show_sized(self, ui: &mut Ui, frame: &mut Frame<'_>, size: Vec2) {
        let button = Button::new((Atom::grow(), self.label.clone(), Atom::grow()));
        self.add(ui, frame, button.gap(0.0).min_size(size));
    }

    /// Shows a button for a toolbar, which has no frame until it is hovered or highlighted.
    pub fn show_flat(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let button = match self.icon {
            Some(_) => Button::new((glyph(self.icon, 15.0), self.label.clone())).gap(6.0),
            None => Button::new(self.label.clone()),
        };
        let button = button.frame_when_inactive(self.is_highlighted(frame));
        self.add(ui, frame, button.min_size(vec2(0.0, ICON_BUTTON)));
    }

    pub fn show_icon(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        self.show_icon_sized(ui, frame, Vec2::splat(ICON_BUTTON));
    }

    pub fn show_icon_sized(self, ui: &mut Ui, frame: &mut Frame<'_>, size: Vec2) {
        let content = (Atom::grow(), glyph(self.icon, (0.57 * size.y).round()), Atom::grow());
        let button = Button::new(content).gap(0.0).frame_when_inactive(self.is_highlighted(frame));
        let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
        self.add(ui, frame, button.min_size(size));
        ui.spacing_mut().button_padding = padding;
    }

    pub fn show_in_menu(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let key = self.command.describe().keys.first().map_or(String::new(), |key| key_text(key));
        let button = Button::new((glyph(self.icon, 14.0), self.label.clone())).gap(8.0);
        self.add(ui, frame, button.shortcut_text(key).min_size(vec2(220.0, 24.0)));
    }

    pub fn show_checkbox(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let response = ui.checkbox(&mut self.is_highlighted(frame), &self.label);
        if self.with_tooltip(response).changed() {
            frame.send(self.command);
        }
    }

    fn is_highlighted(&self, frame: &Frame<'_>) -> bool {
        self.is_highlighted.or_else(|| frame.viewer.is_on(&self.command)).unwrap_or(false)
    }

    fn with_tooltip(&self, response: Response) -> Response {
        let description = self.command.describe();
        let purpose =
            if description.purpose.is_empty() { &self.label } else { description.purpose };
        let key = description.keys.first().map(|key| format!("  ({})", key_text(key)));
        let tip = format!("{purpose}{}", key.unwrap_or_default());
        response.on_hover_text(&tip).on_disabled_hover_text(&tip)
    }

    fn add(self, ui: &mut Ui, frame: &mut Frame<'_>, button: Button<'_>) {
        let is_enabled = self.is_enabled && frame.viewer.is_available(&self.command);
        let response = ui.add_enabled(is_enabled, button.selected(self.is_highlighted(frame)));
        // Without this, a screen reader would read out the icon's code point.
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, &self.label));
        let is_on = frame.viewer.is_on(&self.command);
        ui.ctx().accesskit_node_builder(response.id, |node| match is_on {
            Some(is_on) => node.set_toggled(is_on.into()),
            None => node.clear_toggled(),
        });
        if self.with_tooltip(response).clicked() {
            frame.send(self.command);
        }
    }
}
