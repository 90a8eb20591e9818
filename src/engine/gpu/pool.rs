//! The textures and buffers that hold a board on the GPU.

use super::atlas::{Atlas, AtlasLimits};
use super::layout::{Layout, SEAM, TileRows};
use super::records::{Job, JobCounts, PoolShape, RowMasks, Tile};
use super::shaders::{Program, TileShader};
use super::table::TileTable;
use crate::engine::error::BoardError;
use crate::gpu::{Buffer, Gpu, GpuError, Kernel, NamedResources, Texture, Tuning};
use crate::memory::Reservation;

/// A job has a place in each half of the list.
const JOB_BYTES: u64 = 2 * size_of::<Job>() as u64;

/// Returns the memory of one slot: its cells and masks in both textures, its record, its stamp and
/// a job.
pub(super) const fn bytes_per_slot(planes: u32) -> u64 {
    let cells = planes as usize * size_of::<TileRows>();
    (2 * (cells + size_of::<RowMasks>()) + size_of::<Tile>() + 4) as u64 + JOB_BYTES
}

/// The bytes of a tile's summary. No buffer holds more for a slot, so this limits the number of
/// slots.
pub(super) const SUMMARY_BYTES: u64 = 128;

/// Tiles are split into several jobs only up to this many jobs, which is enough to fill any GPU.
const ENOUGH_JOBS: u64 = 1 << 19;

/// Returns an atlas for `wanted` slots if that fits in `room` bytes, or else the largest that fits.
/// It fails if even that has fewer than `needed` slots.
pub(super) fn atlas_fitting(
    gpu: &Gpu,
    layout: &Layout,
    [needed, wanted]: [u64; 2],
    room: u64,
) -> Result<Atlas, BoardError> {
    let planes = layout.planes;
    let limits = AtlasLimits::of(gpu, gpu.tuning());
    let bytes = bytes_per_slot(planes);
    let addressable = (gpu.device().limits().max_storage_buffer_binding_size / SUMMARY_BYTES)
        .min(limits.max_places())
        / u64::from(planes);
    let most = (room / bytes).min(addressable) as u32;
    let slots = u64::from(Atlas::places_within(most * planes, limits) / planes);
    if needed > slots {
        return Err(BoardError::TooLarge {
            needed: needed.max(Atlas::MIN_PLACES.div_ceil(planes).into()).saturating_mul(bytes),
            available: room.min(addressable * bytes),
            side: layout.largest_soup(slots.saturating_sub(1)),
        });
    }
    Ok(Atlas::holding(wanted.clamp(needed, slots) as u32 * planes, limits))
}

/// Everything that a board has on the GPU. Each pair of resources is swapped after a pass.
pub(super) struct Pool {
    /// The front buffer, which always holds a whole generation, and the back buffer, which a pass
    /// writes.
    pub cells: [Vec<Texture>; 2],
    pub masks: [Buffer; 2],
    /// The job counts that the next plan fills, then those of the last one.
    pub counts: [Buffer; 2],
    pub shape: Buffer,
    tiles: Buffer,
    /// For each slot, the last revision in which it may have changed.
    stamps: Buffer,
    jobs: Buffer,
    pub seam_slots: Option<Buffer>,
    pub memory: Reservation,
    pub atlas: Atlas,
    pub planes: u32,
    samples_cells: bool,
    gpu: Gpu,
}

