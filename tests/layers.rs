//! Checks that each module in `src` uses only the modules that `src/lib.rs` declares before it.

use std::path::Path;

/// Returns the identifier that `text` starts with.
fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let library = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = library.lines().filter_map(|line| line.strip_prefix("mod "));
    let modules = Vec::from_iter(declared.map(leading_name).filter(|&name| name != "testing"));
    let position = |name: &str| modules.iter().position(|&module| module == name);
    let mut uses = 0;
    for entry in walkdir::WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&source).unwrap().to_string_lossy();
        let Some(own) = position(leading_name(&name)) else { continue };
        // A test may use a later module, to set up or to check its own.
        if !name.ends_with(".rs") || name.contains("tests") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[test]").next().unwrap();
        for used in code.split("crate::").skip(1).map(leading_name) {
            assert!(position(used).is_none_or(|other| other <= own), "{name} uses {used}");
            uses += usize::from(position(used).is_some());
        }
    }
    assert!(uses > 500, "only {uses} uses were found, so the source was misread");
}
