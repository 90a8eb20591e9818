//! The list of what the census found.

use crate::analysis::census::{Census, Kind, exclusion};
use crate::life::numbers::{counted, grouped, percent};
use crate::life::rule::Rule;
use crate::render::Thumbnail;
use crate::ui::action::Action;
use crate::ui::{Frame, thumbnail, widgets};
use crate::viewer::Command;
use egui::{TextureHandle, Ui, vec2};
use rustc_hash::FxHashMap;

const ROW_HEIGHT: f32 = 42.0;
const MOST_THUMBNAILS: usize = 500;

#[derive(Default)]
pub(super) struct CensusPanel {
    rarest_first: bool,
    /// By apgcode and palette.
    thumbnails: FxHashMap<(String, &'static str), TextureHandle>,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        if let Some(reason) = exclusion(frame.viewer.hub.status.rule) {
            ui.label(format!("There is nothing to count here: {reason}."));
            return;
        }
        let state = &frame.viewer.census;
        ui.horizontal(|ui| {
            Action::from(Command::TakeCensus).show(ui, frame);
            Action::from(Command::ToggleCensusRefresh).show_checkbox(ui, frame);
            Action::from(Command::ToggleCensusLabels).show_checkbox(ui, frame);
        });
        let Some(census) = &state.result else {
            ui.weak(if frame.viewer.census.is_being_taken() {
                "Counting..."
            } else {
                "This board has not been counted."
            });
            return;
        };
        let total: u64 = census.kinds.iter().map(Kind::count).sum();
        let place = if state.within.is_some() { " in the selection" } else { "" };
        ui.label(format!(
            "{}{place} at generation {}",
            counted(total, "object"),
            grouped(census.generation)
        ));
        if census.unidentified_cells > 0 {
            ui.weak(format!(
                "{} still changing, or unidentified",
                counted(census.unidentified_cells, "cell")
            ));
        }
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.rarest_first, false, "Commonest");
            ui.selectable_value(&mut self.rarest_first, true, "Rarest");
        });
        widgets::long_list(ui, census.kinds.len(), ROW_HEIGHT, |ui, row| {
            self.show_row(ui, frame, census, row, total)
        });
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        frame: &mut Frame<'_>,
        census: &Census,
        row: usize,
        total: u64,
    ) {
        let kind =
            &census.kinds[if self.rarest_first { census.kinds.len() - 1 - row } else { row }];
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
        let palette = frame.viewer.palette();
        let draw = || {
            thumbnail::upload(
                ui.ctx(),
                &Thumbnail::of(
                    &kind.shape,
                    Rule::LIFE,
                    Thumbnail::square_around(kind.shape.bounds()),
                    64,
                ),
                palette,
                ui.visuals().hyperlink_color,
            )
        };
        let picture =
            self.thumbnails.entry((kind.apgcode.clone(), palette.name)).or_insert_with(draw).id();
        let share = percent(kind.count() as f64 / total as f64);
        let detail = format!("{}  ·  {share}  ·  {}", grouped(kind.count()), kind.motion());
        let is_visited = frame
            .viewer
            .census
            .visiting
            .as_ref()
            .is_some_and(|(apgcode, _)| *apgcode == kind.apgcode);
        let size = vec2(ui.available_width() - 8.0, ROW_HEIGHT);
        let row = widgets::row(ui, size, Some(Some(picture)), [kind.title(), &detail], is_visited);
        if row.on_hover_text(&kind.apgcode).clicked() {
            frame.send(Command::Visit(kind.apgcode.clone()));
        }
    }
}
