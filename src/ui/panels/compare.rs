//! Sets up two or four boards side by side.

use super::rule_field::RuleField;
use crate::annotation::board_colour;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::session::Variant;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, named, section};
use crate::viewer::{BoardCommand, Viewer};
use egui::{DragValue, RichText, Slider, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Varied {
    Rule,
    Density,
    Seed,
}

pub(super) struct ComparePanel {
    count: usize,
    varied: Varied,
    rules: [RuleField; 4],
    percents: [f64; 4],
    seeds: [u64; 4],
}

impl Default for ComparePanel {
    fn default() -> Self {
        let rules = ["Life", "HighLife", "Day & Night", "Morley"];
        Self {
            count: 2,
            varied: Varied::Rule,
            rules: rules.map(|name| RuleField::new(&name.parse().unwrap_or(Rule::LIFE))),
            percents: [5.0, 35.0, 65.0, 80.0],
            seeds: [(); 4].map(|()| Soup::fresh_seed() % 1000),
        }
    }
}

impl ComparePanel {
    /// Gives the first board the current board's rule and seed.
    pub fn set_up(&mut self, viewer: &Viewer) {
        let status = &viewer.board.status;
        self.rules[0] = RuleField::new(&status.rule);
        self.seeds[0] = status.origin.seed().unwrap_or(self.seeds[0]);
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        ui.weak("Run this board several times over, with one camera and one clock.");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.count, 2, "Two");
            ui.selectable_value(&mut self.count, 4, "Four");
            ui.weak("that differ in");
            ui.selectable_value(&mut self.varied, Varied::Rule, "rule");
            ui.selectable_value(&mut self.varied, Varied::Density, "density");
            ui.selectable_value(&mut self.varied, Varied::Seed, "seed");
        });
        let palette = frame.viewer.palette();
        let variants = Vec::from_iter((0..self.count).map(|board| {
            let row = ui.push_id(board, |ui| {
                ui.horizontal(|ui| {
                    let number = RichText::new((board + 1).to_string());
                    ui.label(number.color(board_colour(board, palette)));
                    self.variant(ui, board)
                })
            });
            row.inner.inner
        }));
        match variants.into_iter().collect() {
            Ok(variants) => {
                Action::from(BoardCommand::Compare(variants)).highlighted(true).show(ui, frame)
            }
            Err::<_, String>(fault) => {
                widgets::error(ui, &fault);
            }
        }
        let names = frame.viewer.board.status.origin.board_names();
        if !names.is_empty() {
            section(ui, "Open one alone, to edit it");
            ui.horizontal_wrapped(|ui| {
                for (board, name) in names.into_iter().enumerate() {
                    Action::from(BoardCommand::OpenAlone(board)).labelled(name).show(ui, frame);
                }
            });
        }
    }

    fn variant(&mut self, ui: &mut Ui, board: usize) -> Result<Variant, String> {
        Ok(match self.varied {
            Varied::Rule => {
                self.rules[board].show(ui);
                Variant::Rule(self.rules[board].rule.clone()?)
            }
            Varied::Density => {
                ui.spacing_mut().slider_width = 250.0;
                let slider = Slider::new(&mut self.percents[board], 0.0..=100.0).max_decimals(1);
                named(ui.add(slider.suffix("%")), "Density");
                Variant::Density((self.percents[board] * 10.0).round() / 1000.0)
            }
            Varied::Seed => {
                named(ui.add(DragValue::new(&mut self.seeds[board])), "Seed");
                Variant::Seed(self.seeds[board])
            }
        })
    }
}
