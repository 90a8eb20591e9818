//! What the parts of the viewer tell each other, and the window.

use super::command::Panel;
use super::question::Question;
use crate::io::files::OwnFile;
use crate::io::library::Entry;
use crate::life::geometry::CellRect;
use crate::session::{Formation, Speed};
use crate::tour::Showing;
use std::path::PathBuf;

/// Why a board is being opened, which decides what happens once it is there.
#[derive(Clone, Debug)]
pub(super) enum Opening {
    Paused,
    Running,
    Library(&'static Entry),
    /// At this many generations a second.
    RunningAt(f64),
    /// From the clipboard if there is no path.
    Pattern(Option<PathBuf>),
    /// It runs, at a speed that follows the zoom.
    Machine,
    /// It has an object with this apgcode and this box.
    Find(String, CellRect),
    /// The camera takes `fly` seconds.
    Stop {
        showing: Showing,
        speed: Option<Speed>,
        fly: f64,
    },
}

pub(super) enum Event {
    /// The status is of another origin than before.
    BoardReplaced,
    PatternRead(Box<crate::life::pattern::Pattern>, Option<OwnFile>, Opening),
    Opened(Opening),
    /// The old board stays, and was running if this says so.
    NotOpened {
        was_running: bool,
    },
    RunStopped,
    Ask(Question),
    UsedFile(PathBuf),
    /// The user is to choose another file, in this panel.
    NotSaved(Panel),
    /// The file could not be read or written.
    Refused(PathBuf, anyhow::Error),
    /// It is now the user's own. An earlier run's draft has no path.
    TourRead(Option<PathBuf>),
    FileChosen(super::documents::FilePurpose, PathBuf),
    CensusTaken,
    /// With the object's title.
    BirthFound(String, Formation),
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WindowRequest {
    Copy(String),
    Paste,
    Fullscreen(bool),
    Quit,
}
