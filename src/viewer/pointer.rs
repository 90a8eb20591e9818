//! What pressing and dragging over the board do, with each tool.

use super::hub::Hub;
use super::selection::Selection;
use super::tasks::Activity;
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::pattern::BLOCK_SIDE;
use crate::life::rule::Rule;
use crate::render::Navigator;
use crate::render::camera::PixelPos;
use crate::session::{BoardEdit, BrushMode, SessionAction};
use std::sync::Arc;

/// The spray's diameter for a brush of 1, in points.
const SPRAY_POINTS: f64 = 40.0;

const MAX_SPRAY: f64 = 4096.0;

/// One stroke may work through this many blocks of 64x64 cells, which bounds its time and journal.
const MAX_STROKE_BLOCKS: i64 = 120_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Pan,
    Draw,
    Spray,
    Select,
    /// A click starts a second future with that cell flipped.
    Butterfly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    /// Uses the tool.
    Primary,
    /// Pans, with any tool.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PointerCommand {
    Press(Button, PixelPos),
    Move(PixelPos),
    Release,
    /// It is over the overlay, or outside the window.
    Leave,
}

enum Gesture {
    Pan { point: Point },
    Select { anchor: CellPos, has_moved: bool },
    Carry { from: CellPos },
    Stroke(Stroke),
}

struct Stroke {
    last: CellPos,
    diameter: i64,
    ink: BrushMode,
    state: u8,
    blocks_spent: i64,
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub tool: Tool,
    pub position: Option<PixelPos>,
    /// The last state that was chosen to draw with.
    pub(super) chosen_state: u8,
    gesture: Option<Gesture>,
}

/// What the pointer acts on.
pub(super) struct Reach<'a> {
    pub hub: &'a mut Hub,
    pub navigator: &'a mut Navigator,
    pub selection: &'a mut Selection,
    pub brush_size: u32,
}

impl Pointer {
    /// The state that is drawn under `rule`.
    pub fn state(&self, rule: &Rule) -> u8 {
        Some(self.chosen_state)
            .filter(|state| (1..=rule.highest_state()).contains(state))
            .unwrap_or(1)
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn is_panning(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Pan { .. }))
    }

    /// The width of what the tool paints, in cells.
    pub(super) fn brush_diameter(&self, brush_size: u32, navigator: &Navigator) -> i64 {
        let size = brush_size.clamp(1, 64);
        let spray =
            SPRAY_POINTS * f64::from(size).sqrt() * navigator.pixel_ratio / navigator.camera.zoom;
        match self.tool {
            Tool::Draw => size.into(),
            Tool::Spray => spray.clamp(8.0, MAX_SPRAY) as i64,
            _ => 1,
        }
    }

    pub(super) fn take(&mut self, input: PointerCommand, reach: Reach<'_>) {
        match input {
            PointerCommand::Press(button, pixel) => {
                self.position = Some(pixel);
                self.gesture = self.press(button, pixel, reach);
            }
            PointerCommand::Move(pixel) => {
                self.position = Some(pixel);
                self.drag(pixel, reach);
            }
            PointerCommand::Release => {
                if let Some(Gesture::Carry { .. }) = self.gesture.take() {
                    match std::mem::take(&mut reach.selection.dragged_by) {
                        CellPos { x: 0, y: 0 } => reach.selection.rect = None,
                        by => reach.selection.shift(reach.hub, by),
                    }
                }
            }
            PointerCommand::Leave => self.position = None,
        }
    }

    fn press(&mut self, button: Button, pixel: PixelPos, reach: Reach<'_>) -> Option<Gesture> {
        let Reach { hub, navigator, selection, brush_size } = reach;
        let cell = navigator.cell_at(pixel);
        selection.dragged_by = CellPos::default();
        match (button, self.tool) {
            (Button::Primary, _) if selection.paste.is_some() => {
                selection.place_ghost(hub, cell);
                None
            }
            (Button::Other, _) | (_, Tool::Pan) => {
                Some(Gesture::Pan { point: navigator.point_at(pixel) })
            }
            (_, Tool::Select) if selection.contains(cell, hub.status.grid) => {
                Some(Gesture::Carry { from: cell })
            }
            (_, Tool::Select) => {
                selection.rect = None;
                Some(Gesture::Select { anchor: cell, has_moved: false })
            }
            (_, Tool::Butterfly) => {
                if start_butterfly(hub, cell) {
                    self.tool = Tool::Pan;
                }
                None
            }
            (_, Tool::Draw | Tool::Spray) => {
                let ink = match self.tool {
                    Tool::Draw => BrushMode::Solid(Arc::default()),
                    _ => BrushMode::Spray { seed: fastrand::u64(..) },
                };
                let diameter = self.brush_diameter(brush_size, navigator);
                let state = self.state(&hub.status.rule);
                let mut stroke = Stroke { last: cell, diameter, ink, state, blocks_spent: 0 };
                (hub.may_edit() && stroke.extend(hub, cell)).then_some(Gesture::Stroke(stroke))
            }
        }
    }

    fn drag(&mut self, pixel: PixelPos, Reach { hub, navigator, selection, .. }: Reach<'_>) {
        let cell = navigator.cell_at(pixel);
        match &mut self.gesture {
            Some(Gesture::Pan { point }) => navigator.drag(*point, pixel),
            Some(Gesture::Select { anchor, has_moved }) if *has_moved || cell != *anchor => {
                *has_moved = true;
                selection.span(*anchor, cell, hub.status.grid);
            }
            Some(Gesture::Carry { from }) => selection.dragged_by = cell - *from,
            Some(Gesture::Stroke(stroke)) => {
                // A wide brush that has barely moved would redo nearly all of its work.
                let moved = cell - stroke.last;
                if moved.x.abs().max(moved.y.abs()) > stroke.diameter / 128 * 16
                    && !stroke.extend(hub, cell)
                {
                    self.gesture = None;
                }
            }
            _ => {}
        }
    }
}

/// Says whether the cell is on the board.
pub(super) fn start_butterfly(hub: &mut Hub, cell: CellPos) -> bool {
    let piece = hub.status.grid.pieces(CellRect::spanning(cell, cell)).next();
    piece
        .filter(|_| hub.is_alone())
        .inspect(|(piece, _)| {
            hub.order(Activity::CopyingBoard, SessionAction::StartButterfly(piece.top_left()))
        })
        .is_some()
}

impl Stroke {
    /// Says whether the stroke may go on.
    fn extend(&mut self, hub: &mut Hub, to: CellPos) -> bool {
        let (from, diameter) = (std::mem::replace(&mut self.last, to), self.diameter);
        let span = CellRect::spanning(from, to);
        let [along, across] = [span.width.max(span.height), 0]
            .map(|length: i64| length.saturating_add(diameter) / BLOCK_SIDE + 1);
        let is_first = self.blocks_spent == 0;
        self.blocks_spent = self.blocks_spent.saturating_add(along.saturating_mul(across));
        if self.blocks_spent > MAX_STROKE_BLOCKS {
            let millions = MAX_STROKE_BLOCKS * BLOCK_SIDE * BLOCK_SIDE / 1_000_000;
            hub.notices.inform(format!(
                "One stroke can sweep at most about {millions} million cells, so it ended there. \
                 Zoom in, or select an area and fill it."
            ));
            return false;
        }
        hub.order(
            Activity::Editing,
            BoardEdit::Stroke {
                from,
                to,
                diameter,
                ink: self.ink.clone(),
                state: self.state,
                is_first,
            },
        );
        true
    }
}
