//! Compiles any 3x3 rule into a short circuit of bitwise gates, which steps a word of cells at
//! once.
//!
//! The circuit is a decision diagram over the nine cells and the four bits of their count. Only 512
//! combinations of those can occur, so a branch can often reuse an earlier gate.

use super::transitions::Transitions;

/// Signals 0 to 8 are the cells, numbered by their bits in a block. Signals 9 to 12 are the bits of
/// the count of live cells.
pub(crate) type Signal = usize;

pub(crate) const FIRST_COUNT_BIT: Signal = 9;
pub(crate) const ZERO: Signal = 13;
pub(crate) const ONE: Signal = 14;

/// There are this many input signals. The outputs of the gates are numbered after them.
pub(crate) const INPUTS: usize = 15;

/// Counting the live cells takes this many operations.
const COUNTING_OPERATIONS: u32 = 24;

/// The search tries this many changes to each of the two orders that it starts from.
const SEARCH_ATTEMPTS: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    Select { by: Signal, low: Signal, high: Signal },
    Xor(Signal, Signal),
}

impl Gate {
    fn inputs(self) -> [Signal; 3] {
        match self {
            Self::Select { by, low, high } => [by, low, high],
            Self::Xor(a, b) => [a, b, ZERO],
        }
    }

    pub(super) fn operations(self) -> u32 {
        if self.inputs().iter().any(|signal| [ZERO, ONE].contains(signal)) { 1 } else { 3 }
    }

