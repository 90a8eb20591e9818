//! Sweeps and hunts, run in the background and looked at as they go.

use super::hub::Hub;
use super::tasks::{Activity, Awaited};
use crate::analysis::experiment::{Hunt, Row, Summary, Sweep};
use parking_lot::Mutex;
use std::sync::Arc;

/// The window keeps every row of a sweep, to be clicked on.
const MAX_ROWS: u64 = 100_000;

pub(crate) struct SweepResults {
    pub summary: Summary,
    /// Each with its curve, and its place on the axis.
    pub rows: Vec<(Row, usize, f64)>,
}

#[derive(Default)]
pub(crate) struct Experiments {
    pub results: Option<Arc<Mutex<SweepResults>>>,
    pub hunt: Option<Arc<Mutex<Hunt>>>,
    running: Awaited<(), ()>,
}

impl Experiments {
    /// One at a time, since they would only share the GPU.
    fn admit(&self, hub: &mut Hub, sweep: &Sweep, most_boards: u64) -> bool {
        let verdict = sweep.check_size(most_boards).inspect(|()| self.running.cancel());
        verdict.map_err(|error| hub.notices.report(error)).is_ok()
    }

    pub(super) fn sweep(&mut self, hub: &mut Hub, sweep: Sweep) {
        if self.admit(hub, &sweep, MAX_ROWS) {
            let results = SweepResults { summary: Summary::of(&sweep), rows: Vec::new() };
            let results = self.results.insert(Arc::new(results.into())).clone();
            let (context, take) = (hub.runner.context().clone(), move |row: Row| {
                let results = &mut *results.lock();
                let (curve, place) = results.summary.add(&row);
                results.rows.push((row, curve, place));
                Ok(())
            });
            let run = hub.spawn(Activity::Sweeping, move |progress| {
                sweep.run(&context, false, progress, take)
            });
            self.running.add((), run);
        }
    }

    pub(super) fn hunt(&mut self, hub: &mut Hub, sweep: Sweep) {
        if self.admit(hub, &sweep, Sweep::MAX_BOARDS) {
            let (hunt, context) =
                (self.hunt.insert(Arc::default()).clone(), hub.runner.context().clone());
            let run = hub.spawn(Activity::Sweeping, move |progress| {
                Hunt::run(&hunt, &sweep, &context, progress)
            });
            self.running.add((), run);
        }
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while hub.success(&mut self.running).is_some() {}
    }
}
