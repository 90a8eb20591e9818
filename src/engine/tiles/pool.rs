//! The textures and buffers that hold a board on the GPU.

use super::BoardError;
use super::layout::{SEAM, TILE_HEIGHT, TILE_WIDTH};
use super::table::{Table, TileRecord};
use crate::gpu::{Gpu, GpuError, Reservation};
use crate::life::geometry::Grid;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

const ATLAS_TILES: u32 = 32;

/// Two textures, the tile's record, two wake masks, a stamp and a job.
const BYTES_PER_SLOT: u64 =
    2 * 16 * TILE_HEIGHT as u64 + size_of::<TileRecord>() as u64 + 8 + 4 + JOB_BYTES;

/// The largest buffer that has an element for each slot is the renderer's summary.
const LARGEST_ELEMENT: u64 = 128;

/// A job has a place in each half of the list.
const JOB_BYTES: u64 = 16;

/// Tiles are split into several jobs only up to this many, which fills any GPU.
const ENOUGH_JOBS: u32 = 1 << 19;

/// Work over every slot goes in pieces of this size, which keep the queue free for frames.
pub(crate) const SLOTS_PER_DISPATCH: u32 = 1 << 15;

pub(crate) fn slot_ranges(slots: u32) -> impl Iterator<Item = Range<u32>> {
    (1..slots)
        .step_by(SLOTS_PER_DISPATCH as usize)
        .map(move |first| first..slots.min(first + SLOTS_PER_DISPATCH))
}

/// `Pool` in `pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PoolUniform {
    size: [u32; 2],
    shift: [i32; 2],
    layer_bits: u32,
    first: u32,
    end: u32,
    stamp: u32,
}

/// The shape of a texture array with room for some number of slots.
#[derive(Clone, Copy)]
pub(super) struct Atlas {
    layer_bits: u32,
    layers: u32,
}

impl Atlas {
    /// Many thin layers waste little. OpenGL takes a single layer for a plain texture, so there
    /// are at least two.
    fn holding(slots: u32) -> Self {
        let rows = slots.div_ceil(ATLAS_TILES);
        let layer_bits = rows.div_ceil(256).next_power_of_two().ilog2();
        Self { layer_bits, layers: rows.div_ceil(1 << layer_bits).max(2) }
    }

    fn slots(self) -> u32 {
        (self.layers << self.layer_bits) * ATLAS_TILES
    }

    fn bytes(self) -> u64 {
        u64::from(self.slots()) * BYTES_PER_SLOT
    }

    fn texture(self, gpu: &Gpu) -> Result<wgpu::TextureView, GpuError> {
        let size = [ATLAS_TILES * TILE_HEIGHT, 1 << self.layer_bits, self.layers];
        let (format, usage) =
            (wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::STORAGE_BINDING);
        gpu.try_allocate(|| gpu.texture("cells", size, format, usage))
    }

    /// An atlas for `wanted` slots if that fits in `room`, or else the largest with `needed`.
    pub fn fitting(gpu: &Gpu, needed: u64, wanted: u64, room: u64) -> Result<Self, BoardError> {
        let limits = gpu.device().limits();
        let addressable = (limits.max_storage_buffer_binding_size / LARGEST_ELEMENT)
            .min(u64::from(limits.max_texture_dimension_2d) * 256 * u64::from(ATLAS_TILES));
        let most = (room / BYTES_PER_SLOT).min(addressable);
        let mut largest = Self::holding(most as u32);
        if u64::from(largest.slots()) > most {
            largest.layers -= 1;
        }
        let slots = if most < 2 * u64::from(ATLAS_TILES) { 0 } else { u64::from(largest.slots()) };
        if needed > slots {
            return Err(BoardError::TooLarge {
                needed: needed.max(2 * u64::from(ATLAS_TILES)).saturating_mul(BYTES_PER_SLOT),
                available: room.min(addressable * BYTES_PER_SLOT),
                side: largest_square(slots.saturating_sub(1)),
            });
        }
        Ok(Self::holding(wanted.clamp(needed, slots) as u32))
    }
}

