//! Runs a part of a board by itself, so that a selection or a paste can change its phase.

use super::editor::Editor;
use super::edits::OFF_BOARD;
use super::runner::Request;
use super::state::Session;
use crate::engine::{Board, EngineKind};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use anyhow::{Result, ensure};

/// Runs the cells of a rectangle as if they were alone. It replies with the rectangle, which has grown
/// if they have left it.
pub(crate) struct AdvanceSelection {
    pub rect: CellRect,
    pub generations: u64,
}

impl Request for AdvanceSelection {
    type Reply = CellRect;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<CellRect> {
        session.main.history.close_undo_step();
        let mut editor = Editor::new(session, progress)?;
        editor.change_selection(self.rect, |cells, board| {
            // On the plane, triangles point the way that they do here only if the parity is kept.
            let to_plane = CellPos::new(board.grid().is_odd(CellPos::default()).into(), 0);
            let cells =
                advanced_alone(cells.translated(to_plane), self.generations, board, progress)?;
            let cells = cells.translated(-to_plane);
            let grown = cells.bounds().map_or(self.rect, |live| live.union(self.rect));
            ensure!(board.grid().holds(grown), OFF_BOARD);
            Ok((cells, grown))
        })
    }
}

/// Runs `cells` on an empty plane, under the rule of `board`.
pub(crate) fn advanced_alone(
    cells: Cells,
    generations: u64,
    board: &Board,
    progress: &Progress,
) -> Result<Cells> {
    let rule = board.rule().clone();
    ensure!(
        !rule.alternates_background() && rule.check_grid(Grid::PLANE).is_ok(),
        "a part of a board cannot advance alone under {rule}, because empty space changes too"
    );
    // The CPU engine has nothing to compile.
    let context = board.context().with_engine(EngineKind::Cpu);
    let mut alone =
        Board::load(&context, &Pattern { cells, rule, ..Pattern::default() }, progress)?;
    alone.step_to(generations, progress)?;
    Ok(alone.read(None, progress)?)
}
