//! Well-known rules, each with a start that shows what it does.

use crate::io::library::{self, LibraryPattern};
use crate::life::geometry::{Edges, GridError};
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use crate::render::Tiling;
use crate::session::origin::Origin;
use std::sync::LazyLock;

#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub description: &'static str,
    start: PresetStart,
    /// The preset's thumbnail shows this generation.
    pub shown_at: u64,
}

#[derive(Debug)]
enum PresetStart {
    /// The soup fills a torus, and runs at `speed` generations a second.
    Soup {
        density: f64,
        speed: f64,
        has_all_states: bool,
    },
    Library(&'static str),
}

const fn preset(
    name: &'static str,
    start: PresetStart,
    shown_at: u64,
    description: &'static str,
) -> Preset {
    Preset { name, description, start, shown_at }
}

const fn soup(density: f64, speed: f64) -> PresetStart {
    PresetStart::Soup { density, speed, has_all_states: false }
}

/// Makes a soup in which all states, the dead one too, are equally likely, to the nearest percent.
const fn every_state(states: u32, speed: f64) -> PresetStart {
    let density = (100.0 - 100.0 / states as f64).round() / 100.0;
    PresetStart::Soup { density, speed, has_all_states: true }
}

#[rustfmt::skip]
pub(crate) static PRESETS: [Preset; 30] = [
    preset("Life", soup(0.35, 60.0), 120, "Conway's rule: fires, gliders and ash"),
    preset("HighLife", PresetStart::Library("highlife-replicator"), 84, "Like Life, with a pattern that copies itself"),
    preset("Day & Night", soup(0.5, 120.0), 120, "Live and dead behave alike, and part into continents"),
    preset("Seeds", PresetStart::Library("seeds"), 48, "Every cell dies at once, yet almost anything explodes"),
    preset("Maze", PresetStart::Library("maze"), 96, "Grows into corridors"),
    preset("Coral", PresetStart::Library("coral"), 360, "Grows slowly, like a reef"),
    preset("Diamoeba", soup(0.48, 30.0), 36, "Diamonds with restless edges"),
    preset("Anneal", soup(0.5, 60.0), 48, "A vote that smooths noise into blobs"),
    preset("Morley", soup(0.4, 30.0), 24, "Quick to cool, and rich in ships"),
    preset("2x2", soup(0.3, 30.0), 48, "Settles into many small oscillators"),
    preset("Replicator", PresetStart::Library("replicating-word"), 32, "Every pattern makes copies of itself"),
    preset("Life without Death", PresetStart::Library("life-without-death"), 156, "Nothing dies, and ladders shoot out"),
    preset("Just Friends", soup(0.12, 30.0), 48, "Two neighbours give birth, unless they touch"),
    preset("Hex Life", soup(0.4, 20.0), 24, "A cousin of Life on hexagons, full of small spinners"),
    preset("Snowflake", PresetStart::Library("snowflake"), 45, "One frozen hexagon grows six arms"),
    preset("Brian's Brain", soup(0.2, 30.0), 60, "Cells fire, rest and wait, and nearly everything flies"),
    preset("Star Wars", soup(0.3, 60.0), 150, "Fortresses, and streams of ships between them"),
    preset("Fireworks", soup(0.3, 60.0), 240, "Rings burst within rings"),
    preset("Bloomerang", soup(0.03, 60.0), 150, "A few sparks open into huge roses"),
    preset("Frozen Spirals", soup(0.15, 90.0), 200, "Crystals, from which giant spirals break out"),
    preset("Xtasy", soup(0.3, 60.0), 200, "Spirals packed edge to edge"),
    preset("Bombers", soup(0.2, 60.0), 120, "Ships with long, glowing tails"),
    preset("Faders", soup(0.3, 60.0), 200, "Sparks that branch like ferns"),
    preset("Bosco", soup(0.5, 30.0), 60, "Hollow amoebas that crawl and divide"),
    preset("Waffle", soup(0.3, 12.0), 30, "Islands of lace"),
    preset("Round Waves", every_state(8, 30.0), 90, "Smooth waves with curled cores"),
    preset("Wide Vote", soup(0.5, 12.0), 16, "Each cell joins the majority of 81, and coasts form"),
    preset("Cyclic spirals", every_state(14, 60.0), 360, "Fourteen states chase each other into spirals"),
    preset("WireWorld", PresetStart::Library("wireworld-parity"), 240, "Electrons run along wires and through gates"),
    preset("Langton's ant", PresetStart::Library("langtons-ant"), 11_000, "Ten thousand steps of chaos, and then a highway"),
];

impl Preset {
    /// Returns the side of a soup that fills a window while its cells are still distinct.
    pub(crate) fn side(&self) -> u32 {
        match self.rule() {
            rule if rule.states() > 4 || rule.range() > 1 => 800,
            rule if rule.states() > 2 => 400,
            rule if Tiling::of(&rule) == Tiling::Hexagons => 128,
            _ => 640,
        }
    }

    pub fn rule(&self) -> Rule {
        static RULES: LazyLock<[Rule; PRESETS.len()]> = LazyLock::new(|| {
            PRESETS.each_ref().map(|preset| preset.name.parse().expect("each preset has a rule"))
        });
        RULES[PRESETS.iter().take_while(|preset| preset.name != self.name).count()].clone()
    }

    pub fn of_rule(rule: &Rule) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.rule() == *rule)
    }

    pub(crate) fn entry(&self) -> Option<&'static LibraryPattern> {
        let PresetStart::Library(name) = self.start else { return None };
        Some(library::find(name).expect("a preset's pattern is in the library"))
    }

    pub(crate) fn speed(&self) -> f64 {
        match self.start {
            PresetStart::Soup { speed, .. } => speed,
            PresetStart::Library(_) => self.entry().map_or(0.0, |entry| entry.speed),
        }
    }

    /// Makes the origin. `side` and `seed` matter only if the preset starts from a soup.
    pub(crate) fn origin(&self, side: u32, seed: u64) -> Result<Origin, GridError> {
        let PresetStart::Soup { density, has_all_states, .. } = self.start else {
            return Ok(Origin::from_library(self.entry().expect("it is no soup"), &[]));
        };
        let grid = Edges::Torus.grid(side, side)?;
        let soup = Soup { width: side, height: side, density, seed };
        Ok(SoupSpec { soup, grid, rule: self.rule(), has_all_states, shaping: Default::default() }
            .into())
    }
}

/// Returns the name of the rule's preset, or else the rule string.
pub(crate) fn rule_name(rule: &Rule) -> String {
    Preset::of_rule(rule).map_or_else(|| rule.to_string(), |preset| preset.name.into())
}
