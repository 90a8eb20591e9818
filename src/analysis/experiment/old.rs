//! The old forms of this module's API, until their callers have moved.
#![allow(dead_code)]

pub(crate) use super::hunt::KindTotal as Find;
use super::summary::{Measure, Spread, Summary};
pub(crate) use super::sweep::{SweepBoard as World, SweepRow as Row};
use crate::{Context, Progress};
use anyhow::Result;

impl super::sweep::Sweep {
    pub(crate) fn run(
        &self,
        context: &Context,
        _: bool,
        progress: &Progress,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        self.rows(context, progress).try_for_each(|row| take(row?))
    }
}

impl super::hunt::Hunt {
    pub fn sorted(&self) -> [Vec<&Find>; 2] {
        [self.objects(), self.machines()]
    }
}

impl Summary {
    pub fn add(&mut self, row: &Row) -> (usize, f64) {
        let position = self.record(row);
        (position.series, position.x)
    }

    pub fn curves(&self, measure: Measure) -> Vec<(&str, Vec<(f64, Spread)>)> {
        let series = self.series(measure).into_iter();
        series.map(|it| (it.name, it.points.iter().map(|it| (it.x, it.spread)).collect())).collect()
    }
}
