//! Takes a census, and looks up its objects by name or by position.

use super::assembly::take_inventory;
use super::index::BoxIndex;
use super::kind::{Location, ObjectKind};
use super::rule::CensusRule;
use super::shape::MAX_SIDE;
use super::{edges, machines};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use std::cmp::Reverse;

/// A tree is refused if its cells would take more than this as blocks. Counting takes several times
/// as much.
const MAX_EXPANDED_BYTES: u64 = 1 << 30;

/// The objects that were on a board at one generation.
#[derive(Clone, Debug)]
pub struct Census {
    /// The generation of the pattern that was counted.
    pub generation: u64,
    /// The rule under which the objects repeat.
    pub rule: Rule,
    /// The number of live cells that belong to none of the objects in `kinds`.
    pub unidentified_cells: u128,
    /// The still lifes, oscillators and spaceships, commonest first and then by apgcode.
    pub kinds: Vec<ObjectKind>,
    /// The built-in guns and puffers that were recognised. Their cells are also counted above, as if
    /// they had not been.
    pub machines: Vec<ObjectKind>,
    grid: Grid,
    objects: BoxIndex<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ObjectId {
    kind: u32,
    number: u32,
}

/// Why a census could not be taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The rule has more than two states, or a neighbourhood that is wider than 3x3.
    #[error("{}", exclusion(_0).unwrap_or_default())]
    UnsupportedRule(Rule),
    /// The pattern is a quadtree that would take too much memory once it was expanded.
    #[error("there are too many cells to count the objects; select a part of the board")]
    TooLarge,
    /// The census was cancelled through its [`Progress`].
    #[error("cancelled")]
    Cancelled(#[from] Cancelled),
}

/// Explains why there can be no census under this rule, or returns `None` if there can.
pub(crate) fn exclusion(rule: &Rule) -> Option<String> {
    let reason = match rule.states() {
        _ if rule.transitions().is_some() => return None,
        2 => "counts a wider neighbourhood".into(),
        states => format!("has {states} states"),
    };
    Some(format!("the census covers rules with two states on a 3x3 block, and {rule} {reason}"))
}

/// Lets a caller refuse a rule before a long run, and not after it.
pub(crate) fn check_rule(rule: &Rule) -> Result<(), CensusError> {
    match exclusion(rule) {
        Some(_) => Err(CensusError::UnsupportedRule(rule.clone())),
        None => Ok(()),
    }
}

/// Separates a pattern into still lifes, oscillators and spaceships, and counts each kind.
///
/// It runs on the CPU, and covers every rule with two states on a 3x3 block. Objects may have
/// periods up to 1024 and sides up to 256 cells. Whatever is still changing is left unidentified,
/// so a soup should first be [run until stable](crate::Board::run_until_stable).
pub fn census(pattern: &Pattern, progress: &Progress) -> Result<Census, CensusError> {
    take(pattern, None, progress)
}

/// Counts the objects on the board, or those that lie wholly `within` a rectangle.
pub(crate) fn take(
    pattern: &Pattern,
    within: Option<CellRect>,
    progress: &Progress,
) -> Result<Census, CensusError> {
    let grid = pattern.grid;
    let rule = CensusRule::of(pattern).ok_or(CensusError::UnsupportedRule(pattern.rule.clone()))?;
    // A selection that crosses a seam does not narrow the search.
    let region = within.filter(|&rect| grid.extent().encloses(rect));
    let nearby;
    let pattern = match region {
        // Whatever this cuts through is too large to be an object, or too far away to matter.
        Some(rect) if pattern.cells.tree().is_some() => {
            let cells = pattern.cells.clipped(rect.padded(3 * MAX_SIDE));
            nearby = Pattern { cells, ..pattern.clone() };
            &nearby
        }
        _ => pattern,
    };
    if pattern.cells.tree().is_some() && pattern.cells.expanded_bytes() > MAX_EXPANDED_BYTES {
        return Err(CensusError::TooLarge);
    }
    let inventory = take_inventory(pattern, rule, region, progress)?;

    let selection = within.map(|rect| Vec::from_iter(grid.pieces(rect).map(|(piece, _)| piece)));
    let is_selected = |cell: CellPos| {
        selection.as_ref().is_none_or(|pieces| pieces.iter().any(|piece| piece.contains(cell)))
    };
    let mut unidentified_cells = match &selection {
        Some(pieces) => pieces.iter().map(|&rect| pattern.cells.clipped(rect).population()).sum(),
        None => pattern.cells.population(),
    };
    let mut locations = vec![Vec::new(); inventory.catalogue.species.len()];
    for (corner, piece) in inventory.objects() {
        progress.check()?;
        let shape = &piece.placed.shape;
        let mut cells = shape.cells_at(corner).map(|cell| edges::wrapped(grid, cell));
        if within.is_none() || cells.all(is_selected) {
            unidentified_cells = unidentified_cells.saturating_sub(shape.population().into());
            locations[piece.species].push(Location::new(grid, corner, shape));
        }
    }

    let mut kinds: Vec<_> = (inventory.catalogue.species.iter().zip(locations))
        .filter(|(_, locations)| !locations.is_empty())
        .map(|(species, locations)| ObjectKind::new(species, &pattern.rule, locations))
        .collect();
    drop(inventory);
    kinds.sort_by(|a, b| (Reverse(a.count()), &a.apgcode).cmp(&(Reverse(b.count()), &b.apgcode)));
    let objects = kinds.iter().zip(0..).flat_map(|(objects, kind)| {
        objects.boxes().zip((0..).map(move |number| ObjectId { kind, number }))
    });
    let objects = BoxIndex::new(grid, objects);
    // No machine is made of short-period objects alone, so plain ash need not be searched.
    let machines = if unidentified_cells > 0 || kinds.iter().any(|kind| kind.period > 4) {
        machines::find(pattern, is_selected, progress)?
    } else {
        Vec::new()
    };
    Ok(Census {
        generation: pattern.generation,
        rule: pattern.rule.clone(),
        unidentified_cells,
        kinds,
        machines,
        grid,
        objects,
    })
}

impl Census {
    /// Returns the kind that has this [apgcode](ObjectKind::apgcode), if any object of it was found.
    pub fn kind(&self, apgcode: &str) -> Option<&ObjectKind> {
        self.machines.iter().chain(&self.kinds).find(|kind| kind.apgcode == apgcode)
    }

