//! A sweep's results against what varied, with their spread over seeds. It keeps no row.

use super::sweep::{Row, Sweep};
use crate::life::numbers::grouped;
use crate::life::soup::SoupSpec;
use indexmap::IndexMap;

/// If only the seed varies, seeds are pooled into at most this many points.
const MAX_SEED_POINTS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    FinalDensity,
    /// Of the boards that settled.
    SettlingTime,
}

impl Measure {
    pub const fn title(self) -> &'static str {
        match self {
            Self::FinalDensity => "Final density (%)",
            Self::SettlingTime => "Generations to settle",
        }
    }

    pub fn of(self, row: &Row) -> Option<f64> {
        match self {
            Self::FinalDensity => Some(100.0 * row.final_density()),
            Self::SettlingTime => row.ending.period.map(|_| row.ending.generation as f64),
        }
    }
}

/// In order of their claim to the horizontal axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variable {
    Density,
    Size,
    Rule,
    Seed,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    pub count: u64,
    pub mean: f64,
    pub least: f64,
    pub most: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, value: f64) {
        let (is_first, before) = (self.count == 0, value - self.mean);
        self.count += 1;
        self.mean += before / self.count as f64;
        self.squares += before * (value - self.mean);
        self.least = if is_first { value } else { self.least.min(value) };
        self.most = if is_first { value } else { self.most.max(value) };
    }

    pub fn deviation(&self) -> f64 {
        (self.squares / (self.count.max(2) - 1) as f64).sqrt()
    }
}

pub(crate) struct Summary {
    pub measures: &'static [Measure],
    /// What all the boards have in common.
    pub title: String,
    /// That of the horizontal axis first, and then those that tell the curves apart.
    varied: Vec<Variable>,
    rules: Vec<String>,
    /// The first, and how many share a point.
    seeds: [u64; 2],
    /// By name, and by the bits of the place on the axis: the spread of each measure.
    curves: IndexMap<String, IndexMap<u64, [Spread; 2]>>,
}

impl Variable {
    fn text(self, SoupSpec { soup, rule, .. }: &SoupSpec) -> String {
        let [size, density, seed] = soup.facts();
        match self {
            Self::Density => density,
            Self::Size => size,
            Self::Rule => rule.to_string(),
            Self::Seed => seed,
        }
    }
}

impl Summary {
    pub fn of(sweep: &Sweep) -> Self {
        use Variable::*;
        let (worlds, seeds) = (&sweep.worlds, sweep.seed_count() as u64);
        let rules: indexmap::IndexSet<_> = worlds.iter().map(|it| it.rule.to_string()).collect();
        let varies = |variable: &Variable| match variable {
            Density => sweep.densities.len() > 1,
            Size => worlds.iter().any(|world| world.size != worlds[0].size),
            _ => rules.len() > 1,
        };
        let (mut varied, fixed): (Vec<_>, Vec<_>) =
            [Density, Size, Rule].into_iter().partition(varies);
        varied.extend(varied.is_empty().then_some(Seed));
        let first = sweep.soups_in(&worlds[0].clone()).next();
        let mut facts = Vec::from_iter(
            first.iter().flat_map(|it| fixed.iter().rev().map(|fact| fact.text(it))),
        );
        facts.push(format!("seeds {} to {}", sweep.seeds.start(), sweep.seeds.end()));
        facts.push(match sweep.until_stable {
            true => "until stable".into(),
            false => format!("generation {}", grouped(sweep.limit)),
        });
        Self {
            measures: &[Measure::FinalDensity, Measure::SettlingTime][..=sweep.until_stable.into()],
            title: facts.join(", "),
            varied,
            rules: rules.into_iter().collect(),
            seeds: [*sweep.seeds.start(), seeds.div_ceil(MAX_SEED_POINTS)],
            curves: IndexMap::new(),
        }
    }

    pub fn axis_title(&self) -> &'static str {
        match self.varied[0] {
            Variable::Density => "Starting density (%)",
            Variable::Size => "Side (cells)",
            Variable::Rule => "Rule",
            Variable::Seed => "Seed",
        }
    }

    /// If the axis has names and not numbers, those of its places 0, 1 and so on.
    pub fn axis_names(&self) -> Option<&[String]> {
        (self.varied[0] == Variable::Rule).then_some(&self.rules)
    }

    /// Returns the number of its curve, and its place on the axis.
    pub fn add(&mut self, row: &Row) -> (usize, f64) {
        let (soup, [first_seed, pooled]) = (row.board.soup, self.seeds);
        let place = match self.varied[0] {
            Variable::Density => 100.0 * soup.density,
            Variable::Size => (f64::from(soup.width) * f64::from(soup.height)).sqrt(),
            Variable::Rule => {
                let own = row.board.rule.to_string();
                self.rules.iter().take_while(|rule| **rule != own).count() as f64
            }
            Variable::Seed => (soup.seed - (soup.seed - first_seed) % pooled) as f64,
        };
        let name =
            Vec::from_iter(self.varied[1..].iter().rev().map(|it| it.text(&row.board))).join(", ");
        let curve = self.curves.entry(name);
        let (number, spreads) =
            (curve.index(), curve.or_default().entry(place.to_bits()).or_default());
        for &measure in self.measures {
            measure.of(row).into_iter().for_each(|value| spreads[measure as usize].add(value));
        }
        (number, place)
    }

    /// Each one's name, and its points from left to right.
    pub fn curves(&self, measure: Measure) -> Vec<(&str, Vec<(f64, Spread)>)> {
        Vec::from_iter(self.curves.iter().map(|(name, points)| {
            let points = points.iter().map(|(&at, it)| (f64::from_bits(at), it[measure as usize]));
            let mut points = Vec::from_iter(points.filter(|(_, spread)| spread.count > 0));
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            (&**name, points)
        }))
    }

    /// Across and up, with a margin.
    pub fn extent(&self, measure: Measure) -> [std::ops::Range<f64>; 2] {
        let points = Vec::from_iter(self.curves(measure).into_iter().flat_map(|curve| curve.1));
        let places = || points.iter().map(|point| point.0);
        let [first, last] = [f64::min, f64::max].map(|pick| places().reduce(pick).unwrap_or(0.0));
        let top = points.iter().map(|(_, spread)| spread.most).fold(0.0, f64::max);
        let usual = if first < last { (last - first) / 25.0 } else { 1.0 + first * 1e-9 };
        let margin = self.axis_names().map_or(usual, |_| 0.5);
        [first - margin..last + margin, 0.0..if top > 0.0 { 1.06 * top } else { 1.0 }]
    }
}
