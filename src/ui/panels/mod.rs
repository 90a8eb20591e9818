//! The cards that open on request, one at a time.

mod census;
mod compare;
mod details;
mod export;
mod files;
mod help;
mod library;
mod look;
mod new_board;
mod notes_draft;
mod ranking;
mod rule_field;
mod rule_gallery;
mod rules;
mod search;
mod shape_picker;
mod stop_editor;
mod stops;
mod sweep;
mod sweep_form;
mod term;
mod tours;
pub(super) mod unsaved;

use super::action::Action;
use super::frame::Frame;
use super::icons::Icon;
use super::layout::{ABOVE_BARS, BELOW_TOP_ROW, MARGIN};
use super::widgets::{Card, TEXT_PADDING};
use crate::viewer::{Command, Panel, Viewer};
use egui::{Align, Align2, Context, Layout, Ui, Vec2, vec2};

pub(super) const WIDTH: f32 = 350.0;

/// These panels appear as the tabs of one card.
pub(super) const WHAT_IF: [Panel; 3] = [Panel::Compare, Panel::RuleGallery, Panel::Sweep];

pub(super) const fn width_of(panel: Panel) -> f32 {
    match panel {
        Panel::RuleGallery => 780.0,
        Panel::Sweep => 520.0,
        _ => WIDTH,
    }
}

#[derive(Default)]
pub(super) struct Panels {
    census: census::CensusPanel,
    notes: Option<notes_draft::NotesDraft>,
    files: files::FilePanel,
    library: library::Library,
    new_board: new_board::NewBoardPanel,
    rules: rules::Rules,
    search: search::Search,
    stops: stops::StopsPanel,
    compare: compare::ComparePanel,
    rule_gallery: rule_gallery::RuleGalleryPanel,
    sweep: sweep::SweepPanel,
}

impl Panels {
    /// Fills in the fields of a panel that has just been opened.
    pub fn set_up(&mut self, panel: Panel, viewer: &Viewer) {
        match panel {
            Panel::Compare => self.compare.set_up(viewer),
            Panel::NewBoard => self.new_board = new_board::NewBoardPanel::new(viewer),
            Panel::Search | Panel::GoTo => self.search = search::Search::default(),
            _ if files::PANELS.contains(&panel) => self.files.set_up(panel, viewer),
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &Context, frame: &mut Frame<'_>) {
        let Some(panel) = frame.viewer.appearance.panel else { return };
        if matches!(panel, Panel::Search | Panel::GoTo) {
            return self.search.show(ctx, frame, panel);
        }
        let name = Command::Toggle(panel).describe().label;
        let offset = vec2(-MARGIN, BELOW_TOP_ROW);
        let card = Card::new(name, Align2::RIGHT_TOP, offset).padded(TEXT_PADDING);
        card.show(ctx, |ui| {
            ui.set_width(width_of(panel).min(ctx.content_rect().width() - 100.0).max(WIDTH));
            let taken = BELOW_TOP_ROW + ABOVE_BARS + 2.0 * f32::from(TEXT_PADDING) + 2.0;
            ui.set_max_height((ctx.content_rect().height() - taken).max(120.0));
            title_bar(ui, frame, name, panel);
            use Panel::*;
            match panel {
                Tours => tours::show(ui, frame),
                Stops => self.stops.show(ui, frame),
                Library => self.library.show(ui, frame),
                Term => term::show(ui, frame),
                NewBoard => self.new_board.show(ui, frame),
                Rules => self.rules.show(ui, frame),
                Census => self.census.show(ui, frame),
                Compare => self.compare.show(ui, frame),
                RuleGallery => self.rule_gallery.show(ui, frame),
                Sweep => self.sweep.show(ui, frame),
                Details => details::show(ui, frame, &mut self.notes),
                Look => look::show(ui, frame),
                Open | Save | Export | ExportGraph | SaveTour | FilmTour => {
                    self.files.show(ui, frame, panel)
                }
                Restore => unsaved::show(ui, frame),
                Help => help::show(ui),
                Search | GoTo => {}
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
            if has_tabs {
                for tab in WHAT_IF.into_iter().rev() {
                    Action::from(Command::Toggle(tab)).show_sized(ui, frame, vec2(0.0, 26.0));
                }
            }
        });
    });
}
