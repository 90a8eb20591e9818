//! What Teem understands of a script.

use crate::life::geometry::{CellRect, Point};
use crate::life::numbers::listed;
use crate::session::Speed;
use std::ops::RangeInclusive;

/// A notice names at most this many of the commands that were passed over.
const MAX_LISTED: usize = 20;

pub(crate) struct Script {
    /// The pattern's box. The camera is placed from its middle, and labels from its top left.
    pub(super) frame: CellRect,
    /// The first of these is how the pattern opens.
    pub(super) waypoints: Vec<Waypoint>,
    pub(super) labels: Vec<Label>,
    pub starts_running: bool,
    /// The run ends after this many generations.
    pub(super) length: Option<u64>,
    pub(super) passed_over: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    /// The board runs until it is this many generations old.
    Generation(u64),
    /// The board waits for this many seconds.
    Pause(f64),
}

/// The camera moves to a waypoint during its arrival. It keeps what it does not set from the last.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Waypoint {
    pub arrival: Arrival,
    pub offset: [f64; 2],
    /// The points across a cell. Without this, the pattern is fitted.
    pub zoom: Option<f64>,
    pub follows: bool,
    pub steps_per_second: f64,
    pub step: f64,
    pub caption: String,
}

impl Default for Waypoint {
    fn default() -> Self {
        Self {
            arrival: Arrival::Pause(0.0),
            offset: [0.0; 2],
            zoom: None,
            follows: false,
            steps_per_second: 60.0,
            step: 1.0,
            caption: String::new(),
        }
    }
}

impl Waypoint {
    pub fn rate(&self) -> f64 {
        self.steps_per_second * self.step
    }
}

pub(super) struct Label {
    pub text: String,
    pub at: Point,
    /// The label shows while the board is this many generations old.
    pub ages: RangeInclusive<u64>,
}

impl Script {
    /// Says whether there is more to the script than how the pattern opens.
    pub fn needs_tour(&self) -> bool {
        self.has_waypoints()
            || self.length.is_some()
            || !self.labels.is_empty()
            || !self.waypoints[0].caption.is_empty()
    }

    pub fn has_waypoints(&self) -> bool {
        self.waypoints.len() > 1
    }

    pub fn first_speed(&self) -> Speed {
        Speed::Limited(self.waypoints[0].rate())
    }

    /// Returns a sentence that lists the commands that Teem does not follow, if there are any.
    pub fn notice(&self) -> Option<String> {
        let more = (self.passed_over.len() > MAX_LISTED).then_some("others");
        let names = self.passed_over.iter().take(MAX_LISTED).map(String::as_str).chain(more);
        Some(format!("Teem passed over {} in this LifeViewer script", listed(names, "and")?))
    }
}
