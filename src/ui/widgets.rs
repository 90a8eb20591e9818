//! Pieces that the panels share.

use super::Frame;
use crate::viewer::{Command, Panel};
use egui::{Align, Align2, Button, Context, Layout, Rect, RichText, Ui, Vec2, vec2};

/// A floating card. Returns where it lies.
pub(super) fn card(
    ctx: &Context,
    name: &str,
    corner: Align2,
    offset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let area = egui::Area::new(egui::Id::unique(name)).anchor(corner, offset).fade_in(false);
    let shown = area.show(ctx, |ui| {
        let visuals = ui.visuals();
        let frame = egui::Frame::new().fill(visuals.window_fill).stroke(visuals.window_stroke);
        frame.corner_radius(10).inner_margin(11).show(ui, contents);
    });
    shown.response.rect
}

pub(super) fn title_bar(ui: &mut Ui, frame: &mut Frame<'_>, panel: Panel) {
    ui.horizontal(|ui| {
        ui.heading(Command::Toggle(panel).describe().1);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                frame.send(Command::Toggle(panel));
            }
        });
    });
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(3.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.2));
}

/// A command as a button.
pub(super) struct Action {
    command: Command,
    label: String,
    is_on: bool,
    is_enabled: bool,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self { label: command.describe().0.into(), command, is_on: false, is_enabled: true }
    }
}

impl Action {
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn lit(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui, frame: &mut Frame<'_>) {
        self.show_sized(ui, frame, Vec2::ZERO);
    }

    pub fn show_sized(self, ui: &mut Ui, frame: &mut Frame<'_>, size: Vec2) {
        let (_, purpose, keys) = self.command.describe();
        let grow = egui::Atom::grow;
        let button = if size.x > 0.0 {
            Button::new((grow(), self.label, grow())).gap(0.0)
        } else {
            Button::new(self.label)
        };
        let mut response =
            ui.add_enabled(self.is_enabled, button.selected(self.is_on).min_size(size));
        if !purpose.is_empty() {
            response = response.on_hover_text(
                keys.first().map_or(purpose.into(), |key| format!("{purpose} ({key})")),
            );
        }
        if response.clicked() {
            frame.send(self.command);
        }
    }
}

/// Buttons of equal width, across the card.
pub(super) fn row<A: Into<Action>, const N: usize>(
    ui: &mut Ui,
    frame: &mut Frame<'_>,
    actions: [A; N],
) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x * (N - 1) as f32) / N as f32;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 1.0;
        actions
            .into_iter()
            .for_each(|action| action.into().show_sized(ui, frame, vec2(width.floor(), 24.0)));
    });
}

/// A box that sends `command` when it is ticked or cleared.
pub(super) fn checkbox(ui: &mut Ui, frame: &mut Frame<'_>, command: Command, mut is_on: bool) {
    let (label, purpose, _) = command.describe();
    if ui.checkbox(&mut is_on, label).on_hover_text(purpose).changed() {
        frame.send(command);
    }
}

/// A name at the left, and its value at the right.
pub(super) fn reading(ui: &mut Ui, name: &str, value: impl Into<egui::WidgetText>) {
    let line = vec2(ui.available_width(), 15.0);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.weak(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(value).truncate())
        });
    });
}

/// A one-line field. Returns whether Enter was pressed in it.
pub(super) fn was_submitted(ui: &Ui, field: &egui::Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A list that builds only the rows in view, and takes the height that is left.
pub(super) fn long_list(
    ui: &mut Ui,
    rows: usize,
    row_height: f32,
    mut row: impl FnMut(&mut Ui, usize),
) {
    let list = egui::ScrollArea::vertical()
        .auto_shrink([false, true])
        .min_scrolled_height(ui.available_height());
    list.show_rows(ui, row_height, rows, |ui, visible| visible.for_each(|index| row(ui, index)));
}

/// A clickable row with a picture, a title and a line under it.
pub(super) fn picture_row(
    ui: &mut Ui,
    size: Vec2,
    picture: Option<egui::TextureId>,
    [title, detail]: [&str; 2],
    is_selected: bool,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, title));
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            5,
            if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
        );
    }
    let square = Rect::from_min_size(rect.min, Vec2::splat(size.y)).shrink(2.0);
    painter.rect_filled(square, 4, visuals.extreme_bg_color);
    if let Some(picture) = picture {
        painter.image(
            picture,
            square.shrink(2.0),
            super::thumbnail::WHOLE,
            visuals.hyperlink_color,
        );
    }
    let anchor = square.right_center() + vec2(8.0, 1.0);
    painter.text(
        anchor,
        Align2::LEFT_BOTTOM,
        title,
        egui::FontId::proportional(14.0),
        visuals.text_color(),
    );
    painter.text(
        anchor + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        detail,
        egui::FontId::proportional(11.5),
        if is_selected { visuals.text_color() } else { visuals.weak_text_color() },
    );
    response
}
