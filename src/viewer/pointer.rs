//! What pressing, dragging and scrolling over the board do, with each tool.

use super::{Viewer, brush};
use crate::life::geometry::{CellPos, CellRect};
use crate::render::camera::PixelPos;
use std::sync::{Arc, OnceLock};

/// The spray's diameter for a brush of 1, in points.
const SPRAY_POINTS: f64 = 40.0;

const WIDEST_SPRAY: f64 = 4096.0;

/// One move of the pointer may paint up to this many blocks of 64x64 cells.
const MOST_STROKE_BLOCKS: i64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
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

pub(super) enum Gesture {
    Pan { point: [f64; 2] },
    Select { anchor: CellPos, has_moved: bool },
    Stroke { last: CellPos, ink: Ink },
}

#[derive(Clone)]
pub(super) enum Ink {
    /// Whether the stroke draws or erases, which its first cell decides.
    Solid(Arc<OnceLock<bool>>),
    Spray {
        seed: u64,
    },
}

impl Viewer {
    pub fn cell_at(&self, pixel: PixelPos) -> CellPos {
        self.navigator.camera.cell_at(pixel, self.navigator.pixels)
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// The width of what the tool paints, in cells.
    pub fn brush_diameter(&self) -> i64 {
        let size = self.settings.brush_size.clamp(1, 64);
        let spray = SPRAY_POINTS * f64::from(size).sqrt() * self.navigator.pixel_ratio
            / self.navigator.camera.zoom;
        match self.tool {
            Tool::Draw => size.into(),
            Tool::Spray => spray.clamp(8.0, WIDEST_SPRAY) as i64,
            _ => 1,
        }
    }

    pub fn press(&mut self, button: Button, pixel: PixelPos) {
        self.interrupt_tour();
        self.pointer = Some(pixel);
        let cell = self.cell_at(pixel);
        self.gesture = match (button, self.tool) {
            (Button::Primary, _) if self.ghost.is_some() => return self.place_ghost(cell),
            (Button::Other, _) | (_, Tool::Pan) => Some(Gesture::Pan {
                point: self.navigator.camera.point_at(pixel, self.navigator.pixels),
            }),
            (_, Tool::Select) => {
                self.selection = None;
                Some(Gesture::Select { anchor: cell, has_moved: false })
            }
            (_, Tool::Butterfly) => return self.start_butterfly(cell),
            (_, Tool::Draw | Tool::Spray) => {
                let ink = if self.tool == Tool::Draw {
                    Ink::Solid(Arc::default())
                } else {
                    Ink::Spray { seed: fastrand::u64(..) }
                };
                self.paint(cell, cell, ink.clone(), true);
                Some(Gesture::Stroke { last: cell, ink })
            }
        };
    }

    pub fn move_pointer(&mut self, pixel: PixelPos) {
        self.pointer = Some(pixel);
        let cell = self.cell_at(pixel);
        match &mut self.gesture {
            Some(Gesture::Pan { point }) => self.navigator.drag(*point, pixel),
            Some(Gesture::Select { anchor, has_moved }) if *has_moved || cell != *anchor => {
                *has_moved = true;
                self.selection =
                    CellRect::spanning(*anchor, cell).intersection(self.status.grid.extent());
            }
            Some(Gesture::Stroke { last, ink }) if *last != cell => {
                let (from, ink) = (std::mem::replace(last, cell), ink.clone());
                self.paint(from, cell, ink, false);
            }
            _ => {}
        }
    }

    pub fn release(&mut self) {
        self.gesture = None;
    }

    pub fn zoom_about(&mut self, pixel: PixelPos, factor: f64) {
        self.interrupt_tour();
        self.navigator.zoom_about(pixel, factor);
    }

    fn paint(&mut self, from: CellPos, to: CellPos, ink: Ink, is_first: bool) {
        let (diameter, span) = (self.brush_diameter(), CellRect::spanning(from, to));
        if (span.width.max(span.height) / 64).saturating_mul(diameter / 64 + 1) > MOST_STROKE_BLOCKS
        {
            return self.inform("That stroke is millions of cells long. Zoom in to draw.");
        }
        self.change_board(None, move |session, _| {
            if is_first {
                session.begin_edit();
            }
            let covered = brush::stroke(from, to, diameter);
            match ink {
                Ink::Spray { seed } => session.paint(&brush::sprinkle(&covered, seed), true)?,
                Ink::Solid(draws) => {
                    if draws.get().is_none() {
                        let first_cell = [from].into_iter().collect();
                        let _ = draws
                            .set(session.board_mut().engine.live_among(&first_cell)?.is_empty());
                    }
                    session.paint(&covered, draws.get() == Some(&true))?;
                }
            }
            Ok(())
        });
    }

    pub(super) fn start_butterfly(&mut self, cell: CellPos) {
        if self.status.grid.extent().contains(cell) {
            self.tool = Tool::Pan;
            self.change_board(Some("Copying the board"), move |session, _| {
                Ok(session.start_butterfly(cell)?)
            });
        }
    }
}
