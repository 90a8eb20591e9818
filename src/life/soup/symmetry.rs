//! The symmetries of a soup. Only its fundamental domain is random, and the rest is copied from
//! that.

use crate::life::pattern::Transform::{
    self, Anticlockwise, Clockwise, FlipLeftRight, FlipTopBottom,
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The groups have the names that apgsearch gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Symmetry {
    C2,
    C4,
    D2,
    D4,
    D8,
}

impl Symmetry {
    pub const ALL: [Self; 5] = [Self::C2, Self::C4, Self::D2, Self::D4, Self::D8];

    pub const fn name(self) -> &'static str {
        match self {
            Self::C2 => "C2",
            Self::C4 => "C4",
            Self::D2 => "D2",
            Self::D4 => "D4",
            Self::D8 => "D8",
        }
    }

    pub const fn description(self) -> &'static str {
        match self {
            Self::C2 => "The same after a half turn",
            Self::C4 => "The same after a quarter turn",
            Self::D2 => "Mirrored left to right",
            Self::D4 => "Mirrored left to right, and top to bottom",
            Self::D8 => "Mirrored across the middle and the diagonals",
        }
    }

    /// Says whether a rectangle of this size can have the symmetry.
    pub const fn fits(self, width: u32, height: u32) -> bool {
        width == height || !matches!(self, Self::C4 | Self::D8)
    }

    /// Lists the group's elements, each as the steps that make it up.
    pub(super) const fn elements(self) -> &'static [&'static [Transform]] {
        const HALF_TURN: &[Transform] = &[FlipLeftRight, FlipTopBottom];
        match self {
            Self::C2 => &[&[], HALF_TURN],
            Self::C4 => &[&[], HALF_TURN, &[Clockwise], &[Anticlockwise]],
            Self::D2 => &[&[], &[FlipLeftRight]],
            Self::D4 => &[&[], HALF_TURN, &[FlipLeftRight], &[FlipTopBottom]],
            Self::D8 => &[
                &[],
                HALF_TURN,
                &[FlipLeftRight],
                &[FlipTopBottom],
                &[Clockwise],
                &[Anticlockwise],
                &[Clockwise, FlipLeftRight],
                &[Clockwise, FlipTopBottom],
            ],
        }
    }

    /// Returns the columns of row `y` that are in the fundamental domain. Of the cells that the
    /// group maps onto each other, the domain holds exactly one.
    pub(super) fn domain(self, [width, height]: [i64; 2], y: i64) -> Range<i64> {
        let left_half = 0..(width + 1) / 2;
        let is_middle = 2 * y + 1 == height;
        match self {
            Self::D2 => left_half,
            _ if 2 * y >= height => 0..0,
            Self::C2 if is_middle => left_half,
            Self::C2 => 0..width,
            Self::D4 => left_half,
            Self::C4 => y..width - 1 - y + i64::from(is_middle),
            Self::D8 => y..left_half.end,
        }
    }

    /// Returns the one point that stands for all those which the group maps `point` onto, in a
    /// periodic lattice that has a point on each corner of the soup.
    pub(super) fn representative(self, [x, y]: [u32; 2], counts: [u32; 2]) -> [u32; 2] {
        let mirrored = |at: u32, count: u32| if at == 0 { 0 } else { count - at };
        let [far_x, far_y] = [mirrored(x, counts[0]), mirrored(y, counts[1])];
        let [near_x, near_y] = [x.min(far_x), y.min(far_y)];
        match self {
            Self::C2 => [x, y].min([far_x, far_y]),
            Self::C4 => [x, y].min([far_x, far_y]).min([far_y, x]).min([y, far_x]),
            Self::D2 => [near_x, y],
            Self::D4 => [near_x, near_y],
            Self::D8 => [near_x, near_y].min([near_y, near_x]),
        }
    }
}
