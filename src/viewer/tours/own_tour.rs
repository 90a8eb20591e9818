//! The user's own tour, as it is being made.

use super::drafts::{Draft, Drafts};
use crate::io::files::OwnFile;
use crate::io::format::ReadOptions;
use crate::life::progress::Progress;
use crate::session::{Bookmark, EditVersion, Request, Session};
use crate::tour::{Script, Showing, Stop, Tour, pictures};
use crate::viewer::event::Event;
use crate::viewer::hub::Hub;
use crate::viewer::saving::SaveTarget;
use crate::viewer::tasks::{Activity, Awaited};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_STEPS: usize = 500;

/// In seconds, from one stop to the next on the same board.
const DEFAULT_FLIGHT: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) enum TourEdit {
    Retitle(String),
    Rewrite(usize, Script),
    Move { from: usize, to: usize },
    Delete(usize),
    Undo,
    Redo,
}

/// What undo goes back to.
struct Step {
    draft: usize,
    tour: Arc<Tour>,
    chosen: Option<usize>,
    /// The board's edits when the step was made.
    mark: EditVersion,
}

/// A stop or the title, and which of its fields. Changes that follow on there are undone together.
type Spot = (Option<usize>, [bool; 5]);

/// It begins with the stop that it replaces.
type PendingStop = (Option<usize>, Script, Showing);

pub(crate) struct TourEditor {
    pub tour: Arc<Tour>,
    pub chosen: Option<usize>,
    draft: usize,
    drafts: Drafts,
    back: Vec<Step>,
    forward: Vec<Step>,
    last_spot: Option<Spot>,
    capturing: Awaited<PendingStop, (Bookmark, Option<Vec<u8>>)>,
    /// With whether it is an earlier run's draft.
    loading: Awaited<(PathBuf, bool), Tour>,
    drawing: Awaited<(), ()>,
}

struct Capture(Showing);

impl Request for Capture {
    type Reply = (Bookmark, Option<Vec<u8>>);

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        Ok((session.bookmark(progress)?, pictures::draw(session, &self.0, progress)))
    }
}

impl TourEditor {
    pub(in crate::viewer) fn kept_in(folder: Option<PathBuf>) -> Self {
        let drafts = Drafts::kept_in(folder);
        Self {
            tour: drafts.all[0].latest.clone(),
            chosen: None,
            draft: 0,
            drafts,
            back: Vec::new(),
            forward: Vec::new(),
            last_spot: None,
            capturing: Awaited::default(),
            loading: Awaited::default(),
            drawing: Awaited::default(),
        }
    }

    pub fn file(&self) -> Option<&OwnFile> {
        self.drafts.all[self.draft].file.as_ref().map(|(file, _)| file)
    }

    pub fn is_unsaved(&self) -> bool {
        self.drafts.all[self.draft].unsaved().is_some()
    }

    /// The board's edits as they were at the step that undo, or else redo, would take.
    pub(in crate::viewer) fn next_step(&self, is_undo: bool) -> Option<EditVersion> {
        (if is_undo { &self.back } else { &self.forward }).last().map(|step| step.mark)
    }

    pub(in crate::viewer) fn edit(&mut self, edit: TourEdit, mark: EditVersion) {
        let (mut tour, mut chosen, mut spot) = (Tour::clone(&self.tour), self.chosen, None);
        let count = tour.stops.len();
        match edit {
            TourEdit::Undo => return self.retrace(true, mark),
            TourEdit::Redo => return self.retrace(false, mark),
            TourEdit::Retitle(title) => (tour.title, spot) = (title, Some((None, [false; 5]))),
            TourEdit::Rewrite(index, new) if index < count => {
                let old = &mut tour.stops[index].script;
                let fields = [
                    old.caption != new.caption,
                    old.seconds != new.seconds,
                    old.fly != new.fly,
                    old.waits != new.waits,
                    old.speed != new.speed,
                ];
                *old = Script { until: new.until.filter(|_| new.speed.is_some()), ..new };
                spot = Some((Some(index), fields));
            }
            TourEdit::Move { from, to } if from.max(to) < count => {
                let stop = tour.stops.remove(from);
                tour.stops.insert(to, stop);
                chosen = Some(to);
            }
            TourEdit::Delete(index) if index < count => {
                tour.stops.remove(index);
                chosen = None;
            }
            _ => return,
        }
        self.change(Step { draft: self.draft, tour: Arc::new(tour), chosen, mark }, spot);
    }

    fn change(&mut self, to: Step, spot: Option<Spot>) {
        let left = self.adopt(to);
        if std::mem::replace(&mut self.last_spot, spot) != spot || spot.is_none() {
            self.back.drain(..self.back.len().saturating_sub(MAX_STEPS - 1));
            self.back.push(left);
        }
        self.forward.clear();
    }

    fn retrace(&mut self, is_undo: bool, mark: EditVersion) {
        let Some(step) = (if is_undo { &mut self.back } else { &mut self.forward }).pop() else {
            return;
        };
        let left = self.adopt(Step { mark, ..step });
        (if is_undo { &mut self.forward } else { &mut self.back }).push(left);
        self.last_spot = None;
    }

