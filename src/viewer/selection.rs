//! The selected rectangle, the edits that are made to it, and cells that wait to be pasted.

use super::board_client::BoardClient;
use super::notices::hint;
use super::tasks::Latest;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::life::rule::Rule;
use crate::session::BoardEdit;
use anyhow::{Result, ensure};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum SelectionCommand {
    SelectAll,
    Deselect,
    Clear,
    FillAtRandom,
    /// Turns or flips the pending paste, or else the selection about its middle.
    Transform(Transform),
    Nudge(CellPos),
}

/// Cells that follow the pointer until a click places them. They are centred on (0, 0).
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
    pub(super) reading: Latest,
}

fn lies_on_board(rect: CellRect, grid: Grid) -> bool {
    let extent = grid.extent();
    grid.unrolled_part(rect) == Some(rect)
        && rect.width <= extent.width
        && rect.height <= extent.height
}

impl Selection {
    /// A random fill puts cells of `state` at `density`.
    pub(super) fn execute(
        &mut self,
        command: SelectionCommand,
        board: &BoardClient,
        density: f64,
        state: u8,
    ) -> Result<()> {
        use SelectionCommand::*;
        match command {
            SelectAll => {
                let has_extent = board.status.population > 0 || board.status.grid.is_finite();
                self.rect = has_extent.then(|| board.status.subject.rect());
            }
            Deselect => self.rect = None,
            Clear => board.edit(BoardEdit::Clear(self.required()?))?,
            FillAtRandom => {
                board.edit(BoardEdit::Fill { rect: self.required()?, density, state })?
            }
            Transform(turn) => self.transform(board, turn)?,
            Nudge(by) => self.shift(board, by)?,
        }
        Ok(())
    }

    pub(super) fn required(&self) -> Result<CellRect> {
        self.rect.ok_or_else(|| hint("Select something first: F4, then drag."))
    }

    fn transform(&mut self, board: &BoardClient, turn: Transform) -> Result<()> {
        if let Some(paste) = &self.paste {
            self.paste = PendingPaste::new(&paste.cells.transformed(turn), &paste.rule);
            return Ok(());
        }
        let rect = self.rect.ok_or_else(|| hint("Select or paste something first."))?;
        let turned = turn.rect(rect);
        // Division rounds towards zero, so that turning back returns to the same place.
        let inset =
            CellPos::new((rect.width - turned.width) / 2, (rect.height - turned.height) / 2);
        let offset = rect.top_left() + inset - turned.top_left();
        ensure!(
            lies_on_board(turned.translated(offset), board.status.grid),
            "turned, the selection would not lie wholly on the board"
        );
        board.edit(BoardEdit::Transform { rect, transform: turn, offset })?;
        self.rect = Some(turned.translated(offset));
        Ok(())
    }

    pub(super) fn shift(&mut self, board: &BoardClient, by: CellPos) -> Result<()> {
        let rect = self.required()?;
        if !lies_on_board(rect.translated(by), board.status.grid) {
            return Err(hint("The selection cannot go over the board's edge."));
        }
        board.edit(BoardEdit::Move { rect, by })?;
        self.rect = Some(rect.translated(by));
        Ok(())
    }

    /// Says whether `cell` is selected. On a torus, any repetition of the cell counts.
    pub fn contains(&self, cell: CellPos, grid: Grid) -> bool {
        self.rect.is_some_and(|rect| {
            grid.copy_offsets(rect, CellRect::spanning(cell, cell)).next().is_some()
        })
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
