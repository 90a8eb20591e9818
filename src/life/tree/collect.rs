//! Collects a forest's garbage, by moving the nodes that are kept to the front of their arenas.

use super::arena::Arena;
use super::forest::Forest;
use super::leaf::Leaf;
use super::node::Node;

/// A bit for each place in an arena, which is set if the node there is kept.
struct Marks {
    words: Vec<u64>,
    /// The number of set bits before each word.
    before: Vec<u32>,
}

impl Marks {
    fn for_arena<T>(arena: &Arena<T>) -> Self {
        let mut words = vec![0; arena.len().div_ceil(64)];
        words[0] = 1;
        Self { words, before: Vec::new() }
    }

    fn has(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    /// Prepares for [`Self::new_place`], and returns how many nodes are kept.
    fn number(&mut self) -> usize {
        let mut kept = 0;
        for word in &self.words {
            self.before.push(kept);
            kept += word.count_ones();
        }
        kept as usize
    }

    fn new_place(&self, place: usize) -> usize {
        let earlier = self.words[place / 64] & ((1 << (place % 64)) - 1);
        (self.before[place / 64] + earlier.count_ones()) as usize
    }

    fn slide<T: Copy>(&self, arena: &mut Arena<T>, adapt: impl Fn(T) -> T) {
        let mut kept = 0;
        for place in (0..arena.len()).filter(|&place| self.has(place)) {
            arena[kept] = adapt(arena[place]);
            kept += 1;
        }
        arena.truncate(kept);
    }
}

impl<L: Leaf> Forest<L> {
    /// Keeps `roots` and their descendants, and updates `roots` to their new numbers. The results
    /// of those nodes are kept too if `keeps_results`. Otherwise a result is forgotten unless its
    /// node is kept anyway.
    pub fn collect(&mut self, roots: &mut [&mut Node], keeps_results: bool) {
        let mut marks = [Marks::for_arena(&self.branches), Marks::for_arena(&self.leaves)];
        // Marking breadth first lets the reads from memory overlap.
        let mut wave = Vec::from_iter(roots.iter().map(|root| **root));
        while !wave.is_empty() {
            wave.retain(|node| {
                let marks = &mut marks[usize::from(node.is_leaf())];
                let place = node.place();
                let is_new = *node != Node::UNKNOWN && !marks.has(place);
                if is_new {
                    marks.words[place / 64] |= 1 << (place % 64);
                }
                is_new && !node.is_leaf()
            });
            for node in std::mem::take(&mut wave) {
                let branch = &self.branches[node.place()];
                wave.extend(branch.quarters);
                if keeps_results {
                    wave.extend(branch.results.nodes);
                }
            }
        }
        let kept = marks[0].number() + marks[1].number();
        let renumber = |node: Node| {
            let marks = &marks[usize::from(node.is_leaf())];
            let is_kept = node != Node::UNKNOWN && marks.has(node.place());
            is_kept.then(|| node.with_place(marks.new_place(node.place())))
        };
        let renamed = |node: Node| renumber(node).unwrap_or(Node::UNKNOWN);
        marks[1].slide(&mut self.leaves, |leaf| leaf);
        marks[0].slide(&mut self.branches, |mut branch| {
            branch.quarters = branch.quarters.map(renamed);
            branch.results.nodes = branch.results.nodes.map(renamed);
            branch
        });
        // A leaf's hash depends on its cells, so it stays. A branch's depends on numbers that have
        // changed.
        let renumber_leaf = |node: Node| if node.is_leaf() { renumber(node) } else { None };
        self.index = self.index.renumbered(kept, renumber_leaf);
        self.index_branches();
        roots.iter_mut().for_each(|root| **root = renamed(**root));
    }
}
