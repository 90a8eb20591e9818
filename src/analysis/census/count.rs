//! Takes a census, and looks up its objects by name or by position.

use super::assembly::take_inventory;
use super::index::BoxIndex;
use super::kind::{Kind, Location};
use super::rule::CensusRule;
use super::shape::MAX_SIDE;
use super::{edges, machines};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use std::cmp::Reverse;

/// As blocks. Counting takes several times that.
const MAX_EXPANDED_BYTES: u64 = 1 << 30;

/// What was on a board at one generation.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    pub generation: u64,
    /// The board's rule at that generation.
    pub rule: Rule,
    /// The live cells that belong to none of the objects.
    pub unidentified_cells: u128,
    /// Commonest first, then by apgcode.
    pub kinds: Vec<Kind>,
    /// The library's guns and puffers, whose cells are counted as if they had not been recognised.
    /// Each has its name in the library in place of an apgcode.
    pub machines: Vec<Kind>,
    grid: Grid,
    /// Each object as its kind and its number within that kind.
    objects: BoxIndex<(u32, u32)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("{}", exclusion(_0).unwrap_or_default())]
    NotCovered(Rule),
    #[error("there are too many cells to count the objects; select a part of the board")]
    TooLarge,
    #[error("cancelled")]
    Cancelled(#[from] Cancelled),
}

/// Why there can be no census under this rule, if there cannot.
pub(crate) fn exclusion(rule: &Rule) -> Option<String> {
    let reason = match rule.states() {
        _ if rule.transitions().is_some() => return None,
        2 => "counts a wider neighbourhood".into(),
        states => format!("has {states} states"),
    };
    Some(format!("the census covers rules with two states on a 3x3 block, and {rule} {reason}"))
}

/// Counts the objects on the board, or those that lie wholly `within` a rectangle.
pub(crate) fn take(
    pattern: &Pattern,
    within: Option<CellRect>,
    progress: &Progress,
) -> Result<Census, CensusError> {
    let grid = pattern.grid;
    let unwrapped = within.filter(|&rect| grid.extent().encloses(rect));
    let rule = CensusRule::of(pattern).ok_or(CensusError::NotCovered(pattern.rule.clone()))?;
    let nearby;
    let pattern = match unwrapped.filter(|_| pattern.cells.tree().is_some()) {
        // Whatever this cuts through is too large to be an object, or too far to matter.
        Some(rect) => {
            let cells = pattern.cells.clipped(rect.grown(3 * MAX_SIDE));
            nearby = Pattern { cells, ..pattern.clone() };
            &nearby
        }
        None => pattern,
    };
    if pattern.cells.tree().is_some() && pattern.cells.expanded_bytes() > MAX_EXPANDED_BYTES {
        return Err(CensusError::TooLarge);
    }
    let inventory = take_inventory(pattern, rule, unwrapped, progress)?;
    let within = within.map(|rect| Vec::from_iter(grid.pieces(rect).map(|(piece, _)| piece)));
    let mut unidentified_cells = match &within {
        Some(pieces) => pieces.iter().map(|&rect| pattern.cells.clipped(rect).population()).sum(),
        None => pattern.cells.population(),
    };
    let mut locations = vec![Vec::new(); inventory.catalogue.species.len()];
    for (corner, piece) in inventory.objects() {
        progress.check()?;
        let shape = &piece.placed.shape;
        let mut cells = shape.cells_at(corner).map(|cell| edges::wrapped(grid, cell));
        let is_in = |pieces: &Vec<CellRect>| {
            cells.all(|cell| pieces.iter().any(|rect| rect.contains(cell)))
        };
        if within.as_ref().is_none_or(is_in) {
            unidentified_cells = unidentified_cells.saturating_sub(shape.population().into());
            locations[piece.species].push(Location::new(grid, corner, shape));
        }
    }

    let mut kinds: Vec<_> = (inventory.catalogue.species.iter().zip(locations))
        .filter(|(_, locations)| !locations.is_empty())
        .map(|(species, locations)| Kind::new(species, &pattern.rule, locations))
        .collect();
    drop(inventory);
    kinds.sort_by(|a, b| (Reverse(a.count()), &a.apgcode).cmp(&(Reverse(b.count()), &b.apgcode)));
    let objects = kinds.iter().zip(0..).flat_map(|(kind, row)| {
        (0..kind.count() as u32).map(move |number| (kind.bounds(number as usize), (row, number)))
    });
    let objects = BoxIndex::new(grid, objects);
    let is_within =
        |cell: CellPos| within.as_ref().is_none_or(|it| it.iter().any(|it| it.contains(cell)));
    // None is made of short-period objects alone, so plain ash need not be searched.
    let machines = if unidentified_cells > 0 || kinds.iter().any(|kind| kind.period > 4) {
        machines::find(pattern, is_within, progress)?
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
    pub fn kind(&self, apgcode: &str) -> Option<&Kind> {
        self.machines.iter().chain(&self.kinds).find(|kind| kind.apgcode == apgcode)
    }

    /// The gun or puffer whose box holds `cell`.
    pub fn machine_at(&self, cell: CellPos) -> Option<(&Kind, CellRect)> {
        let mut all = self.machines.iter().flat_map(|kind| kind.boxes().map(move |it| (kind, it)));
        all.find(|(_, bounds)| {
            self.grid.laps(*bounds, CellRect::spanning(cell, cell)).next().is_some()
        })
    }

    /// The object with the smallest bounding box that holds `cell`.
    pub fn object_at(&self, cell: CellPos) -> Option<(&Kind, CellRect)> {
        let objects = self.objects_in(CellRect::spanning(cell, cell));
        let (kind, bounds) = objects.min_by_key(|(_, bounds)| bounds.width * bounds.height)?;
        Some((self.kinds.get(kind)?, bounds))
    }

    /// Each object whose box meets `rect` on the board, once, as an index into `kinds` and that
    /// box. A box across a seam is given on a side where it meets `rect`.
    pub fn objects_in(&self, rect: CellRect) -> impl Iterator<Item = (usize, CellRect)> + '_ {
        edges::clip(self.grid, rect).into_iter().flat_map(move |rect| {
            let laps = self.objects.laps(rect);
            self.objects.candidates(rect).filter_map(move |((kind, number), lap)| {
                let bounds = self.kinds.get(kind as usize)?.bounds(number as usize);
                let meets = |lap: &&CellPos| bounds.translated(**lap).intersection(rect).is_some();
                let is_first_to_meet = laps.iter().find(meets) == Some(&lap);
                is_first_to_meet.then(|| (kind as usize, bounds.translated(lap)))
            })
        })
    }
}
