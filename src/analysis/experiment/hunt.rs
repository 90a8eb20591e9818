//! A hunt is one census over many soups. It keeps a count and one example of each kind of object.

use super::sweep::{Sweep, SweepRow};
use crate::analysis::census::{self, Census, ObjectKind};
use crate::engine::Context;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use anyhow::Result;
use parking_lot::Mutex;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many objects of one kind a hunt has found, and the first soup that had one.
#[derive(Clone, Debug)]
pub(crate) struct KindTotal {
    /// This has one example, which is on `board` at `generation`.
    pub kind: ObjectKind,
    pub count: u64,
    pub board: SoupSpec,
    pub generation: u64,
}

#[derive(Default)]
pub(crate) struct Hunt {
    pub soups: u64,
    /// The latest generation at which any soup was counted.
    pub generation: u64,
    pub unidentified_cells: u128,
    /// The keys of both maps are apgcodes.
    objects: BTreeMap<String, KindTotal>,
    machines: BTreeMap<String, KindTotal>,
}

impl Hunt {
    /// Adds to `hunt` after each soup, so that another thread can show it meanwhile.
    pub fn run(
        hunt: &Mutex<Self>,
        sweep: &Sweep,
        context: &Context,
        progress: &Progress,
    ) -> Result<()> {
        sweep.boards.iter().try_for_each(|board| census::check_rule(&board.rule))?;
        for row in sweep.rows(context, progress).with_cells() {
            let SweepRow { board, outcome } = row?;
            let pattern = Pattern {
                cells: outcome.cells.unwrap_or_default(),
                rule: board.rule.clone(),
                grid: board.grid,
                generation: outcome.generation,
                ..Pattern::default()
            };
            let census = census::census(&pattern, &progress.without_reports())?;
            hunt.lock().add(&board, census);
        }
        Ok(())
    }

    fn add(&mut self, board: &SoupSpec, census: Census) {
        let Census { generation, unidentified_cells, kinds, machines, .. } = census;
        self.soups += 1;
        self.generation = self.generation.max(generation);
        self.unidentified_cells += unidentified_cells;
        for (totals, kinds) in [(&mut self.objects, kinds), (&mut self.machines, machines)] {
            for kind in kinds {
                let count = kind.count();
                let total = totals.entry(kind.apgcode.clone()).or_insert_with(|| KindTotal {
                    kind: kind.with_one_example(),
                    count: 0,
                    board: board.clone(),
                    generation,
                });
                total.count += count;
            }
        }
    }

    /// Lists the still lifes, oscillators and spaceships, commonest first and then by apgcode.
    pub fn objects(&self) -> Vec<&KindTotal> {
        commonest_first(&self.objects)
    }

    /// Lists the guns and puffers, in the same order.
    pub fn machines(&self) -> Vec<&KindTotal> {
        commonest_first(&self.machines)
    }
}

fn commonest_first(totals: &BTreeMap<String, KindTotal>) -> Vec<&KindTotal> {
    let mut totals = Vec::from_iter(totals.values());
    totals.sort_by_key(|total| Reverse(total.count));
    totals
}
