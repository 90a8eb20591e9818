//! The categories of the built-in patterns.

use serde::Deserialize;

/// What a pattern does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PatternKind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    InfiniteGrowth,
    Logic,
    OtherRule,
}

impl PatternKind {
    /// The kinds are listed from the simplest behaviour to the richest.
    pub const ALL: [Self; 9] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Methuselah,
        Self::InfiniteGrowth,
        Self::Logic,
        Self::OtherRule,
    ];

    pub const fn label(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
            Self::InfiniteGrowth => "infinite growth",
            Self::Logic => "logic",
            Self::OtherRule => "other rule",
        }
    }
}
