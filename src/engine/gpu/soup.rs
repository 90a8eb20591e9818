//! Fills a pool with a soup. A shader makes a plain soup, and the host makes a shaped one.

use super::GpuEngine;
use super::layout::{Layout, TileRows};
use super::pool::atlas_fitting;
use super::records::SoupSpan;
use super::shaders::Program;
use crate::engine::error::BoardError;
use crate::engine::resources::Resources;
use crate::engine::tile_grid::TilePos;
use crate::gpu::Submission;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::soup::{Generator, SoupSpec};
use rayon::prelude::*;

/// The host waits for each dispatch of this many slots, which leaves the queue free for frames in
/// between.
const SLOTS_PER_DISPATCH: u32 = 1 << 13;

/// An upload of this many planes of tiles is 1 MiB.
const SLOT_PLANES_PER_UPLOAD: usize = 512;

/// One thread makes this many tiles of a shaped soup at a time.
const TILES_PER_SOUP_PART: usize = 16;

impl SoupSpan {
    pub fn new(spec: &SoupSpec, layout: &Layout, stamp: u32) -> Self {
        let halves = |value: u64| [value as u32, (value >> 32) as u32];
        let [threshold, is_full] = halves(spec.soup.threshold());
        let size = [spec.soup.width, spec.soup.height];
        let seed = halves(spec.soup.seed);
        let highest_state: u32 = spec.highest_state().into();
        let anchor = layout.tiles.anchor - spec.soup.rect().top_left();
        let anchor = [anchor.x as i32, anchor.y as i32];
        Self { size, anchor, seed, threshold, is_full, highest_state, padding: 0, first: 1, stamp }
    }
}

impl GpuEngine {
    pub fn random(
        resources: &Resources,
        spec: &SoupSpec,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let gpu = resources.gpu()?;
        let SoupSpec { soup, grid, ref rule, .. } = *spec;
        let layout = Layout::new(grid, rule);
        let mut engine = Self::empty(gpu, layout, rule)?;
        if !grid.is_finite() {
            // A soup that cannot fit is refused before the list of its tiles is built.
            let tiles = layout.tiles_under_soup([soup.width.into(), soup.height.into()]);
            atlas_fitting(gpu, &layout, [1 + tiles; 2], engine.pool.memory.room())?;
            engine.allocate_for_edit(&Vec::from_iter(layout.covering(soup.rect())))?;
            engine.frontier.note_edit(layout.covering(soup.rect()));
        }
        if !spec.shaping.is_plain() {
            engine.upload_soup(resources, spec, progress)?;
            return Ok(engine);
        }
        let span = SoupSpan::new(spec, &layout, engine.next_revision());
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

    /// The host makes each batch of tiles while the GPU takes in the one before.
    fn upload_soup(
        &mut self,
        resources: &Resources,
        spec: &SoupSpec,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let layout = self.table.layout;
        let generator = spec.generator();
        let tiles = Vec::from_iter(layout.covering(spec.soup.rect()));
        let mut previous: Option<Submission> = None;
        let batch_length = (SLOT_PLANES_PER_UPLOAD / layout.planes as usize).max(1);
        for (index, batch) in tiles.chunks(batch_length).enumerate() {
            progress.report((index * batch_length) as u64, tiles.len() as u64)?;
            let make = |part: &[TilePos]| soup_rows(&generator, &layout, part);
            let rows: Vec<Vec<TileRows>> =
                resources.in_pool(|| batch.par_chunks(TILES_PER_SOUP_PART).map(make).collect());
            if let Some(previous) = &previous {
                self.gpu.wait_for(previous)?;
            }
            previous = Some(self.start_upload(batch, &rows.concat())?);
        }
        Ok(())
    }
}

/// Makes the rows of some tiles, in the order that [`GpuEngine::upload`] takes them. The tiles must
/// be in reading order.
pub(super) fn soup_rows(
    generator: &Generator<'_>,
    layout: &Layout,
    tiles: &[TilePos],
) -> Vec<TileRows> {
    let mut rows = Vec::with_capacity(tiles.len() * layout.planes as usize);
    for run in tiles.chunk_by(|left, right| left.y == right.y) {
        let mut planes =
            generator.planes_in(layout.rect(run[0]).union(layout.rect(run[run.len() - 1])));
        planes.resize(layout.planes as usize, Cells::new());
        for &tile in run {
            rows.extend(planes.iter().map(|plane| layout.part_of(plane, tile)));
        }
    }
    rows
}