    /// Returns the step that leads back.
    fn adopt(&mut self, Step { draft, tour, chosen, mark }: Step) -> Step {
        self.drafts.all[draft].latest = tour.clone();
        Step {
            draft: std::mem::replace(&mut self.draft, draft),
            tour: std::mem::replace(&mut self.tour, tour),
            chosen: std::mem::replace(&mut self.chosen, chosen),
            mark,
        }
    }

    /// Puts another tour in its place. One with unsaved stops keeps its draft.
    pub fn replace(&mut self, tour: Tour, file: Option<&Path>, mark: EditVersion) {
        let tour = Arc::new(tour);
        let file = file.map(|path| (OwnFile::of_tour(path, tour.omissions.clone()), tour.clone()));
        self.drafts.all.push(Draft { file, ..Draft::default() });
        self.change(Step { draft: self.drafts.all.len() - 1, tour, chosen: None, mark }, None);
    }

    pub(super) fn capture(
        &mut self,
        hub: &mut Hub,
        replaced: Option<usize>,
        script: Script,
        showing: Showing,
    ) {
        let capture = hub.ask(Activity::Autosaving, Capture(showing.clone()));
        self.capturing.add((replaced, script, showing), capture);
    }

    pub(in crate::viewer) fn load(&mut self, hub: &mut Hub, path: PathBuf, is_draft: bool) {
        self.loading.cancel();
        let (source, options) = (path.clone(), hub.read_options());
        let load = hub.spawn(Activity::Reading, move |progress| {
            Tour::load(&source, &ReadOptions { progress: progress.clone(), ..options })
        });
        self.loading.add((path, is_draft), load);
    }

    pub(in crate::viewer) fn save(&mut self, hub: &mut Hub, target: SaveTarget) {
        self.drafts.to_save.push_back((self.draft, target));
        self.collect(hub);
    }

    /// Why unsaved stops are not reaching the disk, for as long as they are not.
    pub(in crate::viewer) fn autosave_fault(&self) -> Option<String> {
        self.drafts.fault.clone()
    }

    /// Tries at once to store any draft that has failed, without waiting for its next turn.
    pub(in crate::viewer) fn retry_autosave(&mut self, hub: &mut Hub) {
        self.drafts.failed_at = None;
        self.collect(hub);
    }

    /// They take a second board, so they are drawn only while they are looked at.
    pub(in crate::viewer) fn draw_pictures(&mut self, hub: &mut Hub, is_wanted: bool) {
        if !is_wanted {
            self.drawing.cancel();
        } else if self.drawing.is_empty() && self.lacks_pictures() {
            let (tour, context) = (self.tour.clone(), hub.runner.context().clone());
            let draw = hub.spawn(Activity::Optional, move |progress| {
                Ok(pictures::draw_missing(&tour, &context, progress)?)
            });
            self.drawing.add((), draw);
        }
    }

    pub fn lacks_pictures(&self) -> bool {
        pictures::pictured_stops(&self.tour).iter().any(|stop| stop.picture.get().is_none())
    }

    pub(in crate::viewer) fn collect(&mut self, hub: &mut Hub) {
        while hub.success(&mut self.drawing).is_some() {}
        while let Some(((replaced, script, showing), (bookmark, picture))) =
            hub.success(&mut self.capturing)
        {
            let stop = Stop { bookmark, script, showing, picture: Arc::new(picture.into()) };
            self.take_in(stop, replaced, hub.status.mark);
        }
        while let Some(((path, is_draft), outcome)) = hub.outcome(&mut self.loading) {
            match outcome {
                Ok(tour) => {
                    hub.notices.warn_of(&tour.omissions);
                    self.replace(tour, Some(&*path).filter(|_| !is_draft), hub.status.mark);
                    self.drafts.all[self.draft].supersedes = is_draft.then(|| path.clone());
                    hub.events.push_back(Event::TourRead((!is_draft).then_some(path)));
                }
                Err(error) => hub.events.push_back(Event::Refused(path, error)),
            }
        }
        if self.capturing.is_empty() {
            self.drafts.save(hub);
        }
        self.drafts.keep_safe(hub);
    }

    /// A stop that is replaced keeps its words and its times.
    fn take_in(&mut self, mut stop: Stop, replaced: Option<usize>, mark: EditVersion) {
        let mut tour = Tour::clone(&self.tour);
        let replaced = replaced.filter(|&index| index < tour.stops.len());
        if let Some(old) = replaced.map(|index| tour.stops.remove(index)) {
            stop.script = Script { speed: stop.script.speed, until: None, ..old.script };
            stop.showing.labels = old.showing.labels;
        } else if let Some(last) = tour.stops.last()
            && last.bookmark.origin().id == stop.bookmark.origin().id
        {
            stop.script.fly = DEFAULT_FLIGHT;
        }
        let index = replaced.unwrap_or(tour.stops.len());
        tour.stops.insert(index, stop);
        self.change(
            Step { draft: self.draft, tour: Arc::new(tour), chosen: Some(index), mark },
            None,
        );
    }
}
