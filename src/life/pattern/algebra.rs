//! Set operations, moves, turns and flips of cells. They work on a whole block or node at a time.

use super::block::{Block, BlockPos, EMPTY_BLOCK, transpose};
use super::cells::Cells;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::tree::{CENTRE, Merge};
use std::borrow::Cow;

/// A quarter turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

impl Transform {
    pub const ALL: [Self; 4] =
        [Self::Anticlockwise, Self::Clockwise, Self::FlipLeftRight, Self::FlipTopBottom];

    /// Transforms a cell about the corner that (-1, -1) and (0, 0) share, so blocks map onto
    /// blocks.
    pub const fn cell(self, CellPos { x, y }: CellPos) -> CellPos {
        match self {
            Self::Clockwise => CellPos::new(-1 - y, x),
            Self::Anticlockwise => CellPos::new(y, -1 - x),
            Self::FlipLeftRight => CellPos::new(-1 - x, y),
            Self::FlipTopBottom => CellPos::new(x, -1 - y),
        }
    }

    pub const fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::FlipLeftRight | Self::FlipTopBottom => self,
        }
    }

    pub fn rect(self, rect: CellRect) -> CellRect {
        let last = CellPos::new(rect.right() - 1, rect.bottom() - 1);
        CellRect::spanning(self.cell(rect.top_left()), self.cell(last))
    }
}

impl Cells {
    /// Adds the cells of `other`. A cell that is in both takes its state from `other`.
    pub(crate) fn add(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
        self.extra_planes.iter_mut().for_each(|set| set.subtract(other));
        self.make_room_for_bits(other.extra_planes.len());
        self.extra_planes.iter_mut().zip(&other.extra_planes).for_each(|(ours, set)| ours.add(set));
        self.trim_states();
    }

    pub(crate) fn subtract(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
        self.extra_planes.iter_mut().for_each(|set| set.subtract(other));
        self.trim_states();
    }

    /// Replaces each state by its exclusive or with that in `other`. Doing this twice changes
    /// nothing.
    pub(crate) fn toggle(&mut self, other: &Self) {
        if !self.has_states() && !other.has_states() {
            return self.combine(other, |ours, theirs| ours ^ theirs);
        }
        let mut planes = Vec::from_iter(self.planes().into_iter().map(Cow::into_owned));
        planes.resize_with(u8::BITS as usize, Self::new);
        planes.iter_mut().zip(other.planes()).for_each(|(ours, theirs)| ours.toggle(&theirs));
        *self = Self::from_planes(planes);
    }

    /// Returns the cells that are also in `other`, in the states that they have here.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.mapped(|set| {
            if set.tree().is_some() || other.tree().is_some() {
                return set.merged_as_trees(other, |ours, theirs| ours & theirs);
            }
            let mut shared = Self::new();
            for (at, ours) in set.blocks() {
                let Some(theirs) = other.block(at) else { continue };
                shared
                    .update_block(at, |rows| *rows = std::array::from_fn(|y| ours[y] & theirs[y]));
            }
            shared
        })
    }

    /// Merges `other` into these cells row by row, and leaves the states alone. `merge` must not
    /// change our row where theirs is empty.
    #[inline]
    pub(super) fn combine(&mut self, other: &Self, merge: Merge) {
        if !other.is_empty() && (self.tree().is_some() || other.tree().is_some()) {
            let extra_planes = std::mem::take(&mut self.extra_planes);
            *self = self.merged_as_trees(other, merge);
            self.extra_planes = extra_planes;
            return;
        }
        for (at, theirs) in other.blocks() {
            self.update_block(at, |ours| {
                ours.iter_mut().zip(theirs).for_each(|(row, &other)| *row = merge(*row, other));
            });
        }
    }

    pub(crate) fn translated(&self, by: CellPos) -> Self {
        self.mapped(|set| {
            if set.tree().is_some() {
                return set.mapped_as_tree(|forest, root| forest.translated(root, by));
            }
            let mut moved = Self::new();
            for (at, block) in set.blocks() {
                moved.add_rows(at.rect().top_left() + by, &block.map(u128::from));
            }
            moved
        })
    }

    /// Returns the cells inside `rect`.
    pub(crate) fn clipped(&self, rect: CellRect) -> Self {
        self.mapped(|set| {
            if set.tree().is_some() {
                return set.mapped_as_tree(|forest, root| forest.clipped(root, rect));
            }
            let mut inside = Self::new();
            for (at, block) in set.blocks() {
                if at.rect().intersection(rect).is_none() {
                    continue;
                }
                let mask = at.mask(rect);
                inside.update_block(at, |kept| *kept = std::array::from_fn(|y| block[y] & mask[y]));
            }
            inside
        })
    }

    /// Returns the cells of `rect` that are dead here.
    pub(crate) fn inverted_in(&self, rect: CellRect) -> Self {
        let mut dead = Self::new();
        for at in BlockPos::covering(rect) {
            let mask = at.mask(rect);
            let live = self.block(at).unwrap_or(&EMPTY_BLOCK);
            dead.update_block(at, |rows| *rows = std::array::from_fn(|y| mask[y] & !live[y]));
        }
        dead
    }

    pub(crate) fn transformed(&self, turn: Transform) -> Self {
        self.mapped(|set| {
            if let Some(tree) = set.tree() {
                return Self::from_new_forest(|forest| {
                    // `add_turned` keeps the tree's centre in place, so the centre is moved here.
                    let root = forest.add_turned(&tree.forest, tree.root, |cell| turn.cell(cell));
                    let shift = turn.cell(CENTRE) - turn.cell(CellPos::default()) - CENTRE;
                    forest.translated(root, shift)
                });
            }
            let mut transformed = Self::new();
            for (at, block) in set.blocks() {
                let target = BlockPos::containing(turn.cell(at.rect().top_left()));
                transformed.update_block(target, |rows| *rows = turn_block(block, turn));
            }
            transformed
        })
    }
}

fn turn_block(block: &Block, turn: Transform) -> Block {
    let mut rows = *block;
    match turn {
        Transform::FlipLeftRight => rows = rows.map(u64::reverse_bits),
        Transform::FlipTopBottom => rows.reverse(),
        Transform::Clockwise => {
            rows.reverse();
            transpose(&mut rows);
        }
        Transform::Anticlockwise => {
            transpose(&mut rows);
            rows.reverse();
        }
    }
    rows
}
