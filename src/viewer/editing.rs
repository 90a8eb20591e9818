//! The selection, the clipboard, and the ghost that a paste follows the pointer as.

use super::{HostRequest, Source, Tool, Viewer};
use crate::engine::{Board, Soup};
use crate::io::format;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern, Turn};
use crate::life::progress::Progress;
use crate::session::Session;
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

/// More would be gigabytes of text.
const MOST_COPIED_CELLS: u64 = 200_000_000;

/// Cells waiting to be placed, centred on (0, 0).
#[derive(Clone)]
pub(crate) struct Ghost {
    pub cells: Arc<Cells>,
    pub bounds: CellRect,
}

impl Ghost {
    fn of(cells: &Cells) -> Option<Self> {
        let bounds = cells.bounds()?;
        let to_centre = -bounds.middle();
        Some(Self {
            cells: Arc::new(cells.translated(to_centre)),
            bounds: bounds.translated(to_centre),
        })
    }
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
    if !grid.wraps() || bounds.intersection(extent).is_none() {
        bail!("that would not lie wholly on the board");
    }
    let mut inside = cells.clipped(extent);
    let mut outside = cells;
    outside.subtract(&inside);
    outside.iter().filter_map(|cell| grid.wrap(cell)).for_each(|cell| inside.insert(cell));
    Ok(inside)
}

impl Viewer {
    fn edit_selection<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Session, CellRect, &Progress) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some(rect) = self.selection else {
            return self.inform("Select something first: F4, then drag.");
        };
        let edit = move |session: &mut Session, progress: &Progress| {
            session.begin_edit();
            work(session, rect, progress)
        };
        self.on_board(Some("Editing"), edit, then);
    }

    pub(super) fn select_all(&mut self) {
        self.tool = Tool::Select;
        self.selection = (self.status.population > 0 || self.status.grid.is_finite())
            .then_some(self.status.subject.rect());
    }

    pub(super) fn copy(&mut self, also_clear: bool) {
        let copy = move |session: &mut Session, rect, progress: &Progress| {
            let cells = session.board_mut().engine.read(Some(rect), progress)?;
            ensure!(
                cells.population() <= MOST_COPIED_CELLS,
                "that is too much for the clipboard; save it as a file"
            );
            let text = format::to_rle(&Pattern {
                cells,
                rule: session.board().rule(),
                ..Pattern::default()
            });
            if also_clear {
                session.replace(rect, &Cells::new(), progress)?;
            }
            Ok(text)
        };
        self.edit_selection(copy, |viewer, text| {
            viewer.host_requests.push(HostRequest::Copy(text))
        });
    }

    /// Goes through the worker's queue, so that it follows a copy that is still there.
    pub(super) fn paste(&mut self) {
        self.on_board(
            None,
            |_, _| Ok(()),
            |viewer, ()| viewer.host_requests.push(HostRequest::Paste),
        );
    }

    pub(super) fn clear_selection(&mut self) {
        self.edit_selection(
            |session, rect, progress| Ok(session.replace(rect, &Cells::new(), progress)?),
            |_, ()| {},
        );
    }

    pub(super) fn fill_selection(&mut self) {
        let density = self.settings.new_board.density;
        let fill = move |session: &mut Session, rect: CellRect, progress: &Progress| {
            let side =
                |length: i64| u32::try_from(length).context("the selection is too large to fill");
            let soup = Soup {
                width: side(rect.width)?,
                height: side(rect.height)?,
                density,
                seed: fastrand::u64(..),
            };
            let board = session.board();
            let cells = Board::random(board.gpu(), &soup, Grid::PLANE, board.rule())?
                .read_pattern_with(progress)?
                .cells;
            Ok(session.replace(
                rect,
                &cells.translated(rect.top_left() - soup.rect().top_left()),
                progress,
            )?)
        };
        self.edit_selection(fill, |_, ()| {});
    }

    /// Turns the ghost, or else the selection about its middle.
    pub(super) fn turn(&mut self, turn: Turn) {
        if let Some(ghost) = &self.ghost {
            self.ghost = Ghost::of(&ghost.cells.turned(turn));
            return;
        }
        let Some(rect) = self.selection else {
            return self.inform("Select or paste something first.");
        };
        let turned = turn.rect(rect);
        // Division rounds towards zero, so that turning back returns to the same place.
        let corner = rect.top_left()
            + CellPos::new((rect.width - turned.width) / 2, (rect.height - turned.height) / 2);
        let offset = corner - turned.top_left();
        if !self.status.grid.extent().encloses(turned.translated(offset)) {
            return self.complain("turned, the selection would not lie wholly on the board");
        }
        let work = move |session: &mut Session, rect, progress: &Progress| {
            let cells = session
                .board_mut()
                .engine
                .read(Some(rect), progress)?
                .turned(turn)
                .translated(offset);
            Ok(session.replace(rect, &cells, progress)?)
        };
        self.edit_selection(work, |_, ()| {});
        self.selection = Some(turned.translated(offset));
    }

    /// Makes a ghost of a pattern, for a click to place.
    pub(super) fn stamp(&mut self, source: Source) {
        let options = self.read_options();
        let read = move |progress: &Progress| {
            let pattern = source.read(options, progress)?;
            Ok((Ghost::of(&pattern.cells).context("that pattern has no live cells")?, pattern.rule))
        };
        self.in_background(Some("Reading"), read, |viewer, (ghost, rule)| {
            viewer.ghost = Some(ghost);
            if rule != viewer.status.rule {
                viewer.inform(format!(
                    "That pattern is for {rule}, but this board runs {}.",
                    viewer.status.rule
                ));
            }
        });
    }

    pub(super) fn place_ghost(&mut self, at: CellPos) {
        let Some(ghost) = self.ghost.take() else { return };
        let cells = ghost.cells.clone();
        let place = move |session: &mut Session, _: &Progress| {
            session.begin_edit();
            Ok(onto_board(cells.translated(at), session.board().grid())
                .and_then(|cells| Ok(session.paint(&cells, true)?)))
        };
        self.on_board(Some("Pasting"), place, |viewer, outcome| {
            if let Err(error) = outcome {
                viewer.ghost.get_or_insert(ghost);
                viewer.report(&error);
            }
        });
    }
}
