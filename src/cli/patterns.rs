//! `teem patterns`.

use super::console::Console;
use crate::io::library::{self, Entry};
use anyhow::Result;
use serde_json::json;

pub(super) fn list(as_json: bool, console: &mut Console) -> Result<()> {
    let mut entries = library::entries().iter();
    if !as_json {
        return entries.try_for_each(|entry| {
            console.line(format!(
                "{:<24} {:<16} {}",
                entry.name,
                entry.kind.label(),
                entry.description
            ))
        });
    }
    let describe = |entry: &Entry| {
        let Entry { name, title, description, discoverer, year, .. } = entry;
        let (kind, rule) = (entry.kind.label(), entry.pattern().rule.to_string());
        json!({"name": name, "title": title, "kind": kind, "description": description, "discoverer": discoverer, "year": year, "rule": rule})
    };
    console.line(serde_json::Value::from_iter(entries.map(describe)))
}
