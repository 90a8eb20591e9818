//! The requests with which the tools edit a board.

use super::brush;
use super::editor::{Editor, read_unrolled};
use super::runner::Request;
use super::state::Session;
use crate::engine::Board;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{BlockPos, Cells, MAX_EXPANSION_BYTES, Notes, Transform};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::memory::Bytes;
use anyhow::{Result, bail, ensure};
use std::sync::{Arc, OnceLock};

/// While a fill is made and journalled, the host holds its cells several times over.
const MAX_FILL_BYTES: u64 = 128 << 20;

pub(super) const OFF_BOARD: &str = "that would not lie wholly on the board";

#[derive(Clone)]
pub(crate) enum BrushMode {
    /// The parts of a stroke share whether it draws. It erases if its first cell has its state already.
    Solid(Arc<OnceLock<bool>>),
    Spray {
        seed: u64,
    },
}

/// What a paste does to the cells that it lands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// The box around the pasted cells is cleared first.
    Replace,
}

/// Each edit is one undo step, except that the parts of a stroke are undone together.
pub(crate) enum BoardEdit {
    Stroke {
        from: CellPos,
        to: CellPos,
        diameter: i64,
        mode: BrushMode,
        state: u8,
        is_first: bool,
    },
    Clear(CellRect),
    ClearOutside(CellRect),
    /// Live cells die, and dead cells take `state`.
    Invert {
        rect: CellRect,
        state: u8,
    },
    Fill {
        rect: CellRect,
        density: f64,
        state: u8,
    },
    /// Rotates or reflects the cells, and then moves them.
    Transform {
        rect: CellRect,
        transform: Transform,
        offset: CellPos,
    },
    Move {
        rect: CellRect,
        by: CellPos,
    },
    Paste {
        cells: Arc<Cells>,
        at: CellPos,
        mode: PasteMode,
    },
    SetRule(Rule),
    SetNotes(Notes),
}

impl Request for BoardEdit {
    type Reply = ();

    fn run(self, session: &mut Session, progress: &Progress) -> Result<()> {
        if !matches!(self, Self::Stroke { is_first: false, .. }) {
            session.main.history.close_undo_step();
        }
        let mut editor = Editor::new(session, progress)?;
        let grid = editor.board().grid();
        match self {
            Self::Stroke { from, to, diameter, mode, state, .. } => {
                // A stroke is small, and is worth finishing even when Teem is quitting.
                editor.progress = Progress::default();
                let covered = brush::stroke(from, to, diameter);
                match mode {
                    BrushMode::Spray { seed } => {
                        editor.paint(&brush::sprinkle(&covered, seed).in_state(state), true)?;
                    }
                    BrushMode::Solid(draws) => {
                        if draws.get().is_none() {
                            let first_cell = grid.wrap(from).into_iter().collect();
                            let live = editor.board().live_among(&first_cell)?;
                            draws.get_or_init(|| live.highest_state() != state);
                        }
                        editor.paint(&covered.in_state(state), draws.get() == Some(&true))?;
                    }
                }
            }
            Self::Clear(rect) => editor.replace(rect, &Cells::new())?,
            Self::ClearOutside(rect) => editor.clear_outside(rect)?,
            Self::Invert { rect, state } => fill(&mut editor, rect, state, |board| {
                Ok(read_unrolled(board, rect, progress)?.inverted_in(rect))
            })?,
            Self::Fill { rect, density, state } => fill(&mut editor, rect, state, |_| {
                Ok(brush::random_fill(rect, density, fastrand::u64(..), progress)?)
            })?,
            Self::Transform { rect, transform: turn, offset } => {
                let cells = read_unrolled(editor.board(), rect, progress)?;
                editor.replace(rect, &cells.transformed(turn).translated(offset))?;
            }
            Self::Move { rect, by } => {
                editor.change_selection(rect, |cells, _| {
                    Ok((cells.translated(by), rect.translated(by)))
                })?;
            }
            Self::Paste { cells, at, mode } => {
                let Some(live) = cells.bounds().map(|live| live.translated(at)) else {
                    return Ok(());
                };
                ensure!(Grid::PLANE.extent().encloses(live), OFF_BOARD);
                // Only HashLife can take a tree without expanding it.
                if !editor.board().can_leap() {
                    check_size(live, cells.expanded_bytes(), MAX_EXPANSION_BYTES, editor.board())?;
                }
                let cells = onto_board(cells.translated(at), grid)?;
                match mode {
                    PasteMode::Or => editor.paint(&cells, true)?,
                    PasteMode::Xor => editor.toggle(cells)?,
                    PasteMode::Replace => editor.replace(live, &cells)?,
                }
            }
            Self::SetRule(rule) => editor.set_rule(rule)?,
            Self::SetNotes(notes) => editor.set_notes(notes),
        }
        Ok(())
    }
}

/// Replaces the cells of `rect` by those that `make` returns, in `state`.
fn fill(
    editor: &mut Editor<'_>,
    rect: CellRect,
    state: u8,
    make: impl FnOnce(&mut Board) -> Result<Cells>,
) -> Result<()> {
    // A state above 1 takes a set of cells for each of its bits, beside the live cells.
    let sets = if state > 1 { u64::from(state.ilog2()) + 2 } else { 1 };
    let bytes = BlockPos::bytes_covering(rect).saturating_mul(sets);
    check_size(rect, bytes, MAX_FILL_BYTES, editor.board())?;
    let mut cells = make(editor.board())?;
    if state > 1 {
        cells = cells.in_state(state);
    }
    Ok(editor.replace(rect, &cells)?)
}

/// Refuses an edit before any of its memory is taken.
fn check_size(rect: CellRect, bytes: u64, limit: u64, board: &Board) -> Result<()> {
    let limit = limit.min(board.context().budget().largest_pattern_bytes());
    ensure!(
        bytes <= limit,
        "that edit of {}x{} cells is too large: it needs {}, and the limit is {}",
        rect.width,
        rect.height,
        Bytes(bytes),
        Bytes(limit)
    );
    Ok(())
}

/// Wraps cells over a torus's edges, and refuses to lose any over a dead one.
fn onto_board(cells: Cells, grid: Grid) -> Result<Cells> {
    let extent = grid.extent();
    let Some(bounds) = cells.bounds().filter(|&bounds| !extent.encloses(bounds)) else {
        return Ok(cells);
    };
    let CellRect { width, height, .. } = bounds;
    ensure!(
        width <= extent.width && height <= extent.height,
        "that needs a board of {width}x{height} cells"
    );
    match grid.unrolled_part(bounds) {
        Some(part) if part == bounds => return Ok(cells),
        // Only a shifted edge is left to wrap over.
        Some(_) if grid.is_torus() => {}
        _ => bail!(OFF_BOARD),
    }
    let mut inside = cells.clipped(extent);
    let mut outside = cells;
    outside.subtract(&inside);
    for cell in outside.iter() {
        if let Some(at) = grid.wrap(cell) {
            inside.set_state(at, outside.state(cell));
        }
    }
    Ok(inside)
}
