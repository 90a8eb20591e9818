//! Paints what is written on a picture of the board: marks, names, a gate's switches, captions and
//! counters. The window and the exports use the same code.

mod callouts;
mod canvas;
mod captions;
mod comparison;
mod content;
mod fonts;
mod gate;
mod marks;
mod renderer;

pub(crate) use canvas::{Canvas, WHOLE, colour};
pub(crate) use comparison::board_colour;
pub(crate) use content::{Annotations, Labels};
pub(crate) use fonts::{missing_characters, use_system_fonts};
pub(crate) use gate::switches;
pub(crate) use marks::{CensusOverlay, is_still_there, short_name};
pub(crate) use renderer::AnnotationRenderer;

use crate::session::Status;
use egui::Align2;

impl Annotations {
    pub fn paint(&self, canvas: &Canvas, status: &Status) {
        marks::rule(canvas, status);
        if let Some(overlay) = &self.census {
            marks::census(&canvas.pane(0), overlay, status);
        }
        for pane in (0..canvas.scene.split.boards).map(|board| canvas.pane(board)) {
            for (text, cell) in self.labels.iter() {
                let centre = pane.cell(*cell).center();
                pane.label(centre, Align2::CENTER_CENTER, text, 24.0, pane.ink());
            }
        }
        if self.shows_callouts {
            callouts::paint(&canvas.pane(0), status, self.is_presenting);
        }
        comparison::paint(canvas, self, status);
        gate::paint(canvas, status);
        captions::caption(canvas, self);
        captions::counters(canvas, self, status);
    }
}
