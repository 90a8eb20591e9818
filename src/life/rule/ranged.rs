//! Rules with a wide neighbourhood: Larger than Life and HROT. Whatever its notation, such a rule
//! takes one weighted *sum* of the cells around each cell, and looks for it in a list.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// The weight of each cell in the square around the middle one.
#[derive(Debug)]
pub(crate) struct Weights {
    range: i64,
    by_rows: Vec<i16>,
    /// The sums of the negative weights, and of the positive ones.
    totals: [i32; 2],
    /// The number of places at which [`Self::step_at`] is not 0.
    pub step_count: usize,
}

impl Weights {
    pub(super) fn of(range: i64, weight: impl Fn(i64, i64) -> i16) -> Self {
        let offsets = || -range..=range;
        let weight = &weight;
        let by_rows = Vec::from_iter(offsets().flat_map(|y| offsets().map(move |x| weight(x, y))));
        let total =
            |clamp: fn(i16, i16) -> i16| by_rows.iter().map(|&it| i32::from(clamp(it, 0))).sum();
        let totals = [total(i16::min), total(i16::max)];
        let mut weights = Self { range, by_rows, totals, step_count: 0 };
        weights.step_count = weights.steps().count();
        weights
    }

    /// Returns the weight at an offset from the middle, which is 0 beyond the range.
    pub fn at(&self, x: i64, y: i64) -> i32 {
        if x.abs().max(y.abs()) > self.range {
            return 0;
        }
        self.by_rows[((y + self.range) * (2 * self.range + 1) + x + self.range) as usize].into()
    }

    /// Returns how much the cell at this offset adds to the sum when the middle moves one cell east.
    /// That is 0 except at the ends of a run of equal weights, so most shapes have only two steps in
    /// each row.
    pub fn step_at(&self, x: i64, y: i64) -> i32 {
        self.at(x - 1, y) - self.at(x, y)
    }

    /// Returns the offsets of the steps, in reading order.
    pub fn steps(&self) -> impl Iterator<Item = (i64, i64)> {
        let row = |y: i64| (-self.range..=self.range + 1).map(move |x| (x, y));
        (-self.range..=self.range).flat_map(row).filter(|&(x, y)| self.step_at(x, y) != 0)
    }

    /// Returns the sum of the positive weights.
    pub(super) fn highest_total(&self) -> i32 {
        self.totals[1]
    }

    pub(super) fn total(&self) -> i32 {
        self.totals[0] + self.totals[1]
    }
}

/// A cell in any of these states adds the weight of its place, times `factor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CountedStates {
    pub states: Vec<u8>,
    pub factor: i32,
}

/// A list of sums, as sorted ranges that do not touch.
pub(crate) type Sums = Vec<RangeInclusive<i32>>;

#[derive(Clone, Debug)]
pub(crate) struct Ranged {
    /// The distance to the farthest neighbour, along either axis.
    pub range: u32,
    /// Among triangles, these are the weights for even cells and then for odd ones. Otherwise there
    /// is one set. They include the middle cell.
    pub weights: Arc<[Weights]>,
    /// State 0 is never among these.
    pub counted: Vec<CountedStates>,
    pub births: Sums,
    pub survivals: Sums,
    /// Whether B0 is run as it is under a Life-like rule, by storing the cells that differ from the
    /// background. Otherwise it runs as written.
    pub(super) stores_background: bool,
}

impl Ranged {
    /// Says whether a cell in state 1, or else in state 0, goes to state 1 with this sum.
    pub fn lives(&self, is_alive: bool, sum: i32) -> bool {
        let sums = if is_alive { &self.survivals } else { &self.births };
        sums.get(sums.partition_point(|run| *run.end() < sum)).is_some_and(|run| run.contains(&sum))
    }

    /// Returns a range that holds every possible sum.
    pub fn possible_sums(&self) -> RangeInclusive<i32> {
        let factors = || self.counted.iter().map(|counted| counted.factor).chain([0]);
        let [least, most] = [factors().min(), factors().max()].map(Option::unwrap_or_default);
        let [negative, positive] = self.weights[0].totals;
        negative * most + positive * least..=positive * most + negative * least
    }

    /// Returns the sum where every cell is in state 1. The rule must have two states.
    pub(super) fn full_sum(&self) -> i32 {
        self.counted.first().map_or(0, |counted| counted.factor * self.weights[0].total())
    }

    /// Says whether the sum is simply the number of cells in state 1 within one shape.
    pub fn is_plain_count(&self) -> bool {
        matches!(&self.weights[..], [only] if only.totals[0] == 0 && only.by_rows.iter().all(|&it| it <= 1))
            && self.counted == [CountedStates { states: vec![1], factor: 1 }]
    }

    /// Returns this rule, which must have two states, with live and dead swapped in the cells that it
    /// reads, in those that it writes, or in both.
    pub(super) fn complemented(&self, reads: bool, writes: bool) -> Self {
        let possible = self.possible_sums();
        let full = self.full_sum();
        let [births, survivals] = [false, true].map(|is_alive| {
            let own = if is_alive != reads { &self.survivals } else { &self.births };
            let mirrored = |run: &RangeInclusive<i32>| full - run.end()..=full - run.start();
            let sums: Sums =
                if reads { own.iter().rev().map(mirrored).collect() } else { own.clone() };
            if !writes {
                return sums;
            }
            let starts =
                [*possible.start()].into_iter().chain(sums.iter().map(|run| run.end() + 1));
            let ends = sums.iter().map(|run| run.start() - 1).chain([*possible.end()]);
            starts.zip(ends).map(|(start, end)| start..=end).filter(|gap| !gap.is_empty()).collect()
        });
        Self { births, survivals, stores_background: false, ..self.clone() }
    }
}
