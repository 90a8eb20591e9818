//! Well-known rules, each with a start that shows what it does.

use crate::engine::memory_for;
use crate::io::library::{self, LibraryPattern};
use crate::life::geometry::{Edges, Grid, GridError};
use crate::life::rule::{Rule, RuleKind};
use crate::life::soup::{Soup, SoupShape, SoupSpec};
use crate::render::Tiling;
use crate::session::origin::Origin;
use std::sync::LazyLock;

#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub description: &'static str,
    filling: Filling,
    /// The preset opens its soup at this many generations a second. If it has no speed, it opens
    /// its library pattern instead.
    pub speed: Option<f64>,
    sample: Sample,
    /// The preset's thumbnail shows this generation of its sample.
    pub shown_at: u64,
}

/// The landscape that shows a rule best on a large board. Rules that spread get a sparse one, so
/// that a few seeds grow into large forms.
#[derive(Debug)]
struct Filling {
    density: f64,
    has_all_states: bool,
}

/// A start that suits a small board. Tours name it, so it may never change.
#[derive(Debug)]
enum Sample {
    /// A uniform soup of this density.
    Soup(f64),
    Library(&'static str),
}

/// A smaller board is filled evenly, since a landscape would leave too little of it alive.
const MIN_LANDSCAPE_AREA: f64 = 512.0 * 512.0;

/// A small board that is sparser than this is likely to die out under any rule.
const MIN_SMALL_DENSITY: f64 = 0.08;

const fn preset(
    name: &'static str,
    filling: Filling,
    speed: Option<f64>,
    sample: Sample,
    shown_at: u64,
    description: &'static str,
) -> Preset {
    Preset { name, description, filling, speed, sample, shown_at }
}

const fn landscape(density: f64) -> Filling {
    Filling { density, has_all_states: false }
}

const fn all_states(density: f64) -> Filling {
    Filling { has_all_states: true, ..landscape(density) }
}

#[rustfmt::skip]
pub(crate) static PRESETS: [Preset; 30] = [
    preset("Life", landscape(0.5), Some(60.0), Sample::Soup(0.35), 120,
        "Conway's rule: fires, gliders and ash"),
    preset("HighLife", landscape(0.5), None, Sample::Library("highlife-replicator"), 84,
        "Like Life, with a pattern that copies itself"),
    preset("Day & Night", landscape(0.8), Some(120.0), Sample::Soup(0.5), 120,
        "Live and dead behave alike, and part into continents"),
    preset("Seeds", landscape(0.005), None, Sample::Library("seeds"), 48,
        "Every cell dies at once, yet almost anything explodes"),
    preset("Maze", landscape(0.05), Some(60.0), Sample::Library("maze"), 96,
        "Grows into corridors"),
    preset("Coral", landscape(0.4), Some(120.0), Sample::Library("coral"), 360,
        "Grows slowly, like a reef"),
    preset("Diamoeba", landscape(0.75), Some(30.0), Sample::Soup(0.48), 36,
        "Diamonds with restless edges"),
    preset("Anneal", landscape(0.9), Some(60.0), Sample::Soup(0.5), 48,
        "A vote that smooths noise into blobs"),
    preset("Morley", landscape(0.5), Some(30.0), Sample::Soup(0.4), 24,
        "Quick to cool, and rich in ships"),
    preset("2x2", landscape(0.4), Some(30.0), Sample::Soup(0.3), 48,
        "Settles into many small oscillators"),
    preset("Replicator", landscape(0.000_02), None, Sample::Library("replicating-word"), 32,
        "Every pattern makes copies of itself"),
    preset("Life without Death", landscape(0.02), Some(60.0), Sample::Library("life-without-death"), 156,
        "Nothing dies, and ladders shoot out"),
    preset("Just Friends", landscape(0.2), Some(30.0), Sample::Soup(0.12), 48,
        "Two neighbours give birth, unless they touch"),
    preset("Hex Life", landscape(0.4), Some(20.0), Sample::Soup(0.4), 24,
        "A cousin of Life on hexagons, full of small spinners"),
    preset("Snowflake", landscape(0.000_05), None, Sample::Library("snowflake"), 45,
        "One frozen hexagon grows six arms"),
    preset("Brian's Brain", landscape(0.003), Some(30.0), Sample::Soup(0.2), 60,
        "Cells fire, rest and wait, and nearly everything flies"),
    preset("Star Wars", landscape(0.004), Some(60.0), Sample::Soup(0.3), 150,
        "Fortresses, and streams of ships between them"),
    preset("Fireworks", landscape(0.000_005), Some(60.0), Sample::Soup(0.3), 240,
        "Rings burst within rings"),
    preset("Bloomerang", landscape(0.028), Some(60.0), Sample::Soup(0.03), 150,
        "A few sparks open into huge roses"),
    preset("Frozen Spirals", landscape(0.008), Some(90.0), Sample::Soup(0.15), 200,
        "Crystals, from which giant spirals break out"),
    preset("Xtasy", landscape(0.0012), Some(60.0), Sample::Soup(0.3), 200,
        "Spirals packed edge to edge"),
    preset("Bombers", landscape(0.02), Some(60.0), Sample::Soup(0.2), 120,
        "Ships with long, glowing tails"),
    preset("Faders", landscape(0.004), Some(60.0), Sample::Soup(0.3), 200,
        "Sparks that branch like ferns"),
    preset("Bosco", landscape(0.6), Some(30.0), Sample::Soup(0.5), 60,
        "Hollow amoebas that crawl and divide"),
    preset("Waffle", landscape(0.35), Some(12.0), Sample::Soup(0.3), 30,
        "Islands of lace"),
    preset("Round Waves", all_states(0.28), Some(30.0), Sample::Soup(0.88), 90,
        "Smooth waves with curled cores"),
    preset("Wide Vote", landscape(0.9), Some(12.0), Sample::Soup(0.5), 16,
        "Each cell joins the majority of 81, and coasts form"),
    preset("Cyclic spirals", all_states(0.66), Some(60.0), Sample::Soup(0.93), 360,
        "Fourteen states chase each other into spirals"),
    preset("WireWorld", all_states(0.7), None, Sample::Library("wireworld-parity"), 240,
        "Electrons run along wires and through gates"),
    preset("Langton's ant", all_states(0.0005), None, Sample::Library("langtons-ant"), 11_000,
        "Ten thousand steps of chaos, and then a highway"),
];

impl Preset {
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// Returns how many cells can span a window while they are still distinct.
    pub(crate) fn close_span(&self) -> u32 {
        match self.rule() {
            rule if rule.states() > 4 || rule.range() > 1 => 800,
            rule if rule.states() > 2 => 400,
            rule if Tiling::of(&rule, Grid::PLANE) == Tiling::Hexagons => 128,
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

    /// Returns the side of the largest soup that keeps this rule lively, on a machine that does so
    /// for Life at `life_side`. It leaves room under the memory cap for the board that it replaces.
    pub(crate) fn side(&self, life_side: u32, cap: u64) -> u32 {
        let rule = self.rule();
        // Life has speed to spare at its side, so slower rules need not shrink in proportion.
        let mut side = match rule.kind() {
            RuleKind::Block(_) if rule.states() == 2 => life_side,
            RuleKind::Block(_) => (life_side / 2).max(life_side.min(4096)),
            _ => (life_side / 4).max(life_side.min(2048)),
        };
        while side > 256 && memory_for(side, side, &rule) > cap / 3 {
            side /= 2;
        }
        side
    }

    /// Returns the library pattern that the preset opens, unless it opens a soup.
    pub(crate) fn entry(&self) -> Option<&'static LibraryPattern> {
        match self.sample {
            Sample::Library(name) if self.speed.is_none() => library::find(name),
            _ => None,
        }
    }

    /// Returns a soup on a torus that suits the rule.
    pub(crate) fn soup(&self, [width, height]: [u32; 2], seed: u64) -> Result<SoupSpec, GridError> {
        let Filling { density, has_all_states } = self.filling;
        let area = f64::from(width) * f64::from(height);
        let (shape, density) = match self.sample {
            Sample::Soup(density) if area < MIN_LANDSCAPE_AREA => {
                (SoupShape::Uniform, density.max(MIN_SMALL_DENSITY))
            }
            _ => (SoupShape::Landscape, self.density_for(density, area)),
        };
        let soup = Soup { width, height, density, seed };
        let grid = Edges::Torus.grid(width, height)?;
        Ok(SoupSpec { soup, grid, rule: self.rule(), has_all_states, shaping: shape.into() })
    }

    /// A smaller board needs a higher density, or it might have no seed that grows.
    fn density_for(&self, density: f64, area: f64) -> f64 {
        let shrinkage = f64::from(self.side(4096, u64::MAX)).powi(2) / area;
        let most =
            if let Sample::Soup(most) = self.sample { most.max(MIN_SMALL_DENSITY) } else { 0.3 };
        let raised = (density * shrinkage).min(most).max(density);
        (raised * 1e6).round() / 1e6
    }

    /// Returns the start for a small board. `side` and `seed` matter only if it is a soup.
    pub(crate) fn sample(&self, side: u32, seed: u64) -> Result<Origin, GridError> {
        match self.sample {
            Sample::Library(name) => {
                let entry = library::find(name).expect("a preset's pattern is in the library");
                Ok(Origin::from_library(entry, &[]))
            }
            Sample::Soup(density) => {
                let mut spec = self.soup([side; 2], seed)?;
                spec.soup.density = density;
                spec.shaping = SoupShape::Uniform.into();
                Ok(spec.into())
            }
        }
    }
}

/// Returns the name of the rule's preset, or else the rule string.
pub(crate) fn rule_name(rule: &Rule) -> String {
    Preset::of_rule(rule).map_or_else(|| rule.to_string(), |preset| preset.name.into())
}
