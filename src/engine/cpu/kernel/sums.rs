//! Takes the weighted sums of a rule with a wide neighbourhood, for a rectangle of cells.
//!
//! The sum of a run of cells is the difference of two *prefix sums* of its row, so a neighbourhood
//! needs one read for each end of a run. Ends that lie on a straight line are added up by two reads
//! from a table that accumulates the prefix sums along that line. A square or a diamond then takes a
//! few reads at any range, and a circle a number that grows with its range.

use super::vector::{VectorWork, vectorised};
use crate::life::rule::{Ranged, Sums, Weights};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, i32x8};
use rustc_hash::FxHashSet;

/// Table 0 has the prefix sums. The others accumulate them along a line that moves this many columns
/// in each row.
const SLOPES: [i64; 3] = [0, -1, 1];

/// A line of fewer ends than this is not worth the work of filling its table.
const MIN_LINE: i64 = 3;

/// Entry b holds the prefix sums of the bits of the byte b, from the lowest.
const PREFIX_SUMS: [[i32; 8]; 256] = {
    let mut sums = [[0; 8]; 256];
    let mut at: usize = 0;
    while at < 8 * 256 {
        sums[at / 8][at % 8] = ((at / 8) & ((2 << (at % 8)) - 1)).count_ones() as i32;
        at += 1;
    }
    sums
};

/// The memory of the tables, which is kept from one rectangle to the next. What is left in it does no
/// harm, because a line's sum is the difference of two totals that both include it.
pub(in crate::engine::cpu) type Tables = [Vec<i32>; 1 + SLOPES.len()];

/// One read from a table. Its position is counted from the corner of the neighbourhood's square,
/// where row 0 and column 0 lie just outside it.
struct Term {
    table: usize,
    row: usize,
    column: usize,
    weight: i32,
}

fn terms_of(weights: &Weights, range: i64) -> Vec<Term> {
    let mut terms = Vec::new();
    let mut add = |table: usize, x: i64, y: i64, weight: i32| {
        terms.push(Term {
            table,
            row: (y + range + 1) as usize,
            column: (x + range + 1) as usize,
            weight,
        });
    };
    let mut untaken = FxHashSet::from_iter(weights.steps());
    for (x, y) in weights.steps() {
        let step = weights.step_at(x, y);
        let line = |slope: i64| (0..).map(move |down: i64| (x + slope * down, y + down));
        let is_alike =
            |&(x, y): &(i64, i64)| untaken.contains(&(x, y)) && weights.step_at(x, y) == step;
        let lengths = SLOPES.map(|slope| line(slope).take_while(is_alike).count() as i64);
        let best = (0..SLOPES.len()).max_by_key(|&index| lengths[index]).unwrap_or(0);
        let slope = SLOPES[best];
        match lengths[best] {
            0 => {}
            ..MIN_LINE => add(0, x, y, step),
            length => {
                add(1 + best, x + slope * (length - 1), y + length - 1, step);
                add(1 + best, x - slope, y - 1, -step);
                for end in line(slope).take(length as usize) {
                    untaken.remove(&end);
                }
            }
        }
    }
    terms
}

/// A birth that needs many neighbours cannot happen where only the rim of the neighbourhood has any.
fn reach_of(rule: &Ranged) -> i64 {
    let range = i64::from(rule.range);
    let Some(least) = rule.births.first().map(|run| i64::from(*run.start())) else { return 0 };
    if least <= 0 {
        return range;
    }
    let factor = rule.counted.iter().map(|counted| counted.factor.abs()).max().unwrap_or(0);
    let sides = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[east, south]: [i64; 2]| {
        let line = |distance: i64| {
            let weight = |at: i64| {
                rule.weights[0].at(east * distance + south * at, south * distance + east * at)
            };
            (-range..=range).map(|at| i64::from(weight(at).abs() * factor)).sum::<i64>()
        };
        let mut most: i64 = 0;
        (1..=range).rev().find(|&distance| {
            most += line(distance);
            most >= least
        })
    });
    sides.into_iter().flatten().max().unwrap_or(0)
}

pub(in crate::engine::cpu) struct SumKernel {
    pub rule: Ranged,
    /// No cell is born farther than this from a live one, along either axis.
    pub reach: i64,
    /// There is a list for each of the rule's sets of weights.
    terms: Vec<Vec<Term>>,
}

/// The cells of a rectangle and of the margin that its neighbourhoods reach, as rows of bits. There is
/// one of these for each group of states that the rule counts.
pub(in crate::engine::cpu) struct BitRows {
    pub words: Vec<u64>,
    pub words_per_row: usize,
}

/// In a cell's answer, these bits are set if it would be born, and if it would survive.
pub(in crate::engine::cpu) const BIRTH: u8 = 1;
pub(in crate::engine::cpu) const SURVIVAL: u8 = 2;

impl SumKernel {
    pub fn new(rule: &Ranged) -> Self {
        let terms = rule.weights.iter().map(|weights| terms_of(weights, rule.range.into()));
        Self { rule: rule.clone(), reach: reach_of(rule), terms: terms.collect() }
    }