    #[cfg(test)]
    fn apply(self, value: impl Fn(Signal) -> u64) -> u64 {
        match self {
            Self::Select { by, low, high } => value(low) & !value(by) | value(high) & value(by),
            Self::Xor(a, b) => value(a) ^ value(b),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Circuit {
    pub gates: Vec<Gate>,
    pub output: Signal,
}

impl Circuit {
    /// Returns the shortest circuit that a seeded search over the order of the inputs finds.
    pub(super) fn of(transitions: Transitions) -> Self {
        let input = |signal: Signal| {
            Transitions::of(|block| match signal {
                ZERO | ONE => signal == ONE,
                ..FIRST_COUNT_BIT => block >> signal & 1 == 1,
                _ => block.count_ones() >> (signal - FIRST_COUNT_BIT) & 1 == 1,
            })
        };
        let inputs = Vec::from_iter((0..INPUTS).map(input));
        let dead = transitions.merged(&transitions, |word, _| !word);
        let in_order = |order: &[Signal]| {
            let mut builder = Builder { signals: inputs.clone(), gates: Vec::new() };
            let output = builder.signal_for(transitions, dead, order);
            Self { gates: builder.gates, output }.pruned()
        };
        let mut random = fastrand::Rng::with_seed(1);
        let improved = |mut order: Vec<Signal>| {
            let mut best = in_order(&order);
            for _ in 0..SEARCH_ATTEMPTS {
                let mut other = order.clone();
                let reach = random.usize(5..=order.len());
                let moved = other.remove(random.usize(..reach));
                other.insert(random.usize(..reach), moved);
                let circuit = in_order(&other);
                if circuit.operations() <= best.operations() {
                    best = circuit;
                    order = other;
                }
            }
            best
        };
        let cells = [7, 5, 3, 1, 8, 6, 2, 0];
        let starts = [[&[12, 11, 10, 9, 4], &cells[..]].concat(), [&cells[..], &[4]].concat()];
        starts.into_iter().map(improved).min_by_key(Self::operations).expect("there are two")
    }

    pub fn operations(&self) -> u32 {
        let mut used = self.gates.iter().flat_map(|gate| gate.inputs()).chain([self.output]);
        let counts = used.any(|signal| (FIRST_COUNT_BIT..ZERO).contains(&signal));
        let gates: u32 = self.gates.iter().map(|gate| gate.operations()).sum();
        gates + if counts { COUNTING_OPERATIONS } else { 0 }
    }

    /// Removes the gates that the output does not depend on.
    fn pruned(self) -> Self {
        let mut is_used = vec![false; INPUTS + self.gates.len()];
        is_used[self.output] = true;
        for (index, gate) in self.gates.iter().enumerate().rev() {
            let is_needed = is_used[INPUTS + index];
            gate.inputs().into_iter().for_each(|input| is_used[input] |= is_needed);
        }
        let mut renamed = Vec::from_iter(0..INPUTS);
        let mut gates = Vec::new();
        for (gate, &is_needed) in self.gates.into_iter().zip(&is_used[INPUTS..]) {
            renamed.push(INPUTS + gates.len());
            if !is_needed {
                continue;
            }
            let [first, second, third] = gate.inputs().map(|input| renamed[input]);
            gates.push(match gate {
                Gate::Select { .. } => Gate::Select { by: first, low: second, high: third },
                Gate::Xor(..) => Gate::Xor(first, second),
            });
        }
        Self { gates, output: renamed[self.output] }
    }
}

struct Builder {
    /// The blocks for which each signal is 1.
    signals: Vec<Transitions>,
    gates: Vec<Gate>,
}

impl Builder {
    /// Returns a signal that is 1 for the blocks in `on` and 0 for those in `off`. It may be either
    /// for other blocks.
    fn signal_for(&mut self, on: Transitions, off: Transitions, order: &[Signal]) -> Signal {
        let fits = |set: &Transitions| on.is_within(set) && off.is_apart_from(set);
        if on.is_empty() || off.is_empty() {
            return if on.is_empty() { ZERO } else { ONE };
        } else if let Some(known) = self.signals.iter().position(fits) {
            return known;
        } else if let Some(by) =
            self.signals.iter().position(|set| off.is_within(set) && on.is_apart_from(set))
        {
            return self.add(Gate::Select { by, low: ONE, high: ZERO });
        }
        let (&by, later) = order.split_first().expect("the nine cells decide everything");
        let selector = self.signals[by];
        let mut branches = [ZERO; 2];
        for (branch, flip) in branches.iter_mut().zip([u64::MAX, 0]) {
            let [on, off] =
                [on, off].map(|set| set.merged(&selector, |set, bit| set & (bit ^ flip)));
            *branch = self.signal_for(on, off, later);
            if fits(&self.signals[*branch]) {
                return *branch;
            } else if fits(&self.signals[*branch].merged(&selector, |set, bit| set ^ bit)) {
                return self.add(Gate::Xor(by, *branch));
            }
        }
        self.add(Gate::Select { by, low: branches[0], high: branches[1] })
    }

    fn add(&mut self, gate: Gate) -> Signal {
        let [first, second, third] = gate.inputs().map(|input| &self.signals[input]);
        let set = match gate {
            Gate::Xor(..) => first.merged(second, |a, b| a ^ b),
            Gate::Select { .. } => {
                let low = second.merged(first, |low, by| low & !by);
                third.merged(first, |high, by| high & by).merged(&low, |high, low| high | low)
            }
        };
        self.signals.push(set);
        self.gates.push(gate);
        self.signals.len() - 1
    }
}

#[test]
fn a_circuit_computes_its_transitions() {
    let mut random = fastrand::Rng::with_seed(9);
    let totalistic = |counts: u32| Transitions::of(|block| counts >> block.count_ones() & 1 == 1);
    let sets =
        [Transitions::of(|_| random.bool()), totalistic(0x18), totalistic(0), totalistic(!0)];
    for transitions in sets {
        let circuit = Circuit::of(transitions);
        for block in 0..512u16 {
            let inputs = u64::from(block) | u64::from(block.count_ones()) << 9 | 1 << ONE;
            let mut values = Vec::from_iter((0..INPUTS).map(|signal| inputs >> signal));
            circuit.gates.iter().for_each(|gate| values.push(gate.apply(|input| values[input])));
            assert_eq!(values[circuit.output] & 1 == 1, transitions.contains(block));
        }
    }
}
