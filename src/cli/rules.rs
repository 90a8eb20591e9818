//! `teem rules`.

use super::console::Console;
use crate::session::{PRESETS, Preset};
use anyhow::Result;
use serde_json::json;

pub(super) fn list(as_json: bool, console: &mut Console) -> Result<()> {
    if !as_json {
        return PRESETS.iter().try_for_each(|preset| {
            let (rule, Preset { name, description, .. }) = (preset.rule(), preset);
            let (spelling, family) = (rule.to_string(), rule.family().name());
            console.line(format!("{name:<19} {spelling:<31} {family:<17} {description}"))
        });
    }
    let describe = |preset: &Preset| {
        let (rule, Preset { name, description, .. }) = (preset.rule(), preset);
        let (family, states) = (rule.family().name(), rule.states());
        json!({"name": name, "rule": rule.to_string(), "family": family, "states": states, "description": description})
    };
    console.line(serde_json::Value::from_iter(PRESETS.iter().map(describe)))
}
