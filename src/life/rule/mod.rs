//! Life-like rules: which neighbour counts give birth, and which let a cell survive.

mod aliases;
mod parse;
mod suffix;
#[cfg(test)]
mod tests;

pub use parse::RuleError;
pub(crate) use parse::parse_rule_and_grid;

use crate::life::geometry::Grid;
use std::fmt;

const ALL_COUNTS: u16 = 0x1ff;

/// A Life-like rule. It parses from every spelling that Golly takes, and displays as `B36/S23`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

/// Well-known rules, by name.
pub(crate) const PRESETS: [(&str, Rule); 12] = [
    ("Life", Rule::LIFE),
    ("HighLife", Rule::from_counts(&[3, 6], &[2, 3])),
    ("Day & Night", Rule::from_counts(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
    ("Seeds", Rule::from_counts(&[2], &[])),
    ("Maze", Rule::from_counts(&[3], &[1, 2, 3, 4, 5])),
    ("Coral", Rule::from_counts(&[3], &[4, 5, 6, 7, 8])),
    ("Diamoeba", Rule::from_counts(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("Anneal", Rule::from_counts(&[4, 6, 7, 8], &[3, 5, 6, 7, 8])),
    ("Morley", Rule::from_counts(&[3, 6, 8], &[2, 4, 5])),
    ("2x2", Rule::from_counts(&[3, 6], &[1, 2, 5])),
    ("Replicator", Rule::from_counts(&[1, 3, 5, 7], &[1, 3, 5, 7])),
    ("Life without Death", Rule::from_counts(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
];

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_counts(&[3], &[2, 3]);

    /// Bit n of each mask stands for n live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & ALL_COUNTS, survival: survival & ALL_COUNTS }
    }

    const fn from_counts(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self::from_masks(mask(birth), mask(survival))
    }

    pub(crate) const fn birth_mask(self) -> u16 {
        self.birth
    }

    pub(crate) const fn survival_mask(self) -> u16 {
        self.survival
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub const fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// The rule that takes the stored cells from `generation` to the next.
    ///
    /// B0 brings empty space to life. Like Golly, Teem then stores the cells that differ from the
    /// background, except on a finite board without S8, where the rule runs as written.
    pub(crate) fn on_stored_cells(self, grid: Grid, generation: u64) -> Self {
        let (births_from_nothing, survives_crowded) = (self.next(false, 0), self.next(true, 8));
        match (births_from_nothing, survives_crowded) {
            (false, _) => self,
            (true, true) => self.reading_complement().writing_complement(),
            (true, false) if grid.is_finite() => self,
            (true, false) if generation.is_multiple_of(2) => self.writing_complement(),
            (true, false) => self.reading_complement(),
        }
    }

    const fn writing_complement(self) -> Self {
        Self::from_masks(!self.birth, !self.survival)
    }

    const fn reading_complement(self) -> Self {
        Self::from_masks(self.survival.reverse_bits() >> 7, self.birth.reverse_bits() >> 7)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| -> String {
            ('0'..='8')
                .zip(0..)
                .filter(|(_, n)| mask >> n & 1 == 1)
                .map(|(digit, _)| digit)
                .collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}
