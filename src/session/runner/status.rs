//! What others know of a board that is being run: a copy that the runner keeps up to date.

use super::selection::Selected;
use crate::engine::{BoardError, Counts, EngineKind};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::Split;
use crate::render::export::Subject;
use crate::session::{EditVersion, Origin, PopulationGraph, Session};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settled {
    /// When it was noticed, which is some time after it happened.
    pub by_generation: u64,
    pub escaping_ships: usize,
}

/// A board that is side by side with the first.
#[derive(Clone)]
pub(crate) struct ComparedStatus {
    pub population: u128,
    pub graph: PopulationGraph,
}

#[derive(Clone)]
pub(crate) struct Status {
    pub generation: u64,
    pub furthest: u64,
    /// The board must be rebuilt. Until then, what is said of its cells is from before it was lost.
    pub is_lost: bool,
    /// At full speed, this and the subject are of a moment ago.
    pub population: u128,
    /// The cells that one generation stands for.
    pub area: u64,
    pub grid: Grid,
    pub rule: Rule,
    pub engine: EngineKind,
    /// Whether HashLife has the board, or may take it.
    pub can_leap: bool,
    pub subject: Subject,
    pub origin: Arc<Origin>,
    pub graph: PopulationGraph,
    pub companions: Vec<ComparedStatus>,
    pub epoch: u64,
    /// The edits that the board has had.
    pub mark: EditVersion,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Between the two futures, if there are two.
    pub differing_cells: Option<u128>,
    /// A logic gate's output, once it is valid.
    pub gate_output: Option<bool>,
    /// The cells around the rectangle in which the rule is being marked.
    pub close_up: Option<(CellRect, Arc<Cells>)>,
    pub selected: Option<Selected>,
    pub settled: Option<Settled>,
    pub generations_per_second: f64,
    /// By the clock, in all.
    pub generations_run: u64,
}

impl Status {
    pub(super) fn of(session: &mut Session) -> Result<Self, BoardError> {
        let mut status = Self {
            generation: 0,
            furthest: 0,
            is_lost: false,
            population: 0,
            area: 0,
            grid: Grid::PLANE,
            rule: Rule::LIFE,
            engine: EngineKind::Gpu,
            can_leap: false,
            subject: Subject::NOTHING,
            origin: session.origin().clone(),
            graph: PopulationGraph::default(),
            companions: Vec::new(),
            epoch: 0,
            mark: session.applied_mark(),
            can_undo: false,
            can_redo: false,
            differing_cells: None,
            gate_output: None,
            close_up: None,
            selected: None,
            settled: None,
            generations_per_second: 0.0,
            generations_run: 0,
        };
        let counts = session.board_mut().counts()?;
        status.take_in(session, counts);
        status.count_company(session, true)?;
        status.follow(session);
        Ok(status)
    }

    pub fn split(&self) -> Split {
        Split { boards: 1 + self.companions.len() }
    }

    /// Of each board.
    pub fn curves(&self) -> impl Iterator<Item = (u128, &PopulationGraph)> {
        let others = self.companions.iter().map(|it| (it.population, &it.graph));
        [(self.population, &self.graph)].into_iter().chain(others)
    }

    /// Unless it waits, it takes their last counts and asks for new ones.
    pub(super) fn count_company(
        &mut self,
        session: &mut Session,
        waits: bool,
    ) -> Result<(), BoardError> {
        self.companions.clear();
        for companion in session.companions_mut() {
            let engine = companion.board_mut();
            let counts = if waits { engine.counts()? } else { engine.latest_counts() };
            engine.request_counts()?;
            companion.record_population(counts.generation, counts.population);
            if let Subject::Cells(rect) = &mut self.subject {
                *rect = rect.union(Subject::as_last_counted(companion.board()).rect());
            }
            let (population, graph) = (counts.population, companion.graph().clone());
            self.companions.push(ComparedStatus { population, graph });
        }
        Ok(())
    }

    /// With the cells in `marked`, and a gate's output.
    pub fn seen(session: &mut Session, marked: Option<CellRect>) -> Result<Self, BoardError> {
        let mut status = Self::of(session)?;
        status.read_cells(session, marked).map(|()| status)
    }

    /// Copies what the host knows without asking the engine for any work.
    pub(super) fn follow(&mut self, session: &Session) {
        (self.generation, self.furthest) = (session.generation(), session.furthest());
        (self.can_undo, self.can_redo) = (session.can_undo(), session.can_redo());
        self.is_lost = session.is_lost();
        if self.is_lost {
            self.origin = session.origin().clone();
            self.mark = session.applied_mark();
            return;
        }
        (self.rule, self.differing_cells) =
            (session.board().rule().clone(), session.differing_cells());
        (self.engine, self.can_leap) = (session.board().engine(), session.board().can_leap());
    }

    /// `counts` must be the engine's latest.
    pub(super) fn take_in(&mut self, session: &mut Session, counts: Counts) {
        session.record_population(counts.generation, counts.population);
        if self.epoch != session.epoch() {
            self.mark = session.applied_mark();
        }
        let board = session.board();
        (self.population, self.area, self.grid) = (counts.population, counts.area, board.grid());
        (self.origin, self.graph) = (session.origin().clone(), session.graph().clone());
        (self.epoch, self.subject) = (session.epoch(), Subject::as_last_counted(board));
        if let (Some(circuit), Subject::Cells(rect)) = (self.origin.circuit(), &mut self.subject) {
            let labels = circuit.inputs.iter().map(|input| input.at).chain([circuit.output.at]);
            *rect =
                labels.map(|at| CellRect::spanning(at, at).grown(6)).fold(*rect, CellRect::union);
        }
    }

    /// Waits for the engine, but only for a gate or while the rule is being marked.
    pub(super) fn read_cells(
        &mut self,
        session: &mut Session,
        marked: Option<CellRect>,
    ) -> Result<(), BoardError> {
        let circuit = session.origin().circuit();
        let engine = session.board_mut();
        let circuit = circuit.filter(|circuit| engine.generation() >= circuit.settle_generations);
        let probed =
            circuit.map(|circuit| engine.read(Some(circuit.output.probe), &Progress::default()));
        self.gate_output = probed.transpose()?.map(|cells| !cells.is_empty());

        let grid = engine.grid();
        self.close_up = None;
        if let Some(rect) = marked.and_then(|rect| grid.unrolled_part(rect)) {
            let around = rect.grown(1).cells().filter_map(|cell| grid.wrap(cell)).collect();
            self.close_up = Some((rect, Arc::new(engine.live_among(&around)?)));
        }
        Ok(())
    }
}
