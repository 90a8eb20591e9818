//! Advances one tile: gathers its window, runs the kernel on it, and keeps the middle.

use super::kernel::vector::{Vector, load, load_window, rows_from, splat, store, store_window};
use super::kernel::{self, Logic, PaddedWindow, Scratch, in_order, strided};
use super::layout::{EdgeWindow, GROUP, HALO, HEIGHT, MARGIN, Mask, Reach, Rows, WIDTH};
use super::tiles::Tiles;
use fearless_simd::Simd;
use fearless_simd::prelude::*;

/// What one pass computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PassSpec {
    pub generations: usize,
    /// The parity of its first generation, if the rule depends on that, and otherwise 0.
    pub parity: usize,
}

/// Everything that a pass reads.
#[derive(Clone, Copy)]
pub(super) struct PassInput<'a> {
    pub tiles: &'a Tiles,
    /// The buffer to start from, which is usually the front one.
    pub cells: &'a [Rows],
    pub spec: PassSpec,
    pub highest_state: u8,
}

impl PassInput<'_> {
    /// Writes the tile's planes to `output`, and returns the reach of the cells that changed.
    #[inline(always)]
    pub fn advance<S: Simd, const N: usize, const IN_MEMORY: bool>(
        &self,
        simd: S,
        logic: &impl Logic,
        slot: usize,
        output: &mut [Rows],
        scratch: &mut Scratch,
    ) -> Reach {
        let links = &self.tiles.links[slot];
        let edge = links.edge.as_deref();
        let planes = if IN_MEMORY { self.tiles.planes } else { 1 };
        let Scratch { planes: states, signals, walls, gathered, .. } = scratch;
        let states = &mut states[..planes];
        let mut has_walls = false;
        if let Some(EdgeWindow { walls: Some(mask), .. }) = edge {
            store_window::<S, N>(strided::<S, N>(mask.rows(simd)), &mut walls.0);
            has_walls = true;
        }

        let mut rows = [splat(simd, 0); N];
        for (plane, state) in states.iter_mut().enumerate() {
            rows = strided::<S, N>(match edge {
                None => self.gather(simd, &links.around, planes, plane),
                Some(edge) => self.gather_pieces(simd, edge, plane, gathered),
            });
            if has_walls {
                for (index, row) in rows.iter_mut().enumerate() {
                    *row &= load(simd, &walls.0, index * Vector::<S>::LEN);
                }
            }
            if IN_MEMORY {
                store_window::<S, N>(rows, &mut state.0);
            }
        }
        for generation in self.spec.parity..self.spec.parity + self.spec.generations {
            let dying = kernel::dying::<S, N>(simd, states);
            if IN_MEMORY {
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = load(simd, &states[0].0, index * Vector::<S>::LEN) & !dying[index];
                }
            }
            logic.step(simd, &mut rows, generation % 2, signals);
            if has_walls {
                for (index, row) in rows.iter_mut().enumerate() {
                    *row &= load(simd, &walls.0, index * Vector::<S>::LEN);
                }
            }
            if IN_MEMORY {
                kernel::age::<S, N>(simd, states, self.highest_state, &rows, &dying);
            }
        }
        let mut changes = [splat(simd, 0); 3];
        for (plane, state) in states.iter().enumerate() {
            if IN_MEMORY {
                rows = load_window::<S, N>(simd, &state.0);
            }
            let before = &self.cells[slot * planes + plane];
            keep_middle(
                simd,
                in_order::<S, N>(rows),
                edge,
                before,
                &mut output[plane],
                &mut changes,
            );
        }
        reach_of::<S>(simd, changes)
    }

    /// Builds the window of a tile from its eight neighbours.
    #[inline(always)]
    fn gather<S: Simd, const N: usize>(
        &self,
        simd: S,
        around: &[u32; 9],
        planes: usize,
        plane: usize,
    ) -> [Vector<S>; N] {
        let lanes = Vector::<S>::LEN;
        let mut rows = [splat(simd, 0); N];
        // Each band is three tiles side by side: its first row in the window, its end, and the row
        // of those tiles that comes first.
        let bands =
            [[0, MARGIN, HEIGHT - MARGIN], [MARGIN, MARGIN + HEIGHT, 0], [MARGIN + HEIGHT, 64, 0]];
        for (band, [start, end, source]) in bands.into_iter().enumerate() {
            let west = &self.cells[around[3 * band] as usize * planes + plane].0;
            let middle = &self.cells[around[3 * band + 1] as usize * planes + plane].0;
            let east = &self.cells[around[3 * band + 2] as usize * planes + plane].0;
            for index in 0..(end - start) / lanes {
                let first = source + index * lanes;
                rows[start / lanes + index] = load(simd, west, first) >> WIDTH as u32
                    | load(simd, middle, first)
                    | load(simd, east, first) << WIDTH as u32;
            }
        }
        rows
    }

    /// Builds the window of a tile at the board's edge. Whole vectors are copied, from the top down,
    /// so what one band writes past its end is overwritten by the next. Rows outside all bands are
    /// left with anything, since they are beyond the halo or behind a dead edge.
    #[inline(always)]
    fn gather_pieces<S: Simd, const N: usize>(
        &self,
        simd: S,
        edge: &EdgeWindow,
        plane: usize,
        PaddedWindow(window): &mut PaddedWindow,
    ) -> [Vector<S>; N] {
        let lanes = Vector::<S>::LEN;
        let words: &[u64] = bytemuck::cast_slice(self.cells);
        let mut last_start: Option<usize> = None;
        for group in edge.pieces.as_chunks::<GROUP>().0 {
            // The top band starts early, because a load is slow after a store that it straddles.
            let first_row = usize::from(group[0].first_row);
            let start = if first_row == MARGIN - HALO { 0 } else { first_row };
            let mut sources = [0usize; GROUP];
            for (source, piece) in sources.iter_mut().zip(group) {
                if let Some(slot) = self.tiles.slot_of(piece.tile) {
                    let tile = (slot * self.tiles.planes + plane) * HEIGHT;
                    *source = tile + usize::from(piece.first_source_row) + start - first_row;
                }
            }
            let is_same_band = last_start.replace(start) == Some(start);
            for index in 0..(usize::from(group[0].end_row) - start).div_ceil(lanes) {
                let row = index * lanes;
                let mut cells =
                    if is_same_band { load(simd, window, start + row) } else { splat(simd, 0) };
                for (source, piece) in sources.iter().zip(group) {
                    let [up, down] = [piece.shift.max(0) as u32, (-piece.shift).max(0) as u32];
                    cells |= load(simd, words, source + row) << up >> down;
                }
                store::<S>(cells, window, start + row);
            }
        }
        load_window::<S, N>(simd, window.first_chunk().expect("the window has 64 rows"))
    }
}

