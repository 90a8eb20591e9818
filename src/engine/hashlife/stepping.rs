//! Chooses the leaps that advance a board, and works on them a slice at a time.
//!
//! Each leap is as long as all before it, so a run ends in as many leaps as its length has bits,
//! and a cancelled one keeps at least half of its work.

use super::HashLifeEngine;
use super::kernel::Kernel;
use super::leap::{Interrupted, LEVELS, Leap};
use super::memory::GcOutcome;
use crate::engine::error::BoardError;
use crate::engine::field::Contrast;
use crate::engine::gpu::activity_generations;
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::life::tree::{Leaf, MAX_LEVEL, Node, Root};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

const SLICE: Duration = Duration::from_millis(4);

/// A leap that has lost its cached results this often is shortened. If it is only one generation
/// long, the run stops.
const MAX_LOST_CACHES: u32 = 3;

#[derive(Clone, Copy)]
enum Purpose {
    Running,
    Activity,
}

pub(super) struct LeapPlanner<K> {
    kernel: K,
    /// Whether the rule differs between even and odd generations, as it does under B0.
    alternates: bool,
    /// Gives a short tag to each count of generations that has been asked of a node, with the
    /// parity of its start.
    tags: FxHashMap<(u64, bool), u16>,
    /// For each [`Purpose`], the nodes that its last slice was working on.
    pub unfinished: [Vec<Node>; 2],
    /// No leap is longer than this. It is the number of generations since a leap last had to be
    /// shortened.
    max_leap: u64,
    /// How often the present leap has lost its cached results.
    lost_caches: u32,
}

impl<K: Kernel> LeapPlanner<K> {
    pub fn new(rule: &Rule) -> Self {
        let rules = [0, 1].map(|generation| rule.on_stored_cells(Grid::PLANE, generation));
        Self {
            kernel: K::new(rules.clone()),
            alternates: rules[0] != rules[1],
            tags: FxHashMap::default(),
            unfinished: Default::default(),
            max_leap: 0,
            lost_caches: 0,
        }
    }

    /// Returns the [`Leap::tags`] for a leap.
    fn tags_for(&mut self, generations: u64, starts_odd: bool) -> [u16; LEVELS] {
        let mut last = (0, 0);
        std::array::from_fn(|level| {
            let asked = (u128::from(generations) % (1 << level.saturating_sub(2))) as u64;
            if asked != last.0 {
                let fresh = self.tags.len() as u16 + 1;
                last = (asked, *self.tags.entry((asked, starts_odd)).or_insert(fresh));
            }
            last.1
        })
    }
}

impl<K: Kernel> HashLifeEngine<K> {
    pub(super) fn work_on_leap(&mut self, limit: u64) -> Result<(), BoardError> {
        let longest = 1 << self.planner.max_leap.max(1).ilog2();
        let generations = if self.starts_odd(self.generation) { 1 } else { limit.min(longest) };
        let outcome = self.slice(self.root, self.generation, generations, Purpose::Running);
        if let Ok(root) = outcome {
            if !self.is_on_plane(root) {
                return self.shorten(generations, BoardError::EdgeOfPlane);
            }
            self.planner.max_leap = self.planner.max_leap.saturating_add(generations);
            self.generation += generations;
            self.planner.lost_caches = 0;
            self.set_root(root);
        }
        let collected = self.keep_within_allowance();
        self.planner.lost_caches += u32::from(collected != GcOutcome::NothingLost);
        if outcome.is_ok()
            || (collected != GcOutcome::NotEnough && self.planner.lost_caches <= MAX_LOST_CACHES)
        {
            return Ok(());
        }
        let generation = self.generation;
        let available = self.allowance.reservation.room();
        self.shorten(generations, BoardError::Outgrown { generation, available })
    }

    fn shorten(&mut self, generations: u64, cause: BoardError) -> Result<(), BoardError> {
        self.planner.max_leap = generations / 4;
        self.planner.lost_caches = 0;
        self.planner.unfinished = Default::default();
        if generations > 1 { Ok(()) } else { Err(cause) }
    }

    fn starts_odd(&self, generation: u64) -> bool {
        self.planner.alternates && generation % 2 == 1
    }

    fn is_on_plane(&mut self, root: Root) -> bool {
        root.level < MAX_LEVEL
            || (root.level == MAX_LEVEL
                && (self.summaries.of(&self.forest, root).bounds(root))
                    .is_none_or(|live| Grid::PLANE.extent().encloses(live)))
    }

    /// Says whether the live cells that are about to change have been marked.
    pub(super) fn look_ahead(&mut self) -> bool {
        let mut left = activity_generations(&self.rule);
        let mut ahead = Ok(self.root);
        if self.starts_odd(self.generation) {
            left -= 1;
            ahead = self.slice(self.root, 1, 1, Purpose::Activity);
        }
        let marked = match ahead.and_then(|root| self.slice(root, 0, left, Purpose::Activity)) {
            Ok(ahead) => self.forest.merged(self.root, ahead, |now, later| {
                now.merged(later, |now, later| now ^ later).within(&now.live())
            }),
            Err(Interrupted) if self.keep_within_allowance() == GcOutcome::NothingLost => {
                return false;
            }
            // A board with no room to look ahead is still drawn.
            Err(Interrupted) => Root::EMPTY,
        };
        self.set_heat(Contrast::Activity, marked);
        true
    }

    fn slice(
        &mut self,
        root: Root,
        from: u64,
        generations: u64,
        purpose: Purpose,
    ) -> Result<Root, Interrupted> {
        if self.planner.tags.len() > usize::from(u16::MAX) - LEVELS {
            self.planner.tags.clear();
            self.forest.forget_results();
        }
        let started = Instant::now();
        let starts_odd = self.starts_odd(from);
        let tags = self.planner.tags_for(generations, starts_odd);
        let unfinished = &mut self.planner.unfinished[purpose as usize];
        unfinished.clear();
        let mut leap = Leap {
            forest: &mut self.forest,
            kernel: &mut self.planner.kernel,
            tags,
            starts_odd,
            deadline: started + SLICE,
            max_bytes: self.allowance.bytes(),
            unfinished,
            nodes_done: 0,
        };
        let outcome = leap.run(root, generations);
        self.busy_time += started.elapsed();
        outcome
    }
}
