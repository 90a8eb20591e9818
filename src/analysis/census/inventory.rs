//! Lists every cluster on a board, with what it has turned out to be.

use super::catalogue::{Catalogue, Periodicity, Piece};
use super::edges::{self, INTERACTION_RANGE};
use super::shape::{Placed, Shape};
use crate::life::geometry::{CellPos, CellRect, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// The candidate does not repeat by itself. It is changing, or is part of something larger.
    Aperiodic,
    /// The candidate is a still life, or an oscillator of period 2.
    Ash,
    /// The candidate repeats, but may still be part of something larger, because it moves, has a
    /// longer period, or is about to disturb a neighbour.
    Active,
    /// A larger candidate has replaced this one.
    Merged,
}

/// Cells that may be objects: one cluster, or several that repeat together.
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
        let periodicity = self.catalogue.shapes[shape_index as usize].periodicity.as_deref();
        let status = match periodicity.filter(|it| self.runs_as_on_plane(it, corner)) {
            Some(Periodicity { is_ash: true, .. }) => Status::Ash,
            Some(_) => Status::Active,
            None => Status::Aperiodic,
        };
        Candidate { corner: edges::wrapped(self.grid, corner), shape_index, status }
    }

    fn runs_as_on_plane(&self, periodicity: &Periodicity, corner: CellPos) -> bool {
        if self.grid.is_torus() {
            return edges::has_room_for(self.grid, periodicity.largest_size);
        }
        // The cells beyond the edge matter if the edge is twisted, or if it stays dead while the
        // background alternates.
        let edge_interferes = (self.catalogue.rule.alternates_background()
            && self.grid.is_finite())
            || self.grid.wraps();
        let margin = if edge_interferes { INTERACTION_RANGE } else { 0 };
        edges::is_inside(self.grid, periodicity.reach.translated(corner).padded(margin))
    }

    pub fn shape(&self, candidate: Candidate) -> &Shape {
        &self.catalogue.shapes[candidate.shape_index as usize].shape
    }

    pub fn periodicity(&self, candidate: Candidate) -> Option<&Periodicity> {
        self.catalogue.shapes[candidate.shape_index as usize].periodicity.as_deref()
    }

    pub fn bounds(&self, candidate: Candidate) -> CellRect {
        self.shape(candidate).bounds_at(candidate.corner)
    }

    /// Lists the objects in a candidate, each with its top left corner.
    pub fn pieces(&self, candidate: Candidate) -> impl Iterator<Item = (CellPos, &Piece)> {
        let pieces =
            self.periodicity(candidate).into_iter().flat_map(|periodicity| &periodicity.pieces);
        pieces.map(move |piece| (candidate.corner + piece.placed.corner, piece))
    }

    /// Lists every identified object, with its top left corner.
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
