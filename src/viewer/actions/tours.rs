//! Plays tours in the window, and makes stops for the user's own tour.

use super::opening::{end_tour, is_opening, open_within_tour};
use super::{census, saving};
use crate::io::format::ReadOptions;
use crate::life::progress::Progress;
use crate::session::{Session, SessionAction};
use crate::tour::{
    CameraTarget, Narration, PlayState, SavedCamera, Stop, StopDisplay, Tour, TourPlayer, pictures,
    tours,
};
use crate::viewer::appearance::Panel;
use crate::viewer::command::TourCommand;
use crate::viewer::pointer::Tool;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A flight of the camera that the user is waiting for takes at most this many seconds.
const QUICK_FLIGHT: f64 = 0.6;

pub(super) fn execute(viewer: &mut Viewer, command: TourCommand) {
    use TourCommand::*;
    let mark = viewer.board.status.edit_version;
    let last_own_stop = viewer.own_tour.editor.tour().stops.len().saturating_sub(1);
    match command {
        StartTour(tour) => {
            viewer.next_tour = None;
            let task = viewer.tasks.spawn(Activity::Reading, |_| tour.load());
            let task = viewer.own_tour.loading.replace(task);
            viewer.on_success(task, |viewer, tour| viewer.start_tour(tour, 0));
        }
        DeclineNextTour => viewer.next_tour = None,
        // With no tour playing, a presenter's clicker starts the user's own. It never ends one.
        NextStop => match &viewer.tour {
            Some(player) if player.has_next() => turn_to(viewer, player.index + 1, f64::INFINITY),
            Some(_) => {}
            None => play_own_tour(viewer, 0),
        },
        PreviousStop => match &viewer.tour {
            Some(player) => turn_to(viewer, player.index.saturating_sub(1), QUICK_FLIGHT),
            None => play_own_tour(viewer, last_own_stop),
        },
        EndTour => end_tour(viewer),
        PlayOwnTour(index) => play_own_tour(viewer, index),
        AddStop => capture_stop(viewer, None),
        UpdateStop(index) => capture_stop(viewer, Some(index)),
        VisitStop(index) => visit_stop(viewer, index),
        EditTour(edit) => viewer.own_tour.editor.edit(edit, mark),
        NewTour => viewer.own_tour.editor.start_draft(Tour::default(), mark),
        SaveTour => saving::save_tour(viewer, None),
    }
}

impl Viewer {
    /// Plays `tour` from the stop at `index`, which must exist.
    pub fn start_tour(&mut self, tour: Arc<Tour>, index: usize) {
        end_tour(self);
        self.appearance.panel = None;
        self.pointer.tool = Tool::Pan;
        self.selection.paste = None;
        self.selection.rect = None;
        self.intro = None;
        self.next_tour = None;
        self.tour = Some(TourPlayer::in_window(tour, self.appearance.view));
        turn_to(self, index, 0.0);
    }
}

fn play_own_tour(viewer: &mut Viewer, index: usize) {
    let tour = viewer.own_tour.editor.tour();
    if index < tour.stops.len() {
        viewer.start_tour(tour.clone(), index);
    }
}

pub(super) fn pause_or_resume(viewer: &mut Viewer) {
    let is_opening = is_opening(viewer);
    let Some(player) = &mut viewer.tour else { return };
    player.flow =
        if player.flow == PlayState::Playing { PlayState::Paused } else { PlayState::Playing };
    // A stop that is still opening follows the flow when it arrives.
    if is_opening {
        return;
    }
    if player.flow == PlayState::Playing {
        let Stop { narration, display, .. } = player.stop();
        let seconds = (narration.fly - player.elapsed).max(1.0);
        display.target.steer(&mut viewer.navigator, viewer.board.status.subject, seconds);
    }
    run_as_tour_says(viewer);
}

/// Moves a playing tour on by `seconds`, unless it is waiting for the board.
pub(super) fn tick(viewer: &mut Viewer, seconds: f64) {
    use Activity::{Exporting, Saving, Sweeping};
    let Some(player) = &mut viewer.tour else { return };
    if viewer.tasks.labelled().any(|task| !matches!(task.activity, Exporting | Saving | Sweeping)) {
        return;
    }
    let running_at = viewer.playback.is_running.then_some(viewer.board.status.generation);
    if player.tick(seconds, running_at) {
        let next = player.index + 1;
        if player.has_next() {
            turn_to(viewer, next, f64::INFINITY);
        } else {
            viewer.next_tour = player.tour.next.map(|index| &tours()[index]);
            end_tour(viewer);
        }
    } else if player.is_easing() {
        viewer.playback.speed = player.speed().unwrap_or(viewer.playback.speed);
    }
}

fn turn_to(viewer: &mut Viewer, index: usize, max_flight: f64) {
    let Some(player) = &mut viewer.tour else { return };
    player.turn_to(index);
    let stop = player.stop().clone();
    let max_flight = if player.flow == PlayState::Paused { QUICK_FLIGHT } else { max_flight };
    let seconds = stop.narration.fly.min(max_flight);
    go_to(viewer, stop, seconds);
}

