//! Shows a board on the CPU engine, by counting the cells of the tiles in view into texels.

use super::bits::SlotSet;
use super::kernel::vector::{VectorWork, vectorised};
use super::kernel::{KernelWork, Logic, Scratch};
use super::layout::{HALO, HEIGHT, Rows, WIDTH};
use super::passes::MIN_SHARED_TILES;
use super::window::{PassInput, PassSpec};
use super::{CpuEngine, Heat};
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw, FieldRequest, Lattice, Viewport};
use crate::engine::gpu::activity_generations;
use crate::engine::host_fields::{Count, PatchBuffers, Patches, to_count};
use crate::engine::tile_grid::{FieldWindow, TexelScale, TilePos};
use fearless_simd::Simd;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::time::{Duration, Instant};

/// The ways to divide a tile into texels.
const DIVISIONS: [[u32; 2]; 6] = [[52, 48], [26, 24], [13, 12], [8, 8], [4, 4], [2, 2]];

impl Draw for CpuEngine {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn contrast(&self) -> Option<Contrast> {
        self.heat.as_ref().map(|heat| match heat {
            Heat::Activity { .. } | Heat::NextGeneration => Contrast::Activity,
            Heat::Twin(_) => Contrast::Twin,
        })
    }

    /// Looking ahead takes up to two passes. The first is kept in the back buffer, where the run can
    /// adopt it, and the last is computed for the tiles in view as they are drawn.
    fn prepare_activity(&mut self, _: Option<&Viewport>) -> Result<bool, BoardError> {
        if self.contrast() == Some(Contrast::Activity) {
            return Ok(true);
        }
        let ahead = activity_generations(&self.rule) as usize;
        let spec = self.pass_of(ahead.min(HALO));
        // A wide neighbourhood cannot be run a tile at a time, so its one pass is the first.
        let is_wide = self.kernel.sums(0).is_some();
        let mut starts_from_back = ahead > HALO || is_wide;
        if starts_from_back {
            match self.timed(|engine, is_shared| engine.work_on(spec, is_shared)) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                // A board with no room to grow is still drawn.
                Err(BoardError::Outgrown { .. } | BoardError::EdgeOfPlane) => {
                    starts_from_back = false
                }
                Err(error) => return Err(error),
            }
        }
        self.heat = Some(if is_wide && starts_from_back {
            Heat::NextGeneration
        } else {
            Heat::Activity { spec, starts_from_back }
        });
        self.revision += 1;
        Ok(true)
    }

    fn prepare_twin(&mut self, twin: &mut dyn Any) -> Result<u128, BoardError> {
        let twin: &mut Self = twin.downcast_mut().expect("a twin is on the same engine");
        let [ours, theirs] = [&self.tiles, &twin.tiles];
        let only_theirs = theirs.in_use.iter().map(|slot| theirs.positions[slot]);
        let only_theirs = only_theirs.filter(|&tile| ours.slot_of(tile).is_none());
        let mut differences: FxHashMap<TilePos, Rows> = FxHashMap::default();
        let mut count: u128 = 0;
        for tile in ours.in_use.iter().map(|slot| ours.positions[slot]).chain(only_theirs) {
            let [a, b] = [ours, theirs].map(|tiles| tiles.cells(tiles.slot_of(tile).unwrap_or(0)));
            if a != b {
                let rows = differing(a, b);
                count += u128::from(rows.0.iter().map(|row| row.count_ones()).sum::<u32>());
                differences.insert(tile, rows);
            }
        }
        self.heat = Some(Heat::Twin(differences));
        self.revision += 1;
        Ok(count)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        self.field_window(viewport).lattice
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        let started = Instant::now();
        let patches = self.count_texels(request);
        let prepared = self.contrast();
        let buffers = self.patch_buffers.get_or_insert_with(|| PatchBuffers::new(request.gpu));
        buffers.fill_field(&patches, prepared, request, started)
    }
}

#[inline(always)]
fn differing(ours: &[Rows], theirs: &[Rows]) -> Rows {
    let mut rows = Rows::EMPTY;
    for (ours, theirs) in ours.iter().zip(theirs) {
        for y in 0..HEIGHT {
            rows.0[y] |= ours.0[y] ^ theirs.0[y];
        }
    }
    rows
}

/// A tile in view, and the column of the window's entry that shows it.
#[derive(Clone, Copy)]
struct Visible {
    tile: TilePos,
    column: u32,
}

impl CpuEngine {
    fn field_window(&self, viewport: &Viewport) -> FieldWindow {
        let scale = TexelScale::for_zoom(WIDTH as u32, &DIVISIONS, viewport.zoom);
        FieldWindow::showing(self.grid(), self.tiles.layout.tiles, scale, viewport)
    }

