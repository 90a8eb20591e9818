//! The strip of tools, and beside it the options of the one in use.

use crate::life::numbers::grouped;
use crate::life::pattern::Transform;
use crate::render::state_colours;
use crate::session::PasteMode;
use crate::ui::action::{Action, ICON_BUTTON};
use crate::ui::frame::Frame;
use crate::ui::layout::MARGIN;
use crate::ui::widgets::{self, Card};
use crate::viewer::{
    ClipboardCommand, Command, PlaybackCommand, PointerCommand, SelectionCommand, Tool, Viewer,
    commands,
};
use egui::{
    Align2, Color32, Context, Role, Sense, Slider, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

/// The strip sits this far above the middle, which centres it in the space that the bars leave.
const RISE: f32 = 40.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let card = Card::new("tools", Align2::LEFT_CENTER, vec2(MARGIN, -RISE));
    let strip = card.show(ctx, |ui| {
        ui.set_width(ICON_BUTTON);
        ui.spacing_mut().item_spacing.y = 3.0;
        for tool in [Tool::Pan, Tool::Draw, Tool::Spray, Tool::Select, Tool::Butterfly] {
            Action::from(PointerCommand::UseTool(tool)).show_icon(ui, frame);
        }
        ui.separator();
        Action::from(PlaybackCommand::Undo).show_icon(ui, frame);
        Action::from(PlaybackCommand::Redo).show_icon(ui, frame);
    });
    let viewer = frame.viewer;
    let offset = strip.right_top().to_vec2() + vec2(6.0, 0.0);
    let options = |name: &'static str| Card::new(name, Align2::LEFT_TOP, offset).padded(8);
    if viewer.selection.paste.is_some() {
        options("paste").show(ctx, |ui| {
            widgets::section(ui, "Paste");
            ui.horizontal(|ui| {
                for mode in [PasteMode::Or, PasteMode::Xor, PasteMode::Replace] {
                    Action::from(SelectionCommand::SetPasteMode(mode)).show(ui, frame);
                }
            });
            turns(ui, frame);
        });
    } else if matches!(viewer.pointer.tool, Tool::Draw | Tool::Spray) {
        options("brush").show(ctx, |ui| {
            ui.spacing_mut().slider_width = 90.0;
            let slider = Slider::new(&mut frame.settings.brush_size, 1..=64);
            ui.add(slider.logarithmic(true).text("Brush"));
            swatches(ui, frame);
        });
    } else if let Some(size) = selection_text(viewer) {
        options("selection").show(ctx, |ui| {
            widgets::section(ui, "Selection");
            ui.add(egui::Label::new(size).extend());
            icons(
                ui,
                frame,
                commands![
                    ClipboardCommand::Copy,
                    ClipboardCommand::Cut,
                    SelectionCommand::Clear,
                    SelectionCommand::ClearOutside,
                    SelectionCommand::FillAtRandom
                ],
            );
            turns(ui, frame);
        });
    }
}

fn turns(ui: &mut Ui, frame: &mut Frame<'_>) {
    let turns = Transform::ALL.map(SelectionCommand::Transform);
    icons(ui, frame, turns.into_iter().chain([SelectionCommand::Advance]));
}

/// Shows a colour swatch for each state that can be drawn, if there is more than one.
fn swatches(ui: &mut Ui, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let rule = &frame.viewer.board.status.rule;
    if rule.states() == 2 {
        return;
    }
    let chosen = viewer.pointer.state(rule);
    ui.weak(format!("State {chosen}"));
    let colours = state_colours(rule, viewer.palette());
    let (side, columns) = if colours.len() > 48 { (11.0, 16) } else { (24.0, 8) };
    ui.spacing_mut().interact_size.y = side;
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    for row in Vec::from_iter((1..=u8::MAX).zip(colours)).chunks(columns) {
        ui.horizontal(|ui| {
            for &(state, [red, green, blue]) in row {
                let name = format!("State {state}");
                let is_chosen = state == chosen;
                let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
                response.widget_info(|| {
                    WidgetInfo::selected(Role::RadioButton, true, is_chosen, &name)
                });
                let colour = Color32::from_rgb(red, green, blue);
                ui.painter().rect_filled(rect.shrink(side / 8.0), 3, colour);
                if is_chosen || response.has_focus() {
                    let ring = Stroke::new(1.5, ui.visuals().text_color());
                    ui.painter().rect_stroke(rect, 4, ring, StrokeKind::Inside);
                }
                if response.on_hover_text(&name).clicked() {
                    frame.send(PointerCommand::UseState(state));
                }
            }
        });
    }
}

fn icons(ui: &mut Ui, frame: &mut Frame<'_>, commands: impl IntoIterator<Item: Into<Command>>) {
    ui.horizontal(|ui| {
        commands.into_iter().for_each(|command| Action::from(command).show_icon(ui, frame))
    });
}

fn selection_text(viewer: &Viewer) -> Option<String> {
    let rect = viewer.selection.rect?;
    let counted = viewer.board.status.selected.as_ref().filter(|selected| selected.rect == rect);
    let alive = counted.map_or("…".into(), |selected| grouped(selected.population));
    Some(format!("{} × {}\n{alive} alive", grouped(rect.width as u64), grouped(rect.height as u64)))
}
