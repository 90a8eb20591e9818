//! Keeps a count of the selection, in the time that the runner can spare.

use crate::engine::BoardError;
use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::session::editor::read_unrolled;
use crate::session::rewindable::Stamp;
use crate::session::state::Session;
use crate::session::time_share::TimeShare;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A larger selection is read in strips of this size.
const STRIP_BYTES: u64 = 32 << 20;

const MAX_KEPT_CELLS: u128 = 500_000;

#[derive(Clone)]
pub(crate) struct Selected {
    pub rect: CellRect,
    pub population: u128,
    /// The cells are left out if there are very many.
    pub cells: Option<Arc<Cells>>,
}

pub(super) struct SelectionCounter {
    pub latest: Option<Selected>,
    counted_at: Option<Stamp>,
    /// This limits counting while the board runs.
    share: TimeShare,
}

impl SelectionCounter {
    pub fn new() -> Self {
        let share = TimeShare::new(20, Duration::from_millis(100));
        Self { latest: None, counted_at: None, share }
    }

    /// Returns the time until `rect` is to be counted.
    pub fn due_in(&self, rect: Option<CellRect>, session: &Session, is_running: bool) -> Duration {
        let is_same = self.latest.as_ref().map(|latest| latest.rect) == rect;
        if rect.is_none() || (is_same && self.counted_at == Some(session.main.stamp())) {
            return Duration::MAX;
        }
        if is_same && is_running { self.share.due_in() } else { Duration::ZERO }
    }

    pub fn count(
        &mut self,
        rect: CellRect,
        session: &mut Session,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let started = Instant::now();
        let bytes = (rect.width as u64).saturating_mul(rect.height as u64) / 8;
        let strips = bytes.min(session.board().latest_snapshot_bytes()) / STRIP_BYTES + 1;
        let mut population = 0;
        let mut cells = None;
        if strips > 1 && rect.encloses(session.board().grid().extent()) {
            population = session.board_mut().population()?;
        } else {
            let height = (rect.height as u64).div_ceil(strips) as i64;
            for y in (rect.y..rect.bottom()).step_by(height as usize) {
                let strip = CellRect { y, height: height.min(rect.bottom() - y), ..rect };
                population +=
                    cells.insert(read_unrolled(session.board_mut(), strip, progress)?).population();
            }
        }
        let is_small = strips == 1 && population <= MAX_KEPT_CELLS;
        let cells = if is_small { cells.map(Arc::new) } else { None };
        self.latest = Some(Selected { rect, population, cells });
        self.counted_at = Some(session.main.stamp());
        self.share.charge(Instant::now(), started.elapsed());
        Ok(())
    }
}
