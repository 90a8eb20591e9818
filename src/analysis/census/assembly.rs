//! Finds objects whose parts lie in separate clusters, such as a shuttle and its blocks.
//!
//! Clusters are grouped across wider and wider gaps, and a group is kept if it is periodic as a
//! whole. Bystanders that it picked up on the way are split off again.

use super::edges::INTERACTION_RANGE;
use super::index::BoxIndex;
use super::inventory::Status::{self, Absorbed, Calm, Lively, Unexplained};
use super::inventory::{Clump, Inventory};
use super::orbit::Orbit;
use super::shape::{Placed, is_small};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The distances between bounding boxes that are bridged, in turn.
const GAPS: [i64; 9] = [3, 4, 6, 8, 11, 15, 20, 28, 40];

/// Who may be in a group. A bystander that moves differently from the object hides it, so the
/// choosier lists go first.
const COMPANIES: [&[Status]; 4] =
    [&[Unexplained], &[Unexplained, Calm], &[Unexplained, Lively], &[Unexplained, Lively, Calm]];

/// What a search for neighbours costs, in words stepped.
const SEARCH_COST: u64 = 64;

/// A clump of the inventory, moved to its place in the unrolled group.
#[derive(Clone, Copy)]
struct Member {
    id: usize,
    clump: Clump,
}

impl Member {
    fn new(inventory: &Inventory, (id, lap): (usize, CellPos)) -> Self {
        let clump = inventory.clumps[id];
        Self { id, clump: Clump { corner: clump.corner + lap, ..clump } }
    }

    fn meets(self, inventory: &Inventory, rect: CellRect) -> bool {
        inventory.bounds(self.clump).intersection(rect).is_some()
    }
}

pub(super) fn join_scattered_objects(
    inventory: &mut Inventory,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let cluster_count = inventory.clumps.len();
    let clusters = index(inventory, 0..cluster_count);
    rouse_colliding_oscillators(inventory, &clusters, progress)?;
    let mut seeds: Vec<_> =
        (0..cluster_count).filter(|&id| inventory.clumps[id].status != Calm).collect();
    let mut grouper =
        Grouper { clusters, joined: index(inventory, 0..0), last_group: Vec::new(), group: 0 };
    for (company, gap) in COMPANIES.into_iter().flat_map(|company| GAPS.map(|gap| (company, gap))) {
        let clump_count = inventory.clumps.len();
        grouper.joined = index(inventory, cluster_count..clump_count);
        grouper.last_group.resize(clump_count, 0);
        let earlier_passes = grouper.group;
        for &seed in &seeds {
            progress.check()?;
            if inventory.catalogue.is_exhausted() {
                return Ok(());
            }
            let is_new = grouper.last_group[seed] <= earlier_passes;
            if is_new && company.contains(&inventory.clumps[seed].status) {
                let group = grouper.gather(inventory, seed, company, gap, progress)?;
                adopt_if_periodic(inventory, &group);
            }
        }
        seeds.extend(clump_count..inventory.clumps.len());
        seeds.retain(|&id| matches!(inventory.clumps[id].status, Unexplained | Lively));
    }
    Ok(())
}

fn index(inventory: &Inventory, ids: Range<usize>) -> BoxIndex<usize> {
    BoxIndex::new(inventory.grid, ids.map(|id| (inventory.bounds(inventory.clumps[id]), id)))
}

/// Marks as lively each period-2 clump whose other phase upsets its calm neighbours. It may be a
/// passing stage of a larger oscillator, like the two blinkers between a worker bee's eaters.
fn rouse_colliding_oscillators(
    inventory: &mut Inventory,
    clusters: &BoxIndex<usize>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let mut near = Vec::new();
    for id in 0..inventory.clumps.len() {
        let clump = inventory.clumps[id];
        if clump.status != Calm || inventory.cycle(clump).is_none_or(|cycle| cycle.is_still) {
            continue;
        }
        progress.check()?;
        // Both this clump and a neighbour may grow by a cell.
        let range = inventory.bounds(clump).grown(INTERACTION_RANGE + 2);
        near.clear();
        near.extend(
            (clusters.candidates(range).map(|found| Member::new(inventory, found)))
                .filter(|member| member.clump.status == Calm && member.meets(inventory, range)),
        );
        let is_calm =
            |all: Placed| Orbit::find(&all.shape, &inventory.catalogue.law, 2, &mut 0).is_some();
        if !unite(inventory, &near).is_none_or(is_calm) {
            inventory.clumps[id].status = Lively;
        }
    }
    Ok(())
}

struct Grouper {
    clusters: BoxIndex<usize>,
    /// The clumps that earlier passes made.
    joined: BoxIndex<usize>,
    /// For each clump, the latest group that held it.
    last_group: Vec<u32>,
    group: u32,
}

impl Grouper {
    /// Everything linked to `seed`, or nothing if the allowance runs out first.
    fn gather(
        &mut self,
        inventory: &mut Inventory,
        seed: usize,
        company: &[Status],
        gap: i64,
        progress: &Progress,
    ) -> Result<Vec<Member>, Cancelled> {
        self.group += 1;
        self.last_group[seed] = self.group;
        let mut members = vec![Member { id: seed, clump: inventory.clumps[seed] }];
        let mut searched = 0;
        while let Some(&Member { clump, .. }) = members.get(searched) {
            searched += 1;
            // Calm clumps reach nobody, and through them a group would spread over all the ash.
            if clump.status == Calm {
                continue;
            }
            progress.check()?;
            if inventory.catalogue.is_exhausted() {
                return Ok(Vec::new());
            }
            let reach = inventory.bounds(clump).grown(gap);
            inventory.catalogue.charge(SEARCH_COST);
            for found in self.clusters.candidates(reach).chain(self.joined.candidates(reach)) {
                inventory.catalogue.charge(1);
                let other = Member::new(inventory, found);
                if self.last_group[other.id] != self.group
                    && company.contains(&other.clump.status)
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
    let whole = Clump { corner, ..inventory.examine(whole) };
    if inventory.cycle(whole).is_none() {
        return;
    }
    let objects: FxHashSet<_> =
        inventory.pieces(whole).map(|(corner, piece)| (corner, &piece.placed.shape)).collect();
    let is_bystander = |clump: Clump| {
        let mut pieces = inventory.pieces(clump);
        clump.is_identified()
            && pieces.all(|(corner, piece)| objects.contains(&(corner, &piece.placed.shape)))
    };
    let involved: Vec<_> =
        group.iter().copied().filter(|member| !is_bystander(member.clump)).collect();
    let Some(core) = unite(inventory, &involved) else { return };
    let core = inventory.examine(core);
    if core.is_identified() {
        involved.iter().for_each(|member| inventory.clumps[member.id].status = Absorbed);
        inventory.clumps.push(core);
    }
}

/// The cells of two or more members, unless they are spread too widely.
fn unite(inventory: &Inventory, members: &[Member]) -> Option<Placed> {
    let bounds =
        members.iter().map(|member| inventory.bounds(member.clump)).reduce(CellRect::union)?;
    if members.len() < 2 || !is_small(bounds) {
        return None;
    }
    let cells: Vec<_> = members
        .iter()
        .flat_map(|member| inventory.form(member.clump).shape.cells_at(member.clump.corner))
        .collect();
    Some(Placed::from_cells(&cells))
}
