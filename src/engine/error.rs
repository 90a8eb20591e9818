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
    /// The GPU could not be opened, or has failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The pattern is larger than its grid.
    #[error(transparent)]
    DoesNotFit(#[from] DoesNotFit),
    /// The work was cancelled through its [`Progress`](crate::Progress).
    #[error("cancelled")]
    Cancelled(#[from] Cancelled),
    /// The cells do not fit under the memory cap. Nothing was changed.
    #[error(
        "the board needs {} of memory, but {} is available, which would fit {side}x{side} \
         cells",
        Bytes(*needed), Bytes(*available)
    )]
    TooLarge {
        /// The bytes that the board needs.
        needed: u64,
        /// The bytes that are free under the cap.
        available: u64,
        /// The side of the largest square board that would fit.
        side: u64,
    },
    /// The pattern grew past the memory cap. The board is intact, at the given generation.
    #[error(
        "the pattern outgrew its {} of memory, and stopped at generation {generation}",
        Bytes(*available)
    )]
    Outgrown {
        /// The generation at which the board stopped.
        generation: u64,
        /// The bytes that the board was allowed.
        available: u64,
    },
    /// The pattern reached the edge of the plane. The board is intact, at the last generation that
    /// fitted.
    #[error("the pattern reached the limit of the plane's coordinates")]
    EdgeOfPlane,
    /// The cells lie beyond the reach of the engine's tiles, about 10^11 cells. Nothing was changed.
    #[error("the cells lie too far from the origin for this engine")]
    OutOfReach,
    /// The generation would no longer fit in 64 bits.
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
    /// The soup's density or size is not allowed.
    #[error("{0}")]
    InvalidSoup(&'static str),
    /// The rule cannot run on the grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// A cell is in a state that the rule lacks.
    #[error("the pattern has cells in state {state}, which {rule} does not have")]
    NoSuchState {
        /// The highest state among the cells.
        state: u8,
        /// The rule that lacks it.
        rule: Rule,
    },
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