impl Mask {
    #[inline(always)]
    fn rows<S: Simd, const N: usize>(&self, simd: S) -> [Vector<S>; N] {
        let mut rows = [splat(simd, self.columns); N];
        for (index, row) in rows.iter_mut().enumerate() {
            let first = index * Vector::<S>::LEN;
            *row &= rows_from(simd, self.first_row.into(), first)
                & !rows_from(simd, self.end_row.into(), first);
        }
        rows
    }
}

/// Stores the tile's own cells from a window. It adds those that differ from `before` to `changes`,
/// which has the tile's top rows, all its rows, and its bottom rows.
#[inline(always)]
fn keep_middle<S: Simd, const N: usize>(
    simd: S,
    mut rows: [Vector<S>; N],
    edge: Option<&EdgeWindow>,
    before: &Rows,
    output: &mut Rows,
    changes: &mut [Vector<S>; 3],
) {
    let lanes = Vector::<S>::LEN;
    if let Some(edge) = edge {
        for (row, own) in rows.iter_mut().zip(edge.own.rows::<S, N>(simd)) {
            *row &= own;
        }
    }
    for index in 0..HEIGHT / lanes {
        let first = index * lanes;
        let row = rows[MARGIN / lanes + index] & (u64::MAX >> (2 * HALO) << HALO);
        store::<S>(row, &mut output.0, first);
        let changed = row ^ load(simd, &before.0, first);
        if first < HALO {
            changes[0] |= changed & !rows_from(simd, HALO, first);
        }
        changes[1] |= changed;
        if first + lanes > HEIGHT - HALO {
            changes[2] |= changed & rows_from(simd, HEIGHT - HALO, first);
        }
    }
}

/// Does what [`Reach::of`] does, for columns that are still spread over the lanes of vectors.
#[inline(always)]
fn reach_of<S: Simd>(_: S, bands: [Vector<S>; 3]) -> Reach {
    let mut columns = [0u64; 3];
    for (columns, band) in columns.iter_mut().zip(bands) {
        for lane in band.as_slice() {
            *columns |= lane;
        }
    }
    Reach::of(columns, HALO)
}
