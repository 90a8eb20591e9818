//! The dialog for a new random board.

use super::rule_field::RuleField;
use super::shape_picker::ShapePicker;
use crate::engine::memory_for;
use crate::life::geometry::{Edges, SIDE_LIMIT};
use crate::life::numbers::in_words;
use crate::life::rule::Rule;
use crate::life::soup::Symmetry;
use crate::session::Preset;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, named};
use crate::viewer::{BoardCommand, Command, NewBoard, Viewer};
use egui::containers::menu::MenuButton;
use egui::{Button, DragValue, Slider, TextEdit, Ui, vec2};
use indicatif::BinaryBytes;

#[derive(Default)]
pub(super) struct NewBoardPanel {
    board: NewBoard,
    seed: String,
    rule: RuleField,
    shapes: ShapePicker,
}

impl NewBoardPanel {
    pub fn new(viewer: &Viewer) -> Self {
        let board = viewer.new_board(&viewer.board.status.rule);
        let rule = RuleField::new(&viewer.board.status.rule);
        Self { board, rule, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let cap = frame.viewer.board.runner.gpu().budget().cap();
        let usual_before = self.usual();
        self.shapes.show(ui, frame, &mut self.board);
        labelled(ui, "Size", |ui| self.size(ui, cap));
        let board = &mut self.board;
        labelled(ui, "Density", |ui| {
            let mut percent = board.density * 100.0;
            ui.spacing_mut().slider_width = 200.0;
            // Some presets need a density far below a tenth of a percent.
            let decimals = if percent < 1.0 { 4 } else { 1 };
            let slider = Slider::new(&mut percent, 0.0..=100.0).suffix("%").max_decimals(decimals);
            if named(ui.add(slider), "Density").changed() {
                board.density = percent / 100.0;
            }
        });
        labelled(ui, "Symmetry", |ui| {
            ui.selectable_value(&mut board.symmetry, None, "None");
            for symmetry in Symmetry::ALL {
                ui.selectable_value(&mut board.symmetry, Some(symmetry), symmetry.name())
                    .on_hover_text(symmetry.description());
            }
        });
        labelled(ui, "Edges", |ui| edges(ui, &mut board.edges));
        labelled(ui, "Seed", |ui| {
            let field = TextEdit::singleline(&mut self.seed).hint_text("random");
            named(ui.add(field.desired_width(f32::INFINITY)), "Seed");
        });
        let rule_before = self.rule.rule.clone();
        labelled(ui, "Rule", |ui| self.rule.show(ui));
        self.keep_to_preset(usual_before, self.rule.rule != rule_before);
        if self.rule().states() > 2 {
            labelled(ui, "States", |ui| {
                ui.checkbox(&mut self.board.has_all_states, "Any state, at random")
            });
        }

        let command = self.command(frame.viewer, cap);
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

    /// Returns the board that the rule's preset would make at the chosen size.
    fn usual(&self) -> Option<NewBoard> {
        let preset = Preset::of_rule(self.rule.rule.as_ref().ok()?)?;
        preset.soup([self.board.width, self.board.height], 0).ok().as_ref().map(NewBoard::from)
    }

    /// A preset's soup depends on the size, and is kept up to date until the user changes it. Life
    /// does well at any density, so only choosing it anew changes that.
    fn keep_to_preset(&mut self, before: Option<NewBoard>, is_new_rule: bool) {
        let Some(usual) = self.usual() else { return };
        let filling = |board: NewBoard| (board.density, board.shape, board.has_all_states);
        let was_usual =
            before.is_some_and(|before| before != usual && filling(before) == filling(self.board));
        if was_usual && self.rule() != Rule::LIFE {
            self.board.shape = usual.shape;
        } else if !is_new_rule {
            return;
        }
        self.board.density = usual.density;
        self.board.has_all_states = usual.has_all_states;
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

    fn command(&self, viewer: &Viewer, cap: u64) -> Result<Command, String> {
        if memory_for(self.board.width, self.board.height, &self.rule()) > cap {
            return Err("There is not enough memory for a board of that size.".into());
        }
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse::<u64>);
        let seed = seed.transpose().map_err(|_| "A seed is a whole number.")?;
        let rule = self.rule.rule.clone()?;
        if self.board.has_image && viewer.new_boards.image.is_none() {
            return Err("Choose an image first.".into());
        }
        let soup = viewer.new_boards.soup(self.board, Some(0), rule.clone());
        let soup = soup.map_err(|fault| fault.to_string())?;
        soup.check()?;
        rule.check_grid(soup.grid).map_err(|fault| fault.to_string())?;
        Ok(BoardCommand::Create(self.board, seed, rule).into())
    }
}

/// Shows the common edges as buttons, and the twisted ones in a menu.
fn edges(ui: &mut Ui, chosen: &mut Edges) {
    let names = ["Wrap around", "Dead", "Endless", "Klein bottle", "Cross-surface", "Sphere"];
    let choices = Vec::from_iter(Edges::ALL.into_iter().zip(names));
    let (common, twisted) = choices.split_at(3);
    let title = twisted.iter().find(|(edges, _)| edges == chosen).map(|(_, name)| *name);
    let mut offer = |ui: &mut Ui, choices: &[(Edges, &str)]| {
        for &(edges, name) in choices {
            ui.selectable_value(chosen, edges, name);
        }
    };
    offer(ui, common);
    let button = Button::selectable(title.is_some(), title.unwrap_or("More…"));
    MenuButton::from_button(button).ui(ui, |ui| offer(ui, twisted));
}

fn labelled<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) {
    ui.add_space(2.0);
    ui.horizontal_top(|ui| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(64.0, 22.0), layout, |ui| {
            ui.set_width(64.0);
            ui.weak(name);
        });
        ui.horizontal(contents);
    });
}
