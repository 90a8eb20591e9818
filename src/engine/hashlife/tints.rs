//! Adds up the colours of the states in a tree, for a tinted field.

use crate::life::tree::{Forest, Leaf, Node, NodeContents, Root};
use rustc_hash::FxHashMap;
use std::convert::Infallible;

/// The sums of the red, green and blue of some live cells.
pub(super) type Tint = [f32; 3];

/// A cache of the tints of nodes. It is valid for as long as the forest's nodes keep their numbers.
#[derive(Default)]
pub(super) struct Tints {
    /// The colour of each state, from 1.
    colours: Vec<[u8; 3]>,
    of_nodes: FxHashMap<Node, Tint>,
}

fn add(sum: Tint, tint: Tint) -> Tint {
    [0, 1, 2].map(|channel| sum[channel] + tint[channel])
}

/// Returns the positions within a square of this side.
fn square(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)))
}

impl Tints {
    pub fn memory_bytes(&self) -> u64 {
        (self.of_nodes.capacity() * size_of::<(Node, Tint)>()) as u64
    }

    /// Adds up the colours of a node's cells in squares with a side of 2^`grain`. `set` gets the
    /// column and row of each square that may be occupied, and its tint.
    pub fn add_up_squares<L: Leaf>(
        &mut self,
        forest: &Forest<L>,
        root: Root,
        grain: u32,
        colours: &[[u8; 3]],
        mut set: impl FnMut([u64; 2], Tint),
    ) {
        if self.colours != colours {
            self.colours = colours.to_vec();
            self.of_nodes = FxHashMap::from_iter([(Node::EMPTY, [0.0; 3])]);
        }
        let tint_of = |leaf: &L, left: usize, top: usize, side: usize| {
            let states = square(side).map(|(x, y)| usize::from(leaf.state(left + x, top + y)));
            let live = states.filter_map(|state| state.checked_sub(1));
            live.map(|index| colours[index].map(f32::from)).fold([0.0; 3], add)
        };
        forest.visit_squares(root, [0; 2], grain, &mut |[left, top], part| {
            if part.level > grain {
                for (x, y) in square(L::SIDE >> grain) {
                    let tint = tint_of(forest.leaf(part.node), x << grain, y << grain, 1 << grain);
                    set([left + x as u64, top + y as u64], tint);
                }
                return;
            }
            let Ok(tint) = forest.fold_with(part, &mut self.of_nodes, &mut |contents| {
                Ok::<_, Infallible>(match contents {
                    NodeContents::Leaf(leaf) => tint_of(leaf, 0, 0, L::SIDE),
                    NodeContents::Branch { quarters, .. } => {
                        quarters.into_iter().fold([0.0; 3], add)
                    }
                })
            });
            set([left, top], tint);
        });
    }
}
