//! What pressing and dragging over the board do, with each tool.

use super::board_client::BoardClient;
use super::notices::hint;
use super::selection::Selection;
use super::tasks::Activity;
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::pattern::BLOCK_SIDE;
use crate::life::rule::Rule;
use crate::render::Navigator;
use crate::render::camera::PixelPos;
use crate::session::{BoardEdit, BrushMode};
use anyhow::Result;
use std::sync::Arc;

/// With a brush size of 1, the spray is this many points wide.
const SPRAY_POINTS: f64 = 40.0;

const MAX_SPRAY_CELLS: f64 = 4096.0;

/// A line becomes level, upright or diagonal if its end is within this many points of that.
const SNAP_POINTS: f64 = 6.0;

/// One stroke may cover this many blocks of 64x64 cells, which bounds its time and its journal.
const MAX_STROKE_BLOCKS: i64 = 120_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Pan,
    Draw,
    Spray,
    Select,
    /// A click starts a second future in which that cell is flipped.
    Butterfly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    /// This button uses the tool.
    Primary,
    /// This is the primary button with Shift held, which makes a stroke a straight line.
    Shifted,
    /// Any other button pans, whatever the tool.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PointerCommand {
    Press(Button, PixelPos),
    Move(PixelPos),
    Release,
    /// The pointer is over the overlay, or outside the window.
    Leave,
    UseTool(Tool),
    /// Chooses the cell state to draw, spray and fill with.
    UseState(u8),
}

enum Gesture {
    Pan {
        point: Point,
    },
    Select {
        anchor: CellPos,
        has_moved: bool,
    },
    MoveSelection {
        from: CellPos,
    },
    Stroke(Stroke),
    /// The stroke has not begun. It will be drawn as far as `to` when the button is released.
    Line {
        stroke: Stroke,
        to: CellPos,
    },
}

struct Stroke {
    last: CellPos,
    diameter: i64,
    mode: BrushMode,
    state: u8,
    blocks_spent: i64,
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub tool: Tool,
    pub position: Option<PixelPos>,
    chosen_state: u8,
    gesture: Option<Gesture>,
}

/// The parts of the viewer that the tools act on.
pub(super) struct ToolContext<'a> {
    pub board: &'a BoardClient,
    pub navigator: &'a mut Navigator,
    pub selection: &'a mut Selection,
    pub brush_size: u32,
}

