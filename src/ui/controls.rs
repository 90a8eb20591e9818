//! The controls for playback, tools and the view.

use super::Frame;
use super::widgets::{Action, checkbox, reading, row, section};
use crate::life::pattern::Turn;
use crate::render::{PALETTES, View};
use crate::session::Speed;
use crate::viewer::{Command, Panel, Tool, tours};
use egui::{RichText, Slider, Ui, WidgetInfo, vec2};

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.label(
        RichText::new("teem")
            .size(24.0)
            .color(ui.visuals().hyperlink_color)
            .extra_letter_spacing(3.0),
    );
    playback(ui, frame);
    tools(ui, frame);
    view(ui, frame);
}

fn playback(ui: &mut Ui, frame: &mut Frame<'_>) {
    let (is_running, speed) = (frame.viewer.playback.is_running, frame.viewer.playback.speed);
    let run = Action::from(Command::RunOrPause).labelled(if is_running { "Pause" } else { "Run" });
    run.lit(true).show_sized(ui, frame, vec2(ui.available_width(), 30.0));
    row(ui, frame, [Command::Reset, Command::StepBack, Command::Step]);
    reading(ui, "Speed", speed.to_string());
    let mut stop = speed.stop();
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(Slider::new(&mut stop, 0..=Speed::STOPS.len()).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, stop as f64, "Generations a second"));
    if slider.changed() {
        frame.send(Command::SetSpeed(Speed::at_stop(stop)));
    }
}

fn tools(ui: &mut Ui, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let tool = |tool: Tool| Action::from(Command::UseTool(tool)).lit(viewer.pointer.tool == tool);
    section(ui, "Tools");
    row(ui, frame, [Tool::Pan, Tool::Draw, Tool::Spray, Tool::Select].map(tool));
    let (undo, redo) = (Action::from(Command::Undo), Action::from(Command::Redo));
    row(
        ui,
        frame,
        [
            tool(Tool::Butterfly),
            undo.enabled(viewer.hub.status.can_undo),
            redo.enabled(viewer.hub.status.can_redo),
        ],
    );
    if matches!(viewer.pointer.tool, Tool::Draw | Tool::Spray) {
        ui.spacing_mut().slider_width = 120.0;
        ui.add(Slider::new(&mut frame.settings.brush_size, 1..=64).logarithmic(true).text("Brush"));
    }
    let has_selection = viewer.selection.rect.is_some();
    if viewer.pointer.tool == Tool::Select || has_selection {
        let on_selection = |command: Command| Action::from(command).enabled(has_selection);
        row(
            ui,
            frame,
            [
                on_selection(Command::Copy),
                on_selection(Command::Cut),
                Command::Paste.into(),
                on_selection(Command::Clear),
            ],
        );
        row(ui, frame, [Command::SelectAll.into(), on_selection(Command::FillAtRandom)]);
    }
    if has_selection || viewer.selection.ghost.is_some() {
        row(ui, frame, [Turn::Anticlockwise, Turn::Clockwise].map(Command::Turn));
        row(ui, frame, [Turn::FlipLeftRight, Turn::FlipTopBottom].map(Command::Turn));
    }
}

fn view(ui: &mut Ui, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    section(ui, "View");
    let capitalised = |name: &str| name[..1].to_uppercase() + &name[1..];
    let view = |view: View| {
        Action::from(Command::SetView(view))
            .labelled(capitalised(view.name()))
            .lit(viewer.appearance.view == view)
    };
    row(ui, frame, View::ALL.map(view));
    let follow = Action::from(Command::Follow).lit(viewer.navigator.is_following);
    let (out, closer) =
        (Action::from(Command::ZoomOut).labelled("−"), Action::from(Command::ZoomIn).labelled("+"));
    row(
        ui,
        frame,
        [out, closer, Command::Fit.into(), follow.enabled(!viewer.hub.status.grid.is_finite())],
    );
    ui.collapsing("Colours and marks", |ui| {
        ui.horizontal_wrapped(|ui| {
            for palette in &PALETTES {
                ui.selectable_value(
                    &mut frame.settings.palette,
                    palette.name.into(),
                    capitalised(palette.name),
                );
            }
        });
        checkbox(ui, frame, Command::ToggleMarks, viewer.appearance.shows_marks);
        ui.checkbox(&mut frame.settings.damp_strobing, "Damp strobing");
    });
}

/// The buttons that open the other panels.
pub(super) fn show_doors(ui: &mut Ui, frame: &mut Frame<'_>) {
    let open_panel = frame.viewer.appearance.panel;
    let door = |panel: Panel| Action::from(Command::Toggle(panel)).lit(open_panel == Some(panel));
    section(ui, "Explore");
    row(ui, frame, [Panel::Library, Panel::Census].map(door));
    ui.horizontal(|ui| {
        let button = egui::Button::new((egui::Atom::grow(), "Tours", egui::Atom::grow()))
            .min_size(vec2(105.0, 24.0));
        egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
            for tour in tours() {
                Action::from(Command::StartTour(tour)).labelled(&tour.title).show(ui, frame);
            }
        });
        Action::from(Command::Present).show_sized(ui, frame, vec2(105.0, 24.0));
    });
    row(ui, frame, [Panel::Open, Panel::Save, Panel::Export, Panel::Help].map(door));
}
