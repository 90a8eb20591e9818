//! Writes the lookups that `shaders/table.wgsl` needs.

use crate::life::rule::{DecisionTree, Lookups};

pub(super) fn function(tree: &DecisionTree) -> String {
    let Lookups { stages, root, .. } = Lookups::of(tree);
    let mut text = format!(
        "fn look_up(cells: array<array<vec4u, 3>, 3>) -> vec4u {{\nvar found = vec4u({root}u);\n"
    );
    for stage in stages {
        let key = stage.iter().fold("vec4u(0)".into(), |key: String, offset| {
            format!("({key} * {}u + cells[{}][{}])", tree.states, offset.y + 1, offset.x + 1)
        });
        text += &format!("found = entries_at(found + {key});\n");
    }
    text + "return found;\n}\n"
}
