//! Reads and changes a board's cells and its rule.
//!
//! Every edit is a set of cells to toggle, because toggling them again undoes it.

use super::Board;
use super::selector::EngineSelector;
use crate::engine::error::BoardError;
use crate::engine::interface::Region;
use crate::engine::kind::EngineKind;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;

impl Board {
    /// Reads the whole board, with its rule, grid and generation.
    pub fn read_pattern(&mut self) -> Result<Pattern, BoardError> {
        self.read_pattern_with(&Progress::default())
    }

    pub(crate) fn read_pattern_with(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        Ok(Pattern {
            cells: self.read(None, progress)?,
            rule: self.rule.clone(),
            grid: self.grid,
            generation: self.generation(),
            ..Pattern::default()
        })
    }

    /// Reads the live cells that lie in `rect`.
    pub fn read_rect(&mut self, rect: CellRect) -> Result<Cells, BoardError> {
        self.read(Some(rect), &Progress::default())
    }

    /// Returns the state of one cell, which is 0 if it is dead.
    pub fn cell(&mut self, position: CellPos) -> Result<u8, BoardError> {
        self.check_on_grid(position)?;
        Ok(self.read_rect(CellRect::spanning(position, position))?.state(position))
    }

    /// Sets the state of one cell. State 0 kills it. For many cells, [`Self::paste`] is far faster.
    pub fn set_cell(&mut self, position: CellPos, state: u8) -> Result<(), BoardError> {
        self.check_on_grid(position)?;
        let mut cells = Cells::new();
        cells.set_state(position, state);
        self.overwrite(&Cells::from_iter([position]), &cells)
    }

    /// Adds `cells` to the board, moved by `offset`, and leaves the cells between them as they are.
    /// If any would lie beyond the grid, or has a state that the rule lacks, nothing changes.
    pub fn paste(&mut self, cells: &Cells, offset: CellPos) -> Result<(), BoardError> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        // The corners are checked first, because moving the cells could overflow.
        for corner in [bounds.top_left(), CellPos::new(bounds.right() - 1, bounds.bottom() - 1)] {
            let x = corner.x.saturating_add(offset.x);
            let y = corner.y.saturating_add(offset.y);
            self.check_on_grid(CellPos::new(x, y))?;
        }
        let moved = cells.translated(offset);
        self.overwrite(&moved, &moved)
    }

    /// Kills every cell in `rect`.
    pub fn clear_rect(&mut self, rect: CellRect) -> Result<(), BoardError> {
        let live = self.read_rect(rect)?;
        self.toggle(&live, &Progress::default())
    }

    /// Changes the rule from this generation on. Cells in a state that it lacks take its highest.
    /// If the rule cannot run on this grid, nothing changes.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        let progress = Progress::default();
        rule.check_grid(self.grid)?;
        let flips = self.flips_to_suit(&rule, &progress)?;
        self.toggle(&flips, &progress)?;
        let outcome = self.replace_rule(&rule);
        if outcome.is_err() {
            self.toggle(&flips, &progress)?;
        }
        outcome
    }

    /// Changes the rule and no cells. No cell may be in a state that `rule` lacks. An error changes
    /// nothing.
    pub(crate) fn replace_rule(&mut self, rule: &Rule) -> Result<(), BoardError> {
        rule.check_grid(self.grid)?;
        let able_engines = EngineKind::able_to_run(rule, self.grid);
        if able_engines.contains(&self.kind) && self.engine.can_adopt(rule) {
            self.engine.set_rule(rule)?;
        } else {
            let pattern = Pattern { rule: rule.clone(), ..self.read_pattern()? };
            let moved = Self::load(&self.context, &pattern, &Progress::default())?;
            self.adopt_engine(moved.kind, moved.engine)?;
        }
        self.rule = rule.clone();
        self.able_engines = able_engines;
        self.end_trial();
        self.selector = EngineSelector::default();
        if let Some(chosen) = self.context.engine() {
            self.prefer_engine(chosen);
        }
        Ok(())
    }

    /// Returns the cells to toggle so that none is in a state that `rule` lacks.
    pub(crate) fn flips_to_suit(
        &mut self,
        rule: &Rule,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        if rule.states() >= self.rule.states() {
            return Ok(Cells::new());
        }
        let mut flips = self.read(None, progress)?.above_state(rule.highest_state());
        flips.toggle(&flips.in_state(rule.highest_state()));
        Ok(flips)
    }

    /// Reads the live cells in a rectangle, or on the whole board.
    pub(crate) fn read(
        &mut self,
        within: Option<CellRect>,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        self.engine.read(within.map_or(Region::All, Region::Rect), progress)
    }

    /// Returns those of `cells` that are alive, in the states that they have on the board.
    pub(crate) fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError> {
        self.edit_on_any_engine(cells, |engine| {
            engine.read(Region::Cells(cells), &Progress::default())
        })
    }

    /// Applies [`Cells::toggle`], leaving out cells beyond the grid. If it is cancelled, nothing
    /// changes.
    pub(crate) fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        self.selector.note_edit();
        self.stuck_at = None;
        self.edit_on_any_engine(cells, |engine| engine.toggle(cells, progress))
    }

    /// Gives every position in `area` the state that it has in `cells`.
    fn overwrite(&mut self, area: &Cells, cells: &Cells) -> Result<(), BoardError> {
        BoardError::check_states(cells, &self.rule)?;
        let mut flips = self.live_among(area)?;
        flips.toggle(cells);
        self.toggle(&flips, &Progress::default())
    }

    fn check_on_grid(&self, position: CellPos) -> Result<(), BoardError> {
        if self.grid.extent().contains(position) {
            Ok(())
        } else {
            Err(BoardError::BeyondGrid(position))
        }
    }
}