    /// Lists the tiles in view, for each row of the window's entries.
    fn visible_tiles(&self, window: &FieldWindow) -> Vec<Vec<Visible>> {
        let mut bands: Vec<Vec<Visible>> = vec![Vec::new(); window.entries[1] as usize];
        let mut add = |tile: TilePos| {
            if let Some([column, row]) = window.entry_of(tile) {
                bands[row as usize].push(Visible { tile, column });
            }
        };
        for slot in self.tiles.in_use.iter() {
            add(self.tiles.positions[slot]);
        }
        if let Some(Heat::Twin(differences)) = &self.heat {
            for &tile in differences.keys().filter(|&&tile| self.tiles.slot_of(tile).is_none()) {
                add(tile);
            }
        }
        bands
    }

    fn count_texels(&mut self, request: &FieldRequest<'_>) -> Patches {
        let window = self.field_window(&request.viewport);
        let [columns, rows] = window.scale.texels_per_entry.map(|texels| texels as usize);
        if columns == 1 {
            self.count();
        }
        let layers: usize = match (request.colours, request.contrast) {
            (Some(_), _) => 4,
            (None, Some(_)) => 2,
            (None, None) => 1,
        };
        let mut patches = Patches::dense(window.lattice, layers as u32);
        let has_heat = request.colours.is_none() && self.contrast() == request.contrast;
        let painter = Painter {
            engine: self,
            texels: Texels::new(columns, rows),
            width: patches.width(),
            layers,
            colours: request.colours,
            heat: if has_heat { self.heat.as_ref() } else { None },
            woken: self.passes.woken(),
        };
        let bands = self.visible_tiles(&window);
        let band_length = rows * layers * painter.width;
        let paint = |(output, tiles): (&mut [Count], &Vec<Visible>)| {
            if !tiles.is_empty() {
                vectorised(self.kernel.level, Band { painter: &painter, tiles, output });
            }
        };
        let output = patches.rows_mut();
        if self.resources.threads() == 1
            || bands.iter().map(Vec::len).sum::<usize>() < MIN_SHARED_TILES
        {
            output.chunks_mut(band_length).zip(&bands).for_each(paint);
        } else {
            self.resources
                .in_pool(|| output.par_chunks_mut(band_length).zip(&bands).for_each(paint));
        }
        patches
    }
}

/// How a tile is divided into texels.
struct Texels {
    /// The bits of a row that each column of texels covers.
    column_masks: Vec<u64>,
    /// The column of texels that each bit of a row is in.
    column_of_bit: [u8; 64],
    /// Where the columns cannot all be as wide, a count is scaled by this to make up for it.
    weights: Vec<f32>,
    cells_down: usize,
}

impl Texels {
    fn new(columns: usize, rows: usize) -> Self {
        let mut column_masks = vec![0u64; columns];
        let mut column_of_bit = [0u8; 64];
        for x in 0..WIDTH {
            let column = x * columns / WIDTH;
            column_masks[column] |= 1 << (HALO + x);
            column_of_bit[HALO + x] = column as u8;
        }
        let weight = |mask: &u64| WIDTH as f32 / (columns as f32 * mask.count_ones() as f32);
        let weights = column_masks.iter().map(weight).collect();
        Self { column_masks, column_of_bit, weights, cells_down: HEIGHT / rows }
    }
}

/// What every thread reads while it counts texels.
struct Painter<'a> {
    engine: &'a CpuEngine,
    texels: Texels,
    /// The texels in one row of one layer.
    width: usize,
    layers: usize,
    colours: Option<&'a [[u8; 3]]>,
    heat: Option<&'a Heat>,
    /// The tiles that are awake after the pass in the back buffer.
    woken: SlotSet,
}

/// One row of the window's entries.
struct Band<'a> {
    painter: &'a Painter<'a>,
    tiles: &'a [Visible],
    output: &'a mut [Count],
}

impl VectorWork for Band<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const N: usize>(self, _: S) {
        let Self { painter, tiles, output } = self;
        let engine = painter.engine;
        let columns = painter.texels.column_masks.len();
        let mut sums = vec![0f32; output.len()];
        let mut scratch = engine.kernel.scratch();
        let mut later = vec![Rows::EMPTY; engine.tiles.planes];
        for &Visible { tile, column } in tiles {
            let slot = engine.tiles.slot_of(tile).unwrap_or(0);
            let planes = engine.tiles.cells(slot);
            let sums = &mut sums[column as usize * columns..];
            if let Some(colours) = painter.colours {
                painter.add_colours(planes, colours, sums);
            } else if columns == 1 {
                sums[0] += f32::from(engine.tiles.facts[slot].population);
            } else {
                painter.add(&Rows::union(planes), [1.0], sums);
            }
            if let Some(hot) = painter.hot_cells(tile, slot, &mut later, &mut scratch) {
                painter.add(&hot, [1.0], &mut sums[painter.width..]);
            }
        }
        for (count, sum) in output.iter_mut().zip(sums) {
            *count = to_count(sum);
        }
    }
}

