//! The JSON that `--json` prints about a board after a run, with or without a window.

use crate::engine::{Board, BoardError, EngineKind};
use crate::gpu::Gpu;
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
    /// This is `None` if no device was opened.
    pub adapter: Option<String>,
    pub engine: EngineKind,
    pub initial_density: Option<f64>,
    pub final_density: Option<f64>,
}

impl Report {
    pub fn new(
        board: &mut Board,
        seed: Option<u64>,
        first_population: u128,
        stepping: Duration,
    ) -> Result<Self, BoardError> {
        let grid = board.grid();
        let population = board.population()?;
        let area = grid.is_finite().then(|| f64::from(grid.width()) * f64::from(grid.height()));
        Ok(Self {
            generation: board.generation(),
            population,
            bounding_box: board.bounding_box()?,
            rule: format!("{}{}", board.rule(), board.grid()),
            seed,
            period: None,
            step_seconds: stepping.as_secs_f64(),
            adapter: board.context().gpu_if_open().map(Gpu::name),
            engine: board.engine(),
            initial_density: area.map(|area| first_population as f64 / area),
            final_density: area.map(|area| population as f64 / area),
        })
    }
}
