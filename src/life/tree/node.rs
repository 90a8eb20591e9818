//! The handles by which a forest refers to its nodes.

/// A square of cells in a forest. A node of level k has a side of 2^k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node(pub(super) u32);

pub(super) const LEAF_FLAG: u32 = 1 << 31;

impl Node {
    /// This node stands for empty space at every level.
    pub const EMPTY: Self = Self(0);
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn is_leaf(self) -> bool {
        self.0 & LEAF_FLAG != 0
    }

    /// Returns the node's index in the arena of leaves, or in that of branches.
    pub(super) const fn place(self) -> usize {
        (self.0 & !LEAF_FLAG) as usize
    }

    pub(super) const fn with_place(self, place: usize) -> Self {
        Self(self.0 & LEAF_FLAG | place as u32)
    }
}

/// The children of a branch: north-west, north-east, south-west and south-east.
pub(crate) type Quarters = [Node; 4];