    /// Returns the gun or puffer whose bounding box holds `cell`, and that box.
    pub(crate) fn machine_at(&self, cell: CellPos) -> Option<(&ObjectKind, CellRect)> {
        let mut all = self.machines.iter().flat_map(|kind| kind.boxes().map(move |it| (kind, it)));
        all.find(|(_, bounds)| {
            self.grid.copy_offsets(*bounds, CellRect::spanning(cell, cell)).next().is_some()
        })
    }

    /// Returns the object with the smallest bounding box that holds `cell`, and that box.
    pub(crate) fn object_at(&self, cell: CellPos) -> Option<(&ObjectKind, CellRect)> {
        let objects = self.objects_in(CellRect::spanning(cell, cell));
        let (kind, bounds) = objects.min_by_key(|(_, bounds)| bounds.width * bounds.height)?;
        Some((self.kinds.get(kind)?, bounds))
    }

    /// Lists once each object whose box meets `rect` on the board, as an index into `kinds` and that
    /// box. A box that crosses a seam is given on a side where it meets `rect`.
    pub(crate) fn objects_in(
        &self,
        rect: CellRect,
    ) -> impl Iterator<Item = (usize, CellRect)> + '_ {
        edges::clip(self.grid, rect).into_iter().flat_map(move |rect| {
            let copy_offsets = self.objects.copy_offsets(rect);
            self.objects.near(rect).filter_map(move |(ObjectId { kind, number }, copy_offset)| {
                let bounds = self.kinds.get(kind as usize)?.bounds(number as usize);
                let meets = |copy_offset: &&CellPos| {
                    bounds.translated(**copy_offset).intersection(rect).is_some()
                };
                let is_first_to_meet = copy_offsets.iter().find(meets) == Some(&copy_offset);
                is_first_to_meet.then(|| (kind as usize, bounds.translated(copy_offset)))
            })
        })
    }
}
