//! The inputs and the output of a built-in logic gate. A stream of gliders is a 1, and an empty
//! lane is a 0.

use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub(crate) struct LogicGate {
    pub inputs: Vec<Input>,
    pub output: Output,
    /// From this generation on the output is valid, whatever the inputs.
    pub settle_generations: u64,
}

/// A glider gun, with an eater that blocks its stream while the input is 0.
#[derive(Debug, Deserialize)]
pub(crate) struct Input {
    pub label: String,
    /// The centre of the label.
    pub at: CellPos,
    /// This rectangle holds the eater and nothing else at generation 0.
    pub eater: CellRect,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Output {
    pub label: String,
    /// The centre of the label.
    pub at: CellPos,
    /// A stretch of the output lane. Once the circuit has settled, it holds live cells at every
    /// generation if the output is 1, and none if it is 0.
    pub probe: CellRect,
}

impl LogicGate {
    /// Takes away the eater of each input that is 1.
    pub(super) fn unblock(&self, cells: &mut Cells, values: &[bool]) {
        for (input, _) in self.inputs.iter().zip(values).filter(|&(_, &is_on)| is_on) {
            cells.subtract(&cells.clipped(input.eater));
        }
    }
}
