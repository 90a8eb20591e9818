//! What the overlay knows of the board: a copy that the worker keeps up to date.

use crate::engine::BoardError;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::export::Subject;
use crate::session::{Graph, Origin, Session};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settled {
    /// When it was noticed, which is some time after it happened.
    pub by_generation: u64,
    pub escaping_ships: usize,
}

#[derive(Clone)]
pub(crate) struct Status {
    pub generation: u64,
    pub furthest: u64,
    pub population: u64,
    /// The cells that one generation stands for.
    pub area: u64,
    pub grid: Grid,
    pub rule: Rule,
    pub subject: Subject,
    pub origin: Arc<Origin>,
    pub graph: Graph,
    pub epoch: u64,
    pub can_undo: bool,
    pub can_redo: bool,
    pub last_drawing: Option<u64>,
    /// Between the two futures, if there are two.
    pub differing_cells: Option<u64>,
    /// A logic gate's output, once it is valid.
    pub gate_output: Option<bool>,
    /// The cells around the rectangle in which the rule is being marked.
    pub close_up: Option<(CellRect, Arc<Cells>)>,
    pub settled: Option<Settled>,
    pub generations_per_second: f64,
}

impl Status {
    pub(super) fn of(session: &mut Session, marked: Option<CellRect>) -> Result<Self, BoardError> {
        let population = session.record_population()?;
        let origin = session.origin().clone();
        let circuit = origin.gate.as_ref().and_then(|(entry, _)| entry.circuit.as_ref());
        let board = session.board_mut();
        let gate_output = match circuit
            .filter(|circuit| board.generation() >= circuit.settle_generations)
        {
            Some(circuit) => Some(
                !board.engine.read(Some(circuit.output.probe), &Progress::default())?.is_empty(),
            ),
            None => None,
        };
        let mut subject = Subject::of(board)?;
        if let (Some(circuit), Subject::Cells(rect)) = (circuit, &mut subject) {
            let labels = circuit.inputs.iter().map(|input| input.at).chain([circuit.output.at]);
            *rect =
                labels.map(|at| CellRect::spanning(at, at).grown(6)).fold(*rect, CellRect::union);
        }
        let close_up = match marked.and_then(|rect| rect.intersection(board.grid().extent())) {
            Some(rect) => {
                let around =
                    rect.grown(1).cells().filter_map(|cell| board.grid().wrap(cell)).collect();
                Some((rect, Arc::new(board.engine.live_among(&around)?)))
            }
            None => None,
        };
        Ok(Self {
            population,
            subject,
            gate_output,
            close_up,
            area: board.engine.latest_counts().area,
            grid: board.grid(),
            rule: board.rule(),
            generation: session.generation(),
            furthest: session.furthest(),
            graph: session.graph().clone(),
            epoch: session.epoch(),
            can_undo: session.can_undo(),
            can_redo: session.can_redo(),
            last_drawing: session.last_drawing(),
            origin,
            differing_cells: None,
            settled: None,
            generations_per_second: 0.0,
        })
    }
}
