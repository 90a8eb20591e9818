//! What explains the cells: the rule's marks, and the census's names.

use super::canvas::{Canvas, MOST_COPIES};
use super::theme::colour;
use crate::analysis::census::{Census, Kind};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::rule::{Law, MIDDLE, block_of};
use crate::viewer::Viewer;
use egui::{Align2, Color32, FontId, Stroke, StrokeKind, vec2};

/// In points a cell.
const LABELLING_ZOOM: f32 = 5.0;
const MOST_LABELS: usize = 600;
const MOST_HIGHLIGHTS: usize = 4000;

/// In characters. An apgcode can have hundreds.
const LONGEST_NAME: usize = 24;

pub(super) fn short_name(kind: &Kind) -> String {
    match kind.title().char_indices().nth(LONGEST_NAME) {
        Some((end, _)) if kind.name.is_none() => format!("{}…", &kind.title()[..end]),
        _ => kind.title().into(),
    }
}

/// The counted object at `cell`, or on a copy of it.
pub(super) fn object_at(viewer: &Viewer, cell: CellPos) -> Option<(&Kind, CellRect)> {
    let (census, wrapped) = (viewer.census.result.as_ref()?, viewer.hub.status.grid.wrap(cell)?);
    census.object_at(wrapped).filter(|(kind, _)| is_still_there(kind, census, viewer))
}

/// A ship has left the place where it was counted.
fn is_still_there(kind: &Kind, census: &Census, viewer: &Viewer) -> bool {
    kind.displacement == CellPos::default() || census.generation == viewer.hub.status.generation
}

/// Each cell's count of neighbours, and what the rule will make of it.
pub(super) fn rule(canvas: &Canvas, viewer: &Viewer) {
    let status = &viewer.hub.status;
    let Some((rect, cells)) = &status.close_up else { return };
    let (palette, side) = (canvas.scene.palette, canvas.cell_points());
    let rule = status.rule.on_stored_cells(status.grid, status.generation);
    let Law::Block(transitions) = rule.law() else { return };
    let state = |cell: CellPos| status.grid.wrap(cell).map_or(0, |cell| cells.state(cell));
    // In steps, so that a zoom does not fill the font atlas with sizes.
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
                canvas.painter.rect(
                    square,
                    side * 0.2,
                    birth.gamma_multiply(0.15),
                    Stroke::new(side * 0.05, birth),
                    StrokeKind::Inside,
                );
                birth
            }
        };
        canvas.painter.text(square.center(), Align2::CENTER_CENTER, neighbours, font.clone(), ink);
    }
}

pub(super) fn census(canvas: &Canvas, viewer: &Viewer, ink: Color32) {
    let Some(census) = &viewer.census.result else { return };
    let is_there = |kind: &Kind| is_still_there(kind, census, viewer);
    let visiting = viewer.census.visiting.as_ref();
    let visited =
        census.kinds.iter().find(|kind| visiting.is_some_and(|(code, _)| *code == kind.apgcode));
    if let Some(kind) = visited.filter(|kind| is_there(kind)) {
        let examples = (0..kind.count() as usize).map(|index| kind.bounds(index));
        let in_view = Vec::from_iter(examples.flat_map(|bounds| canvas.copies(bounds)));
        for &bounds in in_view.iter().step_by(in_view.len() / MOST_HIGHLIGHTS + 1) {
            canvas.outline(canvas.rect(bounds.grown(1)).expand(2.0), canvas.accent(), 0.0);
        }
    }
    if viewer.census.shows_labels && canvas.cell_points() >= LABELLING_ZOOM {
        let in_view =
            canvas.grid.pieces(canvas.visible()).take(MOST_COPIES).flat_map(|(piece, lap)| {
                census
                    .objects_in(piece)
                    .map(move |(kind, bounds)| (&census.kinds[kind], bounds.translated(lap)))
            });
        for (kind, bounds) in in_view.filter(|(kind, _)| is_there(kind)).take(MOST_LABELS) {
            let at = canvas.rect(bounds).center_bottom() + vec2(0.0, 4.0);
            canvas.label(at, Align2::CENTER_TOP, &short_name(kind), 11.5, ink);
        }
    }
    let is_pointing = !viewer.pointer.is_dragging() && canvas.cell_points() >= 1.0;
    let cell = viewer
        .pointer
        .position
        .filter(|_| is_pointing)
        .map(|pixel| viewer.navigator.cell_at(pixel));
    if let Some((cell, (kind, bounds))) =
        cell.and_then(|cell| Some((cell, object_at(viewer, cell)?)))
    {
        let near = CellRect::spanning(cell, cell).grown(1);
        let lap = canvas.grid.laps(bounds, near).next().unwrap_or_default();
        let rect = canvas.rect(bounds.translated(lap)).expand(3.0);
        let is_ship = kind.displacement != CellPos::default();
        let period = if is_ship { format!("period {}, ", kind.period) } else { String::new() };
        let text = format!("{}: {period}{}", short_name(kind), kind.motion());
        canvas.outline(rect, ink, 0.0);
        canvas.label(rect.center_top() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, &text, 15.0, ink);
    }
}
