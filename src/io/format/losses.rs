//! What each format cannot hold of a pattern, and what Golly cannot read in it.

use super::kind::Format;
use super::plaintext;
use crate::life::geometry::{CellRect, Grid};
use crate::life::numbers::listed;
use crate::life::pattern::Pattern;
use crate::life::rule::{Family, Rule};

/// The cells that Golly can address, outside a macrocell.
const REACH: CellRect = CellRect::centred(u32::MAX as i64, u32::MAX as i64);

pub(super) fn lacks_states(pattern: &Pattern, format: Format) -> bool {
    matches!(format, Format::Plaintext | Format::Life) && pattern.cells.has_states()
}

/// Whether the cells would be taken for those of an even generation, which mean their inverse.
pub(super) fn needs_generation(pattern: &Pattern, format: Format) -> bool {
    matches!(format, Format::Plaintext | Format::Life)
        && pattern.has_live_background()
        && !pattern.grid.is_finite()
}

/// Whether it can be saved only as its tree, which `format` does not hold.
pub(crate) fn needs_tree(pattern: &Pattern, format: Format) -> bool {
    let holds_tree = match format {
        Format::Macrocell => true,
        Format::Teem => !pattern.cells.has_states(),
        Format::Rle | Format::Plaintext | Format::Life => false,
    };
    !holds_tree && !pattern.cells.can_expand()
}

/// Why `format` cannot hold this pattern, if it cannot.
pub(crate) fn obstacle(pattern: &Pattern, format: Format) -> Option<&'static str> {
    if lacks_states(pattern, format) {
        return Some("has too many states");
    } else if needs_tree(pattern, format) {
        return Some("has too many cells");
    } else if needs_generation(pattern, format) {
        return Some("needs its number kept under B0, which is impossible");
    }
    (format == Format::Plaintext && !plaintext::can_hold(pattern)).then_some("is too large")
}

/// A sentence on what `format` cannot keep of this pattern, or Golly cannot read in it.
pub(crate) fn losses(pattern: &Pattern, format: Format) -> Option<String> {
    let clauses = [parts_lost(pattern, format), golly_warning(pattern, format).map(Into::into)];
    clauses.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

/// Whether a file in `format` can be run again as `pattern` would run, with no other file.
pub(crate) fn keeps_rule_and_grid(pattern: &Pattern, format: Format) -> bool {
    match format {
        Format::Rle | Format::Teem => true,
        Format::Life | Format::Macrocell => pattern.rule.family() != Family::Table,
        Format::Plaintext => pattern.rule == Rule::LIFE && pattern.grid == Grid::PLANE,
    }
}

fn parts_lost(pattern: &Pattern, format: Format) -> Option<String> {
    let (name, is_plaintext) = match format {
        Format::Plaintext => ("plaintext", true),
        Format::Life => ("Life 1.05", false),
        Format::Macrocell if pattern.rule.family() == Family::Table => {
            let rule = pattern.rule.clone();
            return Some(format!(
                "a macrocell only names the table {rule}; .rle and .teem carry it"
            ));
        }
        Format::Rle | Format::Macrocell | Format::Teem => return None,
    };
    let parts = [
        ("rule", is_plaintext && pattern.rule != Rule::LIFE),
        ("rule's table", !is_plaintext && pattern.rule.family() == Family::Table),
        ("grid", is_plaintext && pattern.grid != Grid::PLANE),
        ("generation", pattern.generation != 0),
        ("position", is_plaintext && !plaintext::keeps_position(pattern)),
    ];
    let list = listed(parts.iter().filter(|(_, lost)| *lost).map(|(part, _)| part), "or")?;
    Some(format!("a {name} file does not keep the {list}; .rle and .teem keep everything"))
}

fn golly_warning(pattern: &Pattern, format: Format) -> Option<&'static str> {
    let is_far = || pattern.cells.bounds().is_some_and(|live| !REACH.encloses(live));
    match format {
        Format::Macrocell if pattern.rule.flashes() => {
            Some("Golly cannot open a macrocell whose rule has B0 without S8; it can open .rle")
        }
        Format::Macrocell if pattern.rule.family() == Family::LargerThanLife => {
            Some("Golly cannot open a macrocell under Larger than Life; it can open .rle")
        }
        Format::Rle | Format::Life if is_far() => {
            Some("Golly misplaces cells more than 2^31 from the origin, except in .mc")
        }
        _ => None,
    }
}
