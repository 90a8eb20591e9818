//! The dialog for a new random board.

use super::rule_field::RuleField;
use crate::engine::memory_for;
use crate::life::geometry::{Edges, SIDE_LIMIT};
use crate::life::numbers::in_words;
use crate::life::rule::Rule;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, named};
use crate::viewer::{BoardCommand, Command, NewBoard, Viewer};
use egui::{DragValue, Slider, TextEdit, Ui, vec2};
use indicatif::BinaryBytes;

#[derive(Default)]
pub(super) struct NewBoardPanel {
    board: NewBoard,
    seed: String,
    rule: RuleField,
}

impl NewBoardPanel {
    pub fn new(viewer: &Viewer) -> Self {
        let board = viewer.preferences.settings.new_board;
        let rule = RuleField::new(&viewer.board.status.rule);
        Self { board, seed: String::new(), rule }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let cap = frame.viewer.board.runner.gpu().budget().cap();
        labelled(ui, "Size", |ui| self.size(ui, cap));
        let board = &mut self.board;
        labelled(ui, "Density", |ui| {
            let mut percent = board.density * 100.0;
            ui.spacing_mut().slider_width = 200.0;
            let slider = Slider::new(&mut percent, 0.0..=100.0).suffix("%").max_decimals(1);
            if named(ui.add(slider), "Density").changed() {
                board.density = percent / 100.0;
            }
        });
        labelled(ui, "Edges", |ui| {
            let names =
                ["Wrap around", "Dead", "Endless", "Klein bottle", "Cross-surface", "Sphere"];
            ui.vertical(|ui| {
                for (kinds, names) in Edges::ALL.chunks(3).zip(names.chunks(3)) {
                    ui.horizontal(|ui| {
                        for (&edges, &name) in kinds.iter().zip(names) {
                            ui.selectable_value(&mut board.edges, edges, name);
                        }
                    });
                }
            });
        });
        labelled(ui, "Seed", |ui| {
            let field = TextEdit::singleline(&mut self.seed).hint_text("random");
            named(ui.add(field.desired_width(f32::INFINITY)), "Seed");
        });
        labelled(ui, "Rule", |ui| self.rule.show(ui));
        if self.rule().states() > 2 {
            labelled(ui, "States", |ui| {
                ui.checkbox(&mut self.board.has_all_states, "Any state, at random")
            });
        }

        let command = self.command(cap);
        if let Err(fault) = &command {
            widgets::error(ui, fault);
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let is_valid = command.is_ok();
            let create = Action::from(command.unwrap_or(Command::TakeOver)).labelled("Create");
            create.highlighted(is_valid).enabled(is_valid).show_sized(ui, frame, vec2(235.0, 30.0));
            Action::from(BoardCommand::NewBlank).show_sized(ui, frame, vec2(110.0, 30.0));
        });
    }

    fn rule(&self) -> Rule {
        self.rule.rule.clone().unwrap_or_default()
    }

    fn size(&mut self, ui: &mut Ui, cap: u64) {
        let rule = self.rule();
        let board = &mut self.board;
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                for side in [256, 1024, 4096, 16_384, 32_768, 65_536] {
                    let label =
                        if side < 1024 { side.to_string() } else { format!("{}k", side / 1024) };
                    let is_chosen = board.width == side && board.height == side;
                    if ui.selectable_label(is_chosen, label).clicked() {
                        board.width = side;
                        board.height = side;
                    }
                }
            });
            ui.horizontal(|ui| {
                let field = |side| DragValue::new(side).range(1..=SIDE_LIMIT).speed(16);
                named(ui.add(field(&mut board.width)), "Width");
                ui.weak("×");
                named(ui.add(field(&mut board.height)), "Height");
                let cells = u64::from(board.width) * u64::from(board.height);
                ui.weak(format!("= {} cells", in_words(cells)));
            });
            let needed = BinaryBytes(memory_for(board.width, board.height, &rule));
            ui.weak(format!("Takes {needed} of {}", BinaryBytes(cap)));
        });
    }

    fn command(&self, cap: u64) -> Result<Command, String> {
        if memory_for(self.board.width, self.board.height, &self.rule()) > cap {
            return Err("There is not enough memory for a board of that size.".into());
        }
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse::<u64>);
        let seed = seed.transpose().map_err(|_| "A seed is a whole number.")?;
        let rule = self.rule.rule.clone()?;
        let NewBoard { width, height, edges, .. } = self.board;
        let grid = edges.grid(width, height).map_err(|fault| fault.to_string())?;
        rule.check_grid(grid).map_err(|fault| fault.to_string())?;
        Ok(BoardCommand::Create(self.board, seed, rule).into())
    }
}

fn labelled<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) {
    ui.add_space(2.0);
    ui.horizontal_top(|ui| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(58.0, 22.0), layout, |ui| {
            ui.set_width(58.0);
            ui.weak(name);
        });
        ui.horizontal(contents);
    });
}
