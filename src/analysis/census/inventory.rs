//! Every cluster on a board, and what it has turned out to be.

use super::catalogue::{Catalogue, KnownShape, Periodicity, Piece};
use super::edges::{self, INTERACTION_RANGE};
use super::shape::Placed;
use crate::life::geometry::{CellPos, CellRect, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Not periodic by itself: either changing, or a part of something larger.
    Aperiodic,
    /// Still, or of period 2.
    Ash,
    /// Periodic, but it may yet reach a partner: it moves, has a longer period, or is about to.
    Active,
    /// Replaced by a larger clump.
    Merged,
}

/// One cluster, or several that are periodic together.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub corner: CellPos,
    pub shape_index: u32,
    pub status: Status,
}

pub(super) struct Inventory {
    pub grid: Grid,
    pub catalogue: Catalogue,
    pub candidates: Vec<Candidate>,
}

impl Inventory {
    pub fn examine(&mut self, Placed { corner, shape }: Placed) -> Candidate {
        let shape_index = self.catalogue.examine(shape);
        let status = match &self.catalogue.shapes[shape_index as usize].periodicity {
            Some(periodicity)
                if self.runs_as_on_plane(
                    periodicity.reach.translated(corner),
                    periodicity.largest_size,
                ) =>
            {
                if periodicity.is_ash {
                    Status::Ash
                } else {
                    Status::Active
                }
            }
            _ => Status::Aperiodic,
        };
        Candidate { corner: edges::wrapped(self.grid, corner), shape_index, status }
    }

    fn runs_as_on_plane(&self, reach: CellRect, largest_size: CellPos) -> bool {
        if self.grid.is_torus() {
            return edges::has_room_for(self.grid, largest_size);
        }
        // Beside a dead edge that does not flash with the background, the edge is a neighbour.
        // So is whatever lies across a twisted one.
        let edge_interferes =
            (self.catalogue.rule.flashes() && self.grid.is_finite()) || self.grid.wraps();
        edges::is_inside(
            self.grid,
            reach.grown(if edge_interferes { INTERACTION_RANGE } else { 0 }),
        )
    }

    pub fn known_shape(&self, candidate: Candidate) -> &KnownShape {
        &self.catalogue.shapes[candidate.shape_index as usize]
    }

    pub fn periodicity(&self, candidate: Candidate) -> Option<&Periodicity> {
        self.known_shape(candidate).periodicity.as_deref()
    }

    pub fn bounds(&self, candidate: Candidate) -> CellRect {
        self.known_shape(candidate).shape.bounds_at(candidate.corner)
    }

    /// The objects of the clump's shape, each with its top left corner.
    pub fn pieces(&self, candidate: Candidate) -> impl Iterator<Item = (CellPos, &Piece)> {
        let pieces =
            self.periodicity(candidate).into_iter().flat_map(|periodicity| &periodicity.pieces);
        pieces.map(move |piece| (candidate.corner + piece.placed.corner, piece))
    }

    /// Every identified object, with its top left corner.
    pub fn objects(&self) -> impl Iterator<Item = (CellPos, &Piece)> {
        let identified = self.candidates.iter().filter(|candidate| candidate.is_identified());
        identified.flat_map(|&candidate| self.pieces(candidate))
    }
}

impl Candidate {
    pub fn is_identified(self) -> bool {
        matches!(self.status, Status::Ash | Status::Active)
    }
}
