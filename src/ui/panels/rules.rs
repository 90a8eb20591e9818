//! The rules panel: an editor for this board's rule, and presets that each start a new board.

use super::rule_field::{RuleField, RuleResponse};
use crate::life::rule::{Family, Rule};
use crate::session::{PRESETS, Preset};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, Choice, section};
use crate::viewer::{BoardCommand, Command, PreviewSubject};
use egui::{Ui, Vec2, vec2};

#[derive(Default)]
pub(super) struct Rules {
    field: RuleField,
    /// The reason that the typed rule was refused. The typed text is kept until it is corrected.
    fault: Option<String>,
}

impl Rules {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let commands_before = frame.commands.len();
        section(ui, "The rule of this board");
        self.editor(ui, frame);
        ui.separator();
        widgets::scroll_area(ui).show(ui, |ui| {
            ui.weak("A click starts a board that suits the rule.");
            for presets in PRESETS.chunk_by(|a, b| heading(a) == heading(b)) {
                section(ui, heading(&presets[0]));
                gallery(ui, frame, presets);
            }
        });
        if frame.commands[commands_before..].iter().any(|sent| !matches!(sent, Command::Preview(_)))
        {
            self.fault = None;
        }
    }

    fn editor(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let rule = &frame.viewer.board.status.rule;
        ui.horizontal(|ui| {
            let RuleResponse { text_field: field, is_picked } = self.field.show(ui);
            if is_picked || widgets::was_submitted(ui, &field) {
                match self.field.rule.clone() {
                    Ok(typed) => frame.send(BoardCommand::SetRule(typed)),
                    Err(fault) => self.fault = Some(fault),
                }
            } else if !field.has_focus() && self.fault.is_none() {
                self.field = RuleField::new(rule);
            }
        });
        if let Some(fault) = &self.fault {
            widgets::error(ui, fault);
        }
        if rule.family() != Family::LifeLike {
            return;
        }
        for (name, is_alive) in [("Born with", false), ("Survives with", true)] {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.add_sized([92.0, 22.0], egui::Label::new(name));
                for count in 0..=8 {
                    let birth = rule.birth_mask() ^ (u16::from(!is_alive) << count);
                    let survival = rule.survival_mask() ^ (u16::from(is_alive) << count);
                    let toggle =
                        Action::from(BoardCommand::SetRule(Rule::from_masks(birth, survival)));
                    let is_on = rule.lives_with_count(is_alive, count);
                    let toggle = toggle.labelled(count.to_string()).highlighted(is_on);
                    toggle.show_sized(ui, frame, vec2(26.0, 22.0));
                }
            });
        }
    }
}

fn heading(preset: &Preset) -> &'static str {
    match preset.rule().family() {
        Family::LifeLike => "Like Life",
        Family::Generations => "Cells that fade",
        Family::LargerThanLife => "Cells that see far",
        Family::Table => "Rule tables",
        _ => "Other neighbourhoods",
    }
}

fn gallery(ui: &mut Ui, frame: &mut Frame<'_>, presets: &'static [Preset]) {
    widgets::grid(ui, presets.len(), 4, |ui, index, width| {
        let preset = &presets[index];
        let key = format!("rule {}", preset.name);
        let preview =
            frame.preview(ui, Vec2::splat(width), &key, || PreviewSubject::Preset(preset));
        let picture = preview.unwrap_or_default();
        let is_selected = preset.rule() == frame.viewer.board.status.rule;
        let choice = Choice { title: preset.name, detail: "", picture, is_selected };
        let apply =
            Action::from(BoardCommand::SetRule(preset.rule())).labelled("Apply to this board");
        let tip = format!("{}\n{}", preset.description, preset.rule());
        if choice.tile(ui, frame, width, apply).on_hover_text(tip).clicked() {
            frame.send(BoardCommand::StartPreset(preset));
        }
    });
}
