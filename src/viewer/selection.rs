//! The selected rectangle, and cells that wait to be pasted.

use super::board_client::BoardClient;
use super::notices::hint;
use super::tasks::Latest;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::life::rule::Rule;
use crate::session::{BoardEdit, PasteMode};
use anyhow::Result;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum SelectionCommand {
    SelectAll,
    Deselect,
    Clear,
    ClearOutside,
    Invert,
    FillAtRandom,
    /// Runs the pending paste, or else the selection, for one step.
    Advance,
    SetPasteMode(PasteMode),
    /// Turns or flips the pending paste, or else the selection about its middle.
    Transform(Transform),
    Nudge(CellPos),
}

/// Cells that follow the pointer until a click places them. They start out centred on (0, 0).
#[derive(Clone)]
pub(crate) struct PendingPaste {
    pub cells: Arc<Cells>,
    pub bounds: CellRect,
    /// The cells came from a pattern under this rule.
    pub rule: Rule,
}

impl PendingPaste {
    /// Returns `None` if there are no live cells.
    pub(super) fn new(cells: &Cells, rule: &Rule) -> Option<Self> {
        let bounds = cells.bounds()?;
        let to_centre = Self::keeping_parity(-bounds.middle(), rule, Grid::PLANE);
        Some(Self {
            cells: Arc::new(cells.translated(to_centre)),
            bounds: bounds.translated(to_centre),
            rule: rule.clone(),
        })
    }

    /// Returns how far the cells move if they are placed with the pointer on `cell`.
    pub fn offset_at(&self, cell: CellPos, grid: Grid) -> CellPos {
        Self::keeping_parity(cell, &self.rule, grid)
    }

    /// Triangles move only by even offsets, since an odd one would turn each of them over.
    fn keeping_parity(offset: CellPos, rule: &Rule, grid: Grid) -> CellPos {
        offset + CellPos::new((rule.is_triangular() && grid.is_odd(offset)).into(), 0)
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    pub rect: Option<CellRect>,
    /// The selection has been dragged this far, and has not been dropped yet.
    pub dragged_by: CellPos,
    pub paste: Option<PendingPaste>,
    /// The rule of the last pasted pattern is on offer until the user takes it or declines.
    pub pasted_rule: Option<Rule>,
    pub paste_mode: PasteMode,
    pub(super) reading: Latest,
    pub(super) advancing: Latest,
}

impl Selection {
    pub(super) fn required(&self) -> Result<CellRect> {
        self.rect.ok_or_else(|| hint("Select something first: F4, then drag."))
    }

    pub(super) fn shift(&mut self, board: &BoardClient, by: CellPos) -> Result<()> {
        let rect = self.required()?;
        if !board.status.grid.holds(rect.translated(by)) {
            return Err(hint("The selection cannot go over the board's edge."));
        }
        board.edit(BoardEdit::Move { rect, by })?;
        self.rect = Some(rect.translated(by));
        Ok(())
    }

    /// Says whether `cell` is selected. On a torus, any repetition of the cell counts.
    pub fn contains(&self, cell: CellPos, grid: Grid) -> bool {
        self.rect.is_some_and(|rect| grid.overlaps(rect, CellRect::spanning(cell, cell)))
    }

    /// Selects the rectangle between two cells. It goes at most once round a torus.
    pub(super) fn span(&mut self, anchor: CellPos, to: CellPos, grid: Grid) {
        let [across, down] = grid.periods();
        let reach = to - anchor;
        let within = |length: i64, period: i64| match period {
            0 => length,
            _ => length.clamp(1 - period, period - 1),
        };
        let to = anchor + CellPos::new(within(reach.x, across), within(reach.y, down));
        self.rect = grid.unrolled_part(CellRect::spanning(anchor, to));
    }

    pub(super) fn cancel_paste(&mut self) {
        self.paste = None;
        self.pasted_rule = None;
    }
}
