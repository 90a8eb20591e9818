//! The parameters of the stepping kernel that suit one adapter better than another.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    /// Generations in a full pass. More saves memory traffic, and costs registers.
    pub generations: u32,
    /// The most rows that one invocation takes. Fewer fills a large GPU, and repeats more halo.
    pub rows: u32,
}

impl Tuning {
    /// Generations are multiples of 6, so that periods 1, 2 and 3 sleep.
    pub const VARIANTS: [Self; 8] = [
        Self { generations: 12, rows: 128 },
        Self { generations: 12, rows: 64 },
        Self { generations: 12, rows: 32 },
        Self { generations: 12, rows: 16 },
        Self { generations: 6, rows: 128 },
        Self { generations: 6, rows: 64 },
        Self { generations: 6, rows: 32 },
        Self { generations: 6, rows: 16 },
    ];

    /// What to use until the adapter has been measured.
    pub(super) fn guess(kind: wgpu::DeviceType) -> Self {
        match kind {
            wgpu::DeviceType::Cpu => Self { generations: 12, rows: 128 },
            wgpu::DeviceType::DiscreteGpu => Self { generations: 12, rows: 32 },
            _ => Self { generations: 6, rows: 64 },
        }
    }
}
