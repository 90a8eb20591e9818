//! The base case of the recursion. The kernel is all that differs between rules with two states and
//! rules with more, apart from its kind of leaf.

use crate::life::pattern::CellLeaf;
use crate::life::rule::Rule;

pub(super) trait Kernel: Send + Sync + 'static {
    type Leaf: CellLeaf;

    /// Says whether this kernel is the one for `rule`.
    fn runs(rule: &Rule) -> bool;

    /// `rules` are for even and odd generations.
    fn new(rules: [Rule; 2]) -> Self;

    /// Returns the middle of the four leaves after `generations`, which is at most half a leaf's
    /// side.
    fn step(
        &mut self,
        leaves: [&Self::Leaf; 4],
        generations: usize,
        starts_odd: bool,
    ) -> Self::Leaf;
}