/// Goes to one of the user's stops as to a bookmark: paused, and with no tour playing.
fn visit_stop(viewer: &mut Viewer, index: usize) {
    let Some(stop) = viewer.own_tour.editor.tour().stops.get(index).cloned() else { return };
    end_tour(viewer);
    viewer.own_tour.editor.chosen = Some(index);
    let is_same_board = stop.bookmark.origin().id == viewer.board.status.origin.id;
    go_to(viewer, stop, if is_same_board { QUICK_FLIGHT } else { 0.0 });
}

fn go_to(viewer: &mut Viewer, stop: Stop, flight_seconds: f64) {
    let Stop { bookmark, narration, display, .. } = stop;
    viewer.navigator.framed_origin = Some(bookmark.origin().id);
    open_within_tour(viewer, SessionAction::GoTo(bookmark), move |viewer| {
        // If a later board is on its way, this one must not start to run.
        if is_opening(viewer) {
            return;
        }
        viewer.appearance.view = display.view;
        viewer.appearance.shows_marks = display.marks;
        viewer.appearance.palette = display.palette;
        viewer.census.visiting = None;
        viewer.playback.set_fixed_speed(narration.speed.unwrap_or(viewer.playback.speed));
        display.target.steer(&mut viewer.navigator, viewer.board.status.subject, flight_seconds);
        if display.target == CameraTarget::Rarest {
            census::take(viewer, None);
        }
        run_as_tour_says(viewer);
    });
}

fn run_as_tour_says(viewer: &mut Viewer) {
    let Some(player) = &viewer.tour else { return };
    viewer.playback.is_running = player.speed().is_some();
    viewer.playback.speed = player.speed().unwrap_or(viewer.playback.speed);
    viewer.playback.stop_at = player.goal();
}

/// Makes the current moment a new stop, or puts it in place of the stop at the index `replaced`.
fn capture_stop(viewer: &mut Viewer, replaced: Option<usize>) {
    let Viewer { navigator, playback, appearance, .. } = &*viewer;
    let look = SavedCamera::through(navigator.destination(), navigator.pixels);
    let display = StopDisplay {
        target: if navigator.is_following { CameraTarget::Follow } else { CameraTarget::At(look) },
        view: appearance.view,
        palette: Some(viewer.palette()),
        marks: appearance.shows_marks,
        counters: viewer.preferences.settings.show_counters,
        scale: false,
        labels: Default::default(),
    };
    let old = replaced.and_then(|index| viewer.own_tour.editor.tour().stops.get(index));
    let runs = playback.is_running || old.is_some_and(|old| old.narration.speed.is_some());
    let speed = runs.then(|| playback.portable_speed(&viewer.board.status));
    let capture = move |session: &mut Session, progress: &Progress| {
        let bookmark = session.bookmark(progress)?;
        let picture = Arc::new(pictures::draw(session, &display, progress).into());
        let mut stop = Stop::new(bookmark, Narration { speed, ..Narration::default() }, display);
        stop.picture = picture;
        Ok(stop)
    };
    let task = viewer.own_tour.capturing.follow(viewer.board.ask(Activity::Autosaving, capture));
    viewer.on_success(task, move |viewer, stop| {
        viewer.own_tour.editor.put_stop(stop, replaced, viewer.board.status.edit_version)
    });
    if viewer.appearance.is_presenting {
        viewer.notices.inform("Added a stop to your tour.");
    } else {
        viewer.appearance.panel = Some(Panel::Stops);
    }
}

/// Makes the tour in a file the user's own, and plays it.
pub(super) fn open_file(viewer: &mut Viewer, path: PathBuf) {
    end_tour(viewer);
    load(viewer, path, |viewer, tour, path| {
        viewer.own_tour.open(tour, path, viewer.board.status.edit_version);
        viewer.preferences.note_recent(path, &mut viewer.notices);
        play_own_tour(viewer, 0);
    });
}

/// Makes an earlier run's draft the user's own tour, and shows its stops.
pub(super) fn restore(viewer: &mut Viewer, draft: PathBuf) {
    load(viewer, draft, |viewer, tour, path| {
        viewer.own_tour.restore(tour, path, viewer.board.status.edit_version);
        visit_stop(viewer, 0);
        viewer.appearance.panel = Some(Panel::Stops);
    });
}

fn load(viewer: &mut Viewer, path: PathBuf, then: fn(&mut Viewer, Tour, &Path)) {
    let options = viewer.board.read_options();
    let source = path.clone();
    let task = viewer.tasks.spawn(Activity::Reading, move |progress| {
        Tour::load(&source, &ReadOptions { progress: progress.clone(), ..options })
    });
    let task = viewer.own_tour.loading.replace(task);
    viewer.on_result(task, move |viewer, result| {
        let tour = result.map_err(|error| viewer.documents.fail(path.clone(), error))?;
        viewer.notices.warn_of(&tour.omissions);
        then(viewer, tour, &path);
        Ok(())
    });
}
