//! The engines by name, and which of them the user has asked for.

use crate::gpu::Gpu;
use crate::life::geometry::Grid;
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use serde::Serialize;

/// Blocks that take more than this suit the GPU, as do more than a few that are dense.
const MAX_SPARSE_BYTES: u64 = 8 << 20;
const MAX_DENSE_BYTES: u64 = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EngineKind {
    Gpu,
    HashLife,
}

impl EngineKind {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Gpu => "GPU",
            Self::HashLife => "HashLife",
        }
    }

    pub(super) const fn other(self) -> Self {
        match self {
            Self::Gpu => Self::HashLife,
            Self::HashLife => Self::Gpu,
        }
    }

    pub fn runs(self, rule: Rule, grid: Grid) -> bool {
        self == Self::Gpu || (grid == Grid::PLANE && rule.transitions().is_some())
    }

    /// The faster for these cells, at a guess.
    pub fn likely_for(cells: &Cells) -> Self {
        match cells.memory_bytes() {
            _ if cells.tree().is_some() => Self::HashLife,
            MAX_SPARSE_BYTES.. => Self::Gpu,
            bytes @ MAX_DENSE_BYTES.. if cells.population() > bytes => Self::Gpu,
            _ => Self::HashLife,
        }
    }

    /// `None` leaves the choice to measurement.
    pub fn asked_of(gpu: &Gpu) -> Option<Self> {
        gpu.attached().flatten()
    }

    /// For the boards that are made from now on, and that it can run.
    pub fn ask(kind: Option<Self>, gpu: &Gpu) {
        gpu.attach(kind);
    }
}
