//! Runs any rule on a 3x3 block, by applying each gate of its circuit to the whole window in turn.

use super::logic::{Count, Logic, UseCount, Window, above_and_below, count_neighbours, in_binary};
use super::vector::{Vector, load_window, store, store_window};
use crate::life::rule::Rule;
use crate::life::rule::circuit::{Circuit, FIRST_COUNT_BIT, Gate, INPUTS, ONE, Signal, ZERO};
use fearless_simd::Simd;
use fearless_simd::prelude::*;
use std::sync::Arc;

/// The programs of even and of odd generations.
#[derive(Clone)]
pub(super) struct Interpreted([Arc<[Instruction]>; 2]);

/// Loads and stores cost more than gates do, so the last result stays in registers, and each
/// instruction combines it with signals in memory.
#[derive(Clone, Copy)]
enum Instruction {
    Load(Signal),
    Store(Signal),
    Xor(Signal),
    And(Signal),
    AndNot(Signal),
    /// Keeps the result where `by` is 0, and takes `high` elsewhere.
    AsLow {
        by: Signal,
        high: Signal,
    },
    /// Keeps the result where `by` is 1, and takes `low` elsewhere.
    AsHigh {
        by: Signal,
        low: Signal,
    },
}

fn compile(circuit: &Circuit) -> Arc<[Instruction]> {
    use Instruction::{And, AndNot, AsHigh, AsLow, Load, Store, Xor};
    let mut program: Vec<Instruction> = Vec::new();
    let mut held: Option<Signal> = None;
    for (&gate, output) in circuit.gates.iter().zip(INPUTS..) {
        let (operand, instruction) = match gate {
            Gate::Xor(a, b) if held == Some(a) => (a, Xor(b)),
            Gate::Xor(a, b) => (b, Xor(a)),
            Gate::Select { by, low: ZERO, high } => (high, And(by)),
            Gate::Select { by, low, high: ZERO } => (low, AndNot(by)),
            Gate::Select { by, low, high } if held == Some(low) => (low, AsLow { by, high }),
            Gate::Select { by, low, high } => (high, AsHigh { by, low }),
        };
        if held != Some(operand) {
            program.push(Load(operand));
        }
        program.extend([instruction, Store(output)]);
        held = Some(output);
    }
    if held != Some(circuit.output) {
        program.push(Load(circuit.output));
    }
    let mut is_read = vec![false; INPUTS + circuit.gates.len()];
    for instruction in &program {
        match *instruction {
            Store(_) => {}
            Load(signal) | Xor(signal) | And(signal) | AndNot(signal) => is_read[signal] = true,
            AsLow { by, high: other } | AsHigh { by, low: other } => {
                is_read[by] = true;
                is_read[other] = true;
            }
        }
    }
    program.retain(|instruction| !matches!(*instruction, Store(signal) if !is_read[signal]));
    program.into()
}

impl Interpreted {
    pub fn new(rules: &[Rule; 2]) -> Self {
        Self(rules.each_ref().map(|rule| compile(&rule.circuit().expect("the rule is on a block"))))
    }

    /// Makes the scratch memory that [`Logic::step`] needs.
    pub fn signals(&self) -> Vec<Window> {
        let mut count = INPUTS;
        for instruction in self.0.iter().flat_map(|program| program.iter()) {
            if let Instruction::Store(signal) = *instruction {
                count = count.max(signal + 1);
            }
        }
        let mut signals = vec![Window::EMPTY; count];
        signals[ONE] = Window([u64::MAX; 64]);
        signals
    }
}

/// Stores the bits of each count as a circuit's inputs.
struct StoreCount<'a>(&'a mut [Window; INPUTS]);

impl<S: Simd> UseCount<S> for StoreCount<'_> {
    #[inline(always)]
    fn next(&mut self, _: S, index: usize, row: Vector<S>, count: Count<Vector<S>>) -> Vector<S> {
        for (bit, value) in in_binary::<S>(count).into_iter().enumerate() {
            store::<S>(value, &mut self.0[FIRST_COUNT_BIT + bit].0, index * Vector::<S>::LEN);
        }
        row
    }
}

impl Logic for Interpreted {
    #[inline(always)]
    fn step<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: &mut [Vector<S>; N],
        parity: usize,
        signals: &mut [Window],
    ) {
        let lanes = Vector::<S>::LEN;
        let inputs = signals.first_chunk_mut().expect("the inputs come first");
        count_neighbours(simd, rows, StoreCount(inputs));
        for index in 0..N {
            let [above, below] = above_and_below::<S, N>(rows, index);
            // A block's cells are numbered from its bottom right.
            for (first, row) in [(0, below), (3, rows[index]), (6, above)] {
                store::<S>(row >> 1, &mut inputs[first].0, index * lanes);
                store::<S>(row, &mut inputs[first + 1].0, index * lanes);
                store::<S>(row << 1, &mut inputs[first + 2].0, index * lanes);
            }
        }
        let mut result = *rows;
        for &instruction in &*self.0[parity] {
            execute::<S, N>(simd, instruction, &mut result, signals);
        }
        *rows = result;
    }
}

#[inline(always)]
fn execute<S: Simd, const N: usize>(
    simd: S,
    instruction: Instruction,
    result: &mut [Vector<S>; N],
    signals: &mut [Window],
) {
    match instruction {
        Instruction::Load(signal) => *result = load_window(simd, &signals[signal].0),
        Instruction::Store(signal) => store_window::<S, N>(*result, &mut signals[signal].0),
        Instruction::Xor(signal) => {
            let other = load_window::<S, N>(simd, &signals[signal].0);
            for index in 0..N {
                result[index] ^= other[index];
            }
        }
        Instruction::And(signal) => {
            let other = load_window::<S, N>(simd, &signals[signal].0);
            for index in 0..N {
                result[index] &= other[index];
            }
        }
        Instruction::AndNot(signal) => {
            let other = load_window::<S, N>(simd, &signals[signal].0);
            for index in 0..N {
                result[index] &= !other[index];
            }
        }
        Instruction::AsLow { by, high } => {
            let by = load_window::<S, N>(simd, &signals[by].0);
            let high = load_window::<S, N>(simd, &signals[high].0);
            for index in 0..N {
                result[index] ^= (result[index] ^ high[index]) & by[index];
            }
        }
        Instruction::AsHigh { by, low } => {
            let by = load_window::<S, N>(simd, &signals[by].0);
            let low = load_window::<S, N>(simd, &signals[low].0);
            for index in 0..N {
                result[index] = low[index] ^ (low[index] ^ result[index]) & by[index];
            }
        }
    }
}