    /// Estimates the work for each cell, in reads from a table.
    pub fn cost(&self) -> usize {
        8 + self.terms.iter().map(Vec::len).sum::<usize>()
            + self.rule.births.len()
            + self.rule.survivals.len()
    }

    /// Returns the answer of each cell in a rectangle of this size, in reading order. `parity` is that
    /// of its top left cell.
    pub fn answers(
        &self,
        level: Level,
        cells: &[BitRows],
        size: [usize; 2],
        parity: usize,
        tables: &mut Tables,
    ) -> Vec<u8> {
        vectorised(level, Rectangle { kernel: self, cells, size, parity, tables })
    }
}

struct Rectangle<'a> {
    kernel: &'a SumKernel,
    cells: &'a [BitRows],
    size: [usize; 2],
    parity: usize,
    tables: &'a mut Tables,
}

impl VectorWork for Rectangle<'_> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<S: Simd, const N: usize>(self, simd: S) -> Vec<u8> {
        let Self {
            kernel: SumKernel { rule, terms, .. },
            cells,
            size: [width, height],
            parity,
            tables,
        } = self;
        let margin = 2 * rule.range as usize;
        // Element i + 1 of a row is the sum of its first i cells. There is a spare element at each end.
        let bytes = (width + margin).div_ceil(8);
        let stride = 8 * bytes + 3;
        // A table holds only the rows that one row of sums reads, in a ring.
        let kept_rows = margin + 2;
        let mut is_used = [false; 1 + SLOPES.len()];
        terms.iter().flatten().for_each(|term| is_used[term.table] = true);
        for (table, _) in tables.iter_mut().zip(is_used).filter(|&(_, is_used)| is_used) {
            table.resize(table.len().max(kept_rows * stride), 0);
        }
        let mut prefix = vec![0i32; stride];
        let mut sums = vec![0i32; width];
        let mut own_answers = vec![0u8; width];
        let mut answers = vec![0u8; width * height];
        for y in 0..height + margin {
            prefix.fill(0);
            for (rows, counted) in cells.iter().zip(&rule.counted) {
                let words = &rows.words[y * rows.words_per_row..][..rows.words_per_row];
                if words.iter().any(|&word| word != 0) {
                    add_prefix_sums(simd, words, counted.factor, &mut prefix[2..][..8 * bytes]);
                }
            }
            let [above, here] = [y, y + 1].map(|row| row % kept_rows * stride);
            for (index, table) in tables.iter_mut().enumerate() {
                if !is_used[index] {
                    continue;
                } else if index == 0 {
                    table[here..][..stride].copy_from_slice(&prefix);
                    continue;
                }
                let rows = table.get_disjoint_mut([above..above + stride, here..here + stride]);
                let [above, here] = rows.expect("a table keeps more than one row");
                let above = &above[(1 - SLOPES[index - 1]) as usize..][..stride - 2];
                for ((total, above), own) in here[1..].iter_mut().zip(above).zip(&prefix[1..]) {
                    *total = above.wrapping_add(*own);
                }
            }
            let Some(top) = y.checked_sub(margin) else { continue };
            for (kind, terms_of_kind) in terms.iter().enumerate() {
                sums.fill(0);
                for &Term { table, row, column, weight } in terms_of_kind {
                    let totals =
                        &tables[table][(top + row) % kept_rows * stride + column..][..width];
                    add_weighted(&mut sums, totals, weight);
                }
                own_answers.fill(0);
                mark(&mut own_answers, &sums, &rule.births, BIRTH);
                mark(&mut own_answers, &sums, &rule.survivals, SURVIVAL);
                let row = &mut answers[top * width..][..width];
                if kind == 0 {
                    row.copy_from_slice(&own_answers);
                    continue;
                }
                for odd in ((top + parity + 1) % 2..width).step_by(2) {
                    row[odd] = own_answers[odd];
                }
            }
        }
        answers
    }
}

#[inline(always)]
fn add_prefix_sums<S: Simd>(simd: S, words: &[u64], factor: i32, prefix: &mut [i32]) {
    let mut before: i32 = 0;
    for (word, sums) in words.iter().zip(prefix.chunks_mut(64)) {
        for (byte, sums) in word.to_le_bytes().into_iter().zip(sums.as_chunks_mut::<8>().0) {
            let within = &PREFIX_SUMS[usize::from(byte)];
            let own = (i32x8::from_slice(simd, within) + before) * factor;
            (i32x8::from_slice(simd, sums) + own).store_slice(sums);
            before += within[7];
        }
    }
}

/// The totals may wrap, since only their differences matter.
#[inline(always)]
fn add_weighted(sums: &mut [i32], totals: &[i32], weight: i32) {
    for (sum, total) in sums.iter_mut().zip(totals) {
        *sum = sum.wrapping_add(total.wrapping_mul(weight));
    }
}

/// Sets `bit` in the answer of each cell whose sum is in `list`.
#[inline(always)]
fn mark(answers: &mut [u8], sums: &[i32], list: &Sums, bit: u8) {
    for run in list {
        let (start, span) = (*run.start(), run.end().abs_diff(*run.start()));
        for (answer, sum) in answers.iter_mut().zip(sums) {
            *answer |= if sum.wrapping_sub(start) as u32 <= span { bit } else { 0 };
        }
    }
}