fn largest_square(tiles: u64) -> u64 {
    let (width, height) = (u64::from(TILE_WIDTH), u64::from(TILE_HEIGHT));
    let fits = |side: &u64| side.div_ceil(width) * side.div_ceil(height) <= tiles;
    (0..=(tiles * width * height).isqrt()).rev().find(fits).unwrap_or(0)
}

pub(crate) struct Pool {
    /// The current cells, which are always whole, then the spare texture that a pass writes.
    pub cells: [wgpu::TextureView; 2],
    pub tiles: wgpu::Buffer,
    /// For each slot, the number of the last state in which it may have changed.
    pub stamps: wgpu::Buffer,
    /// The masks that the next pass reads, then those that it writes.
    pub(super) wake: [wgpu::Buffer; 2],
    pub(super) jobs: wgpu::Buffer,
    /// The job counts that the next plan fills, then those that it resets.
    pub(super) counts: [wgpu::Buffer; 2],
    /// How many of a pass's jobs have been taken.
    pub(super) claimed: wgpu::Buffer,
    pub(super) seam_slots: Option<wgpu::Buffer>,
    pub(super) memory: Reservation,
    atlas: Atlas,
    grid: Grid,
}

impl Pool {
    /// An empty pool, linked as `table` says. It has no spare texture yet.
    pub(super) fn new(gpu: &Gpu, atlas: Atlas, table: &Table) -> Result<Self, GpuError> {
        let slots = u64::from(atlas.slots());
        let records: Vec<TileRecord> = (0..table.slots()).map(|slot| table.record(slot)).collect();
        let seam: Vec<u32> =
            (0..table.slots()).filter(|&slot| records[slot as usize].shape & SEAM != 0).collect();
        let jobs = (slots * 8).min(ENOUGH_JOBS.into()).max(slots);
        let cells = atlas.texture(gpu)?;
        let mut pool = gpu.try_allocate(|| Self {
            cells: [cells.clone(), cells],
            tiles: gpu.storage("tiles", slots * size_of::<TileRecord>() as u64),
            stamps: gpu.storage("stamps", slots * 4),
            wake: [(); 2].map(|()| gpu.storage("wake masks", slots * 4)),
            jobs: gpu.storage("jobs", jobs * JOB_BYTES),
            counts: [(); 2].map(|()| gpu.storage_from("job counts", &[0u32, 1, 1, 0, 0, 0, 0, 0])),
            claimed: gpu.storage("claimed jobs", 4),
            seam_slots: (!seam.is_empty()).then(|| gpu.storage_from("seam slots", &seam)),
            memory: gpu.empty_reservation(),
            atlas,
            grid: table.layout.grid,
        })?;
        pool.memory.resize(atlas.bytes());
        gpu.queue().write_buffer(&pool.tiles, 0, bytemuck::cast_slice(&records));
        Ok(pool)
    }

    /// Without it the cells can be read and drawn, but not stepped.
    pub(super) fn drop_spare(&mut self) {
        self.cells[1] = self.cells[0].clone();
    }

    pub(super) fn ensure_spare(&mut self, gpu: &Gpu) -> Result<(), GpuError> {
        if self.cells[0] == self.cells[1] {
            self.cells[1] = self.atlas.texture(gpu)?;
        }
        Ok(())
    }

    pub fn capacity(&self) -> u32 {
        self.atlas.slots()
    }

    pub(super) fn layer_bits(&self) -> u32 {
        self.atlas.layer_bits
    }

    /// The fewest rows a job may have, for the list to hold every job of this many slots.
    pub(super) fn shortest_job(&self, slots: u32) -> u32 {
        let jobs_per_slot = self.jobs.size() / JOB_BYTES / u64::from(slots);
        TILE_HEIGHT >> jobs_per_slot.ilog2().min(3)
    }

    /// Binding 0 of every kernel that touches cells.
    pub fn uniform(&self, gpu: &Gpu, range: Range<u32>, stamp: u32) -> wgpu::Buffer {
        let shift = self.grid.shift();
        let uniform = PoolUniform {
            size: [self.grid.width(), self.grid.height()],
            shift: [shift.x as i32, shift.y as i32],
            layer_bits: self.atlas.layer_bits,
            first: range.start,
            end: range.end,
            stamp,
        };
        gpu.uniform("pool", &uniform)
    }
}
