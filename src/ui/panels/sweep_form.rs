//! The form for a sweep or a hunt. Its fields take the same values as the command line's flags.

use crate::analysis::experiment::{Sweep, values};
use crate::io::tables::RuleLoader;
use crate::life::geometry::Edges;
use crate::life::numbers::parse_count;
use crate::life::rule::Rule;
use crate::ui::widgets::{self, named};
use egui::{Button, TextEdit, Ui};

pub(super) struct SweepForm {
    /// The sizes, densities, seeds and generations, as typed.
    texts: [String; 4],
    /// The rules, separated by semicolons. If this is empty, the board's rule is used.
    rules: String,
    until_stable: bool,
    fault: Option<String>,
}

impl SweepForm {
    pub fn new(sizes: &str, densities: &str, seeds: &str) -> Self {
        let texts = [sizes, densities, seeds, "50000"].map(String::from);
        Self { texts, rules: String::new(), until_stable: true, fault: None }
    }

    /// Shows the form, and returns the sweep if a valid one was submitted.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board_rule: &Rule,
        verb: &str,
        takes_rules: bool,
    ) -> Option<Sweep> {
        let mut is_asked = false;
        let length = if self.until_stable { "At most" } else { "Generations" };
        let names = ["Size", "Density", "Seeds", length];
        widgets::grid(ui, names.len(), 2, |ui, index, width| {
            ui.add_sized([76.0, 20.0], egui::Label::new(egui::RichText::new(names[index]).weak()));
            let field =
                ui.add_sized([width - 80.0, 20.0], TextEdit::singleline(&mut self.texts[index]));
            is_asked |= widgets::was_submitted(ui, &named(field, names[index]));
        });
        ui.horizontal(|ui| {
            is_asked |= ui.add(Button::new(verb).selected(true)).clicked();
            ui.checkbox(&mut self.until_stable, "Until stable");
            if takes_rules {
                let field = TextEdit::singleline(&mut self.rules)
                    .hint_text("Other rules, such as Life; B36/S23");
                named(ui.add(field.desired_width(f32::INFINITY)), "Rules to sweep");
            }
        });
        let sweep = is_asked.then(|| self.sweep(board_rule));
        if let Some(outcome) = &sweep {
            self.fault = outcome.as_ref().err().cloned();
        }
        if let Some(fault) = &self.fault {
            widgets::error(ui, fault);
        }
        sweep?.ok()
    }

    fn sweep(&self, board_rule: &Rule) -> Result<Sweep, String> {
        let [sizes, densities, seeds, generations] = &self.texts;
        let rules = match self.rules.trim() {
            "" => Ok(vec![board_rule.clone()]),
            typed => typed.split(';').map(|rule| RuleLoader::default().rule(rule.trim())).collect(),
        };
        let sizes = values::sizes(sizes)?;
        let mut sweep = Sweep::new(values::seeds(seeds)?, parse_count(generations.trim())?);
        sweep.densities = values::densities(densities)?;
        sweep.until_stable = self.until_stable;
        for rule in rules.map_err(|fault| fault.to_string())? {
            for &[width, height] in &sizes {
                let grid = Edges::Torus.grid(width, height).map_err(|fault| fault.to_string())?;
                sweep.add_board(width, height, grid, rule.clone());
            }
        }
        Ok(sweep)
    }
}
