//! `teem patterns`.

use super::console::Console;
use crate::io::library::{self, LibraryPattern};
use anyhow::Result;
use serde_json::json;

pub(super) fn list(as_json: bool, console: &mut Console) -> Result<()> {
    let mut entries = library::entries().iter();
    if !as_json {
        return entries.try_for_each(|entry| {
            let category = entry.kind.label();
            console.line(format!("{:<24} {category:<16} {}", entry.name, entry.description))
        });
    }
    let describe = |entry: &LibraryPattern| {
        let LibraryPattern { name, title, description, discoverer, year, .. } = entry;
        let kind = entry.kind.label();
        let rule = entry.pattern().rule.to_string();
        json!({"name": name, "title": title, "kind": kind, "description": description, "discoverer": discoverer, "year": year, "rule": rule})
    };
    console.line(serde_json::Value::from_iter(entries.map(describe)))
}
