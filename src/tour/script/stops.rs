//! Turns a script into a tour.

use super::model::{Arrival, Script, Waypoint};
use crate::life::geometry::Point;
use crate::render::View;
use crate::session::{Bookmark, Origin, Speed};
use crate::tour::model::{
    CameraTarget, MAX_SECONDS, Narration, SavedCamera, Stop, StopDisplay, Tour,
};
use std::sync::Arc;

/// A run that the script does not end lasts this many seconds in a film.
const LAST_SECONDS: f64 = 5.0;

/// The run after the last waypoint is cut at most this often, to let labels come and go.
const MAX_CUTS: usize = 200;

impl Script {
    /// Returns where the camera is when the pattern opens.
    pub fn first_target(&self) -> CameraTarget {
        self.target(&self.waypoints[0])
    }

    fn target(&self, waypoint: &Waypoint) -> CameraTarget {
        let fitted = (self.frame.height as f64).max(self.frame.width as f64 / 1.6) * 1.2;
        let height = waypoint.zoom.map_or(fitted, |zoom| SavedCamera::POINTS_HIGH / zoom).max(1.0);
        match waypoint {
            Waypoint { follows: true, .. } => CameraTarget::Follow,
            Waypoint { zoom: None, offset: [0.0, 0.0], .. } => CameraTarget::Fit,
            _ => CameraTarget::At(SavedCamera {
                centre: Point::middle_of(self.frame).moved(waypoint.offset),
                height,
            }),
        }
    }

    /// `origin` must be the pattern that the script came with.
    pub fn tour(&self, origin: Arc<Origin>) -> Tour {
        let title = origin.name().unwrap_or_else(|| "LifeViewer script".into());
        let start = Bookmark::at_start_of(origin);
        let mut stops: Vec<Stop> = Vec::new();
        let mut add = |waypoint: &Waypoint, age: u64, end: Option<u64>, narration: Narration| {
            let generation = |age: u64| start.generation.saturating_add(age);
            let last_shown = end.map_or(age, |end| end.saturating_sub(1).max(age));
            let shown = self
                .labels
                .iter()
                .filter(|it| *it.ages.start() <= last_shown && age <= *it.ages.end());
            let display = StopDisplay {
                target: self.target(waypoint),
                view: View::Cells,
                palette: None,
                marks: false,
                counters: false,
                scale: false,
                labels: shown.map(|label| (label.text.clone(), label.at.cell())).collect(),
            };
            let mut bookmark = start.clone();
            bookmark.generation = generation(age);
            let caption = waypoint.caption.clone();
            stops.push(Stop::new(
                bookmark,
                Narration { caption, until: end.map(generation), ..narration },
                display,
            ));
        };
        let running = |waypoint: &Waypoint, generations: u64| Narration {
            seconds: (generations as f64 / waypoint.rate()).min(MAX_SECONDS),
            speed: Some(Speed::Limited(waypoint.rate())),
            ..Narration::default()
        };
        let length = self.length.unwrap_or(u64::MAX);
        let mut age: u64 = 0;
        for waypoint in self.waypoints.iter().filter(|_| self.has_waypoints()) {
            match waypoint.arrival {
                Arrival::Pause(seconds) => add(
                    waypoint,
                    age,
                    None,
                    Narration { seconds, fly: seconds, ..Narration::default() },
                ),
                Arrival::Generation(end) => {
                    let end = end.min(length).max(age);
                    let narration = running(waypoint, end - age);
                    add(
                        waypoint,
                        age,
                        Some(end),
                        Narration { fly: narration.seconds, ..narration },
                    );
                    age = end;
                }
            }
        }
        // The board runs on under the last camera, in a new stop wherever a label comes or goes.
        let last = self.waypoints.last().expect("the first waypoint is always there");
        let changes =
            self.labels.iter().flat_map(|it| [*it.ages.start(), it.ages.end().saturating_add(1)]);
        let mut cuts = Vec::from_iter(changes.filter(|&at| age < at && at < length));
        cuts.sort_unstable();
        cuts.dedup();
        for end in cuts.into_iter().take(MAX_CUTS) {
            add(last, age, Some(end), running(last, end - age));
            age = end;
        }
        let narration =
            self.length.map_or(Narration { seconds: LAST_SECONDS, ..running(last, 0) }, |end| {
                running(last, end - age)
            });
        add(last, age, self.length, Narration { waits: true, ..narration });
        Tour { title, stops, ..Tour::default() }
    }
}
