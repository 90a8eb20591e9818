//! Takes the inventory of a board, including objects whose parts lie in separate clusters, such as
//! a shuttle and its blocks.
//!
//! Clusters are grouped across wider and wider gaps, and a group is kept if it is periodic as a
//! whole. Bystanders that it picked up on the way are split off again.

use super::catalogue::Catalogue;
use super::clusters;
use super::edges::{self, INTERACTION_RANGE};
use super::index::BoxIndex;
use super::inventory::Status::{self, Active, Aperiodic, Ash, Merged};
use super::inventory::{Candidate, Inventory};
use super::orbit::Orbit;
use super::rule::CensusRule;
use super::shape::{MAX_SIDE, Placed, is_small};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Pattern;
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Each pass bridges one of these distances between bounding boxes.
const GAPS: [i64; 9] = [3, 4, 6, 8, 11, 15, 20, 28, 40];

/// The candidates that each round of passes may put in a group. A bystander that moves differently
/// from an object hides it, so the stricter lists come first.
const ALLOWED_STATUSES: [&[Status]; 4] =
    [&[Aperiodic], &[Aperiodic, Ash], &[Aperiodic, Active], &[Aperiodic, Active, Ash]];

/// The number of words that each of the two stages may step in search of long periods and scattered
/// objects. Only chaos uses this up, so the time spent on chaos is proportional to its area.
const BASE_WORK: u64 = 6_000_000;
const WORK_PER_BLOCK: u64 = 500;

/// The cost of a search for neighbours, as a number of words stepped.
const SEARCH_COST: u64 = 64;

/// A candidate of the inventory, moved to its place in the unrolled group.
#[derive(Clone, Copy)]
struct Member {
    id: usize,
    candidate: Candidate,
}

impl Member {
    fn new(inventory: &Inventory, id: usize, copy_offset: CellPos) -> Self {
        let candidate = inventory.candidates[id];
        Self { id, candidate: Candidate { corner: candidate.corner + copy_offset, ..candidate } }
    }

    fn meets(self, inventory: &Inventory, rect: CellRect) -> bool {
        inventory.bounds(self.candidate).intersection(rect).is_some()
    }
}

/// With `within`, the inventory covers at least every object that has a cell there.
pub(super) fn take_inventory(
    pattern: &Pattern,
    rule: CensusRule,
    within: Option<CellRect>,
    progress: &Progress,
) -> Result<Inventory, Cancelled> {
    let grid = pattern.grid;
    let catalogue = Catalogue::new(rule);
    let mut inventory = Inventory { grid, catalogue, candidates: Vec::new() };
    let work_limit = BASE_WORK + WORK_PER_BLOCK * pattern.cells.blocks().len() as u64;
    let region = within.map(|rect| edges::surroundings(grid, rect, MAX_SIDE));

    inventory.catalogue.allow(work_limit);
    clusters::for_each(pattern, region, progress, |cluster| {
        let candidate = inventory.examine(cluster);
        inventory.candidates.push(candidate);
    })?;
    inventory.catalogue.allow(work_limit);
    join_scattered_objects(&mut inventory, progress)?;
    Ok(inventory)
}

fn join_scattered_objects(inventory: &mut Inventory, progress: &Progress) -> Result<(), Cancelled> {
    let cluster_count = inventory.candidates.len();
    let clusters = index(inventory, 0..cluster_count);
    mark_colliding_oscillators(inventory, &clusters, progress)?;
    let mut seeds: Vec<_> =
        (0..cluster_count).filter(|&id| inventory.candidates[id].status != Ash).collect();
    let mut grouper =
        Grouper { clusters, joined: index(inventory, 0..0), last_group: Vec::new(), group: 0 };
    for (allowed, gap) in
        ALLOWED_STATUSES.into_iter().flat_map(|allowed| GAPS.map(|gap| (allowed, gap)))
    {
        let candidate_count = inventory.candidates.len();
        grouper.joined = index(inventory, cluster_count..candidate_count);
        grouper.last_group.resize(candidate_count, 0);
        let earlier_passes = grouper.group;
        for &seed in &seeds {
            progress.check()?;
            if inventory.catalogue.is_exhausted() {
                return Ok(());
            }
            let is_new = grouper.last_group[seed] <= earlier_passes;
            if is_new && allowed.contains(&inventory.candidates[seed].status) {
                let group = grouper.gather(inventory, seed, allowed, gap, progress)?;
                adopt_if_periodic(inventory, &group);
            }
        }
        seeds.extend(candidate_count..inventory.candidates.len());
        seeds.retain(|&id| matches!(inventory.candidates[id].status, Aperiodic | Active));
    }
    Ok(())
}

