//! The labels that point at the parts of a showpiece.

use crate::life::geometry::{CellPos, Point};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Callout {
    pub text: String,
    /// The part is here at generation 0, and moves by `velocity` in each generation.
    at: CellPos,
    #[serde(default)]
    velocity: [f64; 2],
    /// The part does not exist before this generation.
    #[serde(default)]
    from: u64,
    /// The part is about this many cells across. It is labelled only while it can be made out.
    pub size: f64,
}

impl Callout {
    pub fn place_at(&self, generation: u64) -> Option<CellPos> {
        let moved = self.velocity.map(|speed| speed * generation as f64);
        (generation >= self.from).then(|| Point::corner_of(self.at).moved(moved).cell())
    }
}
