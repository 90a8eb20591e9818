//! What can go wrong with a board.

use crate::gpu::{Bytes, GpuError};
use crate::life::pattern::{Cells, DoesNotFit};
use crate::life::progress::Cancelled;
use crate::life::rule::{Rule, RuleError};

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
        "the board needs {} of GPU memory, but {} is available, which would fit {side}x{side} \
         cells",
        Bytes(*needed), Bytes(*available)
    )]
    TooLarge { needed: u64, available: u64, side: u64 },
    /// The board is whole, at this generation.
    #[error(
        "the pattern outgrew its {} of GPU memory, and stopped at generation {generation}",
        Bytes(*available)
    )]
    Outgrown { generation: u64, available: u64 },
    #[error("the pattern reached the limit of the plane's coordinates")]
    EdgeOfPlane,
    #[error("the generation count would pass {}", u64::MAX)]
    GenerationOverflow,
    #[error("{0}")]
    InvalidSoup(&'static str),
    /// The rule cannot run on the grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("the pattern has cells in state {state}, which {rule} does not have")]
    NoSuchState { state: u8, rule: Rule },
}

impl BoardError {
    pub(crate) fn check_states(cells: &Cells, rule: Rule) -> Result<(), Self> {
        match cells.highest_state() {
            state if state > rule.highest_state() => Err(Self::NoSuchState { state, rule }),
            _ => Ok(()),
        }
    }
}
