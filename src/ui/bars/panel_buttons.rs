//! The buttons that open the panels.

use crate::life::numbers::counted;
use crate::ui::action::{Action, glyph};
use crate::ui::frame::Frame;
use crate::ui::icons::Icon;
use crate::ui::layout::MARGIN;
use crate::ui::panels;
use crate::ui::widgets::{self, Card};
use crate::viewer::{Command, Panel, commands};
use egui::containers::menu::MenuButton;
use egui::{Align2, Button, Context, Ui, vec2};

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let button = |panel: Panel| Action::from(Command::Toggle(panel));
    let card = Card::new("panel buttons", Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN));
    card.show(ctx, |ui| {
        widgets::toolbar(ui, |ui| {
            ui.scope(|ui| {
                ui.visuals_mut().widgets.inactive.fg_stroke.color = ui.visuals().hyperlink_color;
                button(Panel::Tours).show_flat(ui, frame);
            });
            for panel in [Panel::Library, Panel::NewBoard, Panel::Rules, Panel::Census] {
                button(panel).show_flat(ui, frame);
            }
            let is_open =
                frame.viewer.appearance.panel.is_some_and(|it| panels::WHAT_IF.contains(&it));
            let what_if = button(Panel::Compare).labelled("What if").highlighted(is_open);
            // In a narrow window, the label would push this row into the summary card.
            if ctx.content_rect().width() < 1100.0 {
                what_if.show_icon(ui, frame)
            } else {
                what_if.show_flat(ui, frame)
            }
            file_menu(ui, frame);
            ui.separator();
            for panel in [Panel::Search, Panel::Look, Panel::Help] {
                button(panel).show_icon(ui, frame);
            }
        });
    });
}

fn file_menu(ui: &mut Ui, frame: &mut Frame<'_>) {
    let button = Button::new((glyph(Some(Icon::Folder), 15.0), "File")).gap(6.0);
    let (response, _) = MenuButton::from_button(button.frame_when_inactive(false)).ui(ui, |ui| {
        use crate::viewer::variants::*;
        let panels =
            [Panel::Save, Panel::Export, Panel::ExportGraph, Panel::FilmTour, Panel::Restore];
        let commands = commands![Toggle(Panel::Open), Save].into_iter().chain(panels.map(Toggle));
        for command in
            commands.chain(commands![AddStop, Present, OpenClipboard, CopyForForum, CopyPicture])
        {
            Action::from(command).show_in_menu(ui, frame);
        }
    });
    let unsaved = frame.viewer.unsaved.items.len();
    if unsaved == 0 {
        widgets::named(response, "File");
        return;
    }
    let badge = response.rect.right_top() + vec2(-3.0, 5.0);
    ui.painter().circle_filled(badge, 3.5, ui.visuals().warn_fg_color);
    let tip = format!("{} of unsaved work can be restored", counted(unsaved as u64, "piece"));
    widgets::named(response, "File").on_hover_text(tip);
}
