//! Paints what explains the cells: the rule's marks, and the census's names.

use super::canvas::{Canvas, MAX_COPIES, colour};
use crate::analysis::census::{Census, ObjectKind};
use crate::life::geometry::CellPos;
use crate::life::rule::{MIDDLE, RuleKind, block_of};
use crate::session::Status;
use egui::{Align2, FontId, Stroke, StrokeKind, vec2};
use std::sync::Arc;

/// Objects are named from this many points a cell.
const LABELLING_ZOOM: f32 = 5.0;
const MAX_LABELS: usize = 600;
const MAX_HIGHLIGHTS: usize = 4000;

/// A name is cut to this many characters, since an apgcode can have hundreds.
const MAX_NAME: usize = 24;

pub(crate) fn short_name(kind: &ObjectKind) -> String {
    match kind.title().char_indices().nth(MAX_NAME) {
        Some((end, _)) if kind.name.is_none() => format!("{}…", &kind.title()[..end]),
        _ => kind.title().into(),
    }
}

/// A census, and what is to be shown of it.
#[derive(Clone)]
pub(crate) struct CensusOverlay {
    pub census: Arc<Census>,
    pub shows_labels: bool,
    /// The objects with this apgcode are outlined.
    pub visited: Option<String>,
}

/// Says whether such objects are still where they were counted. A ship soon leaves.
pub(crate) fn is_still_there(kind: &ObjectKind, census: &Census, status: &Status) -> bool {
    kind.displacement == CellPos::default() || census.generation == status.generation
}

/// Marks each cell with its count of neighbours, and what the rule will make of it.
pub(super) fn rule(canvas: &Canvas, status: &Status) {
    let Some((rect, cells)) = &status.close_up else { return };
    let palette = canvas.scene.palette;
    let side = canvas.cell_points();
    let rule = status.rule.on_stored_cells(status.grid, status.generation);
    let RuleKind::Block(transitions) = rule.kind() else { return };
    let state = |cell: CellPos| status.grid.wrap(cell).map_or(0, |cell| cells.state(cell));
    // The size changes in steps, so that a zoom does not fill the font atlas with sizes.
    let font = FontId::proportional(2f32.powf(((side * 0.55).log2() * 4.0).round() / 4.0));
    for cell in rect.cells().filter(|&cell| state(cell) <= 1) {
        let block = block_of(|offset| state(cell + offset) == 1);
        let neighbours = (block & status.rule.neighbourhood().cells()).count_ones();
        let square = canvas.cell(cell).shrink(side * 0.06);
        let ink = match (block & MIDDLE != 0, transitions.contains(block)) {
            (false, false) if neighbours == 0 => continue,
            (false, false) => colour(palette.cell()).gamma_multiply(0.4),
            (true, true) => colour(palette.ground),
            (true, false) => {
                canvas.painter.rect_filled(square, side * 0.2, colour(palette.death));
                colour(palette.ground)
            }
            (false, true) => {
                let birth = colour(palette.birth);
                let fill = birth.gamma_multiply(0.15);
                let stroke = Stroke::new(side * 0.05, birth);
                canvas.painter.rect(square, side * 0.2, fill, stroke, StrokeKind::Inside);
                birth
            }
        };
        canvas.painter.text(square.center(), Align2::CENTER_CENTER, neighbours, font.clone(), ink);
    }
}

pub(super) fn census(canvas: &Canvas, overlay: &CensusOverlay, status: &Status) {
    let CensusOverlay { census, shows_labels, visited } = overlay;
    let is_there = |kind: &ObjectKind| is_still_there(kind, census, status);
    let visited = visited.as_ref().and_then(|apgcode| census.kind(apgcode));
    if let Some(kind) = visited.filter(|kind| is_there(kind)) {
        let in_view = Vec::from_iter(kind.boxes().flat_map(|bounds| canvas.copies(bounds)));
        for &bounds in in_view.iter().step_by(in_view.len() / MAX_HIGHLIGHTS + 1) {
            canvas.outline(canvas.rect(bounds.padded(1)).expand(2.0), canvas.accent(), 0.0);
        }
    }
    if *shows_labels && canvas.cell_points() >= LABELLING_ZOOM {
        let in_view =
            canvas.grid.pieces(canvas.visible()).take(MAX_COPIES).flat_map(|(piece, lap)| {
                census
                    .objects_in(piece)
                    .map(move |(kind, bounds)| (&census.kinds[kind], bounds.translated(lap)))
            });
        let machines = census.machines.iter().flat_map(|kind| {
            kind.boxes()
                .flat_map(|bounds| canvas.copies(bounds))
                .map(move |it| (kind, it.padded(2)))
        });
        for (kind, bounds) in
            machines.chain(in_view).filter(|(kind, _)| is_there(kind)).take(MAX_LABELS)
        {
            let at = canvas.rect(bounds).center_bottom() + vec2(0.0, 4.0);
            canvas.label(at, Align2::CENTER_TOP, &short_name(kind), 11.5, canvas.ink());
        }
    }
}
