//! A text field for a rule, beside a menu of well-known rules.

use crate::io::tables::RuleLoader;
use crate::life::rule::Rule;
use crate::session::{PRESETS, Preset};
use crate::ui::widgets::named;
use egui::{ComboBox, Response, TextEdit, Ui};

pub(super) struct RuleField {
    text: String,
    /// The parsed rule is cached, because finding a rule table is too slow for every frame, and the
    /// table may have come from a zip file.
    pub rule: Result<Rule, String>,
}

pub(super) struct RuleResponse {
    pub text_field: Response,
    /// A rule was picked from the menu in this frame.
    pub is_picked: bool,
}

impl Default for RuleField {
    fn default() -> Self {
        Self::new(&Rule::LIFE)
    }
}

impl RuleField {
    pub fn new(rule: &Rule) -> Self {
        Self { text: rule.to_string(), rule: Ok(rule.clone()) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> RuleResponse {
        let shown = self.rule.clone().ok();
        let mut is_picked = false;
        let name = shown.as_ref().and_then(Preset::of_rule).map_or("Other", |preset| preset.name);
        let menu = ComboBox::from_id_salt("presets").selected_text(name).width(140.0).height(400.0);
        let menu = menu.show_ui(ui, |ui| {
            for preset in &PRESETS {
                if ui.selectable_label(shown == Some(preset.rule()), preset.name).clicked() {
                    *self = Self::new(&preset.rule());
                    is_picked = true;
                }
            }
        });
        named(menu.response, "Well-known rules");
        let field = ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY));
        if field.changed() {
            self.rule = match RuleLoader::default().parse_with_grid(&self.text, true) {
                Ok((rule, None)) => Ok(rule),
                Ok((_, Some(grid))) => Err(format!("Leave out the grid, {grid}.")),
                Err(fault) => Err(fault.to_string()),
            };
        }
        RuleResponse { text_field: named(field, "Rule"), is_picked }
    }
}
