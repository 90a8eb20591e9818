//! The settings of the GPU engine that vary with the adapter. No result depends on them, and each
//! works on any adapter, so tests on a software driver can run what hardware gets.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How work shares the GPU with frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pacing {
    /// Frames are cheap, and presenting one may hold the queue until the display's next refresh.
    Hardware,
    /// Frames take the same cores as the board, for many milliseconds each.
    Software,
}

impl Pacing {
    /// Returns how much work goes in one submission, which is called a slice. It is short because
    /// Windows resets a GPU that stays busy for two seconds.
    pub const fn slice(self) -> Duration {
        Duration::from_millis(if matches!(self, Self::Hardware) { 4 } else { 8 })
    }

    /// Returns how much work is kept queued, which a frame must also wait behind. A compositor waits
    /// for that frame, so it is under half a refresh. It must also last through `present_time`, for
    /// which presenting a frame has lately held the queue.
    pub fn lead(self, present_time: Duration) -> Duration {
        match self {
            Self::Hardware => Duration::from_millis(7) + present_time,
            Self::Software => Duration::from_millis(10),
        }
    }

    /// Returns the least time between frames while the board cannot keep up with its speed.
    pub const fn busy_frame(self) -> Duration {
        Duration::from_millis(if matches!(self, Self::Hardware) { 0 } else { 90 })
    }

    /// Returns the assumed cost of a pass over one tile, which is used until a pass has been timed.
    pub const fn seconds_per_tile(self) -> f64 {
        if matches!(self, Self::Hardware) { 1e-7 } else { 4e-6 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    /// The generations in a full pass, which is 12 or 6. More saves memory traffic but needs more
    /// registers.
    pub generations: u32,
    /// How many invocations the adapter runs at once.
    pub lanes: u32,
    /// The number of invocations in a workgroup of the stepping kernel.
    pub workgroup: u32,
    /// Whether cells are read as a sampled texture, which is slower in software. Direct3D 12 needs
    /// it: it has one state for reading and writing a storage texture, so wgpu puts no barrier
    /// between the two.
    pub samples_cells: bool,
    /// The most bytes in one texture. Drivers refuse larger allocations, and wgpu checks that only
    /// for buffers.
    pub largest_texture: u64,
    /// Whether work is timed on the GPU's clock, if it has one. Mesa's software driver reads its
    /// clock late, and Metal's readings are often stale: <https://github.com/gfx-rs/wgpu/issues/9414>.
    pub uses_timestamps: bool,
    pub pacing: Pacing,
}

impl Tuning {
    pub const GENERATIONS: [u32; 2] = [12, 6];

    /// The possible numbers of rows in a job, starting with the longest.
    const ROWS: [u32; 4] = [128, 64, 32, 16];

    /// Returns the tuning that an adapter of this kind gets until it has been measured.
    pub fn guess(kind: wgpu::DeviceType, backend: wgpu::Backend, limits: &wgpu::Limits) -> Self {
        let is_software = kind == wgpu::DeviceType::Cpu;
        let (generations, lanes) = match kind {
            wgpu::DeviceType::Cpu => {
                (12, 8 * std::thread::available_parallelism().map_or(1, Into::into))
            }
            wgpu::DeviceType::DiscreteGpu => (12, 16_384),
            _ => (6, 2048),
        };
        Self {
            generations,
            lanes: lanes as u32,
            workgroup: if is_software { 8 } else { 64 },
            samples_cells: backend == wgpu::Backend::Dx12,
            largest_texture: limits.max_buffer_size,
            uses_timestamps: !is_software && backend != wgpu::Backend::Metal,
            pacing: if is_software { Pacing::Software } else { Pacing::Hardware },
        }
    }

    /// Returns the rows in a job that get through this many awake tiles soonest. Short jobs fill
    /// idle lanes, but each must also compute the halo above and below it.
    pub fn rows_for(self, tiles: u32) -> u32 {
        let time = |rows: &u32| {
            let jobs = u64::from(tiles) * u64::from(Self::ROWS[0] / rows);
            jobs.max(self.lanes.into()) * u64::from(rows + 2 * self.generations)
        };
        Self::ROWS.into_iter().min_by_key(time).unwrap_or(Self::ROWS[0])
    }
}
