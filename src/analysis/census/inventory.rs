//! Every cluster on a board, and what it has turned out to be.

use super::catalogue::{Catalogue, Cycle, Form, Piece};
use super::edges::{self, INTERACTION_RANGE};
use super::rule::CensusRule;
use super::shape::{MAX_SIDE, Placed};
use super::{assembly, clusters};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::{Cancelled, Progress};

/// The words that each of the two stages may step in search of long periods and scattered
/// objects. Only chaos uses this up, and it keeps the time for chaos in line with the area.
const BASE_ALLOWANCE: u64 = 6_000_000;
const ALLOWANCE_PER_BLOCK: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Not periodic by itself: either changing, or a part of something larger.
    Unexplained,
    /// Still, or of period 2.
    Calm,
    /// Periodic, but it may yet reach a partner: it moves, has a longer period, or is about to.
    Lively,
    /// Replaced by a larger clump.
    Absorbed,
}

/// One cluster, or several that are periodic together.
#[derive(Clone, Copy)]
pub(super) struct Clump {
    pub corner: CellPos,
    pub form: u32,
    pub status: Status,
}

pub(super) struct Inventory {
    pub grid: Grid,
    pub catalogue: Catalogue,
    pub clumps: Vec<Clump>,
}

impl Inventory {
    /// With `within`, it covers at least every object that has a cell there.
    pub fn of(
        pattern: &Pattern,
        law: CensusRule,
        within: Option<CellRect>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (grid, catalogue) = (pattern.grid, Catalogue::new(law));
        let mut inventory = Self { grid, catalogue, clumps: Vec::new() };
        let allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BLOCK * pattern.cells.blocks().len() as u64;
        let region = within.map(|rect| edges::surroundings(grid, rect, MAX_SIDE));

        inventory.catalogue.allow(allowance);
        clusters::for_each(pattern, region, progress, |cluster| {
            let clump = inventory.examine(cluster);
            inventory.clumps.push(clump);
        })?;
        inventory.catalogue.allow(allowance);
        assembly::join_scattered_objects(&mut inventory, progress)?;
        Ok(inventory)
    }

    pub fn examine(&mut self, Placed { corner, shape }: Placed) -> Clump {
        let form = self.catalogue.examine(shape);
        let status = match &self.catalogue.forms[form as usize].cycle {
            Some(cycle)
                if self.runs_as_on_plane(cycle.reach.translated(corner), cycle.largest_size) =>
            {
                if cycle.is_calm {
                    Status::Calm
                } else {
                    Status::Lively
                }
            }
            _ => Status::Unexplained,
        };
        Clump { corner: edges::wrapped(self.grid, corner), form, status }
    }

    fn runs_as_on_plane(&self, reach: CellRect, largest_size: CellPos) -> bool {
        if self.grid.is_torus() {
            return edges::has_room_for(self.grid, largest_size);
        }
        // Beside a dead edge that does not flash with the background, the edge is a neighbour.
        // So is whatever lies across a twisted one.
        let edge_interferes =
            (self.catalogue.law.flashes() && self.grid.is_finite()) || self.grid.wraps();
        edges::is_inside(
            self.grid,
            reach.grown(if edge_interferes { INTERACTION_RANGE } else { 0 }),
        )
    }

    pub fn form(&self, clump: Clump) -> &Form {
        &self.catalogue.forms[clump.form as usize]
    }

    pub fn cycle(&self, clump: Clump) -> Option<&Cycle> {
        self.form(clump).cycle.as_deref()
    }

    pub fn bounds(&self, clump: Clump) -> CellRect {
        self.form(clump).shape.bounds_at(clump.corner)
    }

    /// The objects of the clump's shape, each with its top left corner.
    pub fn pieces(&self, clump: Clump) -> impl Iterator<Item = (CellPos, &Piece)> {
        let pieces = self.cycle(clump).into_iter().flat_map(|cycle| &cycle.pieces);
        pieces.map(move |piece| (clump.corner + piece.placed.corner, piece))
    }

    /// Every identified object, with its top left corner.
    pub fn objects(&self) -> impl Iterator<Item = (CellPos, &Piece)> {
        let identified = self.clumps.iter().filter(|clump| clump.is_identified());
        identified.flat_map(|&clump| self.pieces(clump))
    }
}

impl Clump {
    pub fn is_identified(self) -> bool {
        matches!(self.status, Status::Calm | Status::Lively)
    }
}
