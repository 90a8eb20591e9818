//! The widgets that several cards share.

use super::action::{Action, ICON_BUTTON};
use super::frame::Frame;
use crate::annotation::WHOLE;
use egui::accesskit::Live;
use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Context, FontId, Layout, Rect, Response, RichText, Role, Sense,
    TextEdit, TextureId, Ui, Vec2, WidgetInfo, vec2,
};

/// The padding inside a card of text.
pub(super) const TEXT_PADDING: i8 = 12;

/// The padding inside a bar of buttons.
const BAR_PADDING: i8 = 4;

/// A floating card that is anchored to a corner or an edge of the window.
pub(super) struct Card {
    id: egui::Id,
    anchor: Align2,
    offset: Vec2,
    padding: i8,
}

impl Card {
    pub fn new(name: &str, anchor: Align2, offset: Vec2) -> Self {
        Self { id: egui::Id::unique(name), anchor, offset, padding: BAR_PADDING }
    }

    pub fn padded(self, padding: i8) -> Self {
        Self { padding, ..self }
    }

    /// Raises the card above the others. Otherwise the one that was clicked last is on top.
    pub fn on_top(self, ctx: &Context) -> Self {
        ctx.move_to_top(egui::LayerId::new(egui::Order::Middle, self.id));
        self
    }

    /// Shows the card and returns its rectangle.
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) -> Rect {
        let area = egui::Area::new(self.id).anchor(self.anchor, self.offset);
        let shown = area.fade_in(false).show(ctx, |ui| {
            let visuals = ui.visuals();
            let frame = egui::Frame::new().fill(visuals.window_fill).stroke(visuals.window_stroke);
            frame.corner_radius(10).inner_margin(self.padding).show(ui, contents);
        });
        shown.response.rect
    }
}

/// Lays out a tight row of toolbar buttons.
pub(super) fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().interact_size.y = ICON_BUTTON;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 9.0;
        contents(ui);
    });
}

pub(super) fn error(ui: &mut Ui, text: &str) -> Response {
    ui.colored_label(ui.visuals().error_fg_color, text)
}

pub(super) fn warning(ui: &mut Ui, text: &str) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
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

/// The style of a text that ends in an ellipsis if it needs more room than it has.
struct Elided {
    size: f32,
    colour: Color32,
    max_width: f32,
    max_rows: usize,
}

impl Elided {
    fn paint(&self, ui: &Ui, at: egui::Pos2, anchor: Align2, text: &str) {
        let Self { size, colour, max_width, max_rows } = *self;
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
        let break_anywhere = max_rows == 1;
        job.wrap = TextWrapping { max_width, max_rows, break_anywhere, ..Default::default() };
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(anchor.anchor_size(at, galley.size()).min, galley, colour);
    }
}

/// Adds a clickable area that is highlighted while it is hovered, focused or selected.
fn clickable(ui: &mut Ui, size: Vec2, label: &str, is_selected: bool) -> Response {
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

/// A clickable pattern, rule or tour, shown as a row of a list or as a tile of a gallery.
#[derive(Default)]
pub(super) struct Choice<'a> {
    pub title: &'a str,
    /// A row shows this under its title.
    pub detail: &'a str,
    /// This is `None` while the picture is still being drawn.
    pub picture: Option<TextureId>,
    pub is_selected: bool,
}

impl Choice<'_> {
    /// Shows a row, which has room for a picture if `picture_width` is given.
    pub fn row(&self, ui: &mut Ui, size: Vec2, picture_width: Option<f32>) -> Response {
        let response = clickable(ui, size, self.title, self.is_selected);
        let rect = response.rect;
        if let Some(width) = picture_width {
            let area = Rect::from_min_size(rect.min, vec2(width, size.y));
            picture(ui, area.shrink(2.0), self.picture);
        }
        let at = rect.left_center() + vec2(picture_width.map_or(10.0, |width| width + 6.0), 1.0);
        let colour = ui.visuals().text_color();
        let style =
            Elided { size: 14.0, colour, max_width: rect.right() - at.x - 4.0, max_rows: 1 };
        style.paint(ui, at, Align2::LEFT_BOTTOM, self.title);
        let colour = if self.is_selected { colour } else { ui.visuals().weak_text_color() };
        let style = Elided { size: 11.5, colour, ..style };
        style.paint(ui, at + vec2(0.0, 1.0), Align2::LEFT_TOP, self.detail);
        response
    }

    /// Shows the picture over the title, which has room for `rows` lines.
    pub fn plain_tile(&self, ui: &mut Ui, width: f32, rows: usize) -> Response {
        let response = clickable(
            ui,
            vec2(width, width + 6.0 + 11.0 * rows as f32),
            self.title,
            self.is_selected,
        );
        let square = Rect::from_min_size(response.rect.min, Vec2::splat(width)).shrink(3.0);
        picture(ui, square, self.picture);
        let colour = ui.visuals().text_color();
        let style = Elided { size: 12.0, colour, max_width: width - 4.0, max_rows: rows };
        style.paint(ui, square.center_bottom() + vec2(0.0, 3.0), Align2::CENTER_TOP, self.title);
        response
    }

    /// Shows a tile, in whose corner `extra` appears while it is hovered.
    pub fn tile(&self, ui: &mut Ui, frame: &mut Frame<'_>, width: f32, extra: Action) -> Response {
        let response = self.plain_tile(ui, width, 2);
        if ui.rect_contains_pointer(response.rect) {
            let corner = Align2::RIGHT_TOP
                .anchor_size(response.rect.shrink(3.0).right_top(), Vec2::splat(24.0));
            let mut within =
                ui.new_child(egui::UiBuilder::new().id_salt(self.title).max_rect(corner));
            extra.highlighted(true).show_icon_sized(&mut within, frame, corner.size());
        }
        response
    }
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
