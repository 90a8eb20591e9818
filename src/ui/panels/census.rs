//! The list of what the census found: on this board, or in a hunt through many soups.

use super::sweep_form::SweepForm;
use crate::analysis::census::{ObjectKind, exclusion};
use crate::life::numbers::{counted, grouped, percent};
use crate::life::rule::Rule;
use crate::render::Thumbnail;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::thumbnails;
use crate::ui::widgets::{self, Choice};
use crate::viewer::{BoardCommand, CensusCommand, Command, ExperimentCommand};
use egui::{TextureHandle, TextureId, Ui, vec2};
use rustc_hash::FxHashMap;

const ROW_HEIGHT: f32 = 42.0;
const MAX_THUMBNAILS: usize = 500;

pub(super) struct CensusPanel {
    shows_hunt: bool,
    rarest_first: bool,
    form: SweepForm,
    /// The key is the object's apgcode and the palette's name.
    thumbnails: FxHashMap<(String, &'static str), TextureHandle>,
}

impl Default for CensusPanel {
    fn default() -> Self {
        let form = SweepForm::new("256", "50%", "1..200");
        Self { shows_hunt: false, rarest_first: false, form, thumbnails: FxHashMap::default() }
    }
}

#[derive(Clone, Copy)]
struct Counted<'a> {
    kind: &'a ObjectKind,
    count: u64,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        if let Some(reason) = exclusion(&frame.viewer.board.status.rule) {
            ui.label(format!("There is nothing to count here: {reason}."));
            return;
        }
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_hunt, false, "This board");
            ui.selectable_value(&mut self.shows_hunt, true, "Many soups");
        });
        if self.shows_hunt { self.hunt(ui, frame) } else { self.board(ui, frame) }
    }

    fn board(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let state = &frame.viewer.census;
        ui.horizontal(|ui| {
            Action::from(CensusCommand::TakeCensus).show(ui, frame);
            Action::from(CensusCommand::ToggleCensusRefresh).show_checkbox(ui, frame);
            Action::from(CensusCommand::ToggleCensusLabels).show_checkbox(ui, frame);
        });
        let Some(census) = &state.result else {
            let is_counting = state.is_being_taken();
            ui.weak(if is_counting { "Counting..." } else { "This board has not been counted." });
            return;
        };
        let place = if state.within.is_some() { " in the selection" } else { "" };
        let extent = format!("{place} at generation {}", grouped(census.generation));
        let kinds = census.machines.iter().chain(&census.kinds);
        let kinds = Vec::from_iter(kinds.map(|kind| Counted { kind, count: kind.count() }));
        if let Some(row) = self.list(ui, frame, &kinds, &extent, census.unidentified_cells) {
            frame.send(CensusCommand::Visit(kinds[row].kind.apgcode.clone()));
        }
    }

    fn hunt(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let viewer = frame.viewer;
        let sweep = self.form.show(ui, &viewer.board.status.rule, "Hunt", false);
        if let Some(sweep) = sweep {
            frame.send(ExperimentCommand::RunHunt(sweep));
        }
        let Some(hunt) = viewer.experiments.hunt.as_ref().map(|hunt| hunt.lock()) else {
            ui.weak("It adds up the objects of many soups. A click on a find rebuilds its soup.");
            return;
        };
        let objects = hunt.objects();
        let machines = hunt.machines();
        let finds = [machines, objects].concat();
        let extent = format!(" in {}", counted(hunt.soups, "soup"));
        let kinds =
            Vec::from_iter(finds.iter().map(|it| Counted { kind: &it.kind, count: it.count }));
        if let Some(row) = self.list(ui, frame, &kinds, &extent, hunt.unidentified_cells) {
            frame.send(BoardCommand::OpenFind(Box::new(finds[row].clone())));
        }
    }

    /// Lists `kinds` with their counts, and returns the index of a clicked row. Any guns and
    /// puffers must come first.
    fn list(
        &mut self,
        ui: &mut Ui,
        frame: &mut Frame<'_>,
        kinds: &[Counted<'_>],
        extent: &str,
        unidentified_cells: u128,
    ) -> Option<usize> {
        let machines = kinds.partition_point(|it| it.kind.category.is_some());
        let total: u64 = kinds[machines..].iter().map(|it| it.count).sum();
        ui.label(format!("{}{extent}", counted(total, "object")));
        if unidentified_cells > 0 {
            let cells = counted(unidentified_cells, "cell");
            ui.weak(format!("{cells} still changing, or unidentified"));
        }
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.rarest_first, false, "Commonest");
            ui.selectable_value(&mut self.rarest_first, true, "Rarest");
        });
        let visited = frame.viewer.census.visited();
        let mut clicked = None;
        // This line is always there, so that the rows do not move under the pointer.
        ui.horizontal(|ui| {
            if let Some((kind, bounds)) = visited {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.spacing_mut().button_padding.x = 4.0;
                for command in Command::for_object(kind, bounds) {
                    Action::from(command).show(ui, frame);
                }
            } else {
                ui.weak("A click flies to an example.");
            }
        });
        widgets::virtual_list(ui, kinds.len(), ROW_HEIGHT, |ui, row| {
            let is_reversed = self.rarest_first && row >= machines;
            let row = if is_reversed { kinds.len() - 1 - (row - machines) } else { row };
            let Counted { kind, count } = kinds[row];
            let share =
                (row >= machines).then(|| format!("{}  ·  ", percent(count as f64 / total as f64)));
            let detail =
                format!("{}  ·  {}{}", grouped(count), share.unwrap_or_default(), kind.motion());
            let is_selected = visited.is_some_and(|(visited, _)| visited.apgcode == kind.apgcode);
            let picture = Some(self.picture(ui, frame, kind));
            let choice = Choice { title: kind.title(), detail: &detail, picture, is_selected };
            let size = vec2(ui.available_width() - 8.0, ROW_HEIGHT);
            if choice.row(ui, size, Some(ROW_HEIGHT)).on_hover_text(tooltip(kind)).clicked() {
                clicked = Some(row);
            }
        });
        clicked
    }

    fn picture(&mut self, ui: &Ui, frame: &Frame<'_>, kind: &ObjectKind) -> TextureId {
        if self.thumbnails.len() > MAX_THUMBNAILS {
            self.thumbnails.clear();
        }
        let palette = frame.viewer.palette();
        let draw = || {
            let square = Thumbnail::square_around(kind.shape.bounds());
            let thumbnail = Thumbnail::of(&kind.shape, &Rule::LIFE, square, 64);
            thumbnails::upload(ui.ctx(), &thumbnail, palette, ui.visuals().hyperlink_color)
        };
        self.thumbnails.entry((kind.apgcode.clone(), palette.name)).or_insert_with(draw).id()
    }
}

fn tooltip(kind: &ObjectKind) -> String {
    let figures = [("Heat", kind.heat), ("Volatility", kind.volatility)].into_iter();
    let lines = figures.filter_map(|(name, value)| Some(format!("\n{name} {:.2}", value?)));
    kind.apgcode.clone() + &String::from_iter(lines)
}
