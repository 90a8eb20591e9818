//! Edits a tour, with undo.
//!
//! Each tour that the editor has held is a numbered draft. Earlier drafts are kept, because undo
//! can return to them and they may have stops that were never saved.

use super::model::{Narration, Stop, Tour};
use crate::annotation::Labels;
use crate::session::{EditVersion, UndoDirection, UndoStack};
use std::sync::Arc;

/// By default, the camera takes this many seconds from one stop to the next on the same board.
const DEFAULT_FLIGHT: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) enum TourEdit {
    Retitle(String),
    Rewrite(usize, Narration),
    Relabel(usize, Labels),
    Move { from: usize, to: usize },
    Delete(usize),
    Undo,
    Redo,
}

/// What undo or redo goes to.
struct EditorState {
    draft: usize,
    tour: Arc<Tour>,
    chosen: Option<usize>,
    /// The board had these edits when the step was made.
    board_version: EditVersion,
}

/// What an edit changed. Consecutive changes to the same fields are undone together.
#[derive(Clone, Copy, PartialEq)]
enum EditedFields {
    Title,
    Narration { stop: usize, changed: [bool; 7] },
    Labels { stop: usize, count: usize },
}

pub(crate) struct TourEditor {
    /// This is the index of the stop that is selected in the list.
    pub chosen: Option<usize>,
    drafts: Vec<Arc<Tour>>,
    draft: usize,
    undo: UndoStack<EditorState>,
    last_edited: Option<EditedFields>,
}

impl Default for TourEditor {
    fn default() -> Self {
        let drafts = vec![Arc::default()];
        Self { chosen: None, drafts, draft: 0, undo: UndoStack::default(), last_edited: None }
    }
}

impl TourEditor {
    pub fn tour(&self) -> &Arc<Tour> {
        &self.drafts[self.draft]
    }

    /// Returns the number of the draft that is being edited.
    pub fn draft(&self) -> usize {
        self.draft
    }

    /// Returns the latest tour of every draft.
    pub fn drafts(&self) -> &[Arc<Tour>] {
        &self.drafts
    }

    /// Returns the board's version at the step that undo or redo would take, if there is a step.
    pub fn board_version(&self, direction: UndoDirection) -> Option<EditVersion> {
        Some(self.undo.peek(direction)?.board_version)
    }

    pub fn edit(&mut self, edit: TourEdit, board_version: EditVersion) {
        let mut tour = Tour::clone(self.tour());
        let count = tour.stops.len();
        match edit {
            TourEdit::Undo => return self.step(UndoDirection::Undo, board_version),
            TourEdit::Redo => return self.step(UndoDirection::Redo, board_version),
            TourEdit::Retitle(title) => {
                self.record(Some(EditedFields::Title), board_version);
                tour.title = title;
            }
            TourEdit::Rewrite(stop, new) if stop < count => {
                let old = &mut tour.stops[stop].narration;
                let changed = [
                    old.caption != new.caption,
                    old.seconds != new.seconds,
                    old.fly != new.fly,
                    old.waits != new.waits,
                    old.speed != new.speed,
                    old.until != new.until,
                    old.goes_on != new.goes_on,
                ];
                self.record(Some(EditedFields::Narration { stop, changed }), board_version);
                // A paused stop has no generation to run until.
                *old = Narration { until: new.speed.and(new.until), ..new };
            }
            TourEdit::Relabel(stop, labels) if stop < count => {
                self.record(
                    Some(EditedFields::Labels { stop, count: labels.len() }),
                    board_version,
                );
                tour.stops[stop].display.labels = labels;
            }
            TourEdit::Move { from, to } if from.max(to) < count => {
                self.record(None, board_version);
                let stop = tour.stops.remove(from);
                tour.stops.insert(to, stop);
                self.chosen = Some(to);
            }
            TourEdit::Delete(stop) if stop < count => {
                self.record(None, board_version);
                tour.stops.remove(stop);
                self.chosen = None;
            }
            _ => return,
        }
        tour.link_stops();
        self.drafts[self.draft] = Arc::new(tour);
    }

    /// Adds a stop at the end, or puts it at the index `replaced`, where it keeps the old stop's
    /// words and times.
    pub fn put_stop(
        &mut self,
        mut stop: Stop,
        replaced: Option<usize>,
        board_version: EditVersion,
    ) {
        self.record(None, board_version);
        let mut tour = Tour::clone(self.tour());
        let index = replaced.unwrap_or(usize::MAX).min(tour.stops.len());
        if index < tour.stops.len() {
            let old = tour.stops.remove(index);
            stop.narration =
                Narration { speed: stop.narration.speed, until: None, ..old.narration };
            stop.display.scale = old.display.scale;
            stop.display.labels = old.display.labels;
        } else if let Some(last) = tour.stops.last()
            && last.bookmark.origin().id == stop.bookmark.origin().id
        {
            stop.narration.fly = DEFAULT_FLIGHT;
            // When only the camera has moved over a running board, the moment at which the stop was
            // added is mere chance, and a cut to it would make time jump. Otherwise it was chosen.
            let both_run = last.narration.speed.is_some() && stop.narration.speed.is_some();
            let is_same_run = stop.own_generation >= last.own_generation
                && stop.bookmark.edit_count() == last.bookmark.edit_count()
                && stop.bookmark.fork_point == last.bookmark.fork_point;
            stop.narration.goes_on =
                both_run && is_same_run && stop.display.target != last.display.target;
        }
        tour.stops.insert(index, stop);
        tour.link_stops();
        self.drafts[self.draft] = Arc::new(tour);
        self.chosen = Some(index);
    }

    /// Goes on with another tour, as a new draft.
    pub fn start_draft(&mut self, tour: Tour, board_version: EditVersion) {
        self.record(None, board_version);
        self.draft = self.drafts.len();
        self.drafts.push(Arc::new(tour));
        self.chosen = None;
    }

    /// Makes a step of undo for the change that follows, unless it continues the previous change.
    fn record(&mut self, edited: Option<EditedFields>, board_version: EditVersion) {
        if edited.is_none() || edited != self.last_edited {
            self.undo.push(self.state(board_version));
        }
        self.last_edited = edited;
    }

    fn step(&mut self, direction: UndoDirection, board_version: EditVersion) {
        let Some(state) = self.undo.step(direction, self.state(board_version)) else { return };
        self.draft = state.draft;
        self.drafts[state.draft] = state.tour;
        self.chosen = state.chosen;
        self.last_edited = None;
    }

    fn state(&self, board_version: EditVersion) -> EditorState {
        let tour = self.tour().clone();
        EditorState { draft: self.draft, tour, chosen: self.chosen, board_version }
    }
}
