//! Writes the code and the lookup table that `shaders/sums.wgsl` needs, to take any weighted sum.

use crate::engine::gpu::layout::{HALO, TILE_HEIGHT, TILE_WIDTH};
use crate::gpu::{Source, wgsl};
use crate::life::rule::{Ranged, Weights};

/// An invocation loops once for each run. Mesa's software driver ends its loops after 65,535
/// iterations, and other drivers reset a GPU that takes seconds over one dispatch.
pub(in crate::engine::gpu) const MAX_RUNS: usize = 60_000;

/// This is added to a run's offsets, so that each fits in ten bits with no sign.
const RUN_BIAS: i64 = 512;

/// Says whether the rule needs this kernel. The other is faster, but only counts cells in the halo.
pub(super) fn is_needed(kind: &Ranged) -> bool {
    kind.range > HALO || !kind.is_plain_count()
}

/// Returns a number that the runs do not exceed, without listing them.
pub(in crate::engine::gpu) fn most_runs(kind: &Ranged) -> usize {
    let splits = (2 * kind.range as usize + 1).pow(2) / TILE_WIDTH as usize;
    (kind.weights[0].step_count + splits) * kind.weights.len() * kind.counted.len()
}

/// Returns the runs of equal weights, as their offsets and lengths. None is longer than a tile's row.
/// A run whose weight is 0 is listed only for the step at its start.
fn runs(weights: &Weights) -> Vec<(i64, i64, i64)> {
    let mut runs = Vec::new();
    for (x, y) in weights.steps() {
        let weight = weights.at(x, y);
        let length =
            (x..).take_while(|&at| weight != 0 && weights.at(at, y) == weight).count() as i64;
        let starts = (0..length.max(1)).step_by(TILE_WIDTH as usize);
        runs.extend(starts.map(|start| (x + start, y, (length - start).min(TILE_WIDTH.into()))));
    }
    runs
}

/// Returns the three words of each run, for each set of weights and each group of states.
fn run_entries(kind: &Ranged) -> Vec<[u32; 3]> {
    let mut entries = Vec::new();
    for weights in kind.weights.iter() {
        for (x, y, length) in runs(weights) {
            for (counted, group) in kind.counted.iter().zip(0..) {
                let packed = (x + RUN_BIAS) | (y + RUN_BIAS) << 10 | length << 20 | group << 27;
                let [weight, step] = [weights.at(x, y), weights.step_at(x, y)];
                entries.push(
                    [packed as i32, weight * counted.factor, step * counted.factor]
                        .map(i32::cast_unsigned),
                );
            }
        }
    }
    entries
}

fn sum_count(kind: &Ranged) -> u32 {
    let possible = kind.possible_sums();
    possible.end().abs_diff(*possible.start()) + 1
}

/// Returns the keys at which the rule's answer flips. A key is how far a sum is above the lowest, and
/// those of live cells follow those of dead ones.
fn bounds(kind: &Ranged) -> Vec<u32> {
    let (lowest, highest) = kind.possible_sums().into_inner();
    let mut bounds = Vec::new();
    for (sums, first_key) in [(&kind.births, 0), (&kind.survivals, sum_count(kind))] {
        let key = |sum: i32| first_key + sum.clamp(lowest, highest + 1).abs_diff(lowest);
        bounds.extend(sums.iter().flat_map(|run| [key(*run.start()), key(run.end() + 1)]));
    }
    bounds.resize((bounds.len() + 1).next_power_of_two() - 1, u32::MAX);
    bounds
}

pub(super) fn entries(kind: &Ranged) -> Vec<u32> {
    // The last entry keeps the table from being empty.
    [run_entries(kind).as_flattened(), &bounds(kind), &[0]].concat()
}

pub(super) fn code(source: Source, kind: &Ranged) -> Source {
    let runs = run_entries(kind);
    let most_change: u64 =
        runs.iter().map(|run| u64::from(run[2].cast_signed().unsigned_abs())).sum();
    let change_bits = ((most_change | 1).ilog2() + 2).min(u32::BITS);
    let groups = kind.counted.iter().enumerate().map(|(group, counted)| {
        let tests = counted.states.iter().map(|state| format!("in_state(row, {state}u)"));
        format!("if group == {group}u {{ return {}; }}\n", Vec::from_iter(tests).join(" | "))
    });
    let groups = String::from_iter(groups);
    source
        .constant("NEAR_COLUMNS", kind.range / TILE_WIDTH + 1)
        .constant("NEAR_ROWS", kind.range.div_ceil(TILE_HEIGHT))
        .constant("RUN_BIAS", RUN_BIAS as i32)
        .constant("KINDS", kind.weights.len() as u32)
        .constant("RUNS", runs.len() as u32)
        .constant("BOUNDS", bounds(kind).len() as u32)
        .constant("LOWEST_SUM", kind.possible_sums().start().cast_unsigned())
        .constant("SUM_COUNT", sum_count(kind))
        .constant("CHANGE_BITS", change_bits)
        .code(&format!(
            "fn counted_in(row: Row, group: u32) -> vec4u {{\n{groups}return vec4u(0);\n}}\n"
        ))
        .unrolled(wgsl!("sums"), change_bits)
}
