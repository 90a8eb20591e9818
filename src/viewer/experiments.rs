//! The rule gallery, and sweeps and hunts, which run in the background and are shown as they go.

use super::board_client::BoardClient;
use super::rule_gallery::RuleGallery;
use super::tasks::{Activity, Latest, Tasks};
use crate::analysis::experiment::{Hunt, PlotPosition, Summary, Sweep, SweepRow};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::Arc;

/// The window keeps every row of a sweep, so that any can be clicked on.
const MAX_ROWS: u64 = 100_000;

#[derive(Clone, Debug)]
pub(crate) enum ExperimentCommand {
    ShowNearbyRules,
    ShowRandomRules,
    RunSweep(Sweep),
    RunHunt(Sweep),
}

pub(crate) struct SweepResults {
    pub summary: Summary,
    pub rows: Vec<PlottedRow>,
}

pub(crate) struct PlottedRow {
    pub row: SweepRow,
    pub position: PlotPosition,
}

#[derive(Default)]
pub(crate) struct Experiments {
    pub gallery: RuleGallery,
    pub sweep: Option<Arc<Mutex<SweepResults>>>,
    pub hunt: Option<Arc<Mutex<Hunt>>>,
    /// Only one sweep or hunt runs at a time, because two would only share the GPU.
    running: Latest,
}

impl Experiments {
    pub(super) fn execute(
        &mut self,
        command: ExperimentCommand,
        board: &BoardClient,
        tasks: &Tasks,
    ) -> Result<()> {
        let context = board.runner.context().clone();
        match command {
            ExperimentCommand::ShowNearbyRules => self.gallery.show_neighbours(&board.status.rule),
            ExperimentCommand::ShowRandomRules => self.gallery.show_random(),
            ExperimentCommand::RunSweep(sweep) => {
                sweep.check_size(MAX_ROWS)?;
                let results = SweepResults { summary: Summary::of(&sweep), rows: Vec::new() };
                let results = self.sweep.insert(Arc::new(results.into())).clone();
                let task = tasks.spawn(Activity::Sweeping, move |progress| {
                    for row in sweep.rows(&context, progress) {
                        let row = row?;
                        let mut results = results.lock();
                        let position = results.summary.record(&row);
                        results.rows.push(PlottedRow { row, position });
                    }
                    Ok(())
                });
                tasks.detach(self.running.replace(task));
            }
            ExperimentCommand::RunHunt(sweep) => {
                sweep.check_size(Sweep::MAX_BOARDS)?;
                let hunt = self.hunt.insert(Arc::default()).clone();
                let task = tasks.spawn(Activity::Sweeping, move |progress| {
                    Hunt::run(&hunt, &sweep, &context, progress)
                });
                tasks.detach(self.running.replace(task));
            }
        }
        Ok(())
    }
}
