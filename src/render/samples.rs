//! What the meter found in a field.

use super::shaders::{METER_SIDE, Sample};
use crate::engine::Lattice;
use crate::life::geometry::{CellRect, Grid};

/// The samples of one field, in reading order.
pub(super) struct Samples {
    pub values: Vec<Sample>,
    pub lattice: Lattice,
    pub grid: Grid,
}

impl Samples {
    /// Lists each sample with the cells that it covers.
    pub fn with_cells(&self) -> impl Iterator<Item = (&Sample, CellRect)> {
        let Lattice { corner, texel_cells, texels, lap } = self.lattice;
        let extent = self.grid.extent();
        let span = move |axis: usize, index: u32| {
            let [first, end] = [index, index + 1].map(|index| index * texels[axis] / METER_SIDE);
            let cells = |texels: u32| (f64::from(texels) * texel_cells[axis]) as i64;
            let start = [corner.x, corner.y][axis].saturating_add(cells(first));
            // Past the end of a torus, the field goes on from the board's start.
            let is_past_end = start >= [extent.right(), extent.bottom()][axis];
            (start - lap[axis] * i64::from(is_past_end), cells((end - first).max(1)))
        };
        self.values.iter().zip(0..).map(move |(sample, index)| {
            let [(x, width), (y, height)] =
                [span(0, index % METER_SIDE), span(1, index / METER_SIDE)];
            (sample, CellRect::new(x, y, width, height))
        })
    }

    /// Says whether the field has a live cell in `area`, or in a torus's copy of it.
    pub fn has_life_in(&self, area: CellRect) -> bool {
        let mut occupied = self.with_cells().filter(|(sample, _)| sample.nearest_density > 0.0);
        occupied.any(|(_, cells)| self.grid.overlaps(cells, area))
    }
}

pub(super) fn percentile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    let index = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}
