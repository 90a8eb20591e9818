//! Runs machines, and turns a board into one.

use super::opening::open;
use crate::io::collection::{self, METAPIXEL_SIDE};
use crate::life::geometry::Point;
use crate::life::progress::Progress;
use crate::render::camera::Camera;
use crate::session::{ReadAround, Request, Session, SessionAction};
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;

/// A machine runs at this many generations a second in a close view.
const MACHINE_SPEED: f64 = 30.0;

/// The camera keeps its framing, so that each metapixel lies where its cell did.
pub(super) fn metafy(viewer: &mut Viewer) {
    let selection = viewer.selection.rect;
    let options = viewer.board.read_options();
    let grid = viewer.board.status.grid;
    let read =
        viewer.board.ask(Activity::Reading, move |session: &mut Session, progress: &Progress| {
            // A board that is too large is refused before it is read.
            let area = selection.or(grid.is_finite().then(|| grid.extent()));
            area.map(collection::check_metapixel_count).transpose()?;
            let mut pattern = match selection {
                Some(rect) => ReadAround(rect).run(session, progress)?,
                None => session.read_pattern(progress)?,
            };
            pattern.notes.name = session.name();
            Ok(pattern)
        });
    let task = read.then(move |pattern, _| collection::metafy(&pattern, selection, &options));
    let task = viewer.documents.reading.replace(task);
    viewer.on_success(task, move |viewer, pattern| {
        let middle = selection.unwrap_or(grid.extent());
        let Camera { centre, zoom } = viewer.navigator.camera;
        let cells = centre
            .nearest_copy(Point::middle_of(middle), grid.periods())
            .offset_from(Point::default());
        let side = METAPIXEL_SIDE as f64;
        let camera =
            Camera { centre: Point::default().moved(cells.map(|it| it * side)), zoom: zoom / side };
        open(viewer, SessionAction::Open(pattern.into()), move |viewer| {
            viewer.navigator.fly_between(camera, camera, 0.0);
            viewer.show_machine();
            viewer.notices.inform("Each cell is now a machine. Zoom in on one.");
        });
    });
}

impl Viewer {
    /// Runs a machine that has just opened, at a speed that follows the zoom.
    pub fn show_machine(&mut self) {
        let machine = self.board.status.origin.machine;
        self.playback.run_at(machine.and_then(|it| it.speed).unwrap_or(MACHINE_SPEED));
        self.playback.follows_zoom = true;
        self.navigator.is_following = machine.is_some_and(|it| it.grows);
    }
}
