//! Takes the census in the background, and flies the camera to what it found.

use super::Viewer;
use crate::analysis::census::{self, Census};
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;
use crate::session::Session;
use std::sync::Arc;
use std::time::{Duration, Instant};

const COUNTING: &str = "Counting objects";

#[derive(Default)]
pub(crate) struct CensusState {
    pub result: Option<Arc<Census>>,
    /// The selection that it covers, if not the whole board.
    pub within: Option<CellRect>,
    pub refreshes_itself: bool,
    pub shows_labels: bool,
    /// The highlighted kind's apgcode, and the example last flown to.
    pub visiting: Option<(String, usize)>,
    /// The epoch and generation last asked for, and the earliest time to ask again.
    last_request: Option<((u64, u64), Instant)>,
}

impl Viewer {
    pub fn is_taking_census(&self) -> bool {
        self.tasks.has_labelled(COUNTING)
    }

    pub(super) fn take_census(&mut self, then: impl FnOnce(&mut Self) + Send + 'static) {
        self.tasks.cancel_labelled(COUNTING);
        let (within, started) = (self.selection, Instant::now());
        let state = (self.status.epoch, self.status.generation);
        self.census.last_request = Some((state, started + Duration::from_secs(1)));
        let read = |session: &mut Session, progress: &Progress| {
            Ok((session.read_pattern(progress)?, session.origin().id))
        };
        self.on_board(Some(COUNTING), read, move |viewer, (pattern, origin)| {
            let count = move |progress: &Progress| Ok(census::take(&pattern, within, progress)?);
            viewer.in_background(Some(COUNTING), count, move |viewer, census| {
                // Refreshing takes at most a quarter of the time.
                viewer.census.last_request = Some((
                    state,
                    Instant::now() + (started.elapsed() * 3).max(Duration::from_secs(1)),
                ));
                if viewer.status.origin.id == origin {
                    (viewer.census.result, viewer.census.within) = (Some(Arc::new(census)), within);
                    then(viewer);
                }
            });
        });
    }

    /// How long until the census refreshes itself, if it is going to.
    pub fn census_due_in(&self) -> Option<Duration> {
        let (state, not_before) = self.census.last_request?;
        let is_stale = state != (self.status.epoch, self.status.generation);
        let will_refresh = self.census.refreshes_itself && is_stale && !self.is_taking_census();
        will_refresh.then(|| not_before.saturating_duration_since(Instant::now()))
    }

    pub(super) fn tick_census(&mut self) {
        if self.census_due_in() == Some(Duration::ZERO) {
            self.take_census(|_| {});
        }
    }

    /// Highlights a kind, and flies to its nearest example, or to the one after the last.
    pub(super) fn visit(&mut self, apgcode: String, seconds: f64) {
        let Some(census) = self.census.result.clone() else { return };
        let Some(kind) = census.kinds.iter().find(|kind| kind.apgcode == apgcode) else { return };
        let here = self.cell_at(self.navigator.pixels.middle());
        let distance = |&index: &usize| {
            let offset = kind.example(index) - here;
            offset.x.abs() + offset.y.abs()
        };
        let nearest = || (0..kind.count() as usize).min_by_key(distance).unwrap_or(0);
        let last = self.census.visiting.take().filter(|(visited, _)| *visited == apgcode);
        let example = last.map_or_else(nearest, |(_, last)| last + 1);
        // A ship is no longer where it was counted, so the board goes back to then.
        if kind.displacement != Default::default()
            && (self.playback.is_running || self.status.generation != census.generation)
        {
            self.seek(census.generation);
        }
        let bounds = kind.bounds(example);
        self.navigator.fly_to(bounds.grown(bounds.width.max(bounds.height) / 2 + 14), seconds);
        self.census.visiting = Some((apgcode, example));
    }
}
