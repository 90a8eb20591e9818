//! Well-known rules, each with a start that shows what it does.

use crate::engine::Soup;
use crate::io::library::{self, Entry};
use crate::life::geometry::Grid;
use crate::life::rule::{self, Rule};
use crate::session::Origin;

#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub description: &'static str,
    start: Start,
    /// The generation that its thumbnail shows.
    pub shown_at: u64,
}

#[derive(Debug)]
enum Start {
    /// On a torus, at this many generations a second.
    Soup {
        density: f64,
        speed: f64,
    },
    Library(&'static str),
}

const fn preset(
    name: &'static str,
    start: Start,
    shown_at: u64,
    description: &'static str,
) -> Preset {
    Preset { name, description, start, shown_at }
}

const fn soup(density: f64, speed: f64) -> Start {
    Start::Soup { density, speed }
}

#[rustfmt::skip]
pub(crate) static PRESETS: [Preset; 12] = [
    preset("Life", soup(0.35, 60.0), 120, "Conway's rule: fires, gliders and ash"),
    preset("HighLife", Start::Library("highlife-replicator"), 84, "Like Life, with a pattern that copies itself"),
    preset("Day & Night", soup(0.5, 120.0), 120, "Live and dead behave alike, and part into continents"),
    preset("Seeds", Start::Library("seeds"), 48, "Every cell dies at once, yet almost anything explodes"),
    preset("Maze", Start::Library("maze"), 96, "Grows into corridors"),
    preset("Coral", Start::Library("coral"), 360, "Grows slowly, like a reef"),
    preset("Diamoeba", soup(0.48, 30.0), 36, "Diamonds with restless edges"),
    preset("Anneal", soup(0.5, 60.0), 48, "A vote that smooths noise into blobs"),
    preset("Morley", soup(0.4, 30.0), 24, "Quick to cool, and rich in ships"),
    preset("2x2", soup(0.3, 30.0), 48, "Settles into many small oscillators"),
    preset("Replicator", Start::Library("replicating-word"), 32, "Every pattern makes copies of itself"),
    preset("Life without Death", Start::Library("life-without-death"), 156, "Nothing dies, and ladders shoot out"),
];

impl Preset {
    /// Of a soup: so that it fills a window with cells still distinct.
    pub const SIDE: u32 = 640;

    pub fn rule(&self) -> Rule {
        let named = rule::PRESETS.iter().find(|(name, _)| *name == self.name);
        named.expect("each preset has a named rule").1
    }

    pub fn of_rule(rule: Rule) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.rule() == rule)
    }

    pub(super) fn entry(&self) -> Option<&'static Entry> {
        let Start::Library(name) = self.start else { return None };
        Some(library::find(name).expect("a preset's pattern is in the library"))
    }

    pub(super) fn speed(&self) -> f64 {
        match self.start {
            Start::Soup { speed, .. } => speed,
            Start::Library(_) => self.entry().map_or(0.0, |entry| entry.speed),
        }
    }

    /// `side` and `seed` are for a soup.
    pub(super) fn origin(&self, side: u32, seed: u64) -> Origin {
        let Start::Soup { density, .. } = self.start else {
            return Origin::from_library(self.entry().expect("it is no soup"), &[]);
        };
        let grid = Grid::torus(side.into(), side.into()).expect("the side is small");
        Origin::soup(Soup { width: side, height: side, density, seed }, grid, self.rule())
    }
}

/// A preset's name, or else the rule string.
pub(crate) fn rule_name(rule: Rule) -> String {
    Preset::of_rule(rule).map_or_else(|| rule.to_string(), |preset| preset.name.into())
}
