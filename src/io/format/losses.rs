//! What each format cannot hold of a pattern, and what Golly cannot read in it.

use super::kind::Format;
use super::{npy, plaintext};
use crate::life::geometry::{CellRect, Grid};
use crate::life::numbers::listed;
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::{Family, Rule};

/// Golly can address only these cells, except in a macrocell.
const REACH: CellRect = CellRect::centred(u32::MAX as i64, u32::MAX as i64);

/// Why a format cannot hold a pattern at all.
pub(super) struct Misfit {
    /// This completes a sentence that starts like "generation 7".
    predicate: &'static str,
    pub advice: &'static str,
}

pub(super) fn misfit(pattern: &Pattern, format: Format) -> Option<Misfit> {
    let is_basic = matches!(format, Format::Plaintext | Format::Life);
    if is_basic && pattern.cells.has_states() {
        let advice = "this format holds only two states; use .rle, .mc or .teem";
        Some(Misfit { predicate: "has too many states", advice })
    } else if needs_tree(pattern, format) {
        let advice = "it has too many cells to write out one by one; use .mc or .teem";
        Some(Misfit { predicate: "has too many cells", advice })
    } else if (is_basic || format == Format::Npy)
        && pattern.has_live_background()
        && !pattern.grid.is_finite()
    {
        // The cells would be read as those of an even generation, which mean their inverse.
        let advice = "under B0 its cells depend on the generation being odd; use .rle or .teem";
        Some(Misfit { predicate: "needs its number kept under B0, which is impossible", advice })
    } else {
        None
    }
}

/// Says whether the cells can be saved only as a tree, and `format` cannot hold one.
pub(crate) fn needs_tree(pattern: &Pattern, format: Format) -> bool {
    !matches!(format, Format::Macrocell | Format::Teem) && !pattern.cells.can_expand()
}

/// Says why `format` cannot hold this pattern, in words that can follow "generation 7".
pub(crate) fn why_unwritable(pattern: &Pattern, format: Format) -> Option<&'static str> {
    let is_too_large = || match format {
        Format::Plaintext => !plaintext::can_hold(pattern),
        Format::Npy => !npy::can_hold(pattern),
        _ => false,
    };
    match misfit(pattern, format) {
        Some(misfit) => Some(misfit.predicate),
        None => is_too_large().then_some("is too large"),
    }
}

/// Returns a sentence on what `format` cannot keep of this pattern, or what Golly cannot read in
/// it.
pub(crate) fn losses(pattern: &Pattern, format: Format) -> Option<String> {
    let clauses = [parts_lost(pattern, format), golly_warning(pattern, format).map(Into::into)];
    clauses.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

/// Says whether a file in `format` would run as `pattern` does, without any other file.
pub(crate) fn keeps_rule_and_grid(pattern: &Pattern, format: Format) -> bool {
    lost_rule_parts(pattern, format).is_empty()
}

/// Names the parts of the rule and the grid that `format` has no place for.
fn lost_rule_parts(pattern: &Pattern, format: Format) -> Vec<&'static str> {
    let mut parts = Vec::new();
    let is_cells_alone = matches!(format, Format::Plaintext | Format::Npy);
    if is_cells_alone && pattern.rule != Rule::LIFE {
        parts.push("rule");
    }
    if is_cells_alone && pattern.grid != Grid::PLANE {
        parts.push("grid");
    }
    if matches!(format, Format::Life | Format::Macrocell) && pattern.rule.family() == Family::Table
    {
        parts.push("rule's table");
    }
    parts
}

fn parts_lost(pattern: &Pattern, format: Format) -> Option<String> {
    let mut parts = lost_rule_parts(pattern, format);
    // A format with a frame has no position, so it is read with that frame centred.
    let (name, frame) = match format {
        Format::Plaintext => ("plaintext", Some(plaintext::frame(pattern))),
        Format::Npy => ("NumPy", Some(npy::frame(pattern))),
        Format::Life => ("Life 1.05", None),
        Format::Macrocell if !parts.is_empty() => {
            let rule = &pattern.rule;
            return Some(format!(
                "a macrocell only names the table {rule}; .rle and .teem carry it"
            ));
        }
        Format::Rle | Format::Macrocell | Format::Teem => return None,
    };
    if pattern.generation != 0 {
        parts.push("generation");
    }
    if frame.is_some_and(|frame| frame != CellRect::centred(frame.width, frame.height)) {
        parts.push("position");
    }
    if format == Format::Npy && pattern.notes != Notes::default() {
        parts.push("notes");
    }
    let list = listed(parts.iter(), "or")?;
    Some(format!("a {name} file does not keep the {list}; .rle and .teem keep everything"))
}

fn golly_warning(pattern: &Pattern, format: Format) -> Option<&'static str> {
    let is_far = || pattern.cells.bounds().is_some_and(|live| !REACH.encloses(live));
    match format {
        Format::Macrocell if pattern.rule.alternates_background() => {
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
