//! The controls for a new board, and for the rule.

use super::Frame;
use super::widgets::{Action, row, section, was_submitted};
use crate::life::geometry::{Edges, SIDE_LIMIT};
use crate::life::rule::{PRESETS, Rule};
use crate::viewer::Command;
use egui::{DragValue, TextEdit, Ui, vec2};

#[derive(Default)]
pub(super) struct BoardCard {
    seed: String,
    rule: String,
    /// Why the typed rule was refused. The text stays until it is mended.
    rule_fault: Option<String>,
}

impl BoardCard {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        section(ui, "Board");
        let is_seed_valid = self.seed.trim().is_empty() || frame.viewer.documents.seed.is_some();
        row(
            ui,
            frame,
            [Action::from(Command::NewSoup).enabled(is_seed_valid), Command::NewBlank.into()],
        );
        ui.collapsing("Size, density and seed", |ui| self.soup(ui, frame, is_seed_valid));
        let rule = frame.viewer.hub.status.rule;
        let name = PRESETS
            .iter()
            .find(|(_, preset)| *preset == rule)
            .map_or(rule.to_string(), |(name, _)| (*name).into());
        egui::CollapsingHeader::new(format!("Rule: {name}"))
            .id_salt("rule")
            .show_unindented(ui, |ui| self.rule(ui, frame, rule));
    }

    fn soup(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, is_seed_valid: bool) {
        let board = &mut frame.settings.new_board;
        ui.horizontal(|ui| {
            for (side, label) in
                [(4096, "4k"), (8192, "8k"), (16_384, "16k"), (32_768, "32k"), (65_536, "64k")]
            {
                if ui.selectable_label((board.width, board.height) == (side, side), label).clicked()
                {
                    (board.width, board.height) = (side, side);
                }
            }
        });
        ui.horizontal(|ui| {
            let label = ui.weak("Size");
            ui.add(DragValue::new(&mut board.width).range(1..=SIDE_LIMIT).speed(16))
                .labelled_by(label.id);
            ui.weak("by");
            ui.add(DragValue::new(&mut board.height).range(1..=SIDE_LIMIT).speed(16));
        });
        ui.horizontal(|ui| {
            Edges::ALL.map(|edges| ui.selectable_value(&mut board.edges, edges, edges.name()))
        });
        ui.horizontal(|ui| {
            let label = ui.weak("Density");
            let mut percent = board.density * 100.0;
            if ui
                .add(DragValue::new(&mut percent).range(0.0..=100.0).speed(0.2).suffix("%"))
                .labelled_by(label.id)
                .changed()
            {
                board.density = percent / 100.0;
            }
        });
        ui.horizontal(|ui| {
            let label = ui.weak("Seed");
            if ui
                .add(TextEdit::singleline(&mut self.seed).hint_text("random").desired_width(140.0))
                .labelled_by(label.id)
                .changed()
            {
                frame.send(Command::SetSeed(self.seed.trim().parse().ok()));
            }
        });
        if !is_seed_valid {
            ui.colored_label(ui.visuals().error_fg_color, "A seed is a whole number.");
        }
    }

    fn rule(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, rule: Rule) {
        let commands_before = frame.commands.len();
        ui.horizontal(|ui| {
            ui.menu_button("Presets", |ui| {
                for (name, preset) in PRESETS {
                    Action::from(Command::SetRule(preset))
                        .labelled(name)
                        .lit(preset == rule)
                        .show(ui, frame);
                }
            });
            let field = ui.add(TextEdit::singleline(&mut self.rule).desired_width(132.0));
            if was_submitted(ui, &field) {
                match self.rule.parse::<Rule>() {
                    Ok(typed) => frame.send(Command::SetRule(typed)),
                    Err(fault) => self.rule_fault = Some(fault.to_string()),
                }
            } else if !field.has_focus() && self.rule_fault.is_none() {
                self.rule = rule.to_string();
            }
        });
        for (letter, flips) in [("B", (1, 0)), ("S", (0, 1))] {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 1.0;
                ui.add_sized([10.0, 22.0], egui::Label::new(letter));
                for count in 0..=8 {
                    let toggled = Rule::from_masks(
                        rule.birth_mask() ^ flips.0 << count,
                        rule.survival_mask() ^ flips.1 << count,
                    );
                    let toggle =
                        Action::from(Command::SetRule(toggled)).labelled(count.to_string());
                    toggle.lit(rule.next(flips.1 == 1, count)).show_sized(
                        ui,
                        frame,
                        vec2(20.0, 22.0),
                    );
                }
            });
        }
        if frame.commands.len() > commands_before {
            self.rule_fault = None;
        }
        if let Some(fault) = &self.rule_fault {
            ui.colored_label(ui.visuals().error_fg_color, fault);
        }
    }
}
