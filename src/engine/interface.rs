//! What every engine does.

use super::error::BoardError;
use super::field::{Contrast, FieldRequest, Lattice, Viewport};
use super::kind::EngineKind;
use crate::gpu::Gpu;
use crate::gpu::Tuning;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Names one state of one engine. While it stays the same, so does every field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    pub board: u64,
    pub number: u64,
}

impl Revision {
    pub(super) fn of_new_board() -> Self {
        static BOARDS: AtomicU64 = AtomicU64::new(0);
        Self { board: BOARDS.fetch_add(1, Relaxed), number: 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub generation: u64,
    pub population: u128,
    /// Equal for equal cells on this board and its copies while they keep to one kind of engine,
    /// and almost never otherwise.
    pub fingerprint: u64,
    /// The cells that a generation stands for: all of a finite board, or else the occupied part.
    pub area: u64,
}

/// An engine queues work, and answers as if all of it were done. Only the methods that return
/// cells, or that say so, wait for it.
pub(crate) trait Engine: Any + Send + Sync {
    fn gpu(&self) -> &Gpu;
    fn grid(&self) -> Grid;
    fn rule(&self) -> Rule;
    /// No cell may be in a state that `rule` lacks. An error changes nothing.
    fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError>;
    fn generation(&self) -> u64;
    fn revision(&self) -> Revision;
    fn memory_bytes(&self) -> u64;

    /// That which has the cells just now.
    fn kind(&self) -> EngineKind;
    /// Where there is a choice, hands the cells to that kind. An error changes nothing.
    fn move_to(&mut self, _: EngineKind) -> Result<(), BoardError> {
        Ok(())
    }
    /// While it is held, it does not change its kind for speed or for room.
    fn hold(&mut self, _is_held: bool) {}

    /// Advancing in multiples of this is fastest.
    fn stride(&self) -> u64;
    fn set_tuning(&mut self, tuning: Tuning);
    /// How long it has spent advancing, as far as is known yet.
    fn busy_time(&self) -> Duration;
    /// Compiles what advancing will need.
    fn warm_up(&self) -> Result<(), BoardError>;
    /// Queues a few milliseconds of work, and at most `limit` generations. That may be none at all:
    /// when enough is queued it naps instead, and a huge board takes many calls to move.
    fn advance(&mut self, limit: u64) -> Result<(), BoardError>;
    /// Waits for all queued work.
    fn finish(&mut self) -> Result<(), BoardError>;

    /// Starts counting, and returns about how much of the engine's time that takes.
    fn request_counts(&mut self) -> Result<Duration, BoardError>;
    /// The last that arrived, which may be of an earlier generation.
    fn latest_counts(&self) -> Counts;
    /// Of the live cells in [`Self::latest_counts`].
    fn latest_bounds(&self) -> Option<CellRect>;
    /// Waits for the counts of the board as it is.
    fn counts(&mut self) -> Result<Counts, BoardError>;

    fn read(&mut self, within: Option<CellRect>, progress: &Progress) -> Result<Cells, BoardError>;
    /// Those of `cells` that are alive, in the states that they have on the board.
    fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError>;
    /// As [`Cells::toggle`], for those on the board. If it is cancelled, nothing changes.
    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError>;

    /// The most memory that a snapshot would need, as of [`Self::latest_counts`].
    fn snapshot_bytes(&self) -> u64;
    fn snapshot(&mut self) -> Result<Snapshot, BoardError>;
    fn can_restore(&self, snapshot: &dyn SavedBoard) -> bool;
    /// After an error the cells are unspecified.
    fn restore(&mut self, snapshot: &dyn SavedBoard) -> Result<(), BoardError>;
    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError>;

    /// What a field can show as heat just now.
    fn contrast(&self) -> Option<Contrast>;
    /// Works towards [`Contrast::Activity`] as [`Self::advance`] works towards a generation, and
    /// says whether it is done.
    fn prepare_activity(&mut self) -> Result<bool, BoardError>;
    /// Prepares [`Contrast::Twin`] with a board from [`Self::duplicate`] that has followed it from
    /// kind to kind, and waits for the number of cells that differ.
    fn prepare_twin(&mut self, twin: &mut dyn Engine) -> Result<u128, BoardError>;

    /// The texels that a field of `viewport` would have.
    fn lattice(&self, viewport: &Viewport) -> Lattice;
    /// Queues the filling, and returns about how much of the engine's time that takes.
    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError>;
}

/// A copy of a board on the host, which outlives its device.
pub(crate) type Snapshot = Box<dyn SavedBoard>;

pub(crate) trait SavedBoard: Any + Send + Sync {
    fn generation(&self) -> u64;
    /// Its memory if it shared nothing with other snapshots.
    fn most_memory(&self) -> u64;
    /// Its memory, with whatever is shared split between the owners.
    fn share_of_memory(&self) -> u64;
    fn has_same_cells(&self, other: &Snapshot) -> bool;
    fn rebuild(&self, gpu: &Gpu) -> Result<Box<dyn Engine>, BoardError>;
}
