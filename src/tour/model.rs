//! A tour and its stops, as they are held in memory.

use crate::annotation::Labels;
use crate::io::format::Omissions;
use crate::life::geometry::Point;
use crate::render::camera::{Camera, MIN_ZOOM, Pixels};
use crate::render::{FitBounds, Navigator, Palette, View};
use crate::session::{Bookmark, Speed};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The most characters in a caption, a title or a label.
pub(crate) const MAX_TEXT_LENGTH: usize = 1000;

pub(crate) const MAX_LABELS: usize = 1000;

/// The longest that a stop or a camera flight can last.
pub(crate) const MAX_SECONDS: f64 = 86_400.0;

#[derive(Clone)]
pub(crate) struct Tour {
    pub title: String,
    pub summary: String,
    pub stops: Vec<Stop>,
    /// The parts of the tour's file, such as comments, that saving it again would lose.
    pub omissions: Omissions,
    /// The window offers the built-in tour with this index when this one has ended.
    pub next: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Stop {
    /// The board and the generation at which the stop begins.
    pub bookmark: Bookmark,
    pub narration: Narration,
    pub display: StopDisplay,
    pub picture: StopThumbnail,
    /// The stop begins here unless it goes on from the last.
    pub(super) own_generation: u64,
    /// The speed changes from this to the stop's own during its flight.
    pub(super) eases_from: Option<f64>,
}

/// A stop's thumbnail as rows of RGBA pixels, or `None` if it could not be drawn. Clones of a stop
/// share it.
pub(crate) type StopThumbnail = Arc<OnceLock<Option<Vec<u8>>>>;

/// A stop's caption and timing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Narration {
    pub caption: String,
    /// The stop lasts at least this long.
    pub seconds: f64,
    /// The seconds that the camera takes to get to the stop.
    pub fly: f64,
    /// The stop waits for a key press before the tour goes on. A film ignores this.
    pub waits: bool,
    /// The board is paused if this is `None`.
    pub speed: Option<Speed>,
    /// The board stops at this generation, and the stop lasts until then.
    pub until: Option<u64>,
    /// The stop begins where the last one ends, and at its speed.
    pub goes_on: bool,
}

/// How a stop's board is drawn and labelled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StopDisplay {
    pub target: CameraTarget,
    pub view: View,
    /// The user's own palette is used if this is `None`.
    pub palette: Option<&'static Palette>,
    pub marks: bool,
    pub counters: bool,
    pub scale: bool,
    pub labels: Labels,
}

/// Where a stop points the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CameraTarget {
    At(SavedCamera),
    /// Frames the board as it is when the stop begins.
    Fit,
    /// Keeps the whole pattern in view as it runs.
    Follow,
    /// Takes a census, and flies to its rarest find.
    Rarest,
}

impl CameraTarget {
    /// Starts the camera on its way. [`Self::Rarest`] leaves it alone, because the caller must first
    /// take a census.
    pub fn steer(self, navigator: &mut Navigator, subject: FitBounds, flight_seconds: f64) {
        let from = navigator.camera;
        match self {
            Self::At(look) => {
                navigator.fly_between(from, look.camera(navigator.pixels), flight_seconds)
            }
            Self::Fit => navigator.fly_between(from, navigator.framing(subject), flight_seconds),
            Self::Follow => navigator.is_following = true,
            Self::Rarest => {}
        }
    }
}

/// A camera position that suits a picture of any size. It shows an area at least `height` cells
/// high and 8/5 of that wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SavedCamera {
    pub centre: Point,
    pub height: f64,
}

impl SavedCamera {
    /// A picture of the default size is this many points high.
    pub(super) const POINTS_HIGH: f64 = 800.0;

    fn shown_height(pixels: Pixels) -> f64 {
        Self::POINTS_HIGH * pixels.default_ratio()
    }

    pub fn through(camera: Camera, pixels: Pixels) -> Self {
        Self { centre: camera.centre, height: (Self::shown_height(pixels) / camera.zoom).max(1.0) }
    }

    pub fn camera(self, pixels: Pixels) -> Camera {
        Camera {
            centre: self.centre,
            zoom: (Self::shown_height(pixels) / self.height).max(MIN_ZOOM),
        }
    }
}

impl Default for Narration {
    fn default() -> Self {
        Self {
            caption: String::new(),
            seconds: 5.0,
            fly: 0.0,
            waits: false,
            speed: None,
            until: None,
            goes_on: false,
        }
    }
}

impl Stop {
    pub fn new(bookmark: Bookmark, narration: Narration, display: StopDisplay) -> Self {
        let own_generation = bookmark.generation;
        Self {
            bookmark,
            narration,
            display,
            picture: Arc::default(),
            own_generation,
            eases_from: None,
        }
    }
}

impl Default for Tour {
    fn default() -> Self {
        Self {
            title: "My tour".into(),
            summary: String::new(),
            stops: Vec::new(),
            omissions: Omissions::default(),
            next: None,
        }
    }
}

impl fmt::Debug for Tour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.title.fmt(formatter)
    }
}
