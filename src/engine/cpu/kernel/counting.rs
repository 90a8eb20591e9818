//! Runs any rule that depends only on a cell and on how many of its neighbours are alive.

use super::logic::{
    Count, Logic, UseCount, Window, above_and_below, add, count_neighbours, in_binary,
};
use super::vector::{Vector, splat, ternary};
use crate::life::rule::{MIDDLE, Neighbourhood, Rule, RuleKind};
use fearless_simd::Simd;

#[derive(Clone)]
pub(super) struct Counting {
    neighbourhood: Neighbourhood,
    /// The rules of even and of odd generations.
    polynomials: [Polynomial; 2],
}

/// A rule as an exclusive-or of products. Term t is the product of those that have a bit in t: the
/// cell itself in bit 0, and the bits of the count of it and its neighbours above that. Each coefficient is all zeros
/// or all ones. This takes fewer instructions than selecting an answer for each count.
#[derive(Clone)]
struct Polynomial([u64; 20]);

impl Counting {
    /// Returns `None` if the rules depend on which neighbours are alive.
    pub fn new(rules: &[Rule; 2]) -> Option<Self> {
        use Neighbourhood::{Hexagonal, Moore, VonNeumann};
        [Moore, Hexagonal, VonNeumann].into_iter().find_map(|neighbourhood| {
            let even = Polynomial::new(&rules[0], neighbourhood)?;
            let odd = Polynomial::new(&rules[1], neighbourhood)?;
            Some(Self { neighbourhood, polynomials: [even, odd] })
        })
    }
}

impl Polynomial {
    fn new(rule: &Rule, neighbourhood: Neighbourhood) -> Option<Self> {
        let RuleKind::Block(transitions) = rule.kind() else { return None };
        let mut answers: [Option<bool>; 20] = [None; 20];
        for block in 0..512u16 {
            let count = (block & (neighbourhood.cells() | MIDDLE)).count_ones() as usize;
            let lives = transitions.contains(block);
            if *answers[2 * count + usize::from(block & MIDDLE != 0)].get_or_insert(lives) != lives
            {
                return None;
            }
        }
        let mut terms = answers.map(|lives| if lives == Some(true) { u64::MAX } else { 0 });
        // The Möbius transform turns a truth table into coefficients.
        for bit in 0..5 {
            for term in (0..terms.len()).filter(|term| term >> bit & 1 == 1) {
                terms[term] ^= terms[term ^ 1 << bit];
            }
        }
        Some(Self(terms))
    }
}

#[inline(always)]
fn xor_and<S: Simd>(simd: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S> {
    ternary::<S, 0x78>(simd, [a, b, c]).unwrap_or(a ^ b & c)
}

impl<S: Simd> UseCount<S> for &Polynomial {
    /// Evaluates the polynomial by Horner's method, one variable at a time.
    #[inline(always)]
    fn next(&mut self, simd: S, _: usize, row: Vector<S>, count: Count<Vector<S>>) -> Vector<S> {
        let [one, two, four, eight] = in_binary::<S>(count);
        let mut groups = [row; 5];
        for (group, terms) in groups.iter_mut().zip(self.0.as_chunks::<4>().0) {
            let even = xor_and(simd, splat(simd, terms[0]), row, splat(simd, terms[1]));
            let odd = xor_and(simd, splat(simd, terms[2]), row, splat(simd, terms[3]));
            *group = xor_and(simd, even, one, odd);
        }
        let without_four = xor_and(simd, groups[0], two, groups[1]);
        let with_four = xor_and(simd, groups[2], two, groups[3]);
        xor_and(simd, xor_and(simd, without_four, four, with_four), eight, groups[4])
    }
}

impl Logic for Counting {
    #[inline(always)]
    fn step<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: &mut [Vector<S>; N],
        parity: usize,
        _: &mut [Window],
    ) {
        let mut polynomial = &self.polynomials[parity];
        if self.neighbourhood == Neighbourhood::Moore {
            return count_neighbours(simd, rows, polynomial);
        }
        // Hexagons have the north-west and south-east corners, and von Neumann's cross has none.
        let is_hexagonal = self.neighbourhood == Neighbourhood::Hexagonal;
        let corners = splat(simd, if is_hexagonal { u64::MAX } else { 0 });
        let before = *rows;
        for (index, row) in rows.iter_mut().enumerate() {
            let [above, below] = above_and_below::<S, N>(&before, index);
            let first = add(simd, above << 1 & corners, above, *row << 1);
            let second = add(simd, below >> 1 & corners, below, *row >> 1);
            let low = add(simd, first.ones, second.ones, *row);
            let high = add(simd, first.twos, second.twos, splat(simd, 0));
            *row = polynomial.next(simd, index, *row, Count { low, high });
        }
    }
}