impl Pointer {
    /// Returns the state to draw with: the chosen one if `rule` has it, and otherwise 1.
    pub fn state(&self, rule: &Rule) -> u8 {
        if (1..=rule.highest_state()).contains(&self.chosen_state) { self.chosen_state } else { 1 }
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Returns the ends of the straight line that is being dragged out.
    pub fn line(&self) -> Option<[CellPos; 2]> {
        match &self.gesture {
            Some(Gesture::Line { stroke, to }) => Some([stroke.last, *to]),
            _ => None,
        }
    }

    pub(super) fn is_panning(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Pan { .. }))
    }

    /// Returns the width of what the tool paints, in cells.
    pub fn brush_diameter(&self, brush_size: u32, navigator: &Navigator) -> i64 {
        let size = brush_size.clamp(1, 64);
        let spray =
            SPRAY_POINTS * f64::from(size).sqrt() * navigator.pixel_ratio / navigator.camera.zoom;
        match self.tool {
            Tool::Draw => size.into(),
            Tool::Spray => spray.clamp(8.0, MAX_SPRAY_CELLS) as i64,
            _ => 1,
        }
    }

    pub(super) fn execute(&mut self, command: PointerCommand, on: ToolContext<'_>) -> Result<()> {
        match command {
            PointerCommand::Press(button, pixel) => {
                self.end_gesture_at(pixel, on.selection);
                self.gesture = self.press(button, pixel, on)?;
            }
            PointerCommand::Move(pixel) => {
                self.position = Some(pixel);
                self.drag(pixel, on).inspect_err(|_| self.gesture = None)?;
            }
            PointerCommand::Release => match self.gesture.take() {
                Some(Gesture::MoveSelection { .. }) => {
                    match std::mem::take(&mut on.selection.dragged_by) {
                        CellPos { x: 0, y: 0 } => on.selection.rect = None,
                        by => on.selection.shift(on.board, by)?,
                    }
                }
                Some(Gesture::Line { mut stroke, to }) => stroke.extend(on.board, to)?,
                _ => {}
            },
            PointerCommand::Leave => self.position = None,
            PointerCommand::UseTool(tool) => self.tool = tool,
            PointerCommand::UseState(state) => self.chosen_state = state,
        }
        Ok(())
    }

    /// Abandons any gesture, because a button has been pressed at `pixel`.
    pub(super) fn end_gesture_at(&mut self, pixel: PixelPos, selection: &mut Selection) {
        self.position = Some(pixel);
        self.gesture = None;
        selection.dragged_by = CellPos::default();
    }

    fn press(
        &mut self,
        with: Button,
        at: PixelPos,
        on: ToolContext<'_>,
    ) -> Result<Option<Gesture>> {
        let ToolContext { board, navigator, selection, brush_size } = on;
        let cell = navigator.cell_at(at);
        let tool = if with == Button::Other { Tool::Pan } else { self.tool };
        Ok(match tool {
            Tool::Pan => Some(Gesture::Pan { point: navigator.point_at(at) }),
            Tool::Select if selection.contains(cell, board.status.grid) => {
                Some(Gesture::MoveSelection { from: cell })
            }
            Tool::Select => {
                selection.rect = None;
                Some(Gesture::Select { anchor: cell, has_moved: false })
            }
            Tool::Butterfly => {
                if board.start_butterfly(cell)? {
                    self.tool = Tool::Pan;
                }
                None
            }
            Tool::Draw | Tool::Spray => {
                board.check_editable()?;
                let mode = match tool {
                    Tool::Draw => BrushMode::Solid(Arc::default()),
                    _ => BrushMode::Spray { seed: fastrand::u64(..) },
                };
                let diameter = self.brush_diameter(brush_size, navigator);
                let state = self.state(&board.status.rule);
                let mut stroke = Stroke { last: cell, diameter, mode, state, blocks_spent: 0 };
                if with == Button::Shifted {
                    return Ok(Some(Gesture::Line { stroke, to: cell }));
                }
                stroke.extend(board, cell)?;
                Some(Gesture::Stroke(stroke))
            }
        })
    }

    fn drag(&mut self, pixel: PixelPos, on: ToolContext<'_>) -> Result<()> {
        let cell = on.navigator.cell_at(pixel);
        match &mut self.gesture {
            Some(Gesture::Pan { point }) => on.navigator.drag(*point, pixel),
            Some(Gesture::Select { anchor, has_moved }) if *has_moved || cell != *anchor => {
                *has_moved = true;
                on.selection.span(*anchor, cell, on.board.status.grid);
            }
            Some(Gesture::MoveSelection { from }) => on.selection.dragged_by = cell - *from,
            Some(Gesture::Line { stroke, to }) => {
                let cells = SNAP_POINTS * on.navigator.pixel_ratio / on.navigator.camera.zoom;
                *to = stroke.last + snapped(cell - stroke.last, cells as i64);
            }
            Some(Gesture::Stroke(stroke)) => {
                // A wide brush that has barely moved would redo nearly all of its work.
                let moved = cell - stroke.last;
                if moved.x.abs().max(moved.y.abs()) > stroke.diameter / 128 * 16 {
                    stroke.extend(on.board, cell)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Returns the nearest of the eight directions to `reach` if that is within `cells` of it.
fn snapped(reach: CellPos, cells: i64) -> CellPos {
    let CellPos { x, y } = reach;
    let diagonal = x.abs().max(y.abs());
    let straight = [
        CellPos::new(x, 0),
        CellPos::new(0, y),
        CellPos::new(x.signum() * diagonal, y.signum() * diagonal),
    ];
    let distance = |end: &CellPos| (end.x - x).abs() + (end.y - y).abs();
    straight.into_iter().min_by_key(distance).filter(|end| distance(end) <= cells).unwrap_or(reach)
}

impl Stroke {
    /// Paints on to the cell `to`. An error ends the stroke.
    fn extend(&mut self, board: &BoardClient, to: CellPos) -> Result<()> {
        let from = std::mem::replace(&mut self.last, to);
        let Self { diameter, state, .. } = *self;
        let span = CellRect::spanning(from, to);
        let blocks = |length: i64| length.saturating_add(diameter) / BLOCK_SIDE + 1;
        let swept = blocks(span.width.max(span.height)).saturating_mul(blocks(0));
        let is_first = self.blocks_spent == 0;
        self.blocks_spent = self.blocks_spent.saturating_add(swept);
        if self.blocks_spent > MAX_STROKE_BLOCKS {
            let millions = MAX_STROKE_BLOCKS * BLOCK_SIDE * BLOCK_SIDE / 1_000_000;
            return Err(hint(format!(
                "One stroke can sweep at most about {millions} million cells, so it ended there. \
                 Zoom in, or select an area and fill it."
            )));
        }
        let mode = self.mode.clone();
        board.order(
            Activity::Editing,
            BoardEdit::Stroke { from, to, diameter, mode, state, is_first },
        );
        Ok(())
    }
}
