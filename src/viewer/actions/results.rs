//! Takes in what the runner and the worker threads have finished.

use super::opening::reset_for_new_board;
use crate::render::Tiling;
use crate::viewer::state::Viewer;

pub(super) fn collect(viewer: &mut Viewer) {
    // Results are taken before the status, so that the status is at least as new as they are.
    let callbacks = viewer.callbacks.take_ready();
    for error in viewer.tasks.take_failures() {
        viewer.notices.report(error);
    }
    while let Some(error) = viewer.board.runner.next_failure() {
        viewer.playback.pause(&mut viewer.board);
        viewer.notices.report(error);
    }
    viewer.board.refresh_status();
    viewer.navigator.set_split(viewer.board.status.split());
    viewer.navigator.tiling = Tiling::of(&viewer.board.status.rule, viewer.board.status.grid);
    if viewer.origin_id != viewer.board.status.origin.id {
        reset_for_new_board(viewer);
    }
    for callback in callbacks {
        if let Err(error) = callback(viewer) {
            viewer.notices.report(error);
        }
    }
    viewer.selection.pasted_rule.take_if(|rule| *rule == viewer.board.status.rule);
    viewer.own_tour.autosave_changes();
}
