//! What Teem can write but Golly cannot read.

use super::Format;
use crate::life::geometry::CellRect;
use crate::life::pattern::Pattern;
use crate::life::rule::Family;

/// The cells that Golly can address, outside a macrocell.
const REACH: CellRect = CellRect::centred(u32::MAX as i64, u32::MAX as i64);

pub(super) fn trouble(pattern: &Pattern, format: Format) -> Option<&'static str> {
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
