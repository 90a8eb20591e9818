//! What can go wrong with a board.

use crate::gpu::GpuError;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, DoesNotFit};
use crate::life::progress::Cancelled;
use crate::life::rule::{Rule, RuleError};
use crate::memory::Bytes;

/// Why a board could not be made, stepped or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    DoesNotFit(#[from] DoesNotFit),
    #[error("cancelled")]
    Cancelled(#[from] Cancelled),
    /// Nothing was changed.
    #[error(
        "the board needs {} of memory, but {} is available, which would fit {side}x{side} \
         cells",
        Bytes(*needed), Bytes(*available)
    )]
    TooLarge { needed: u64, available: u64, side: u64 },
    /// The board is whole, at this generation.
    #[error(
        "the pattern outgrew its {} of memory, and stopped at generation {generation}",
        Bytes(*available)
    )]
    Outgrown { generation: u64, available: u64 },
    /// The board is whole, at the last generation that fitted.
    #[error("the pattern reached the limit of the plane's coordinates")]
    EdgeOfPlane,
    /// Nothing was changed.
    #[error("the cells lie more than 2.2e11 from the origin, which is beyond the GPU")]
    OutOfReach,
    #[error("the generation count would pass {}", u64::MAX)]
    GenerationOverflow,
    /// A position that was to be read or edited is not on the board. Nothing was changed.
    #[error("the cell at ({}, {}) lies beyond the board", .0.x, .0.y)]
    BeyondGrid(CellPos),
    /// The engine that was asked for cannot run the board's rule or grid. Nothing was changed.
    #[error("{engine} runs only {limitation}")]
    UnsuitedEngine {
        /// The engine's name.
        engine: &'static str,
        /// What the engine does run.
        limitation: String,
    },
    #[error("{0}")]
    InvalidSoup(&'static str),
    /// The rule cannot run on the grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("the pattern has cells in state {state}, which {rule} does not have")]
    NoSuchState { state: u8, rule: Rule },
}

impl BoardError {
    /// Says whether an engine refused cells for their size or their distance from the origin.
    pub(super) fn is_lack_of_room(&self) -> bool {
        matches!(self, Self::TooLarge { .. } | Self::OutOfReach)
    }

    pub(crate) fn check_states(cells: &Cells, rule: &Rule) -> Result<(), Self> {
        match cells.highest_state() {
            state if state > rule.highest_state() => {
                Err(Self::NoSuchState { state, rule: rule.clone() })
            }
            _ => Ok(()),
        }
    }
}
