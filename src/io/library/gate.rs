//! The inputs and the outputs of a built-in logic gate or circuit. A stream of gliders is a 1, and an empty
//! lane is a 0.

use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub(crate) struct LogicGate {
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// An adder's sum is written around this cell. Its inputs are two numbers of equal length, and
    /// its outputs that are not inverted are the digits, all with the highest bit first.
    pub sum_at: Option<CellPos>,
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
    /// A stretch of the output lane. Once the output has settled, it holds live cells at every
    /// generation if the lane has a stream, and otherwise none.
    pub probe: CellRect,
    /// From this generation on the output is valid, whatever the inputs.
    pub settles: u64,
    /// The output is 1 when the lane is empty.
    #[serde(default)]
    pub is_inverted: bool,
}

impl LogicGate {
    /// Lists the centres of all the labels.
    pub fn label_places(&self) -> impl Iterator<Item = CellPos> {
        let inputs = self.inputs.iter().map(|input| input.at);
        inputs.chain(self.outputs.iter().map(|output| output.at)).chain(self.sum_at)
    }

    /// Writes an adder's sum, such as `5 + 9 = 14`. An output that has not settled is `None`.
    pub fn sum(&self, inputs: &[bool], outputs: &[Option<bool>]) -> String {
        let number =
            |bits: &[bool]| bits.iter().fold(0, |number, &bit| 2 * number + u32::from(bit));
        let (a, b) = inputs.split_at(inputs.len() / 2);
        let digits = self.outputs.iter().zip(outputs).filter(|(output, _)| !output.is_inverted);
        let digits: Option<Vec<bool>> = digits.map(|(_, &value)| value).collect();
        let sum = digits.map_or("?".into(), |digits| number(&digits).to_string());
        format!("{} + {} = {sum}", number(a), number(b))
    }

    /// Takes away the eater of each input that is 1.
    pub(super) fn unblock(&self, cells: &mut Cells, values: &[bool]) {
        for (input, _) in self.inputs.iter().zip(values).filter(|&(_, &is_on)| is_on) {
            cells.subtract(&cells.clipped(input.eater));
        }
    }
}
