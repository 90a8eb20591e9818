//! One generation of a rule on a window of 64x64 cells, with every cell's count bit-sliced.
//!
//! The rows are *strided*: lane l of vector i is row l * N + i. The rows above and below a vector
//! are then the vectors before and after it, and only the first and last need their lanes rotated.
//! Cells wrap round at the window's edges, which spoils only its halo.

use super::vector::{Vector, ternary};
use fearless_simd::Simd;
use fearless_simd::prelude::*;

/// The rows of a window in memory, aligned for the widest vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::engine::cpu) struct Window(pub [u64; 64]);

impl Window {
    pub const EMPTY: Self = Self([0; 64]);
}

/// A way of deciding which cells are alive in the next generation.
pub(in crate::engine::cpu) trait Logic {
    /// Replaces the cells in state 1 with those that the rule says are born or survive. `parity` is
    /// the generation's, and `signals` is the scratch memory that a circuit needs.
    fn step<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: &mut [Vector<S>; N],
        parity: usize,
        signals: &mut [Window],
    );
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

/// The live cells of each 3x3 block, which number `low` + 2 * `high`.
#[derive(Clone, Copy)]
pub(super) struct Count<V> {
    pub low: Sum<V>,
    pub high: Sum<V>,
}

#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Sum<Vector<S>> {
    Sum {
        ones: ternary::<S, 0x96>(simd, [a, b, c]).unwrap_or(a ^ b ^ c),
        twos: ternary::<S, 0xe8>(simd, [a, b, c]).unwrap_or(a & b | (a ^ b) & c),
    }
}

#[inline(always)]
fn add_across<S: Simd>(simd: S, row: Vector<S>) -> Sum<Vector<S>> {
    add(simd, row << 1, row >> 1, row)
}

#[inline(always)]
fn add_down<S: Simd>(simd: S, [a, b, c]: [Sum<Vector<S>>; 3]) -> Count<Vector<S>> {
    Count { low: add(simd, a.ones, b.ones, c.ones), high: add(simd, a.twos, b.twos, c.twos) }
}

/// Returns a count's bits, which are worth 1, 2, 4 and 8.
#[inline(always)]
pub(super) fn in_binary<S: Simd>(Count { low, high }: Count<Vector<S>>) -> [Vector<S>; 4] {
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, high.twos ^ carry, high.twos & carry]
}

/// What is done with the count of each vector of rows.
pub(super) trait UseCount<S: Simd> {
    /// Returns the next generation of vector `index`, whose cells are `row`.
    fn next(&mut self, simd: S, index: usize, row: Vector<S>, count: Count<Vector<S>>)
    -> Vector<S>;
}

#[inline(always)]
pub(super) fn count_neighbours<S: Simd, const N: usize>(
    simd: S,
    rows: &mut [Vector<S>; N],
    mut user: impl UseCount<S>,
) {
    let first = add_across(simd, rows[0]);
    let last = add_across(simd, rows[N - 1]);
    let after_last = Sum {
        ones: first.ones.rotate_elements_left::<1>(),
        twos: first.twos.rotate_elements_left::<1>(),
    };
    let mut previous = Sum {
        ones: last.ones.rotate_elements_right::<1>(),
        twos: last.twos.rotate_elements_right::<1>(),
    };
    let mut even = first;
    // The two vectors of a pair are added first, so that both of their counts can share that work.
    for pair in 0..N / 2 {
        let index = 2 * pair;
        let is_last = index + 2 == N;
        let odd = if is_last { last } else { add_across(simd, rows[index + 1]) };
        let next = if is_last { after_last } else { add_across(simd, rows[index + 2]) };
        rows[index] = user.next(simd, index, rows[index], add_down(simd, [even, odd, previous]));
        rows[index + 1] =
            user.next(simd, index + 1, rows[index + 1], add_down(simd, [even, odd, next]));
        previous = odd;
        even = next;
    }
}

/// Returns the rows above and below those of vector `index`.
#[inline(always)]
pub(super) fn above_and_below<S: Simd, const N: usize>(
    rows: &[Vector<S>; N],
    index: usize,
) -> [Vector<S>; 2] {
    let above = if index == 0 { rows[N - 1].rotate_elements_right::<1>() } else { rows[index - 1] };
    let below = if index == N - 1 { rows[0].rotate_elements_left::<1>() } else { rows[index + 1] };
    [above, below]
}

/// Conway's Life, compiled in.
#[derive(Clone, Copy)]
pub(in crate::engine::cpu) struct Life;

impl<S: Simd> UseCount<S> for Life {
    /// A cell is alive next if its block holds 3, or holds 4 and it is alive.
    #[inline(always)]
    fn next(&mut self, simd: S, _: usize, row: Vector<S>, count: Count<Vector<S>>) -> Vector<S> {
        let Count { low, high } = count;
        // With ternary logic three gates are enough. They come from an exhaustive search.
        if let Some(a) = ternary::<S, 0x16>(simd, [high.twos, high.ones, low.twos])
            && let Some(b) = ternary::<S, 0x34>(simd, [a, high.twos, low.ones])
            && let Some(next) = ternary::<S, 0xa4>(simd, [b, row, low.ones])
        {
            return next;
        }
        let [one, two, four, _] = in_binary::<S>(count);
        !(one ^ two) & (two ^ four) & (one | row)
    }
}

impl Logic for Life {
    #[inline(always)]
    fn step<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: &mut [Vector<S>; N],
        _: usize,
        _: &mut [Window],
    ) {
        count_neighbours(simd, rows, Self);
    }
}
