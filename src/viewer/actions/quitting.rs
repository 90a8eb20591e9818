//! Brings the viewer's work to an end without losing any of the user's.

use super::results::collect;
use crate::viewer::appearance::Panel;
use crate::viewer::question::Question;
use crate::viewer::state::{Viewer, WindowRequest};
use crate::viewer::tasks::{Activity, Task};
use std::time::{Duration, Instant};

/// An edit that has taken this long is cancelled, and a quicker one is finished.
const MAX_EDIT_TIME: Duration = Duration::from_millis(700);

/// Asks the window to close. If that would lose something, it asks the user instead.
pub(super) fn quit(viewer: &mut Viewer) {
    if viewer.tasks.iter().any(|task| task.activity == Activity::Exporting) {
        let fault = viewer.autosave_faults().next();
        viewer.question = Some(Question::quit(true, fault));
        return;
    }
    // The last edit or save may be about to fail, so those are finished first.
    let panel = viewer.appearance.panel;
    wind_down(viewer, Duration::ZERO);
    flush_autosaves(viewer);
    let needs_another_name = viewer.appearance.panel != panel
        && matches!(viewer.appearance.panel, Some(Panel::Save | Panel::SaveTour));
    let fault = viewer.autosave_faults().next();
    if fault.is_some() {
        viewer.question = Some(Question::quit(false, fault));
    } else if !needs_another_name {
        viewer.window_requests.push(WindowRequest::Quit);
    }
}

/// Waits until all unsaved work is on the disk, or has failed to get there.
pub(super) fn flush_autosaves(viewer: &mut Viewer) {
    viewer.board.runner.flush_autosave();
    viewer.own_tour.flush_autosave();
}

/// Pauses, finishes the tasks that hold the user's work, and cancels the rest. It then waits up to
/// `timeout` for the cancelled tasks to stop.
pub(super) fn wind_down(viewer: &mut Viewer, timeout: Duration) {
    let holds_work = |task: &Task| {
        matches!(task.activity, Activity::Saving | Activity::Autosaving | Activity::Editing)
    };
    viewer.tuner.measuring.supersede();
    let mut work_ended = Instant::now();
    loop {
        viewer.playback.pause(&mut viewer.board);
        viewer.tasks.cancel(|task| match task.activity {
            Activity::Editing => task.age() > MAX_EDIT_TIME,
            Activity::Housekeeping => false,
            _ => !holds_work(task),
        });
        let has_work = viewer.tasks.iter().any(|task| holds_work(&task));
        if !has_work && (!viewer.is_busy() || work_ended.elapsed() >= timeout) {
            return;
        }
        viewer.tasks.wait_for_news();
        collect(viewer);
        if has_work {
            work_ended = Instant::now();
        }
    }
}