fn index(inventory: &Inventory, ids: Range<usize>) -> BoxIndex<usize> {
    BoxIndex::new(inventory.grid, ids.map(|id| (inventory.bounds(inventory.candidates[id]), id)))
}

/// Marks as active each period-2 candidate whose other phase disturbs the ash beside it. It may be
/// a passing stage of a larger oscillator, like the two blinkers between a worker bee's eaters.
fn mark_colliding_oscillators(
    inventory: &mut Inventory,
    clusters: &BoxIndex<usize>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let mut near = Vec::new();
    for id in 0..inventory.candidates.len() {
        let candidate = inventory.candidates[id];
        if candidate.status != Ash
            || inventory.periodicity(candidate).is_none_or(|periodicity| periodicity.is_still)
        {
            continue;
        }
        progress.check()?;
        // Both this candidate and a neighbour may grow by a cell.
        let range = inventory.bounds(candidate).padded(INTERACTION_RANGE + 2);
        near.clear();
        near.extend(
            (clusters.near(range).map(|(id, offset)| Member::new(inventory, id, offset)))
                .filter(|member| member.candidate.status == Ash && member.meets(inventory, range)),
        );
        let is_ash =
            |all: Placed| Orbit::find(&all.shape, &inventory.catalogue.rule, 2, &mut 0).is_some();
        if !unite(inventory, &near).is_none_or(is_ash) {
            inventory.candidates[id].status = Active;
        }
    }
    Ok(())
}

struct Grouper {
    clusters: BoxIndex<usize>,
    /// The candidates that earlier passes made.
    joined: BoxIndex<usize>,
    /// For each candidate, the number of the latest group that held it.
    last_group: Vec<u32>,
    group: u32,
}

impl Grouper {
    /// Returns everything that is linked to `seed`, or nothing if the work limit is reached first.
    fn gather(
        &mut self,
        inventory: &mut Inventory,
        seed: usize,
        allowed: &[Status],
        gap: i64,
        progress: &Progress,
    ) -> Result<Vec<Member>, Cancelled> {
        self.group += 1;
        self.last_group[seed] = self.group;
        let mut members = vec![Member { id: seed, candidate: inventory.candidates[seed] }];
        let mut searched = 0;
        while let Some(&Member { candidate, .. }) = members.get(searched) {
            searched += 1;
            // Ash does not extend a group, or the group would spread over the whole board.
            if candidate.status == Ash {
                continue;
            }
            progress.check()?;
            if inventory.catalogue.is_exhausted() {
                return Ok(Vec::new());
            }
            let reach = inventory.bounds(candidate).padded(gap);
            inventory.catalogue.charge(SEARCH_COST);
            for (id, offset) in self.clusters.near(reach).chain(self.joined.near(reach)) {
                inventory.catalogue.charge(1);
                let other = Member::new(inventory, id, offset);
                if self.last_group[other.id] != self.group
                    && allowed.contains(&other.candidate.status)
                    && other.meets(inventory, reach)
                {
                    self.last_group[other.id] = self.group;
                    members.push(other);
                }
            }
        }
        Ok(members)
    }
}

fn adopt_if_periodic(inventory: &mut Inventory, group: &[Member]) {
    let Some(whole) = unite(inventory, group) else { return };
    inventory.catalogue.charge(whole.shape.population());
    let corner = whole.corner;
    let whole = Candidate { corner, ..inventory.examine(whole) };
    if inventory.periodicity(whole).is_none() {
        return;
    }
    let objects: FxHashSet<_> =
        inventory.pieces(whole).map(|(corner, piece)| (corner, &piece.placed.shape)).collect();
    let is_bystander = |candidate: Candidate| {
        let mut pieces = inventory.pieces(candidate);
        candidate.is_identified()
            && pieces.all(|(corner, piece)| objects.contains(&(corner, &piece.placed.shape)))
    };
    let involved: Vec<_> =
        group.iter().copied().filter(|member| !is_bystander(member.candidate)).collect();
    let Some(core) = unite(inventory, &involved) else { return };
    let core = inventory.examine(core);
    if core.is_identified() {
        involved.iter().for_each(|member| inventory.candidates[member.id].status = Merged);
        inventory.candidates.push(core);
    }
}

/// Returns the cells of two or more members, unless they are spread too widely.
fn unite(inventory: &Inventory, members: &[Member]) -> Option<Placed> {
    let bounds =
        members.iter().map(|member| inventory.bounds(member.candidate)).reduce(CellRect::union)?;
    if members.len() < 2 || !is_small(bounds) {
        return None;
    }
    let cells_of =
        |&Member { candidate, .. }| inventory.shape(candidate).cells_at(candidate.corner);
    Some(members.iter().flat_map(cells_of).collect())
}
