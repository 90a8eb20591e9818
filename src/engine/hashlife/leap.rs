//! Gosper's recursion. A node of level k determines its middle for 2^(k-2) generations. A *leap* is
//! one run of the recursion over the whole board.
//!
//! A leap can be interrupted at any node. The results that it has found stay in the forest, so
//! repeating it soon gets back to the same point. Garbage is collected only between leaps.

use super::kernel::Kernel;
use crate::life::tree::{Forest, Leaf, Node, Quarters, Root};
use std::time::Instant;

/// The clock and the memory are checked after this many nodes.
const NODES_PER_CHECK: u32 = 128;

/// As a count of generations, this means as many as the node determines.
const FULL: u64 = 0;

/// The number of levels that a leap of 2^63 generations needs.
pub(super) const LEVELS: usize = 67;

/// The time or the memory ran out.
pub(super) struct Interrupted;

pub(super) struct Leap<'a, K: Kernel> {
    pub forest: &'a mut Forest<K::Leaf>,
    pub kernel: &'a mut K,
    /// A leap asks each level for at most one count of generations other than [`FULL`]. This is
    /// that count's tag, by level.
    pub tags: [u16; LEVELS],
    pub starts_odd: bool,
    pub deadline: Instant,
    pub max_bytes: u64,
    /// If the leap is interrupted, this receives the nodes that it was working on, so that they
    /// survive a collection.
    pub unfinished: &'a mut Vec<Node>,
    pub nodes_done: u32,
}

impl<K: Kernel> Leap<'_, K> {
    pub fn run(&mut self, root: Root, generations: u64) -> Result<Root, Interrupted> {
        // Light must not cross the margin between the cells and the edge of the middle.
        let level = root.level.max(generations.next_power_of_two().ilog2() + 1) + 2;
        let padded = self.forest.widened(root, level);
        let node = self.result(padded.node, level, generations)?;
        Ok(self.forest.trimmed(Root { node, level: level - 1 }))
    }

    #[inline(always)]
    fn result(&mut self, node: Node, level: u32, generations: u64) -> Result<Node, Interrupted> {
        let results = self.forest.results(node);
        let known = match generations {
            FULL => results.nodes[0],
            _ if node.is_empty() => node,
            _ if results.tags[0] == self.tags[level as usize] => results.nodes[1],
            _ if results.tags[1] == self.tags[level as usize] => results.nodes[2],
            _ => Node::UNKNOWN,
        };
        if known == Node::UNKNOWN {
            self.compute_result(node, level, generations)
        } else {
            Ok(known)
        }
    }

    fn compute_result(
        &mut self,
        node: Node,
        level: u32,
        generations: u64,
    ) -> Result<Node, Interrupted> {
        let quarters = self.forest.quarters(node);
        let result = if level == K::Leaf::LEVEL + 1 {
            let generations =
                if generations == FULL { K::Leaf::SIDE / 2 } else { generations as usize };
            let leaves = self.forest.four_leaves(quarters);
            let middle = self.kernel.step(leaves, generations, self.starts_odd);
            self.forest.add_leaf(&middle)
        } else {
            self.recurse(quarters, level, generations)
                .inspect_err(|_| self.unfinished.push(node))?
        };
        let results = self.forest.results(node);
        if generations == FULL {
            results.nodes[0] = result;
        } else {
            results.nodes = [results.nodes[0], result, results.nodes[1]];
            results.tags = [self.tags[level as usize], results.tags[0]];
        }
        self.nodes_done += 1;
        if self.nodes_done.is_multiple_of(NODES_PER_CHECK)
            && (self.forest.memory_bytes() > self.max_bytes || Instant::now() > self.deadline)
        {
            self.unfinished.extend([node, result]);
            return Err(Interrupted);
        }
        Ok(result)
    }

    #[inline(always)]
    fn recurse(
        &mut self,
        quarters: Quarters,
        level: u32,
        generations: u64,
    ) -> Result<Node, Interrupted> {
        let [nw, ne, sw, se] = self.forest.grandchildren(quarters);
        let [north, west, middle, east, south] = self.forest.join_all([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let half = 1 << (level - 3);
        let (first, second) = match generations {
            FULL => (FULL, Some(FULL)),
            _ if generations > half => (FULL, Some(generations - half)),
            _ => (generations % half, None),
        };
        let [a, b, c, d] = quarters;
        let nine = [a, north, b, west, middle, east, c, south, d];
        let [nw, n, ne, w, mid, e, sw, s, se] = self.results(nine, level - 1, first)?;
        let fours = [[nw, n, w, mid], [n, ne, mid, e], [w, mid, sw, s], [mid, e, s, se]];
        let quarters = match second {
            None => fours.map(|four| self.forest.middle(four)),
            Some(generations) => {
                let four = self.forest.join_all(fours);
                self.results(four, level - 1, generations)
                    .inspect_err(|_| self.unfinished.extend(nine))?
            }
        };
        Ok(self.forest.join(quarters))
    }

    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        nodes: [Node; N],
        level: u32,
        generations: u64,
    ) -> Result<[Node; N], Interrupted> {
        let mut results = [Node::EMPTY; N];
        for at in 0..N {
            results[at] = self
                .result(nodes[at], level, generations)
                .inspect_err(|_| self.unfinished.extend(nodes.into_iter().chain(results)))?;
        }
        Ok(results)
    }
}
