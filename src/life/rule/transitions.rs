//! Sets of 3x3 blocks of live and dead cells. A block is a `u16` with one bit for each cell.

use crate::life::geometry::CellPos;

/// The bits of a block descend in reading order, as in a MAP rule.
pub(super) const NW: u16 = 1 << 8;
pub(super) const N: u16 = 1 << 7;
pub(super) const NE: u16 = 1 << 6;
pub(super) const W: u16 = 1 << 5;
pub(crate) const MIDDLE: u16 = 1 << 4;
pub(super) const E: u16 = 1 << 3;
pub(super) const SW: u16 = 1 << 2;
pub(super) const S: u16 = 1 << 1;
pub(super) const SE: u16 = 1;

pub(crate) const FULL_BLOCK: u16 = 0x1ff;

/// Returns the live cells of a block, each as its offset from the middle and its bit.
pub(crate) fn block_cells(block: u16) -> impl Iterator<Item = (CellPos, u16)> + Clone {
    let all = (0..9).map(|index| (CellPos::new(index % 3 - 1, index / 3 - 1), NW >> index));
    all.filter(move |(_, bit)| block & bit != 0)
}

/// Returns the block of the cells for which `is_alive` holds, given their offsets from the middle.
pub(crate) fn block_of(mut is_alive: impl FnMut(CellPos) -> bool) -> u16 {
    block_cells(FULL_BLOCK).filter(|&(cell, _)| is_alive(cell)).map(|(_, bit)| bit).sum()
}

pub(super) fn moved_block(block: u16, motion: impl Fn(CellPos) -> CellPos) -> u16 {
    block_of(|cell| block_cells(block).any(|(from, _)| motion(from) == cell))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    /// Rows are drawn half a cell apart, which leaves out the north-east and the south-west.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// Returns the neighbours as the bits of a block.
    pub const fn cells(self) -> u16 {
        match self {
            Self::Moore => FULL_BLOCK & !MIDDLE,
            Self::Hexagonal => NW | N | W | E | S | SE,
            Self::VonNeumann => N | W | E | S,
        }
    }
}

/// A set of blocks. A rule's set holds the blocks whose middle is alive in the next generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Transitions([u64; 8]);

impl Transitions {
    pub fn of(mut contains: impl FnMut(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for block in 0..=FULL_BLOCK {
            words[usize::from(block / 64)] |= u64::from(contains(block)) << (block % 64);
        }
        Self(words)
    }

    pub fn contains(&self, block: u16) -> bool {
        self.0[usize::from(block / 64)] >> (block % 64) & 1 == 1
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0 == [0; 8]
    }

    pub(super) fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| merge(self.0[index], other.0[index])))
    }

    pub(super) fn is_apart_from(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & theirs == 0)
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// Returns a mask in which bit n is set if the set has every block with n live neighbours and
    /// with this middle.
    pub(super) fn whole_counts(&self, is_alive: bool, neighbourhood: Neighbourhood) -> u16 {
        let neighbours = neighbourhood.cells();
        let missing = (0..=FULL_BLOCK)
            .filter(|&block| (block & MIDDLE != 0) == is_alive && !self.contains(block));
        missing.fold((2 << neighbours.count_ones()) - 1, |counts, block| {
            counts & !(1 << (block & neighbours).count_ones())
        })
    }

    /// Says whether a pattern runs the same after it has been moved by `motion`, which must be
    /// linear.
    pub fn is_symmetric_under(&self, motion: impl Fn(CellPos) -> CellPos) -> bool {
        let moved = |block: u16| moved_block(block, &motion);
        let matters = |bit: u16| {
            (0..=FULL_BLOCK).any(|block| self.contains(block) != self.contains(block ^ bit))
        };
        let used: u16 =
            block_cells(FULL_BLOCK).map(|(_, bit)| bit).filter(|&bit| matters(bit)).sum();
        moved(used) == used
            && (0..=FULL_BLOCK)
                .all(|block| self.contains(block) == self.contains(moved(block & used)))
    }
}
