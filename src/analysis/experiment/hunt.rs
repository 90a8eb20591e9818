//! One census over many soups. It keeps a count and one place for each kind, and no board.

use super::sweep::{Row, Sweep};
use crate::analysis::census::{self, Census, Kind};
use crate::engine::Context;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use anyhow::{Result, bail};
use indexmap::IndexMap;
use parking_lot::Mutex;
use std::cmp::Reverse;

/// A kind, and the first soup that had it.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    /// With one example, which is on that board at that generation.
    pub kind: Kind,
    pub count: u64,
    pub board: SoupSpec,
    pub generation: u64,
}

#[derive(Default)]
pub(crate) struct Hunt {
    pub soups: u64,
    /// The latest at which any was counted.
    pub generation: u64,
    pub unidentified_cells: u128,
    finds: IndexMap<String, Find>,
    machines: IndexMap<String, Find>,
}

impl Hunt {
    /// Adds to `hunt` as it goes, so that it can be looked at meanwhile.
    pub fn run(
        hunt: &Mutex<Self>,
        sweep: &Sweep,
        context: &Context,
        progress: &Progress,
    ) -> Result<()> {
        if let Some(reason) = sweep.worlds.iter().find_map(|world| census::exclusion(&world.rule)) {
            bail!(reason);
        }
        sweep.run(context, true, progress, |Row { board, ending }| {
            let (cells, generation) = (ending.cells.unwrap_or_default(), ending.generation);
            let pattern = Pattern {
                cells,
                rule: board.rule.clone(),
                grid: board.grid,
                generation,
                ..Pattern::default()
            };
            let census = census::take(&pattern, None, &progress.without_reports())?;
            hunt.lock().add(board, census);
            Ok(())
        })
    }

    fn add(&mut self, board: SoupSpec, census: Census) {
        let Census { generation, unidentified_cells, kinds, machines, .. } = census;
        (self.soups, self.generation) = (self.soups + 1, self.generation.max(generation));
        self.unidentified_cells += unidentified_cells;
        for (known, kinds) in [(&mut self.finds, kinds), (&mut self.machines, machines)] {
            for kind in kinds {
                let (count, entry) = (kind.count(), known.entry(kind.apgcode.clone()));
                let first = || Find {
                    kind: kind.with_one_example(),
                    count: 0,
                    board: board.clone(),
                    generation,
                };
                entry.or_insert_with(first).count += count;
            }
        }
    }

    /// The objects, and then the guns and puffers. Each are commonest first, then by apgcode.
    pub fn sorted(&self) -> [Vec<&Find>; 2] {
        [&self.finds, &self.machines].map(|finds| {
            let mut finds = Vec::from_iter(finds.values());
            finds.sort_by_key(|find| (Reverse(find.count), &find.kind.apgcode));
            finds
        })
    }
}
