//! What is written on a picture of the board: marks, names, a gate's switches, captions and
//! counters. The window and the exports paint the same.

mod canvas;
mod captions;
mod comparison;
mod gate;
mod marks;
mod renderer;

pub(crate) use canvas::{Canvas, WHOLE, colour};
pub(crate) use comparison::board_colour;
pub(crate) use gate::switches;
pub(crate) use marks::{CensusOverlay, is_still_there, short_name};
pub(crate) use renderer::AnnotationRenderer;

use crate::life::geometry::{CellPos, CellRect};
use crate::life::rule::{Rule, RuleKind};
use crate::render::{Scene, Split};
use crate::session::{Origin, Status};
use egui::Align2;
use std::sync::Arc;

/// From this many points a cell, cells are large enough to hold a number.
const MARKING_ZOOM: f64 = 14.0;

/// More than any screen shows at that zoom.
const MAX_MARKED: i64 = 1 << 17;

pub(crate) type Labels = Arc<[(String, CellPos)]>;

#[derive(Clone, Default)]
pub(crate) struct Annotations {
    /// Neighbour counts, and the coming births and deaths.
    pub shows_marks: bool,
    pub findings: Option<CensusOverlay>,
    pub labels: Labels,
    pub caption: String,
    /// Of boards that are side by side.
    pub board_names: Vec<String>,
    /// Their curves, for when the window's timeline is not there.
    pub shows_graph: bool,
    /// Nothing else is on the picture, so the words are large and may go anywhere.
    pub is_presenting: bool,
    pub shows_counters: bool,
}

impl Annotations {
    /// The cells that the status must hold for this scene.
    pub fn marked(&self, scene: &Scene, rule: &Rule) -> Option<CellRect> {
        let is_close = scene.camera.zoom >= MARKING_ZOOM * scene.pixel_ratio;
        (self.shows_marks
            && is_close
            && scene.split == Split::NONE
            && matches!(rule.kind(), RuleKind::Block(_)))
        .then(|| scene.tiling.visible_cells(scene.camera, scene.pixels).grown(2))
        .filter(|rect| rect.width.saturating_mul(rect.height) <= MAX_MARKED)
    }

    pub fn is_blank_on(&self, origin: &Origin) -> bool {
        !(self.shows_marks || self.shows_counters)
            && (self.findings.is_none() && origin.gate.is_none())
            && (self.labels.is_empty() && self.caption.is_empty() && self.board_names.is_empty())
    }

    pub fn paint(&self, canvas: &Canvas, status: &Status) {
        marks::rule(canvas, status);
        self.findings.iter().for_each(|findings| marks::census(&canvas.pane(0), findings, status));
        for pane in (0..canvas.scene.split.boards).map(|board| canvas.pane(board)) {
            for (text, cell) in self.labels.iter() {
                pane.label(
                    pane.cell(*cell).center(),
                    Align2::CENTER_CENTER,
                    text,
                    24.0,
                    pane.ink(),
                );
            }
        }
        comparison::paint(canvas, self, status);
        gate::paint(canvas, status);
        captions::caption(canvas, self);
        captions::counters(canvas, self, status);
    }
}

// The old names, for the modules that have yet to move to the new ones.
pub(crate) use {Annotations as Legend, CensusOverlay as Findings};
