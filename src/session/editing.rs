//! The edits that tools make, as requests.

use super::runner::Request;
use super::{Session, brush};
use crate::io::format;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{BlockPos, Cells, MAX_EXPANSION_BYTES, Pattern, Transform};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::memory::Bytes;
use anyhow::{Result, bail, ensure};
use std::sync::{Arc, OnceLock};

/// More would be gigabytes of text.
const MAX_COPIED_CELLS: u128 = 200_000_000;

/// While a fill is made and journalled, the host holds its cells several times over.
const MAX_FILL_BYTES: u64 = 128 << 20;

const OFF_BOARD: &str = "that would not lie wholly on the board";

#[derive(Clone)]
pub(crate) enum BrushMode {
    /// Whether the stroke draws. It erases if its first cell is in its state already.
    Solid(Arc<OnceLock<bool>>),
    Spray {
        seed: u64,
    },
}

/// What a move last put down. The next move takes only that, and not what it was put down on.
pub(super) struct FloatingSelection {
    /// Where it lies, with the session's epoch and generation.
    place: (CellRect, u64, u64),
    cells: Cells,
    covered: Cells,
}

/// Each is one step of undo, except that a stroke's parts are undone together.
pub(crate) enum BoardEdit {
    Stroke {
        from: CellPos,
        to: CellPos,
        diameter: i64,
        ink: BrushMode,
        state: u8,
        is_first: bool,
    },
    Clear(CellRect),
    Fill {
        rect: CellRect,
        density: f64,
        state: u8,
    },
    /// Turns the cells, then moves them.
    Transform {
        rect: CellRect,
        turn: Transform,
        offset: CellPos,
    },
    Move {
        rect: CellRect,
        by: CellPos,
    },
    Paste {
        cells: Arc<Cells>,
        at: CellPos,
    },
    SetRule(Rule),
}

impl Request for BoardEdit {
    type Reply = ();

    fn run(self, session: &mut Session, progress: &Progress) -> Result<()> {
        if !matches!(self, Self::Stroke { is_first: false, .. }) {
            session.begin_edit();
        }
        session.rebuild_if_lost(progress)?;
        let largest_pattern = session.board().context().budget().largest_pattern_bytes();
        match self {
            Self::Stroke { from, to, diameter, ink, state, .. } => {
                // A stroke is small, and is worth finishing even when Teem is quitting.
                let progress = &Progress::default();
                let covered = brush::stroke(from, to, diameter);
                match ink {
                    BrushMode::Spray { seed } => session.paint(
                        &brush::sprinkle(&covered, seed).in_state(state),
                        true,
                        progress,
                    )?,
                    BrushMode::Solid(draws) => {
                        if draws.get().is_none() {
                            let first_cell =
                                session.board().grid().wrap(from).into_iter().collect();
                            let live = session.board_mut().live_among(&first_cell)?;
                            draws.get_or_init(|| live.highest_state() != state);
                        }
                        session.paint(
                            &covered.in_state(state),
                            draws.get() == Some(&true),
                            progress,
                        )?;
                    }
                }
            }
            Self::Clear(rect) => session.replace(rect, &Cells::new(), progress)?,
            Self::Fill { rect, density, state } => {
                // A state above 1 takes a set of cells for each of its bits, beside the live cells.
                let sets = if state > 1 { u64::from(state.ilog2()) + 2 } else { 1 };
                let bytes = BlockPos::bytes_covering(rect).saturating_mul(sets);
                check_size(rect, bytes, MAX_FILL_BYTES.min(largest_pattern))?;
                let mut cells = brush::random_fill(rect, density, fastrand::u64(..), progress)?;
                if state > 1 {
                    cells = cells.in_state(state);
                }
                session.replace(rect, &cells, progress)?;
            }
            Self::Transform { rect, turn, offset } => {
                let cells = session.read(rect, progress)?;
                session.replace(rect, &cells.transformed(turn).translated(offset), progress)?;
            }
            Self::Move { rect, by } => session.carry(rect, by, progress)?,
            Self::Paste { cells, at } => {
                let is_on_plane =
                    |live: CellRect| Grid::PLANE.extent().encloses(live.translated(at));
                ensure!(cells.bounds().is_none_or(is_on_plane), OFF_BOARD);
                // Only HashLife can take a tree without expanding it.
                if let Some(live) = cells.bounds().filter(|_| !session.board().can_leap()) {
                    check_size(
                        live,
                        cells.expanded_bytes(),
                        largest_pattern.min(MAX_EXPANSION_BYTES),
                    )?;
                }
                session.paint(
                    &onto_board(cells.translated(at), session.board().grid())?,
                    true,
                    progress,
                )?;
            }
            Self::SetRule(rule) => session.set_rule(&rule, progress)?,
        }
        Ok(())
    }
}

impl Session {
    fn carry(&mut self, rect: CellRect, by: CellPos, progress: &Progress) -> Result<()> {
        let (grid, place) = (self.board.grid(), (rect, self.epoch, self.generation()));
        let (cells, covered) = match self.carried.take().filter(|last| last.place == place) {
            Some(FloatingSelection { cells, covered, .. }) => (cells, covered),
            None => (self.read(rect, progress)?, Cells::new()),
        };
        let (mut flips, cells) = (cells.folded(grid), cells.translated(by));
        flips.toggle(&covered);
        let arriving = cells.folded(grid);
        let mut covered = self.board.live_among(&arriving)?;
        covered.toggle(&flips.shared_with(&arriving));
        flips.toggle(&covered);
        flips.toggle(&arriving);
        self.flip(flips, progress)?;
        let place = (rect.translated(by), self.epoch, self.generation());
        self.carried = Some(FloatingSelection { place, cells, covered });
        Ok(())
    }
}

/// A rectangle as RLE.
pub(crate) struct CopyText {
    pub rect: CellRect,
    pub also_clear: bool,
}

impl Request for CopyText {
    type Reply = String;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<String> {
        session.rebuild_if_lost(progress)?;
        let cells = session.read(self.rect, progress)?;
        ensure!(
            cells.population() <= MAX_COPIED_CELLS && cells.can_expand(),
            "that is too much for the clipboard; save it as a .mc file"
        );
        let rule = session.board().rule();
        let text = format::to_rle(&Pattern { cells, rule: rule.clone(), ..Pattern::default() });
        if self.also_clear {
            BoardEdit::Clear(self.rect).run(session, progress)?;
        }
        Ok(text)
    }
}

/// Refuses an edit before any of its memory is taken.
fn check_size(rect: CellRect, bytes: u64, limit: u64) -> Result<()> {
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
        grid.wrap(cell).into_iter().for_each(|at| inside.set_state(at, outside.state(cell)));
    }
    Ok(inside)
}
