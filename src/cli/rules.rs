//! `teem rules`.

use super::console::Console;
use crate::session::{PRESETS, Preset};
use anyhow::Result;
use serde_json::json;

pub(super) fn list(as_json: bool, console: &mut Console) -> Result<()> {
    if !as_json {
        return PRESETS.iter().try_for_each(|preset| {
            let rule = preset.rule();
            let Preset { name, description, .. } = preset;
            let spelling = rule.to_string();
            let family = rule.family().name();
            console.line(format!("{name:<19} {spelling:<31} {family:<17} {description}"))
        });
    }
    let describe = |preset: &Preset| {
        let rule = preset.rule();
        let Preset { name, description, .. } = preset;
        let family = rule.family().name();
        let states = rule.states();
        json!({"name": name, "rule": rule.to_string(), "family": family, "states": states, "description": description})
    };
    console.line(serde_json::Value::from_iter(PRESETS.iter().map(describe)))
}
