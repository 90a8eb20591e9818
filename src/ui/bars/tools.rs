//! The strip of tools, and beside it the options of the one in use.

use crate::life::numbers::grouped;
use crate::life::pattern::Turn;
use crate::ui::action::{Action, ICON_BUTTON};
use crate::ui::widgets::{self, Card, TIGHT};
use crate::ui::{Frame, MARGIN};
use crate::viewer::{Command, Tool, Viewer};
use egui::{Align2, Context, Slider, Ui, vec2};

/// The strip is this far above the middle, to be centred on what the bars leave.
const RISE: f32 = 40.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let card = Card {
        name: "tools",
        corner: Align2::LEFT_CENTER,
        offset: vec2(MARGIN, -RISE),
        margin: TIGHT,
    };
    let strip = card.show(ctx, |ui| {
        ui.set_width(ICON_BUTTON);
        ui.spacing_mut().item_spacing.y = 3.0;
        for tool in [Tool::Pan, Tool::Draw, Tool::Spray, Tool::Select, Tool::Butterfly] {
            Action::from(Command::UseTool(tool)).show_icon(ui, frame);
        }
        ui.separator();
        Action::from(Command::Undo).show_icon(ui, frame);
        Action::from(Command::Redo).show_icon(ui, frame);
    });
    let viewer = frame.viewer;
    let offset = strip.right_top().to_vec2() + vec2(6.0, 0.0);
    let options = |name: &'static str| Card { name, corner: Align2::LEFT_TOP, offset, margin: 8 };
    if viewer.selection.ghost.is_some() {
        options("paste").show(ctx, |ui| icons(ui, frame, Turn::ALL.map(Command::Turn)));
    } else if matches!(viewer.pointer.tool, Tool::Draw | Tool::Spray) {
        options("brush").show(ctx, |ui| {
            ui.spacing_mut().slider_width = 90.0;
            ui.add(
                Slider::new(&mut frame.settings.brush_size, 1..=64).logarithmic(true).text("Brush"),
            );
        });
    } else if let Some(size) = selection_text(viewer) {
        options("selection").show(ctx, |ui| {
            widgets::section(ui, "Selection");
            ui.add(egui::Label::new(size).extend());
            icons(ui, frame, [Command::Copy, Command::Cut, Command::Clear, Command::FillAtRandom]);
            icons(ui, frame, Turn::ALL.map(Command::Turn));
        });
    }
}

fn icons(ui: &mut Ui, frame: &mut Frame<'_>, commands: [Command; 4]) {
    ui.horizontal(|ui| commands.map(|command| Action::from(command).show_icon(ui, frame)));
}

fn selection_text(viewer: &Viewer) -> Option<String> {
    let rect = viewer.selection.rect?;
    let counted = viewer.hub.status.selected.as_ref().filter(|selected| selected.rect == rect);
    let alive = counted.map_or("…".into(), |selected| grouped(selected.population));
    Some(format!("{} × {}\n{alive} alive", grouped(rect.width as u64), grouped(rect.height as u64)))
}
