//! Finds objects whose parts lie in separate clusters, such as a shuttle and its blocks.
//!
//! Clusters are grouped across wider and wider gaps, and a group is kept if it is periodic as a
//! whole. Bystanders that it picked up on the way are split off again.

use super::edges::INTERACTION_RANGE;
use super::index::BoxIndex;
use super::orbit::Orbit;
use super::shape::{Placed, is_small};
use super::survey::Status::{self, Absorbed, Calm, Lively, Unexplained};
use super::survey::{Clump, Survey};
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

/// A clump of the survey, moved to its place in the unrolled group.
#[derive(Clone, Copy)]
struct Member {
    id: usize,
    clump: Clump,
}

impl Member {
    fn new(survey: &Survey, (id, lap): (usize, CellPos)) -> Self {
        let clump = survey.clumps[id];
        Self { id, clump: Clump { corner: clump.corner + lap, ..clump } }
    }

    fn meets(self, survey: &Survey, rect: CellRect) -> bool {
        survey.bounds(self.clump).intersection(rect).is_some()
    }
}

pub(super) fn join_scattered_objects(
    survey: &mut Survey,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let cluster_count = survey.clumps.len();
    let clusters = index(survey, 0..cluster_count);
    rouse_colliding_oscillators(survey, &clusters, progress)?;
    let mut seeds: Vec<_> =
        (0..cluster_count).filter(|&id| survey.clumps[id].status != Calm).collect();
    let mut grouper =
        Grouper { clusters, joined: index(survey, 0..0), last_group: Vec::new(), group: 0 };
    for (company, gap) in COMPANIES.into_iter().flat_map(|company| GAPS.map(|gap| (company, gap))) {
        let clump_count = survey.clumps.len();
        grouper.joined = index(survey, cluster_count..clump_count);
        grouper.last_group.resize(clump_count, 0);
        let earlier_passes = grouper.group;
        for &seed in &seeds {
            progress.check()?;
            if survey.catalogue.is_exhausted() {
                return Ok(());
            }
            let is_new = grouper.last_group[seed] <= earlier_passes;
            if is_new && company.contains(&survey.clumps[seed].status) {
                let group = grouper.gather(survey, seed, company, gap, progress)?;
                adopt_if_periodic(survey, &group);
            }
        }
        seeds.extend(clump_count..survey.clumps.len());
        seeds.retain(|&id| matches!(survey.clumps[id].status, Unexplained | Lively));
    }
    Ok(())
}

fn index(survey: &Survey, ids: Range<usize>) -> BoxIndex<usize> {
    BoxIndex::new(survey.grid, ids.map(|id| (survey.bounds(survey.clumps[id]), id)))
}

/// Marks as lively each period-2 clump whose other phase upsets its calm neighbours. It may be a
/// passing stage of a larger oscillator, like the two blinkers between a worker bee's eaters.
fn rouse_colliding_oscillators(
    survey: &mut Survey,
    clusters: &BoxIndex<usize>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let mut near = Vec::new();
    for id in 0..survey.clumps.len() {
        let clump = survey.clumps[id];
        if clump.status != Calm || survey.cycle(clump).is_none_or(|cycle| cycle.is_still) {
            continue;
        }
        progress.check()?;
        // Both this clump and a neighbour may grow by a cell.
        let range = survey.bounds(clump).grown(INTERACTION_RANGE + 2);
        near.clear();
        near.extend(
            (clusters.candidates(range).map(|found| Member::new(survey, found)))
                .filter(|member| member.clump.status == Calm && member.meets(survey, range)),
        );
        let is_calm =
            |all: Placed| Orbit::find(&all.shape, survey.catalogue.law, 2, &mut 0).is_some();
        if !unite(survey, &near).is_none_or(is_calm) {
            survey.clumps[id].status = Lively;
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
        survey: &mut Survey,
        seed: usize,
        company: &[Status],
        gap: i64,
        progress: &Progress,
    ) -> Result<Vec<Member>, Cancelled> {
        self.group += 1;
        self.last_group[seed] = self.group;
        let mut members = vec![Member { id: seed, clump: survey.clumps[seed] }];
        let mut searched = 0;
        while let Some(&Member { clump, .. }) = members.get(searched) {
            searched += 1;
            // Calm clumps reach nobody, and through them a group would spread over all the ash.
            if clump.status == Calm {
                continue;
            }
            progress.check()?;
            if survey.catalogue.is_exhausted() {
                return Ok(Vec::new());
            }
            let reach = survey.bounds(clump).grown(gap);
            survey.catalogue.charge(SEARCH_COST);
            for found in self.clusters.candidates(reach).chain(self.joined.candidates(reach)) {
                survey.catalogue.charge(1);
                let other = Member::new(survey, found);
                if self.last_group[other.id] != self.group
                    && company.contains(&other.clump.status)
                    && other.meets(survey, reach)
                {
                    self.last_group[other.id] = self.group;
                    members.push(other);
                }
            }
        }
        Ok(members)
    }
}

fn adopt_if_periodic(survey: &mut Survey, group: &[Member]) {
    let Some(whole) = unite(survey, group) else { return };
    survey.catalogue.charge(whole.shape.population());
    let corner = whole.corner;
    let whole = Clump { corner, ..survey.examine(whole) };
    if survey.cycle(whole).is_none() {
        return;
    }
    let objects: FxHashSet<_> =
        survey.pieces(whole).map(|(corner, piece)| (corner, &piece.placed.shape)).collect();
    let is_bystander = |clump: Clump| {
        let mut pieces = survey.pieces(clump);
        clump.is_identified()
            && pieces.all(|(corner, piece)| objects.contains(&(corner, &piece.placed.shape)))
    };
    let involved: Vec<_> =
        group.iter().copied().filter(|member| !is_bystander(member.clump)).collect();
    let Some(core) = unite(survey, &involved) else { return };
    let core = survey.examine(core);
    if core.is_identified() {
        involved.iter().for_each(|member| survey.clumps[member.id].status = Absorbed);
        survey.clumps.push(core);
    }
}

/// The cells of two or more members, unless they are spread too widely.
fn unite(survey: &Survey, members: &[Member]) -> Option<Placed> {
    let bounds =
        members.iter().map(|member| survey.bounds(member.clump)).reduce(CellRect::union)?;
    if members.len() < 2 || !is_small(bounds) {
        return None;
    }
    let cells: Vec<_> = members
        .iter()
        .flat_map(|member| survey.form(member.clump).shape.cells_at(member.clump.corner))
        .collect();
    Some(Placed::from_cells(&cells))
}
