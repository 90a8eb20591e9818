//! Says which annotations a picture has.

use super::marks::CensusOverlay;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::rule::{Rule, RuleKind};
use crate::render::{Scene, Split};
use crate::session::Origin;
use std::sync::Arc;

/// From this many points a cell, cells are large enough to hold a number.
const MARKING_ZOOM: f64 = 14.0;

/// This is more cells than any screen shows at that zoom.
const MAX_MARKED: i64 = 1 << 17;

pub(crate) type Labels = Arc<[(String, CellPos)]>;

#[derive(Clone, Default)]
pub(crate) struct Annotations {
    /// Each cell shows its count of neighbours, and whether it is about to be born or to die.
    pub shows_marks: bool,
    pub census: Option<CensusOverlay>,
    pub labels: Labels,
    /// Labels point at the parts of a showpiece.
    pub shows_callouts: bool,
    pub caption: String,
    /// Boards that are side by side have names, and a single board has none.
    pub board_names: Vec<String>,
    /// Those boards share a population graph, for when the window's timeline is not there.
    pub shows_graph: bool,
    /// Nothing else is on the picture, so the words are large and may go anywhere.
    pub is_presenting: bool,
    pub shows_counters: bool,
    pub shows_scale: bool,
}

impl Annotations {
    /// Returns the cells that the status must hold for the rule to be marked in this scene.
    pub fn marked(&self, scene: &Scene, rule: &Rule) -> Option<CellRect> {
        let is_close = scene.camera.zoom >= MARKING_ZOOM * scene.pixel_ratio;
        let has_marks = self.shows_marks && matches!(rule.kind(), RuleKind::Block(_));
        if !has_marks || !is_close || scene.split != Split::NONE {
            return None;
        }
        let rect = scene.tiling.visible_cells(scene.camera, scene.pixels).padded(2);
        (rect.width.saturating_mul(rect.height) <= MAX_MARKED).then_some(rect)
    }

    pub fn is_blank_on(&self, origin: &Origin) -> bool {
        !(self.shows_marks || self.shows_counters || self.shows_scale)
            && (!self.shows_callouts || origin.callouts.is_empty())
            && (self.census.is_none() && origin.gate.is_none())
            && (self.labels.is_empty() && self.caption.is_empty() && self.board_names.is_empty())
    }
}
