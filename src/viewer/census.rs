//! Takes the census in the background, and finds what the camera is to visit.

use super::event::{Event, WindowRequest};
use super::hub::Hub;
use super::tasks::{Activity, Awaited};
use crate::analysis::census::{self, Census, Kind};
use crate::annotation::CensusOverlay;
use crate::io::format::to_rle;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Notes, Pattern};
use crate::session::{EditVersion, FindFormation, Formation, ReadPattern, Status};
use std::sync::Arc;
use std::time::{Duration, Instant};

const MIN_REFRESH: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Asked {
    within: Option<CellRect>,
    /// The epoch and the generation.
    state: (u64, u64),
    at: Instant,
}

#[derive(Default)]
pub(crate) struct CensusState {
    pub result: Option<Arc<Census>>,
    /// The selection that it covers, if not the whole board.
    pub within: Option<CellRect>,
    pub refreshes_itself: bool,
    pub shows_labels: bool,
    /// The highlighted kind's apgcode, and the example last flown to.
    pub visiting: Option<(String, usize)>,
    /// The state last asked for, and the earliest time to ask again.
    last_request: Option<((u64, u64), Instant)>,
    fetching: Awaited<Asked, (Pattern, EditVersion)>,
    counting: Awaited<(Asked, EditVersion), Census>,
    /// With the object's title.
    tracing: Awaited<String, Formation>,
}

/// An object to look at.
pub(super) struct Visit {
    pub frame: CellRect,
    /// A ship is no longer where it was counted, so the board must go back to this generation.
    pub generation: Option<u64>,
}

pub(super) fn frame_around(object: CellRect) -> CellRect {
    object.grown(object.width.max(object.height) / 2 + 14)
}

impl CensusState {
    /// The kind that was last flown to, and the box of that example.
    pub fn visited(&self) -> Option<(&Kind, CellRect)> {
        let (apgcode, example) = self.visiting.as_ref()?;
        self.result.as_ref()?.kind(apgcode).map(|kind| (kind, kind.bounds(*example)))
    }

    pub(super) fn trace_birth(&mut self, hub: &mut Hub, apgcode: &str, bounds: CellRect) {
        let Some((census, kind)) =
            self.result.as_ref().and_then(|it| Some((it, it.kind(apgcode)?)))
        else {
            return;
        };
        let (title, kind) = (kind.title().into(), kind.clone().with_one_example());
        let request = FindFormation { kind, bounds, generation: census.generation };
        self.tracing.add(title, hub.ask(Activity::Rewinding, request));
    }

    pub fn is_being_taken(&self) -> bool {
        !self.fetching.is_empty() || !self.counting.is_empty()
    }

    pub(super) fn take(&mut self, hub: &mut Hub, within: Option<CellRect>) {
        self.fetching.cancel();
        self.counting.cancel();
        if census::exclusion(&hub.status.rule).is_some() {
            (self.result, self.last_request) = (None, None);
            return;
        }
        let asked =
            Asked { within, state: (hub.status.epoch, hub.status.generation), at: Instant::now() };
        self.last_request = Some((asked.state, asked.at + MIN_REFRESH));
        self.fetching.add(asked, hub.ask(Activity::Counting, ReadPattern));
    }

    /// How long until the census refreshes itself, if it is going to.
    pub fn due_in(&self, status: &Status) -> Option<Duration> {
        let (state, not_before) = self.last_request?;
        let is_stale = state != (status.epoch, status.generation);
        let will_refresh = self.refreshes_itself && is_stale && !self.is_being_taken();
        will_refresh.then(|| not_before.saturating_duration_since(Instant::now()))
    }

    pub(super) fn copy(&self, hub: &mut Hub, apgcode: &str, as_rle: bool) {
        let Some(census) = &self.result else { return };
        let Some(kind) = census.kind(apgcode) else { return };
        let (cells, notes) =
            (kind.shape.clone(), Notes { name: Some(kind.title().into()), ..Notes::default() });
        let pattern = Pattern { cells, notes, rule: census.rule.clone(), ..Pattern::default() };
        let text = if as_rle { to_rle(&pattern) } else { apgcode.into() };
        hub.window_requests.push(WindowRequest::Copy(text));
        hub.notices.inform(format!("Copied {}.", if as_rle { kind.title() } else { apgcode }));
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some((title, birth)) = hub.success(&mut self.tracing) {
            hub.events.push_back(Event::BirthFound(title, birth));
        }
        while let Some((asked, (pattern, mark))) = hub.success(&mut self.fetching) {
            let count = hub.spawn(Activity::Counting, move |progress| {
                Ok(census::take(&pattern, asked.within, progress)?)
            });
            self.counting.add((asked, mark), count);
        }
        while let Some(((asked, mark), census)) = hub.success(&mut self.counting) {
            // Refreshing takes at most a quarter of the time.
            let rest = (asked.at.elapsed() * 3).max(MIN_REFRESH);
            self.last_request = Some((asked.state, Instant::now() + rest));
            if hub.status.origin.id == mark.origin {
                (self.result, self.within) = (Some(Arc::new(census)), asked.within);
                hub.events.push_back(Event::CensusTaken);
            }
        }
    }

    pub(super) fn findings(&self) -> Option<CensusOverlay> {
        let visited = self.visiting.as_ref().map(|(apgcode, _)| apgcode.clone());
        Some(CensusOverlay {
            census: self.result.clone()?,
            shows_labels: self.shows_labels,
            visited,
        })
    }

    /// Highlights a kind, and picks its example nearest `here`, or the one after the last.
    pub(super) fn visit(&mut self, apgcode: String, here: CellPos) -> Option<Visit> {
        let census = self.result.as_ref()?;
        let kind = census.kind(&apgcode)?;
        let distance = |&index: &usize| {
            let offset = kind.example(index) - here;
            offset.x.abs() + offset.y.abs()
        };
        let nearest = || (0..kind.count() as usize).min_by_key(distance).unwrap_or(0);
        let last = self.visiting.take().filter(|(visited, _)| *visited == apgcode);
        let example = last.map_or_else(nearest, |(_, last)| last + 1);
        self.visiting = Some((apgcode, example));
        let bounds = kind.bounds(example);
        Some(Visit {
            frame: frame_around(bounds),
            generation: (kind.displacement != CellPos::default()).then_some(census.generation),
        })
    }
}
