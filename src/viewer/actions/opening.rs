//! Replaces the board. Every new board comes through here, so that the same things are reset.

use crate::io::files::OwnFile;
use crate::io::library::LibraryPattern;
use crate::render::View;
use crate::session::{Origin, SessionAction};
use crate::tour::PlayState;
use crate::viewer::pointer::Tool;
use crate::viewer::question::Question;
use crate::viewer::source::Source;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;

/// What to do once a board has been opened.
pub(super) trait OnOpen: FnOnce(&mut Viewer) + Send + 'static {}

impl<F: FnOnce(&mut Viewer) + Send + 'static> OnOpen for F {}

/// Ends any tour, and opens the board that `order` makes.
pub(super) fn open(viewer: &mut Viewer, order: SessionAction, then: impl OnOpen) {
    end_tour(viewer);
    // The first click on a new board is to look around, and must not draw on it.
    viewer.pointer.tool = Tool::Pan;
    open_within_tour(viewer, order, then);
}

/// Pauses, cancels any board that is still loading, and opens the board that `order` makes. If that
/// fails, the old board stays, and goes on as it was.
pub(super) fn open_within_tour(viewer: &mut Viewer, order: SessionAction, then: impl OnOpen) {
    let was_running = viewer.playback.is_running;
    viewer.playback.pause(&mut viewer.board);
    viewer.settling.leave_alone();
    cancel_loading(viewer);
    let is_restore = matches!(order, SessionAction::Restore(..));
    let activity = if is_restore { Activity::Restoring } else { Activity::Loading };
    let task = viewer.board.ask(activity, order);
    viewer.on_result(task, move |viewer, result| {
        match result {
            Ok(()) => then(viewer),
            Err(_) if is_opening(viewer) => {}
            Err(_) if viewer.tour.is_some() => hold_tour(viewer),
            Err(_) => viewer.playback.is_running |= was_running,
        }
        result
    });
}

/// Reads a pattern on a worker thread, and then opens it. The old board runs on meanwhile.
pub(super) fn read_and_open(viewer: &mut Viewer, source: Source, then: impl OnOpen) {
    end_tour(viewer);
    cancel_loading(viewer);
    let options = viewer.board.read_options();
    let to_read = source.clone();
    let task = viewer.tasks.spawn(Activity::Loading, move |progress| {
        let mut loaded = to_read.read(options, progress)?;
        loaded.pattern.place_on(loaded.pattern.grid)?;
        Ok(loaded)
    });
    let task = viewer.documents.reading.replace(task);
    viewer.on_result(task, move |viewer, result| {
        match result {
            Ok(loaded) => {
                viewer.notices.warn_of(&loaded.contents.omissions);
                let file = source.path().map(|path| OwnFile::new(&path, loaded.contents.clone()));
                let origin = match source {
                    Source::Collection(entry) => Origin::from_collection(entry, loaded),
                    _ => viewer.documents.own_files.note_read(loaded.into(), file),
                };
                open(viewer, SessionAction::Open(origin), then);
            }
            Err(error) if let Some(question) = Question::about_reading(&source, &error) => {
                viewer.question = Some(question)
            }
            Err(error) => {
                viewer.documents.failed_path = source.path();
                return Err(error);
            }
        }
        Ok(())
    });
}

/// Opens a board that was made from a library entry, and runs it as the entry suggests.
pub(super) fn open_entry(viewer: &mut Viewer, origin: Origin, entry: &'static LibraryPattern) {
    open(viewer, SessionAction::Open(origin), |viewer| {
        viewer.playback.run_at(entry.speed);
        viewer.navigator.is_following = entry.moves_or_grows();
    });
}

/// Says whether the runner has yet to answer a request to open a board.
pub(super) fn is_opening(viewer: &Viewer) -> bool {
    let opens_board = |activity| matches!(activity, Activity::Loading | Activity::Restoring);
    viewer.tasks.iter().any(|task| opens_board(task.activity) && task.is_on_board())
}

fn cancel_loading(viewer: &Viewer) {
    viewer.documents.reading.supersede();
    viewer.tasks.cancel(|task| task.activity == Activity::Loading);
}

/// Forgets what belonged to the previous board. Undo can also replace the board, so this is called
/// whenever the status shows another origin.
pub(super) fn reset_for_new_board(viewer: &mut Viewer) {
    let status = &viewer.board.status;
    viewer.origin_id = status.origin.id;
    viewer.selection.rect = None;
    viewer.census.result = None;
    viewer.intro = None;
    // A gate that is switched has a new origin, but is still the board that the tour ended on.
    viewer.next_tour.take_if(|_| status.origin.gate.is_none());
    viewer.followed_ship.looking.supersede();
    viewer.followed_ship.track = None;
    viewer.appearance.outlined_cell = None;
    viewer.playback.follows_zoom = false;
    viewer.playback.began_at = status.generation;
    viewer.navigator.grid = status.grid;
    let is_framed = viewer.navigator.framed_origin.take() == Some(status.origin.id);
    if viewer.tour.is_some() {
        return;
    }
    // No other view shows the states of cells.
    if status.rule.states() > 2 {
        viewer.appearance.view = View::Cells;
    }
    if !is_framed {
        viewer.navigator.fit(status.subject);
        viewer.navigator.finish_move();
    }
}

/// Leaves any tour, and puts back what it changed apart from the board.
pub(super) fn end_tour(viewer: &mut Viewer) {
    let Some(player) = viewer.tour.take() else { return };
    viewer.appearance.view = player.view_before;
    viewer.appearance.shows_marks = false;
    viewer.appearance.palette = None;
    viewer.playback.stop_at = None;
}

/// Makes a playing tour wait at its stop until the user resumes it.
pub(super) fn hold_tour(viewer: &mut Viewer) {
    if let Some(player) = &mut viewer.tour
        && player.flow == PlayState::Playing
    {
        player.flow = PlayState::Held;
        viewer.playback.stop_at = player.goal();
    }
}
