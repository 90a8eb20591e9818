//! The selection, the clipboard, and the ghost that a paste follows the pointer as.

use super::event::HostRequest;
use super::hub::Hub;
use super::source::Source;
use super::tasks::{Activity, Awaited};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Turn};
use crate::life::rule::Rule;
use crate::session::{CopyText, Edit, Order};
use anyhow::Context;
use std::sync::Arc;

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

#[derive(Default)]
pub(crate) struct Selection {
    pub rect: Option<CellRect>,
    pub ghost: Option<Ghost>,
    copying: Awaited<(), String>,
    /// A paste goes through the runner's queue, so that it follows a copy that is still there.
    pasting: Awaited<(), ()>,
    stamping: Awaited<(), (Ghost, Rule)>,
    placing: Awaited<Ghost, ()>,
}

impl Selection {
    fn required(&self, hub: &mut Hub) -> Option<CellRect> {
        if self.rect.is_none() {
            hub.notices.inform("Select something first: F4, then drag.");
        }
        self.rect
    }

    pub(super) fn select_all(&mut self, hub: &Hub) {
        let status = &hub.status;
        self.rect =
            (status.population > 0 || status.grid.is_finite()).then(|| status.subject.rect());
    }

    pub(super) fn copy(&mut self, hub: &mut Hub, also_clear: bool) {
        if let Some(rect) = self.required(hub).filter(|_| !also_clear || hub.may_edit()) {
            self.copying.add((), hub.ask(Activity::Editing, CopyText { rect, also_clear }));
        }
    }

    pub(super) fn paste(&mut self, hub: &mut Hub) {
        self.pasting.add((), hub.ask(Activity::Housekeeping, Order::Nothing));
    }

    pub(super) fn edit(&self, hub: &mut Hub, edit: impl FnOnce(CellRect) -> Edit) {
        if let Some(rect) = self.required(hub).filter(|_| hub.may_edit()) {
            hub.order(Activity::Editing, edit(rect));
        }
    }

    /// Turns the ghost, or else the selection about its middle.
    pub(super) fn turn(&mut self, hub: &mut Hub, turn: Turn) {
        if let Some(ghost) = &self.ghost {
            self.ghost = Ghost::of(&ghost.cells.turned(turn));
            return;
        }
        let Some(rect) = self.rect else {
            return hub.notices.inform("Select or paste something first.");
        };
        let turned = turn.rect(rect);
        // Division rounds towards zero, so that turning back returns to the same place.
        let corner = rect.top_left()
            + CellPos::new((rect.width - turned.width) / 2, (rect.height - turned.height) / 2);
        let offset = corner - turned.top_left();
        if !hub.status.grid.extent().encloses(turned.translated(offset)) {
            hub.notices.complain("turned, the selection would not lie wholly on the board");
        } else if hub.may_edit() {
            hub.order(Activity::Editing, Edit::Turn { rect, turn, offset });
            self.rect = Some(turned.translated(offset));
        }
    }

    /// Makes a ghost of a pattern, for a click to place.
    pub(super) fn stamp(&mut self, hub: &mut Hub, source: Source) {
        let options = hub.read_options();
        let read = hub.spawn(Activity::Reading, move |progress| {
            let pattern = source.read(options, progress)?;
            Ok((Ghost::of(&pattern.cells).context("that pattern has no live cells")?, pattern.rule))
        });
        self.stamping.add((), read);
    }

    pub(super) fn place_ghost(&mut self, hub: &mut Hub, at: CellPos) {
        if let Some(ghost) = self.ghost.take_if(|_| hub.may_edit()) {
            let paste = hub.ask(Activity::Editing, Edit::Paste { cells: ghost.cells.clone(), at });
            self.placing.add(ghost, paste);
        }
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some(((), text)) = hub.success(&mut self.copying) {
            hub.host_requests.push(HostRequest::Copy(text));
        }
        while self.copying.is_empty() && hub.success(&mut self.pasting).is_some() {
            hub.host_requests.push(HostRequest::Paste);
        }
        while let Some(((), (ghost, rule))) = hub.success(&mut self.stamping) {
            self.ghost = Some(ghost);
            if rule != hub.status.rule {
                let running = hub.status.rule;
                hub.notices
                    .inform(format!("That pattern is for {rule}, but this board runs {running}."));
            }
        }
        while let Some((ghost, outcome)) = hub.outcome(&mut self.placing) {
            if let Err(error) = outcome {
                self.ghost.get_or_insert(ghost);
                hub.notices.report(error);
            }
        }
    }
}
