//! A rule as text, beside a menu of the well-known ones.

use crate::life::rule::Rule;
use crate::ui::widgets::named;
use crate::viewer::{PRESETS, rule_name};
use egui::{ComboBox, Response, TextEdit, Ui};

/// Returns the text field, and the rule that was picked from the menu, if one was.
pub(super) fn show(ui: &mut Ui, text: &mut String) -> (Response, Option<Rule>) {
    let (typed, mut picked) = (text.parse::<Rule>().ok(), None);
    let name = typed.map(rule_name).filter(|name| !name.contains('/')).unwrap_or("Other".into());
    let menu = ComboBox::from_id_salt("presets").selected_text(name).width(140.0).height(400.0);
    let menu = menu.show_ui(ui, |ui| {
        for preset in &PRESETS {
            if ui.selectable_label(typed == Some(preset.rule()), preset.name).clicked() {
                (*text, picked) = (preset.rule().to_string(), Some(preset.rule()));
            }
        }
    });
    named(menu.response, "Well-known rules");
    (named(ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)), "Rule"), picked)
}
