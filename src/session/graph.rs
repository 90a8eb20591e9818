//! The population over time, thinned to a bounded number of points.

use std::sync::Arc;

const MAX_POINTS: usize = 1024;

/// Each point is a generation and its population, in order of generation. Clones are cheap.
#[derive(Clone, Default)]
pub(crate) struct PopulationGraph(Arc<Vec<(u64, u128)>>);

impl PopulationGraph {
    pub fn points(&self) -> &[(u64, u128)] {
        &self.0
    }

    pub fn record(&mut self, generation: u64, population: u128) {
        let Err(index) = self.0.binary_search_by_key(&generation, |point| point.0) else { return };
        let points = Arc::make_mut(&mut self.0);
        points.insert(index, (generation, population));
        if points.len() > MAX_POINTS {
            let gap = (points[points.len() - 1].0 - points[0].0) / (MAX_POINTS as u64 / 2) + 1;
            let last = points.pop();
            points.dedup_by_key(|point| point.0 / gap);
            points.extend(last);
        }
    }

    pub(super) fn forget_from(&mut self, generation: u64) {
        Arc::make_mut(&mut self.0).retain(|point| point.0 < generation);
    }
}