impl Painter<'_> {
    /// Adds the cells of `rows` to their texels in consecutive layers, each with its own factor.
    #[inline(always)]
    fn add<const LAYERS: usize>(&self, rows: &Rows, factors: [f32; LAYERS], sums: &mut [f32]) {
        let Texels { column_masks, column_of_bit, weights, cells_down } = &self.texels;
        for (y, rows) in rows.0.chunks_exact(*cells_down).enumerate() {
            let mut occupied: u64 = 0;
            for row in rows {
                occupied |= row;
            }
            while occupied != 0 {
                let column = usize::from(column_of_bit[occupied.trailing_zeros() as usize]);
                let mask = column_masks[column];
                occupied &= !mask;
                let mut count: u32 = 0;
                for row in rows {
                    count += (row & mask).count_ones();
                }
                let count = count as f32 * weights[column];
                for (layer, factor) in factors.into_iter().enumerate() {
                    sums[(y * self.layers + layer) * self.width + column] += factor * count;
                }
            }
        }
    }

    /// Adds the cells and their colours, taking together all those that are in the same state.
    #[inline(always)]
    fn add_colours(&self, planes: &[Rows], colours: &[[u8; 3]], sums: &mut [f32]) {
        let mut remaining = Rows::union(planes);
        for y in 0..HEIGHT {
            while remaining.0[y] != 0 {
                let x = remaining.0[y].trailing_zeros();
                let mut state: usize = 0;
                let mut same = remaining;
                for (bit, plane) in planes.iter().enumerate() {
                    let is_set = plane.0[y] >> x & 1;
                    state |= (is_set as usize) << bit;
                    for (row, plane_row) in same.0.iter_mut().zip(&plane.0) {
                        *row &= plane_row ^ is_set.wrapping_sub(1);
                    }
                }
                for (row, same_row) in remaining.0.iter_mut().zip(&same.0) {
                    *row ^= same_row;
                }
                let [red, green, blue] = colours[state - 1];
                self.add(&same, [1.0, red.into(), green.into(), blue.into()], sums);
            }
        }
    }

    /// Returns the cells of a tile that show as heat. `later` is room for the tile's planes.
    #[inline(always)]
    fn hot_cells(
        &self,
        tile: TilePos,
        slot: usize,
        later: &mut [Rows],
        scratch: &mut Scratch,
    ) -> Option<Rows> {
        let CpuEngine { tiles, kernel, passes, .. } = self.engine;
        let run_on = |spec: PassSpec, cells: &[Rows], later: &mut [Rows], scratch: &mut Scratch| {
            let input = PassInput { tiles, cells, spec, highest_state: kernel.highest_state };
            kernel.run(OneTile { input, slot, output: later, scratch });
        };
        match *self.heat? {
            Heat::Twin(ref differences) => return differences.get(&tile).copied(),
            Heat::NextGeneration => {
                later.copy_from_slice(&tiles.back[slot * tiles.planes..][..tiles.planes])
            }
            Heat::Activity { spec, starts_from_back: true } if self.woken.contains(slot) => {
                run_on(spec, &tiles.back, later, scratch)
            }
            Heat::Activity { spec, starts_from_back: false }
                if kernel.sums(0).is_none() && !passes.sleeps_through(tiles, slot, spec) =>
            {
                run_on(spec, &tiles.front, later, scratch)
            }
            Heat::Activity { .. } => return None,
        }
        let mut hot = differing(tiles.cells(slot), later);
        for (row, live) in hot.0.iter_mut().zip(Rows::union(tiles.cells(slot)).0) {
            *row &= live;
        }
        Some(hot)
    }
}

struct OneTile<'a> {
    input: PassInput<'a>,
    slot: usize,
    output: &'a mut [Rows],
    scratch: &'a mut Scratch,
}

impl KernelWork for OneTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const N: usize, const IN_MEMORY: bool>(self, simd: S, logic: &impl Logic) {
        self.input.advance::<S, N, IN_MEMORY>(simd, logic, self.slot, self.output, self.scratch);
    }
}
