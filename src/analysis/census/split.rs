//! Splits a periodic pattern into as many objects as can each run alone unchanged.
//!
//! Cells that touch, and cells that give birth to others, form strands through time. One strand
//! can affect another only by crowding a dead cell that would otherwise be born.

use super::disjoint::DisjointSets;
use super::orbit::Orbit;
use super::rule::CensusRule;
use super::shape::Placed;
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// How many crowded cells the search may inspect before it stops trying alternatives.
const SEARCH_LIMIT: usize = 200_000;

/// A dead cell that stays dead, although it has live neighbours in several strands.
#[derive(PartialEq, Eq, Hash)]
struct CrowdedCell {
    /// Only the parity of the time matters.
    time: usize,
    neighbours: Vec<Neighbour>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Neighbour {
    strand: usize,
    /// The neighbour's bit in the 3x3 block.
    bit: u16,
}

/// A part that must be merged with one of the `supporters`, which hold back one of its births.
struct Dependency {
    part: usize,
    supporters: Vec<usize>,
}

/// Returns the first phase of each object.
pub(super) fn into_objects(orbit: &Orbit) -> Vec<Placed> {
    let mut strands = DisjointSets::default();
    let first = Islands::of(&orbit.phases[0], &orbit.rule, &mut strands);
    let crowded = trace(orbit, &first, &mut strands);

    // Numbering the strands afresh keeps the copies that the search makes small.
    let mut numbers = BTreeMap::new();
    let mut number = |island: usize| {
        let next = numbers.len();
        *numbers.entry(strands.find(island)).or_insert(next)
    };
    let cells = orbit.phases[0].cells();
    let cells: Vec<_> = cells.filter_map(|cell| Some((cell, number(first.at(cell)?)))).collect();
    let mut distinct = FxHashSet::default();
    for mut cell in crowded {
        cell.neighbours.iter_mut().for_each(|it| it.strand = number(it.strand));
        if cell.neighbours.iter().any(|it| it.strand != cell.neighbours[0].strand) {
            distinct.insert(cell);
        }
    }

    let crowded: Vec<_> = distinct.into_iter().collect();
    let mut parts = finest_partition(DisjointSets::new(numbers.len()), &crowded, &orbit.rule);
    let mut objects: BTreeMap<usize, Vec<CellPos>> = BTreeMap::new();
    for (cell, strand) in cells {
        objects.entry(parts.find(strand)).or_default().push(cell);
    }
    objects.values().map(|cells| Placed::from_cells(cells)).collect()
}

/// Joins the islands of each phase to their parents, and lists the cells crowded by several.
fn trace(orbit: &Orbit, first: &Islands, strands: &mut DisjointSets) -> Vec<CrowdedCell> {
    let mut crowded = Vec::new();
    let mut now = first.clone();
    for (time, phase) in orbit.phases.iter().enumerate() {
        let next = match orbit.phases.get(time + 1) {
            Some(next) => Islands::of(next, &orbit.rule, strands),
            None => {
                Islands { bounds: first.bounds.translated(orbit.displacement), ..first.clone() }
            }
        };
        for cell in phase.cells() {
            let Some(island) = now.at(cell) else { continue };
            for (near, _) in orbit.rule.around(cell) {
                if let Some(child) = next.at(near) {
                    strands.join(island, child);
                } else if now.at(near).is_none() {
                    let around = orbit.rule.around(near);
                    let neighbours = around
                        .filter_map(|(cell, bit)| Some(Neighbour { strand: now.at(cell)?, bit }));
                    if neighbours.clone().any(|other| other.strand > island) {
                        let time = if orbit.rule.alternates_background() { time % 2 } else { 0 };
                        crowded.push(CrowdedCell { time, neighbours: neighbours.collect() });
                    }
                }
            }
        }
        now = next;
    }
    crowded
}

/// Merges as few parts as it can, so that no part alone gives birth at a crowded cell.
fn finest_partition(
    strands: DisjointSets,
    crowded: &[CrowdedCell],
    rule: &CensusRule,
) -> DisjointSets {
    let mut best = DisjointSets::default();
    let mut open = vec![strands];
    let mut inspected = 0;
    while let Some(mut parts) = open.pop() {
        loop {
            let count = parts.count();
            let mut choice = None;
            for cell in crowded {
                let Some(dependency) = cell.dependency(&mut parts, rule) else { continue };
                if dependency.supporters.len() == 1 || inspected > SEARCH_LIMIT {
                    parts.join(dependency.part, dependency.supporters[0]);
                } else {
                    choice = Some(dependency);
                }
            }
            inspected += crowded.len() + count;
            if parts.count() <= best.count() {
                break;
            }
            if parts.count() < count {
                continue;
            }
            match choice {
                None => best = parts,
                Some(Dependency { part, supporters }) => {
                    open.extend(supporters.into_iter().map(|supporter| {
                        let mut merged = parts.clone();
                        merged.join(part, supporter);
                        merged
                    }))
                }
            }
            break;
        }
    }
    best
}

impl CrowdedCell {
    /// Looks for a part that would give birth here if it ran alone.
    fn dependency(&self, parts: &mut DisjointSets, rule: &CensusRule) -> Option<Dependency> {
        let mut neighbours = self.neighbours.clone();
        neighbours.iter_mut().for_each(|it| it.strand = parts.find(it.strand));
        neighbours.sort_unstable();
        let by_part = || neighbours.chunk_by(|a, b| a.strand == b.strand);
        let block = |own: &[Neighbour]| own.iter().map(|it| it.bit).sum();
        let part = by_part().find(|own| rule.is_alive_next(self.time, block(own)))?[0].strand;
        let mut supporters = Vec::from_iter(by_part().map(|own| own[0].strand));
        supporters.retain(|&other| other != part);
        (!supporters.is_empty()).then_some(Dependency { part, supporters })
    }
}

/// One phase, with a label for each set of touching cells.
#[derive(Clone)]
struct Islands {
    bounds: CellRect,
    labels: Vec<Option<u32>>,
}

impl Islands {
    fn of(phase: &Placed, rule: &CensusRule, strands: &mut DisjointSets) -> Self {
        const UNVISITED: Option<u32> = Some(u32::MAX);
        let bounds = phase.bounds();
        let mut labels = vec![None; (bounds.width * bounds.height) as usize];
        let slots = phase.cells().filter_map(|cell| slot(bounds, cell));
        slots.for_each(|slot| labels[slot] = UNVISITED);
        let mut open = Vec::new();
        for start in phase.cells() {
            let mut label = None;
            open.push(start);
            while let Some(cell) = open.pop() {
                if let Some(slot) = slot(bounds, cell).filter(|&slot| labels[slot] == UNVISITED) {
                    labels[slot] = Some(*label.get_or_insert_with(|| strands.add() as u32));
                    open.extend(rule.around(cell).map(|(near, _)| near));
                }
            }
        }
        Self { bounds, labels }
    }

    fn at(&self, cell: CellPos) -> Option<usize> {
        self.labels[slot(self.bounds, cell)?].map(|label| label as usize)
    }
}

fn slot(bounds: CellRect, cell: CellPos) -> Option<usize> {
    let index = (cell.y - bounds.y) * bounds.width + cell.x - bounds.x;
    bounds.contains(cell).then_some(index as usize)
}
