//! Keeps track of a playing tour's current stop, and of the time spent there.

use super::model::{CameraTarget, Stop, Tour};
use crate::analysis::census::{Census, ObjectKind};
use crate::annotation::Annotations;
use crate::life::geometry::CellPos;
use crate::life::numbers::grouped;
use crate::render::View;
use crate::session::Speed;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayState {
    Playing,
    /// The user has taken the mouse. The board runs on, while the captions and the camera wait.
    Held,
    Paused,
}

pub(crate) struct TourPlayer {
    pub tour: Arc<Tour>,
    pub index: usize,
    pub flow: PlayState,
    /// The seconds for which the current stop has played.
    pub elapsed: f64,
    /// The view to restore when the tour ends.
    pub view_before: View,
    /// In a film nobody presses a key, and the board never falls behind the clock.
    is_filmed: bool,
    /// The description of the rarest find, which replaces `{find}` in the caption.
    find: Option<String>,
}

impl TourPlayer {
    fn new(tour: Arc<Tour>, view_before: View, is_filmed: bool) -> Self {
        let flow = PlayState::Playing;
        Self { tour, index: 0, flow, elapsed: 0.0, view_before, is_filmed, find: None }
    }

    pub fn in_window(tour: Arc<Tour>, view_before: View) -> Self {
        Self::new(tour, view_before, false)
    }

    pub(super) fn for_film(tour: Arc<Tour>) -> Self {
        Self::new(tour, View::default(), true)
    }

    pub fn stop(&self) -> &Stop {
        &self.tour.stops[self.index]
    }

    pub fn has_next(&self) -> bool {
        self.index + 1 < self.tour.stops.len()
    }

    pub fn caption(&self) -> String {
        let Stop { narration, display, .. } = self.stop();
        match display.target {
            CameraTarget::Rarest => {
                narration.caption.replace("{find}", self.find.as_deref().unwrap_or("..."))
            }
            _ => narration.caption.clone(),
        }
    }

    /// Adds the stop's caption, labels, counters and graph to `base`.
    pub fn annotations(&self, base: Annotations) -> Annotations {
        let display = &self.stop().display;
        Annotations {
            labels: display.labels.clone(),
            caption: self.caption(),
            shows_graph: true,
            shows_scale: display.scale,
            shows_callouts: display.labels.is_empty(),
            shows_counters: base.shows_counters || display.counters,
            ..base
        }
    }

    /// Says whether the tour will go on to the next stop by itself.
    pub fn is_timed(&self) -> bool {
        self.flow == PlayState::Playing && (self.is_filmed || !self.stop().narration.waits)
    }

    pub fn turn_to(&mut self, index: usize) {
        self.index = index;
        self.elapsed = 0.0;
        self.find = None;
        if self.flow == PlayState::Held {
            self.flow = PlayState::Playing;
        }
    }

    /// Returns the board's speed, or `None` if it is paused. A film has no top speed, so there max
    /// speed becomes the rate that just fills the stop's time.
    pub fn speed(&self) -> Option<Speed> {
        if self.flow == PlayState::Paused {
            return None;
        }
        let stop = self.stop();
        let steady =
            (stop.end() - stop.bookmark.generation) as f64 / stop.narration.seconds.max(0.01);
        match stop.narration.speed? {
            Speed::Max if self.is_filmed => Some(Speed::Limited(steady.max(1.0))),
            speed => Some(stop.rate_at(self.elapsed).map_or(speed, Speed::Limited)),
        }
    }

    /// Returns the mean rate over the next `seconds`, if the stop eases its speed.
    pub(super) fn eased_rate(&self, seconds: f64) -> Option<f64> {
        let stop = self.stop();
        stop.eases_from?;
        Some((stop.run_by(self.elapsed + seconds)? - stop.run_by(self.elapsed)?) / seconds)
    }

    /// Says whether the speed changes during the stop.
    pub fn is_easing(&self) -> bool {
        self.stop().eases_from.is_some()
    }

    /// Returns the generation at which the board must wait. That is the stop's `until`, or else the
    /// start of a next stop that continues this run, which then need not rewind.
    pub fn goal(&self) -> Option<u64> {
        let stop = self.stop();
        let next = self.tour.stops.get(self.index + 1).map(|next| &next.bookmark);
        let runs_into_next = next.is_some_and(|next| {
            next.generation == stop.end() && next.adds_to(&stop.bookmark).is_some()
        });
        stop.narration.until.or((runs_into_next && self.is_timed()).then(|| stop.end()))
    }

    /// Says whether the stop is over. `running_at` is the generation of a board that is running.
    pub fn tick(&mut self, seconds: f64, running_at: Option<u64>) -> bool {
        if self.flow == PlayState::Playing {
            self.elapsed += seconds;
        }
        let narration = &self.stop().narration;
        let awaited = if self.is_filmed { narration.until } else { self.goal() };
        let is_early = running_at.zip(awaited).is_some_and(|(now, awaited)| now < awaited);
        self.is_timed() && self.elapsed + 1e-6 >= narration.seconds && !is_early
    }

    /// Picks the rarest kind and returns its apgcode, if the stop is still waiting for one.
    pub fn find_rarest(&mut self, census: &Census) -> Option<String> {
        if self.stop().display.target != CameraTarget::Rarest || self.find.is_some() {
            return None;
        }
        // Among equally rare kinds, one that moves and has a name makes the best ending.
        let appeal = |kind: &&ObjectKind| {
            let rarity = std::cmp::Reverse(kind.count());
            (rarity, kind.period > 1, kind.name.is_some(), kind.shape.population())
        };
        let kind = census.kinds.iter().max_by_key(appeal)?;
        let total = grouped(census.kinds.iter().map(ObjectKind::count).sum::<u64>());
        self.find = Some(format!("{}, {} in {total}", kind.title(), kind.count()));
        Some(kind.apgcode.clone())
    }
}

/// Returns the index of the example of `kind` that is nearest to `here`.
pub(crate) fn nearest_example(kind: &ObjectKind, here: CellPos) -> usize {
    let distance = |&index: &usize| {
        let offset = kind.example(index) - here;
        offset.x.abs() + offset.y.abs()
    };
    (0..kind.count() as usize).min_by_key(distance).unwrap_or(0)
}
