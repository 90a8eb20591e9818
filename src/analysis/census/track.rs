//! Boxes in steady motion, and whether they ever come close.

use super::edges::INTERACTION_RANGE;
use crate::life::geometry::{CellRect, Grid};
use std::ops::RangeInclusive;

/// This is added to every range. It is far more than the rounding error at the coordinate limit.
const SLACK: f64 = 0.125;

#[cfg(test)]
thread_local!(pub(super) static COMPARISONS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });

/// A box in steady motion that encloses a ship, or a fixed pattern, at every generation from now
/// on.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub x: Span,
    pub y: Span,
}

/// One axis of a track: the first and last cell now, and the cells moved per generation.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
    pub speed: f64,
}

impl Track {
    pub fn fixed(rect: CellRect) -> Self {
        let span =
            |low: i64, end: i64| Span { low: low as f64, high: (end - 1) as f64, speed: 0.0 };
        Self { x: span(rect.x, rect.right()), y: span(rect.y, rect.bottom()) }
    }

    /// Returns the track that encloses both, which must have the same velocity.
    pub fn union(self, other: Self) -> Self {
        let span = |a: Span, b: Span| Span { low: a.low.min(b.low), high: a.high.max(b.high), ..a };
        Self { x: span(self.x, other.x), y: span(self.y, other.y) }
    }

    /// Says whether the boxes may ever be in range on both axes at once.
    pub fn meets(&self, other: &Self, grid: Grid) -> bool {
        #[cfg(test)]
        COMPARISONS.set(COMPARISONS.get() + 1);
        let circumference = |side: u32| (grid.wraps() && side != 0).then_some(f64::from(side));
        let Some(x) = self.x.times_in_range(other.x, circumference(grid.width())) else {
            return false;
        };
        let Some(y) = self.y.times_in_range(other.y, circumference(grid.height())) else {
            return false;
        };
        x.start().max(*y.start()) <= x.end().min(*y.end())
    }
}

impl Span {
    /// Returns the times from now at which the spans may be in range. An axis that wraps has a
    /// `circumference`.
    fn times_in_range(
        self,
        other: Self,
        circumference: Option<f64>,
    ) -> Option<RangeInclusive<f64>> {
        const ALWAYS: RangeInclusive<f64> = 0.0..=f64::INFINITY;
        let range = INTERACTION_RANGE as f64 + SLACK;
        // They are in range while the distance that this span has gained on the other is between
        // these.
        let min_gain = other.low - self.high - range;
        let max_gain = other.high - self.low + range;
        let gain = self.speed - other.speed;
        match circumference {
            Some(circumference) => (gain != 0.0
                || (min_gain / circumference).ceil() * circumference <= max_gain)
                .then_some(ALWAYS),
            None if gain == 0.0 => (min_gain <= 0.0 && max_gain >= 0.0).then_some(ALWAYS),
            None => {
                let (enter, leave) =
                    if gain > 0.0 { (min_gain, max_gain) } else { (max_gain, min_gain) };
                (leave * gain >= 0.0).then(|| (enter / gain).max(0.0)..=leave / gain)
            }
        }
    }
}
