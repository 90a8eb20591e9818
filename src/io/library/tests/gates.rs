//! The logic gates: their truth tables, and what the window relies on to toggle and label them.

use super::claims::{Behaviour, claims};
use crate::io::library::gate::Output;
use crate::io::library::{LibraryPattern, entries, find};
use crate::life::pattern::Transform;
use crate::testing::gpu::advance;
use crate::{Board, CellRect, Cells, Context, EngineKind};

/// Runs a gate with every combination of inputs; the first input is the highest bit of a row.
pub fn assert_computes(entry: &LibraryPattern, period: u64, outputs: &[u8]) {
    let circuit = entry.circuit.as_ref().unwrap();
    let [lane] = &circuit.outputs[..] else { panic!("a gate has one output") };
    assert_eq!(outputs.len(), 1 << circuit.inputs.len());
    for (row, &output) in outputs.iter().enumerate() {
        let inputs: Vec<bool> =
            (0..circuit.inputs.len()).rev().map(|bit| row >> bit & 1 == 1).collect();
        let settled = advance(&entry.pattern_with_inputs(&inputs), lane.settles);
        let mut now = settled.clone();
        for phase in 0..period {
            let is_lit = !now.cells.clipped(lane.probe).is_empty();
            assert_eq!(u8::from(is_lit), output, "inputs {inputs:?}, phase {phase}");
            now = advance(&now, 1);
        }
        // The cells repeat, so the output holds for ever and no glider is escaping.
        assert_eq!(now.cells, settled.cells, "inputs {inputs:?}");
    }
}

/// Runs an adder on every pair of numbers. Each digit and carry must be right from the generation
/// at which it is shown.
pub fn assert_adds(entry: &LibraryPattern, period: u64) {
    let circuit = entry.circuit.as_ref().unwrap();
    let context = Context::default().with_engine(EngineKind::HashLife);
    let last = circuit.outputs.iter().map(|output| output.settles).max().unwrap();
    for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
        let inputs = Vec::from_iter((0..8).rev().map(|bit| (a << 4 | b) >> bit & 1 == 1));
        let digits = (0..5).rev().map(|bit| (a + b) >> bit & 1 == 1);
        let carries = (1..4).rev().map(|bit| ((a + b) ^ a ^ b) >> bit & 1 == 1);
        let expected = Vec::from_iter(digits.chain(carries));
        let mut board = Board::new(&context, &entry.pattern_with_inputs(&inputs)).unwrap();
        let mut shown = Vec::new();
        // This step is quick for HashLife, and still meets fifteen phases of the period.
        for generation in (0..last + 128).step_by(128) {
            board.step(generation - board.generation()).unwrap();
            let mut read = |output: &Output| {
                let probed = board.read(Some(output.probe), &Default::default()).unwrap();
                probed.is_empty() == output.is_inverted
            };
            shown = circuit
                .outputs
                .iter()
                .map(|it| (generation >= it.settles).then(|| read(it)))
                .collect();
            let is_right = shown.iter().zip(&expected).all(|(shown, &bit)| *shown != Some(!bit));
            assert!(is_right, "{a} + {b} at generation {generation}: {shown:?}");
        }
        assert_eq!(circuit.sum(&inputs, &shown), format!("{a} + {b} = {}", a + b));
        let settled = board.read_pattern().unwrap().cells;
        board.step(period).unwrap();
        assert_eq!(board.read_pattern().unwrap().cells, settled, "{a} + {b}");
    }
}

#[test]
fn gates_claim_the_truth_tables_of_their_names() {
    let tables: Vec<_> = claims()
        .into_iter()
        .filter_map(|(entry, claim)| match claim.behaviour {
            Behaviour::Computes { outputs, .. } => Some((entry.name.as_str(), outputs)),
            _ => None,
        })
        .collect();
    let expected =
        [("not-gate", vec![1, 0]), ("and-gate", vec![0, 0, 0, 1]), ("or-gate", vec![0, 1, 1, 1])];
    assert_eq!(tables, expected);
}

#[test]
fn an_input_of_one_takes_away_an_eater_and_moves_nothing() {
    let eater = find("eater").unwrap().pattern().cells;
    for entry in entries() {
        let Some(circuit) = &entry.circuit else { continue };
        let blocked = entry.pattern();
        assert_eq!(blocked.movable_box, None, "{}", entry.name);
        assert_eq!(entry.pattern_with_inputs(&vec![false; circuit.inputs.len()]), blocked);
        for (index, input) in circuit.inputs.iter().enumerate() {
            let inputs: Vec<bool> = (0..circuit.inputs.len()).map(|other| other == index).collect();
            let mut changed = entry.pattern_with_inputs(&inputs).cells;
            changed.toggle(&blocked.cells);
            assert_eq!(changed.bounds(), Some(input.eater), "{} {}", entry.name, input.label);
            let turns = std::iter::successors(Some(eater.clone()), |it| {
                Some(it.transformed(Transform::Clockwise))
            });
            let mut images =
                turns.take(4).flat_map(|it| [it.transformed(Transform::FlipLeftRight), it]);
            let placed =
                |it: Cells| it.translated(input.eater.top_left() - it.bounds().unwrap().top_left());
            assert!(images.any(|image| placed(image) == changed));
        }
    }
}

#[test]
fn labels_stand_beside_the_gate() {
    for entry in entries() {
        let Some(circuit) = &entry.circuit else { continue };
        let cells = entry.pattern().cells;
        let bounds = cells.bounds().unwrap();
        for at in circuit.label_places() {
            // The adder is a slanting band, and its labels stand in the corners of its box.
            let is_beside = match circuit.sum_at {
                None => bounds.padded(10).contains(at) && !bounds.contains(at),
                Some(_) => cells.clipped(CellRect::centred(80, 30).translated(at)).is_empty(),
            };
            assert!(is_beside, "{}: a label is at {at:?}", entry.name);
        }
    }
}
