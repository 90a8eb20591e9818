//! Steps a square of four leaves of bits, in loops that the compiler turns into vectors.
//!
//! The rows are dealt out so that the rows above and below one lie a whole vector before and after
//! it. Then every load is aligned, and only the first and the last vector need their lanes moved.

use super::kernel::Kernel;
use crate::life::rule::Rule;
use crate::life::rule::circuit::{Circuit, FIRST_COUNT_BIT, Gate, INPUTS, ONE};
use crate::life::tree::{BitLeaf, LEAF_SIDE, Leaf, LeafRow, SquareRow};
use std::sync::Arc;

const ROWS: usize = 2 * LEAF_SIDE;

/// The rows in a vector of 256 bits. Wider vectors were no faster.
const LANES: usize = 32 / size_of::<SquareRow>();
const VECTORS: usize = ROWS / LANES;

const fn place_of(row: usize) -> usize {
    row % VECTORS * LANES + row / VECTORS
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Rows([SquareRow; ROWS]);

/// The rows, with one more vector at each end for the neighbours of the first and the last.
#[repr(align(32))]
struct Bordered([SquareRow; ROWS + 2 * LANES]);

impl Bordered {
    /// The rows that wrap round are wrong, but their effect never reaches the middle.
    #[inline(always)]
    fn fill_borders(&mut self) {
        let first: [_; LANES] = std::array::from_fn(|lane| self.0[LANES + (lane + 1) % LANES]);
        let last: [_; LANES] =
            std::array::from_fn(|lane| self.0[ROWS + (lane + LANES - 1) % LANES]);
        self.0[..LANES].copy_from_slice(&last);
        self.0[LANES + ROWS..].copy_from_slice(&first);
    }

    /// Returns the row above, the row itself and the row below.
    #[inline(always)]
    fn column(&self, at: usize) -> [SquareRow; 3] {
        [self.0[at], self.0[at + LANES], self.0[at + 2 * LANES]]
    }
}

/// Adds three rows bit by bit, and returns the ones and the twos.
#[inline(always)]
fn sum([a, b, c]: [SquareRow; 3]) -> (SquareRow, SquareRow) {
    (a ^ b ^ c, a & b | c & (a | b))
}

/// Counts the live cells of each 3x3 block, as four rows whose bits weigh 1, 2, 2 and 4.
#[inline(always)]
fn count(column: [SquareRow; 3]) -> [SquareRow; 4] {
    let (ones, twos) = sum(column);
    let (one, two) = sum([ones << 1, ones, ones >> 1]);
    let (other_two, four) = sum([twos << 1, twos, twos >> 1]);
    [one, two, other_two, four]
}

#[inline(always)]
fn life(rows: &Bordered, next: &mut Bordered) {
    for at in 0..ROWS {
        let column = rows.column(at);
        let [one, two, other_two, four] = count(column);
        let is_three = (two ^ other_two) & !four;
        let is_four = !(two ^ other_two) & (two ^ four);
        next.0[LANES + at] = one & is_three | !one & is_four & column[1];
    }
}

#[inline(always)]
fn by_circuit(rows: &Bordered, next: &mut Bordered, circuit: &Circuit, signals: &mut [Rows]) {
    let inputs: &mut [Rows; INPUTS] = signals.first_chunk_mut().expect("the inputs come first");
    for at in 0..ROWS {
        let column = rows.column(at);
        for row in 0..3 {
            inputs[3 * row].0[at] = column[2 - row] >> 1;
            inputs[3 * row + 1].0[at] = column[2 - row];
            inputs[3 * row + 2].0[at] = column[2 - row] << 1;
        }
        let [one, two, other_two, four] = count(column);
        inputs[FIRST_COUNT_BIT].0[at] = one;
        inputs[FIRST_COUNT_BIT + 1].0[at] = two ^ other_two;
        inputs[FIRST_COUNT_BIT + 2].0[at] = four ^ two & other_two;
        inputs[FIRST_COUNT_BIT + 3].0[at] = four & two & other_two;
    }
    for (gate, output) in circuit.gates.iter().zip(INPUTS..) {
        let (earlier, later) = signals.split_at_mut(output);
        apply(*gate, earlier, &mut later[0]);
    }
    next.0[LANES..][..ROWS].copy_from_slice(&signals[circuit.output].0);
}

#[inline(always)]
fn apply(gate: Gate, signals: &[Rows], output: &mut Rows) {
    match gate {
        Gate::Select { by, low, high } => {
            let by = &signals[by].0;
            let low = &signals[low].0;
            let high = &signals[high].0;
            for at in 0..ROWS {
                output.0[at] = low[at] & !by[at] | high[at] & by[at];
            }
        }
        Gate::Xor(a, b) => {
            for at in 0..ROWS {
                output.0[at] = signals[a].0[at] ^ signals[b].0[at];
            }
        }
    }
}

pub(super) struct BitKernel {
    /// The circuits for even and odd generations. Life needs none, because it has code of its own.
    circuits: Option<[Arc<Circuit>; 2]>,
    signals: Vec<Rows>,
}

impl Kernel for BitKernel {
    type Leaf = BitLeaf;

    fn runs(rule: &Rule) -> bool {
        rule.transitions().is_some()
    }

    fn new(rules: [Rule; 2]) -> Self {
        let circuit = |rule: &Rule| rule.circuit().expect("the rule is on a block");
        let circuits = (rules != [Rule::LIFE; 2]).then(|| rules.each_ref().map(circuit));
        let gates = circuits.iter().flatten().map(|circuit| circuit.gates.len()).max();
        let mut signals = vec![Rows([0; ROWS]); INPUTS + gates.unwrap_or(0)];
        signals[ONE] = Rows([!0; ROWS]);
        Self { circuits, signals }
    }

    #[inline]
    fn step(&mut self, leaves: [&BitLeaf; 4], generations: usize, starts_odd: bool) -> BitLeaf {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been found to have it.
            return unsafe { self.step_avx2(leaves, generations, starts_odd) };
        }
        self.step_inline(leaves, generations, starts_odd)
    }
}

impl BitKernel {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn step_avx2(
        &mut self,
        leaves: [&BitLeaf; 4],
        generations: usize,
        starts_odd: bool,
    ) -> BitLeaf {
        self.step_inline(leaves, generations, starts_odd)
    }

    #[inline(always)]
    fn step_inline(
        &mut self,
        leaves: [&BitLeaf; 4],
        generations: usize,
        starts_odd: bool,
    ) -> BitLeaf {
        let mut buffers = [Bordered([0; _]), Bordered([0; _])];
        let [mut rows, mut next] = buffers.each_mut();
        for (y, row) in BitLeaf::square_of(leaves).into_iter().enumerate() {
            rows.0[LANES + place_of(y)] = row;
        }
        for generation in 0..generations {
            rows.fill_borders();
            match &self.circuits {
                None => life(rows, next),
                Some(circuits) => {
                    let circuit = &circuits[(generation + usize::from(starts_odd)) % 2];
                    by_circuit(rows, next, circuit, &mut self.signals);
                }
            }
            std::mem::swap(&mut rows, &mut next);
        }
        let mut middle = BitLeaf::EMPTY;
        for (row, y) in middle.0.iter_mut().zip(LEAF_SIDE / 2..) {
            *row = (rows.0[LANES + place_of(y)] >> (LEAF_SIDE / 2)) as LeafRow;
        }
        middle
    }
}
