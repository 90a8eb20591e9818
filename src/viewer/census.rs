//! The latest census, when it is to be taken again, and which of its objects the camera visits.

use super::tasks::Latest;
use crate::analysis::census::{Census, ObjectKind};
use crate::annotation::CensusOverlay;
use crate::life::geometry::CellRect;
use crate::session::{Status, TimeShare};
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct CensusState {
    pub result: Option<Arc<Census>>,
    /// The result covers this selection, or else the whole board.
    pub within: Option<CellRect>,
    pub refreshes_itself: bool,
    pub shows_labels: bool,
    pub visiting: Option<Visit>,
    pub(super) last_request: Option<CensusRequest>,
    pub(super) counting: Latest,
}

/// The kind of object that is highlighted, and the index of the example that was last flown to.
pub(crate) struct Visit {
    pub apgcode: String,
    pub example: usize,
}

/// The state of the board that a census was asked of, and the earliest time to ask again.
#[derive(Clone, Copy)]
pub(super) struct CensusRequest {
    pub epoch: u64,
    pub generation: u64,
    pub refresh: TimeShare,
}

impl CensusState {
    /// Returns the kind that was last flown to, and the bounds of that example.
    pub fn visited(&self) -> Option<(&ObjectKind, CellRect)> {
        let visit = self.visiting.as_ref()?;
        let kind = self.result.as_ref()?.kind(&visit.apgcode)?;
        Some((kind, kind.bounds(visit.example)))
    }

    pub fn is_being_taken(&self) -> bool {
        self.counting.is_running()
    }

    /// Returns the time until the census refreshes itself, if it is going to.
    pub fn due_in(&self, status: &Status) -> Option<Duration> {
        let last = self.last_request?;
        let is_stale = last.epoch != status.epoch || last.generation != status.generation;
        let will_refresh = self.refreshes_itself && is_stale && !self.is_being_taken();
        will_refresh.then(|| last.refresh.due_in())
    }

    pub(super) fn findings(&self) -> Option<CensusOverlay> {
        let visited = self.visiting.as_ref().map(|visit| visit.apgcode.clone());
        Some(CensusOverlay {
            census: self.result.clone()?,
            shows_labels: self.shows_labels,
            visited,
        })
    }
}
