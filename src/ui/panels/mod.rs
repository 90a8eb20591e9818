//! The cards that open on request, one at a time.

mod census;
mod compare;
mod details;
mod files;
mod help;
mod library;
mod look;
mod new_board;
mod ranking;
mod rule_field;
mod rules;
mod search;
mod stops;
mod sweep;
mod sweep_form;
mod tours;
pub(super) mod unsaved;
mod wall;

use super::action::Action;
use super::frame::Frame;
use super::icons::Icon;
use super::layout::{ABOVE_BARS, BELOW_TOP_ROW, MARGIN};
use super::widgets::{Card, TEXT_PADDING};
use crate::viewer::{Command, Panel, Viewer};
use egui::{Align, Align2, Context, Layout, Ui, Vec2, vec2};

pub(super) const WIDTH: f32 = 350.0;

/// These panels appear as the tabs of one card.
pub(super) const WHAT_IF: [Panel; 3] = [Panel::Compare, Panel::Wall, Panel::Sweep];

pub(super) const fn width_of(panel: Panel) -> f32 {
    match panel {
        Panel::Wall => 780.0,
        Panel::Sweep => 520.0,
        _ => WIDTH,
    }
}

#[derive(Default)]
pub(super) struct Panels {
    census: census::CensusPanel,
    files: files::FilePanel,
    library: library::Library,
    new_board: new_board::NewBoardPanel,
    rules: rules::Rules,
    search: search::Search,
    stops: stops::StopsPanel,
    compare: compare::ComparePanel,
    wall: wall::WallPanel,
    sweep: sweep::SweepPanel,
}

impl Panels {
    /// Fills in the fields of a panel that has just been opened.
    pub fn set_up(&mut self, panel: Panel, viewer: &Viewer) {
        match panel {
            Panel::Open
            | Panel::Save
            | Panel::Export
            | Panel::ExportGraph
            | Panel::SaveTour
            | Panel::FilmTour => self.files.set_up(panel, viewer),
            Panel::Compare => self.compare.set_up(viewer),
            Panel::NewBoard => self.new_board = new_board::NewBoardPanel::new(viewer),
            Panel::Search | Panel::GoTo => self.search = search::Search::default(),
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let Some(panel) = frame.viewer.appearance.panel else { return };
        if matches!(panel, Panel::Search | Panel::GoTo) {
            return self.search.show(ctx, frame, panel);
        }
        let (name, offset) =
            (Command::Toggle(panel).describe().label, vec2(-MARGIN, BELOW_TOP_ROW));
        Card { name, corner: Align2::RIGHT_TOP, offset, margin: TEXT_PADDING }.show(ctx, |ui| {
            ui.set_width(width_of(panel).min(ctx.content_rect().width() - 100.0).max(WIDTH));
            let taken = BELOW_TOP_ROW + ABOVE_BARS + 2.0 * f32::from(TEXT_PADDING) + 2.0;
            ui.set_max_height((ctx.content_rect().height() - taken).max(120.0));
            title_bar(ui, frame, name, panel);
            match panel {
                Panel::Tours => tours::show(ui, frame),
                Panel::Stops => self.stops.show(ui, frame),
                Panel::Library => self.library.show(ui, frame),
                Panel::NewBoard => self.new_board.show(ui, frame),
                Panel::Rules => self.rules.show(ui, frame),
                Panel::Census => self.census.show(ui, frame),
                Panel::Compare => self.compare.show(ui, frame),
                Panel::Wall => self.wall.show(ui, frame),
                Panel::Sweep => self.sweep.show(ui, frame),
                Panel::Details => details::show(ui, frame),
                Panel::Look => look::show(ui, frame),
                Panel::Open
                | Panel::Save
                | Panel::Export
                | Panel::ExportGraph
                | Panel::SaveTour
                | Panel::FilmTour => self.files.show(ui, frame, panel),
                Panel::Restore => unsaved::show(ui, frame),
                Panel::Help => help::show(ui),
                Panel::Search | Panel::GoTo => {}
            }
        });
    }
}

fn title_bar(ui: &mut Ui, frame: &mut Frame<'_>, title: &str, panel: Panel) {
    ui.horizontal(|ui| {
        let has_tabs = WHAT_IF.contains(&panel);
        if !has_tabs {
            ui.heading(title);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = Action::from(Command::Toggle(panel)).labelled("Close").with_icon(Icon::X);
            close.highlighted(false).show_icon_sized(ui, frame, Vec2::splat(24.0));
            // The card grows leftwards, so on this side the tabs stay under the pointer.
            for tab in WHAT_IF.into_iter().rev().filter(|_| has_tabs) {
                Action::from(Command::Toggle(tab)).show_sized(ui, frame, vec2(0.0, 26.0));
            }
        });
    });
}
