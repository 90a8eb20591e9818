//! Keeps a count of the selection, in the time that the runner can spare.

use crate::engine::BoardError;
use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::session::Session;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// While the board runs, counting takes at most one part in this many of the time.
const RUN_PER_COUNT: u32 = 20;
const MIN_GAP: Duration = Duration::from_millis(100);

/// A larger selection is read in strips of this size.
const STRIP_BYTES: u64 = 32 << 20;

const MAX_KEPT_CELLS: u128 = 500_000;

#[derive(Clone)]
pub(crate) struct Selected {
    pub rect: CellRect,
    pub population: u128,
    /// Unless there are very many.
    pub cells: Option<Arc<Cells>>,
}

#[derive(Default)]
pub(super) struct SelectionCounter {
    pub latest: Option<Selected>,
    /// The epoch and the generation that it is of, and when to count again.
    counted: Option<((u64, u64), Instant)>,
}

impl SelectionCounter {
    /// How long until `rect` is to be counted.
    pub fn due_in(&self, rect: Option<CellRect>, session: &Session, is_running: bool) -> Duration {
        let is_same = self.latest.as_ref().map(|latest| latest.rect) == rect;
        match self.counted.filter(|_| is_same) {
            _ if rect.is_none() => Duration::MAX,
            Some((state, _)) if state == (session.epoch(), session.generation()) => Duration::MAX,
            Some((_, next)) if is_running => next.saturating_duration_since(Instant::now()),
            _ => Duration::ZERO,
        }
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
        let (mut population, mut cells) = (0, None);
        if strips > 1 && rect.encloses(session.board().grid().extent()) {
            population = session.board_mut().population()?;
        } else {
            let height = (rect.height as u64).div_ceil(strips) as i64;
            for y in (rect.y..rect.bottom()).step_by(height as usize) {
                let strip = CellRect { y, height: height.min(rect.bottom() - y), ..rect };
                population += cells.insert(session.read(strip, progress)?).population();
            }
        }
        let cells = cells.filter(|_| strips == 1 && population <= MAX_KEPT_CELLS).map(Arc::new);
        let next = Instant::now() + (started.elapsed() * RUN_PER_COUNT).max(MIN_GAP);
        self.latest = Some(Selected { rect, population, cells });
        self.counted = Some(((session.epoch(), session.generation()), next));
        Ok(())
    }
}
