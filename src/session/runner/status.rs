//! The facts about a running board that other threads can read. The runner keeps them up to date.

use super::selection::Selected;
use crate::engine::{BoardError, Counts, EngineKind};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Notes};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::{FitBounds, Split};
use crate::session::graph::PopulationGraph;
use crate::session::origin::{EditedNotes, Origin};
use crate::session::rewindable::RewindableBoard;
use crate::session::state::Session;
use crate::session::timeline::EditVersion;
use crate::session::undo_stack::UndoDirection;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settled {
    /// The runner noticed it at this generation, which is some time after it happened.
    pub by_generation: u64,
    pub escaping_ships: usize,
}

/// The status of a board that runs beside the main one.
#[derive(Clone)]
pub(crate) struct ComparedStatus {
    pub population: u128,
    pub graph: PopulationGraph,
}

#[derive(Clone)]
pub(crate) struct Status {
    pub generation: u64,
    pub furthest: u64,
    /// The board must be rebuilt. Until then, the facts about its cells are from before it was lost.
    pub is_lost: bool,
    /// At full speed, this and `subject` lag a little behind `generation`.
    pub population: u128,
    /// This is the number of cells that one generation updates.
    pub area: u64,
    pub grid: Grid,
    pub rule: Rule,
    pub engine: EngineKind,
    /// HashLife has the board, or may take it.
    pub can_leap: bool,
    pub subject: FitBounds,
    pub origin: Arc<Origin>,
    edited_notes: Option<Arc<EditedNotes>>,
    pub graph: PopulationGraph,
    pub compared: Vec<ComparedStatus>,
    pub epoch: u64,
    /// This identifies the edits that the board has had.
    pub edit_version: EditVersion,
    pub can_undo: bool,
    pub can_redo: bool,
    /// This many cells differ between the board and the butterfly's twin, if there is one.
    pub differing_cells: Option<u128>,
    /// The twin began with this cell flipped.
    pub flipped_cell: Option<CellPos>,
    /// These are a logic gate's outputs, each once it is valid.
    pub gate_outputs: Vec<Option<bool>>,
    /// These are the rectangle in which the rule is being marked, and the cells in and around it.
    pub close_up: Option<(CellRect, Arc<Cells>)>,
    pub selected: Option<Selected>,
    pub settled: Option<Settled>,
    pub generations_per_second: f64,
    /// The generations a second that max speed asks for, which is infinite on most engines.
    pub max_rate: f64,
    /// This is the total that the runner has advanced by itself, without being asked to step or seek.
    pub generations_run: u64,
}

