//! Finds a place in a soup that is worth looking at closely.

use super::SoupSpec;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;

/// The soup is probed at this many places along each side.
const PROBES: i64 = 24;

impl SoupSpec {
    /// Returns the place nearest the middle at which the density is between empty and full. Most
    /// rules are liveliest there. In a soup that has no such place, it is the middle itself.
    pub fn coast(&self) -> CellPos {
        let rect = self.soup.rect();
        let mut steps = Vec::from_iter(CellRect::centred(PROBES, PROBES).cells());
        steps.sort_by_key(|step| step.x.pow(2) + step.y.pow(2));
        let generator = self.generator();
        // A probe is large enough to hold about a thousand live cells.
        let side = ((1000.0 / self.soup.density).sqrt() as i64).min(256);
        let coast_at = |step: CellPos| {
            let place = CellPos::new(step.x * rect.width / PROBES, step.y * rect.height / PROBES);
            let probe = CellRect::centred(side, side).translated(place);
            let cells = Cells::from_planes(generator.planes_in(probe));
            let full = side.pow(2) as f64 * self.soup.density;
            // A sparse soup is only a few seeds, any of which will do.
            let wanted = if full < 500.0 { 1.0..f64::INFINITY } else { 0.45 * full..0.8 * full };
            cells.bounds().filter(|_| wanted.contains(&(cells.population() as f64)))
        };
        steps.into_iter().find_map(coast_at).map_or(rect.middle(), CellRect::middle)
    }
}