impl Pool {
    /// Makes an empty pool whose tiles are linked as `table` says. It has no back buffer yet.
    pub fn new(
        gpu: &Gpu,
        tuning: Tuning,
        atlas: Atlas,
        table: &TileTable,
    ) -> Result<Self, GpuError> {
        let slots = u64::from(atlas.places() / table.layout.planes);
        let layout = table.layout;
        let records: Vec<Tile> = (0..table.slots()).map(|slot| table.record(slot)).collect();
        let seam: Vec<u32> =
            (0..table.slots()).filter(|&slot| records[slot as usize].shape & SEAM != 0).collect();
        let grid = layout.grid;
        let shift = layout.grid.shift();
        let shape = PoolShape {
            size: [grid.width(), grid.height()],
            shift: [shift.x as i32, shift.y as i32],
            last_tile: layout.last_tile(),
            loan: layout.loans(),
            column_bits: atlas.column_bits,
            part_bits: atlas.part_bits,
            twist: grid.twist().map_or(0, |twist| twist as u32),
            seam_never_sleeps: layout.seam_never_sleeps().into(),
        };
        let no_jobs = [JobCounts { groups: [0, 1, 1], ..JobCounts::default() }];
        let for_each_slot = |label: &str, bytes: usize| gpu.storage(label, slots * bytes as u64);
        let mut pool = gpu.try_allocate(|| Self {
            cells: [atlas.textures(gpu), Vec::new()],
            masks: [(); 2].map(|()| for_each_slot("row masks", size_of::<RowMasks>())),
            counts: [(); 2].map(|()| gpu.storage_from("job counts", &no_jobs)),
            shape: gpu.uniform("pool", shape),
            tiles: for_each_slot("tiles", size_of::<Tile>()),
            stamps: for_each_slot("stamps", 4),
            jobs: gpu.storage("jobs", (slots * 8).min(ENOUGH_JOBS).max(slots) * JOB_BYTES),
            seam_slots: (!seam.is_empty()).then(|| gpu.storage_from("seam slots", &seam)),
            memory: gpu.budget().empty_reservation(),
            atlas,
            planes: layout.planes,
            samples_cells: tuning.samples_cells,
            gpu: gpu.clone(),
        })?;
        pool.memory.resize(slots * bytes_per_slot(layout.planes));
        pool.tiles.write(&records);
        Ok(pool)
    }

    /// Allocates the back buffer. Without one the cells can be read, but not stepped.
    pub fn ensure_back_buffer(&mut self) -> Result<(), GpuError> {
        if self.cells[1].is_empty() {
            self.cells[1] = self.gpu.try_allocate(|| self.atlas.textures(&self.gpu))?;
        }
        Ok(())
    }

    /// Returns the number of slots that the pool has room for.
    pub fn capacity(&self) -> u32 {
        self.atlas.places() / self.planes
    }

    pub fn max_jobs(&self) -> u32 {
        (self.jobs.size() / JOB_BYTES) as u32
    }

    pub fn shader(&self, program: Program) -> TileShader {
        TileShader {
            program,
            parts: self.atlas.parts(),
            planes: self.planes,
            samples_cells: self.samples_cells,
        }
    }

    /// Binds whatever the kernel uses of the pool, and of `others`.
    pub fn kernel(
        &self,
        program: Program,
        entry: &str,
        others: &NamedResources<'_>,
    ) -> Result<Kernel, GpuError> {
        self.kernel_after(0, program, entry, others)
    }

    /// Does as [`Self::kernel`] does, with the textures and masks as they will be after this many
    /// passes.
    pub fn kernel_after(
        &self,
        passes: usize,
        program: Program,
        entry: &str,
        others: &NamedResources<'_>,
    ) -> Result<Kernel, GpuError> {
        let now = passes % 2;
        let next = 1 - passes % 2;
        let back = if self.cells[next].is_empty() { &self.cells[now] } else { &self.cells[next] };
        let own: &NamedResources<'_> = &[
            ("pool", &self.shape),
            ("tiles", &self.tiles),
            ("tiles_out", &self.tiles),
            ("stamps", &self.stamps),
            ("cells_in", &self.cells[now]),
            ("cells_out", &self.cells[now]),
            ("back_in", back),
            ("back_out", back),
            ("masks", &self.masks[now]),
            ("masks_out", &self.masks[now]),
            ("back_masks", &self.masks[next]),
            ("jobs", &self.jobs),
        ];
        self.gpu.kernel(&self.shader(program), entry, &[own, others].concat())
    }
}
