//! The selection, the clipboard, and the ghost that a paste follows the pointer as.

use super::event::WindowRequest;
use super::hub::Hub;
use super::source::Source;
use super::tasks::{Activity, Awaited};
use crate::io::format::{Loaded, Omissions};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::life::rule::Rule;
use crate::session::{BoardEdit, CopyText, SessionAction, Status};
use anyhow::Context;
use std::sync::Arc;

/// Cells waiting to be placed, centred on (0, 0).
#[derive(Clone)]
pub(crate) struct PendingPaste {
    pub cells: Arc<Cells>,
    pub bounds: CellRect,
    /// Of the pattern that they came from.
    pub rule: Rule,
}

impl PendingPaste {
    fn of(cells: &Cells, rule: &Rule) -> Option<Self> {
        let bounds = cells.bounds()?;
        let to_centre = -bounds.middle();
        Some(Self {
            cells: Arc::new(cells.translated(to_centre)),
            bounds: bounds.translated(to_centre),
            rule: rule.clone(),
        })
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    pub rect: Option<CellRect>,
    /// How far it has been dragged, until it is let go.
    pub dragged_by: CellPos,
    pub paste: Option<PendingPaste>,
    /// That of the last pattern to be pasted, until the user takes it or declines.
    pub pasted_rule: Option<Rule>,
    copying: Awaited<(), String>,
    /// A paste goes through the runner's queue, so that it follows a copy that is still there.
    pasting: Awaited<(), ()>,
    stamping: Awaited<(), (PendingPaste, Omissions)>,
    placing: Awaited<PendingPaste, ()>,
}

fn lies_on_board(rect: CellRect, grid: Grid) -> bool {
    let extent = grid.extent();
    grid.unrolled_part(rect) == Some(rect)
        && rect.width <= extent.width
        && rect.height <= extent.height
}

impl Selection {
    fn required(&self, hub: &mut Hub) -> Option<CellRect> {
        if self.rect.is_none() {
            hub.notices.inform("Select something first: F4, then drag.");
        }
        self.rect
    }

    pub(super) fn select_all(&mut self, status: &Status) {
        self.rect =
            (status.population > 0 || status.grid.is_finite()).then(|| status.subject.rect());
    }

    pub(super) fn copy(&mut self, hub: &mut Hub, also_clear: bool) {
        if let Some(rect) = self.required(hub).filter(|_| !also_clear || hub.may_edit()) {
            self.copying.add((), hub.ask(Activity::Editing, CopyText { rect, also_clear }));
        }
    }

    pub(super) fn paste(&mut self, hub: &mut Hub) {
        self.pasting.add((), hub.ask(Activity::Housekeeping, SessionAction::Nothing));
    }

    pub(super) fn edit(&self, hub: &mut Hub, edit: impl FnOnce(CellRect) -> BoardEdit) {
        if let Some(rect) = self.required(hub).filter(|_| hub.may_edit()) {
            hub.order(Activity::Editing, edit(rect));
        }
    }

    /// Turns the ghost, or else the selection about its middle.
    pub(super) fn turn(&mut self, hub: &mut Hub, turn: Transform) {
        if let Some(paste) = &self.paste {
            self.paste = PendingPaste::of(&paste.cells.transformed(turn), &paste.rule);
            return;
        }
        let Some(rect) = self.rect else {
            return hub.notices.inform("Select or paste something first.");
        };
        let transformed = turn.rect(rect);
        // Division rounds towards zero, so that turning back returns to the same place.
        let corner = rect.top_left()
            + CellPos::new(
                (rect.width - transformed.width) / 2,
                (rect.height - transformed.height) / 2,
            );
        let offset = corner - transformed.top_left();
        if !lies_on_board(transformed.translated(offset), hub.status.grid) {
            hub.notices.complain("turned, the selection would not lie wholly on the board");
        } else if hub.may_edit() {
            hub.order(Activity::Editing, BoardEdit::Transform { rect, turn, offset });
            self.rect = Some(transformed.translated(offset));
        }
    }

    pub(super) fn shift(&mut self, hub: &mut Hub, by: CellPos) {
        let Some(rect) = self.required(hub) else { return };
        if !lies_on_board(rect.translated(by), hub.status.grid) {
            hub.notices.inform("The selection cannot go over the board's edge.");
        } else if hub.may_edit() {
            hub.order(Activity::Editing, BoardEdit::Move { rect, by });
            self.rect = Some(rect.translated(by));
        }
    }

    /// On a torus, any copy of the cell will do.
    pub fn contains(&self, cell: CellPos, grid: Grid) -> bool {
        self.rect
            .is_some_and(|rect| grid.laps(rect, CellRect::spanning(cell, cell)).next().is_some())
    }

    /// It goes at most once round a torus.
    pub(super) fn span(&mut self, anchor: CellPos, to: CellPos, grid: Grid) {
        let ([across, down], reach) = (grid.periods(), to - anchor);
        let within = |length: i64, period: i64| match period {
            0 => length,
            _ => length.clamp(1 - period, period - 1),
        };
        let to = anchor + CellPos::new(within(reach.x, across), within(reach.y, down));
        self.rect = grid.unrolled_part(CellRect::spanning(anchor, to));
    }

    /// Makes a ghost of a pattern, for a click to place.
    pub(super) fn stamp(&mut self, hub: &mut Hub, source: Source) {
        let options = hub.read_options();
        let read = hub.spawn(Activity::Reading, move |progress| {
            let Loaded { pattern, contents } = source.read(options, progress)?;
            let paste = PendingPaste::of(&pattern.cells, &pattern.rule);
            Ok((paste.context("that pattern has no live cells")?, contents.omissions))
        });
        self.stamping.add((), read);
    }

    /// Says whether there was anything to drop.
    pub(super) fn drop_paste(&mut self) -> bool {
        self.paste.take().is_some() | self.pasted_rule.take().is_some()
    }

    pub(super) fn place_ghost(&mut self, hub: &mut Hub, at: CellPos) {
        if let Some(paste) = self.paste.take_if(|_| hub.may_edit()) {
            let task =
                hub.ask(Activity::Editing, BoardEdit::Paste { cells: paste.cells.clone(), at });
            self.placing.add(paste, task);
        }
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some(((), text)) = hub.success(&mut self.copying) {
            hub.window_requests.push(WindowRequest::Copy(text));
        }
        while self.copying.is_empty() && hub.success(&mut self.pasting).is_some() {
            hub.window_requests.push(WindowRequest::Paste);
        }
        while let Some(((), (paste, omissions))) = hub.success(&mut self.stamping) {
            hub.notices.warn_of(&omissions);
            (self.pasted_rule, self.paste) = (Some(paste.rule.clone()), Some(paste));
        }
        self.pasted_rule.take_if(|rule| *rule == hub.status.rule);
        while let Some((paste, outcome)) = hub.outcome(&mut self.placing) {
            if let Err(error) = outcome {
                self.paste.get_or_insert(paste);
                hub.notices.report(error);
            }
        }
    }
}
