//! A union-find structure.

/// Sets of the numbers from 0 upwards. Each set is identified by its lowest member.
#[derive(Clone, Default)]
pub(super) struct DisjointSets {
    parents: Vec<usize>,
    count: usize,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), count }
    }

    /// Adds a set of one new member.
    pub fn add(&mut self) -> usize {
        self.count += 1;
        self.parents.push(self.parents.len());
        self.parents.len() - 1
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }
}
