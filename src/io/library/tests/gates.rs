//! The logic gates: their truth tables, and what the window relies on to toggle and label them.

use super::claims::{Behaviour, claims};
use crate::io::library::{LibraryPattern, entries, find};
use crate::testing::gpu::advance;

/// Runs a gate with every combination of inputs; the first input is the highest bit of a row.
pub fn assert_computes(entry: &LibraryPattern, period: u64, outputs: &[u8]) {
    let circuit = entry.circuit.as_ref().unwrap();
    assert_eq!(outputs.len(), 1 << circuit.inputs.len());
    for (row, &output) in outputs.iter().enumerate() {
        let inputs: Vec<bool> =
            (0..circuit.inputs.len()).rev().map(|bit| row >> bit & 1 == 1).collect();
        let settled = advance(&entry.pattern_with_inputs(&inputs), circuit.settle_generations);
        let mut now = settled.clone();
        for phase in 0..period {
            let is_lit = !now.cells.clipped(circuit.output.probe).is_empty();
            assert_eq!(u8::from(is_lit), output, "inputs {inputs:?}, phase {phase}");
            now = advance(&now, 1);
        }
        // The cells repeat, so the output holds for ever and no glider is escaping.
        assert_eq!(now.cells, settled.cells, "inputs {inputs:?}");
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
            let offset = input.eater.top_left() - eater.bounds().unwrap().top_left();
            assert_eq!(changed, eater.translated(offset), "{} {}", entry.name, input.label);
        }
    }
}

#[test]
fn labels_stand_beside_the_gate() {
    for entry in entries() {
        let Some(circuit) = &entry.circuit else { continue };
        let bounds = entry.pattern().cells.bounds().unwrap();
        let inputs = circuit.inputs.iter().map(|input| (&input.label, input.at));
        for (label, at) in inputs.chain([(&circuit.output.label, circuit.output.at)]) {
            let is_beside = bounds.padded(10).contains(at) && !bounds.contains(at);
            assert!(is_beside, "{}: {label} is at {at:?}", entry.name);
        }
    }
}
