//! The widgets that several cards share.

use super::action::Action;
use super::frame::Frame;
use crate::annotation::WHOLE;
use egui::accesskit::Live;
use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Context, FontId, Layout, Rect, Response, RichText, Role, Sense,
    TextEdit, TextureId, Ui, Vec2, WidgetInfo, vec2,
};

/// Inside a card of text, and inside a bar of buttons.
pub(super) const TEXT_PADDING: i8 = 12;
pub(super) const BAR_PADDING: i8 = 4;

/// A floating card that is anchored to a corner or an edge of the window.
pub(super) struct Card {
    pub name: &'static str,
    pub corner: Align2,
    pub offset: Vec2,
    pub margin: i8,
}

impl Card {
    /// Shows the card and returns its rectangle.
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) -> Rect {
        let area = egui::Area::new(egui::Id::unique(self.name)).anchor(self.corner, self.offset);
        let shown = area.fade_in(false).show(ctx, |ui| {
            let visuals = ui.visuals();
            let frame = egui::Frame::new().fill(visuals.window_fill).stroke(visuals.window_stroke);
            frame.corner_radius(10).inner_margin(self.margin).show(ui, contents);
        });
        shown.response.rect
    }
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.2));
}

/// Shows a name at the left of a line, and its value at the right.
pub(super) fn readout(ui: &mut Ui, name: &str, value: impl Into<egui::WidgetText>) {
    let line = vec2(ui.available_width(), 15.0);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.weak(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(value).truncate())
        });
    });
}

/// Makes a widget a live region, so that screen readers read out its text when it changes.
pub(super) fn announce(response: &Response, urgency: Live) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(urgency));
}

/// Gives a widget with no label of its own a name for screen readers.
pub(super) fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Shows a text field that takes the focus, with its text selected, when its panel opens.
pub(super) fn autofocus_field(
    ui: &mut Ui,
    frame: &mut Frame<'_>,
    text: &mut String,
    hint: &'static str,
) -> Response {
    let id = egui::Id::unique(hint);
    // A card's first frame only measures it, and cannot take the focus.
    if !ui.is_sizing_pass() && std::mem::take(frame.wants_focus) {
        let mut state = egui::text_edit::TextEditState::default();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let field = TextEdit::singleline(text).id(id).hint_text(hint).margin(vec2(8.0, 6.0));
    named(ui.add(field.desired_width(f32::INFINITY)), hint)
}

/// Says whether Enter was pressed in a one-line field.
pub(super) fn was_submitted(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Returns an area that grows to the remaining height and then scrolls.
pub(super) fn scroll_area(ui: &Ui) -> egui::ScrollArea {
    egui::ScrollArea::vertical()
        .auto_shrink([false, true])
        .min_scrolled_height(ui.available_height())
}

/// Shows a scrolling list, and lays out only the rows in view.
pub(super) fn virtual_list(
    ui: &mut Ui,
    rows: usize,
    row_height: f32,
    mut row: impl FnMut(&mut Ui, usize),
) {
    scroll_area(ui)
        .show_rows(ui, row_height, rows, |ui, seen| seen.for_each(|index| row(ui, index)));
}

/// Paints text that ends in an ellipsis if it needs more room than `[width, rows]`.
fn fitted(
    ui: &Ui,
    at: egui::Pos2,
    anchor: Align2,
    text: &str,
    font: (f32, Color32),
    room: (f32, usize),
) {
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(font.0), font.1);
    let (max_width, max_rows) = room;
    job.wrap =
        TextWrapping { max_width, max_rows, break_anywhere: max_rows == 1, ..Default::default() };
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(anchor.anchor_size(at, galley.size()).min, galley, font.1);
}

/// Adds a clickable area that is highlighted while it is hovered, focused or selected.
fn target(ui: &mut Ui, size: Vec2, label: &str, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let visuals = ui.visuals();
    if is_selected {
        ui.painter().rect_filled(rect, 6, visuals.selection.bg_fill);
    } else if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, 6, visuals.widgets.inactive.bg_fill);
    }
    response
}

fn picture(ui: &Ui, square: Rect, picture: Option<TextureId>) {
    ui.painter().rect_filled(square, 5, ui.visuals().extreme_bg_color);
    if let Some(picture) = picture {
        ui.painter().image(picture, square.shrink(3.0), WHOLE, egui::Color32::WHITE);
    }
}

/// A clickable row with a title and a line under it, and room for a picture if one may come.
pub(super) fn row(
    ui: &mut Ui,
    size: Vec2,
    illustration: Option<Option<TextureId>>,
    [title, detail]: [&str; 2],
    is_selected: bool,
) -> Response {
    wide_row(ui, size, illustration.map(|texture| (texture, size.y)), [title, detail], is_selected)
}

/// The same, with a picture of any width.
pub(super) fn wide_row(
    ui: &mut Ui,
    size: Vec2,
    illustration: Option<(Option<TextureId>, f32)>,
    [title, detail]: [&str; 2],
    is_selected: bool,
) -> Response {
    let response = target(ui, size, title, is_selected);
    let (rect, visuals) = (response.rect, ui.visuals());
    if let Some((texture, width)) = illustration {
        picture(ui, Rect::from_min_size(rect.min, vec2(width, size.y)).shrink(2.0), texture);
    }
    let at = rect.left_center() + vec2(illustration.map_or(10.0, |(_, width)| width + 6.0), 1.0);
    let room = (rect.right() - at.x - 4.0, 1);
    fitted(ui, at, Align2::LEFT_BOTTOM, title, (14.0, visuals.text_color()), room);
    let weak = if is_selected { visuals.text_color() } else { visuals.weak_text_color() };
    fitted(ui, at + vec2(0.0, 1.0), Align2::LEFT_TOP, detail, (11.5, weak), room);
    response
}

/// Lays out `count` cells, `columns` to a row. `cell` is given each one's index and width.
pub(super) fn grid(
    ui: &mut Ui,
    count: usize,
    columns: usize,
    mut cell: impl FnMut(&mut Ui, usize, f32),
) {
    const GAP: f32 = 2.0;
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    for first in (0..count).step_by(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            (first..count.min(first + columns)).for_each(|index| cell(ui, index, width));
        });
    }
}

/// A clickable picture over its title. Pointing at it brings up `extra` in its corner.
pub(super) fn tile(
    ui: &mut Ui,
    frame: &mut Frame<'_>,
    width: f32,
    (texture, title, is_selected): (Option<TextureId>, &str, bool),
    extra: Action,
) -> Response {
    let response = target(ui, vec2(width, width + 28.0), title, is_selected);
    let square = Rect::from_min_size(response.rect.min, Vec2::splat(width)).shrink(3.0);
    picture(ui, square, texture);
    let at = square.center_bottom() + vec2(0.0, 3.0);
    fitted(ui, at, Align2::CENTER_TOP, title, (12.0, ui.visuals().text_color()), (width - 4.0, 2));
    if ui.rect_contains_pointer(response.rect) {
        let corner = Align2::RIGHT_TOP.anchor_size(square.right_top(), Vec2::splat(24.0));
        let mut within = ui.new_child(egui::UiBuilder::new().id_salt(title).max_rect(corner));
        extra.highlighted(true).show_icon_sized(&mut within, frame, corner.size());
    }
    response
}
