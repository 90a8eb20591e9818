//! What `--json` says of a board after a run, with or without a window.

use crate::engine::{Board, BoardError, EngineKind};
use crate::life::geometry::CellRect;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub(super) struct Report {
    pub generation: u64,
    pub population: u128,
    pub bounding_box: Option<CellRect>,
    pub rule: String,
    pub seed: Option<u64>,
    pub period: Option<u64>,
    pub step_seconds: f64,
    pub adapter: String,
    pub engine: EngineKind,
}

impl Report {
    pub fn of(
        board: &mut Board,
        seed: Option<u64>,
        stepping: Duration,
    ) -> Result<Self, BoardError> {
        Ok(Self {
            generation: board.generation(),
            population: board.wide_population()?,
            bounding_box: board.bounding_box()?,
            rule: format!("{}{}", board.rule(), board.grid()),
            seed,
            period: None,
            step_seconds: stepping.as_secs_f64(),
            adapter: board.gpu().name(),
            engine: board.engine.kind(),
        })
    }
}