impl Status {
    pub(super) fn read(session: &mut Session) -> Result<Self, BoardError> {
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
            subject: FitBounds::NOTHING,
            origin: session.origin().clone(),
            edited_notes: None,
            graph: PopulationGraph::default(),
            compared: Vec::new(),
            epoch: 0,
            edit_version: session.edit_version(),
            can_undo: false,
            can_redo: false,
            differing_cells: None,
            flipped_cell: None,
            gate_outputs: Vec::new(),
            close_up: None,
            selected: None,
            settled: None,
            generations_per_second: 0.0,
            max_rate: f64::INFINITY,
            generations_run: 0,
        };
        let counts = session.board_mut().counts()?;
        status.record_counts(session, counts);
        status.count_compared(session, true)?;
        status.refresh(session);
        Ok(status)
    }

    pub fn name(&self) -> Option<String> {
        self.origin.name_after(self.edited_notes.as_deref())
    }

    pub fn notes(&self) -> Notes {
        self.origin.notes_after(self.edited_notes.as_deref())
    }

    pub fn split(&self) -> Split {
        Split { boards: 1 + self.compared.len() }
    }

    /// Lists each board's population and graph.
    pub fn curves(&self) -> impl Iterator<Item = (u128, &PopulationGraph)> {
        let others = self.compared.iter().map(|it| (it.population, &it.graph));
        [(self.population, &self.graph)].into_iter().chain(others)
    }

    /// Counts the compared boards. Unless it `waits`, it takes the last counts that arrived.
    pub(super) fn count_compared(
        &mut self,
        session: &mut Session,
        waits: bool,
    ) -> Result<(), BoardError> {
        self.compared.clear();
        for RewindableBoard { board, history, .. } in &mut session.followers.compared {
            let counts = if waits { board.counts()? } else { board.latest_counts() };
            board.request_counts()?;
            history.timeline.graph.record(counts.generation, counts.population);
            if let FitBounds::Cells(rect) = &mut self.subject {
                *rect = rect.union(FitBounds::as_last_counted(board).rect());
            }
            let graph = history.timeline.graph.clone();
            self.compared.push(ComparedStatus { population: counts.population, graph });
        }
        Ok(())
    }

    /// Reads a whole status, with the cells in `marked` and a gate's output.
    pub fn read_with_cells(
        session: &mut Session,
        marked: Option<CellRect>,
    ) -> Result<Self, BoardError> {
        let mut status = Self::read(session)?;
        status.read_cells(session, marked)?;
        Ok(status)
    }

    /// Copies what the host knows, without asking the engine for any work.
    pub(super) fn refresh(&mut self, session: &Session) {
        let main = &session.main;
        self.generation = main.generation();
        self.furthest = main.timeline().furthest;
        self.can_undo = main.history.undo.peek(UndoDirection::Undo).is_some();
        self.can_redo = main.history.undo.peek(UndoDirection::Redo).is_some();
        self.edited_notes = main.timeline().edited_notes.clone();
        self.edit_version.edited_notes = session.edit_version().edited_notes;
        self.is_lost = main.is_lost();
        if self.is_lost {
            self.origin = session.origin().clone();
            self.edit_version = session.edit_version();
            return;
        }
        self.rule = main.board.rule().clone();
        self.engine = main.board.engine();
        self.can_leap = main.board.can_leap();
        self.differing_cells = session.followers.butterfly.as_ref().map(|it| it.differing_cells);
        self.flipped_cell = session.fork_point().map(|fork| fork.cell);
    }

    /// Puts the main board's latest counts in the status and on its graph.
    pub(super) fn record_counts(&mut self, session: &mut Session, counts: Counts) {
        if !session.main.is_lost() {
            session.main.history.timeline.graph.record(counts.generation, counts.population);
        }
        self.edit_version = session.edit_version();
        self.population = counts.population;
        self.area = counts.area;
        self.grid = session.board().grid();
        self.origin = session.origin().clone();
        self.graph = session.graph().clone();
        self.epoch = session.epoch();
        self.subject = FitBounds::as_last_counted(session.board());
        if let (Some(circuit), FitBounds::Cells(rect)) = (self.origin.circuit(), &mut self.subject)
        {
            let labels = circuit.label_places();
            *rect =
                labels.map(|at| CellRect::spanning(at, at).padded(6)).fold(*rect, CellRect::union);
        }
    }

    /// Reads a gate's output and the marked cells. If there are neither, it does not wait for the engine.
    pub(super) fn read_cells(
        &mut self,
        session: &mut Session,
        marked: Option<CellRect>,
    ) -> Result<(), BoardError> {
        let circuit = session.origin().circuit();
        let board = session.board_mut();
        self.gate_outputs.clear();
        for output in circuit.iter().flat_map(|circuit| &circuit.outputs) {
            let is_valid = board.generation() >= output.settles;
            let probed = is_valid.then(|| board.read(Some(output.probe), &Progress::default()));
            self.gate_outputs
                .push(probed.transpose()?.map(|it| it.is_empty() == output.is_inverted));
        }
        let grid = board.grid();
        self.close_up = None;
        if let Some(rect) = marked.and_then(|rect| grid.unrolled_part(rect)) {
            let around = rect.padded(1).cells().filter_map(|cell| grid.wrap(cell)).collect();
            self.close_up = Some((rect, Arc::new(board.live_among(&around)?)));
        }
        Ok(())
    }
}
