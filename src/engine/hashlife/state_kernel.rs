//! Steps a square of four leaves of states, by looking each cell up in the rule's decision tree.

use super::kernel::Kernel;
use crate::life::rule::{Lookups, Rule};
use crate::life::tree::{Leaf, StateLeaf, StateSquare};

const SIDE: usize = 2 * StateLeaf::SIDE;

/// The cells from the second row to the last but one, in reading order. Those at the ends of a row
/// come out wrong, but their effect never reaches the middle.
const INNER: usize = SIDE * (SIDE - 2);

pub(super) struct StateKernel {
    /// The entries are padded to a power of two, so that a mask takes the place of a bounds check.
    lookups: Lookups,
    /// For each stage, where the neighbours that it reads lie, counted from the north-west one.
    neighbours: Vec<Vec<usize>>,
    states: u16,
}

impl Kernel for StateKernel {
    type Leaf = StateLeaf;

    fn runs(rule: &Rule) -> bool {
        rule.states() > 2 && rule.ranged().is_none()
    }

    fn new([rule, _]: [Rule; 2]) -> Self {
        let mut lookups = Lookups::of(&rule.decision_tree().expect("the rule is on a block"));
        lookups.entries.resize(lookups.entries.len().next_power_of_two(), 0);
        let places = lookups.stages.iter().map(|cells| {
            cells.iter().map(|cell| (cell.y + 1) as usize * SIDE + (cell.x + 1) as usize).collect()
        });
        Self { neighbours: places.collect(), lookups, states: rule.states() }
    }

    fn step(&mut self, leaves: [&StateLeaf; 4], generations: usize, _: bool) -> StateLeaf {
        let mut square = StateLeaf::square_of(leaves);
        if generations == 2 {
            self.advance::<1>(&mut square);
        }
        self.advance::<2>(&mut square);
        StateLeaf::middle_of_square(&square)
    }
}

impl StateKernel {
    /// Advances all but a margin of the square by one generation. All the cells go through each
    /// stage together, so that their reads from memory overlap.
    #[inline(always)]
    fn advance<const MARGIN: usize>(&self, square: &mut StateSquare) {
        let mut cells = [0u16; SIDE * SIDE + 2];
        for (cell, &state) in cells[1..].iter_mut().zip(square.as_flattened()) {
            *cell = state.into();
        }
        let entries = &self.lookups.entries[..];
        let mask = entries.len() - 1;
        let entries = &entries[..=mask];
        let mut found = [self.lookups.root; INNER];
        for stage in &self.neighbours {
            let mut keys = [0u16; INNER];
            for &place in stage {
                for (key, state) in keys.iter_mut().zip(&cells[place..][..INNER]) {
                    *key = *key * self.states + state;
                }
            }
            for y in MARGIN - 1..SIDE - 1 - MARGIN {
                for at in y * SIDE + MARGIN..(y + 1) * SIDE - MARGIN {
                    found[at] = entries[(found[at] + u32::from(keys[at])) as usize & mask];
                }
            }
        }
        for (state, found) in square.as_flattened_mut()[SIDE..].iter_mut().zip(found) {
            *state = found as u8;
        }
    }
}
