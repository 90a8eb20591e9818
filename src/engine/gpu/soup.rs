//! Fills a pool with a soup.

use super::GpuEngine;
use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH};
use super::pool::atlas_fitting;
use super::records::SoupSpan;
use super::shaders::Program;
use crate::engine::error::BoardError;
use crate::gpu::Gpu;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;

/// The host waits for each dispatch of this many slots, which leaves the queue free for frames in
/// between.
const SLOTS_PER_DISPATCH: u32 = 1 << 13;

impl SoupSpan {
    pub fn new(spec: &SoupSpec, stamp: u32) -> Self {
        let halves = |value: u64| [value as u32, (value >> 32) as u32];
        let [threshold, is_full] = halves(spec.soup.threshold());
        let size = [spec.soup.width, spec.soup.height];
        let seed = halves(spec.soup.seed);
        let highest_state: u32 = spec.highest_state().into();
        Self { size, seed, threshold, is_full, highest_state, padding: 0, first: 1, stamp }
    }
}

impl GpuEngine {
    pub fn random(gpu: &Gpu, spec: &SoupSpec, progress: &Progress) -> Result<Self, BoardError> {
        let SoupSpec { soup, grid, ref rule, .. } = *spec;
        let layout = Layout::new(grid, soup.rect().top_left(), rule);
        let mut engine = Self::empty(gpu, layout, rule)?;
        if !grid.is_finite() {
            // A soup that cannot fit is refused before the list of its tiles is built.
            let tiles = u64::from(soup.width.div_ceil(TILE_WIDTH))
                * u64::from(soup.height.div_ceil(TILE_HEIGHT));
            atlas_fitting(gpu, layout.planes, [1 + tiles; 2], engine.pool.memory.room())?;
            engine.allocate_for_edit(&Vec::from_iter(layout.covering(soup.rect())))?;
            engine.frontier.note_edit(layout.covering(soup.rect()));
        }
        let span = SoupSpan::new(spec, engine.next_revision());
        let kernel = engine.pool.kernel(Program::Soup, "fill", &[])?;
        let slots = engine.table.slots();
        for first in (1..slots).step_by(SLOTS_PER_DISPATCH as usize) {
            progress.report(first.into(), slots.into())?;
            let span = SoupSpan { first, ..span };
            let groups = [SLOTS_PER_DISPATCH.min(slots - first), 1];
            gpu.wait_for(
                &engine.receipts.submit("soup", |pass| kernel.dispatch(pass, &span, groups)),
            )?;
        }
        Ok(engine)
    }
}
