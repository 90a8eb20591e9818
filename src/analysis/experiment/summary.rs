//! Summarises a sweep's results against what varied, with their spread over seeds. It keeps no rows.

use super::sweep::{Sweep, SweepRow};
use crate::life::numbers::grouped;
use crate::life::soup::SoupSpec;
use indexmap::{IndexMap, IndexSet};

/// If only the seed varies, seeds are pooled into at most this many points.
const MAX_SEED_POINTS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    FinalDensity,
    /// Boards that did not settle are left out of this.
    SettlingTime,
}

impl Measure {
    pub const fn title(self) -> &'static str {
        match self {
            Self::FinalDensity => "Final density (%)",
            Self::SettlingTime => "Generations to settle",
        }
    }

    pub fn of(self, row: &SweepRow) -> Option<f64> {
        match self {
            Self::FinalDensity => Some(100.0 * row.final_density()),
            Self::SettlingTime => row.period().map(|_| row.generation() as f64),
        }
    }
}

/// The first of these that varies becomes the horizontal axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variable {
    Density,
    Size,
    Rule,
    Seed,
}

/// The running statistics of one measure, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    pub count: u64,
    pub mean: f64,
    pub min: f64,
    pub max: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, value: f64) {
        let is_first = self.count == 0;
        let before = value - self.mean;
        self.count += 1;
        self.mean += before / self.count as f64;
        self.squares += before * (value - self.mean);
        self.min = if is_first { value } else { self.min.min(value) };
        self.max = if is_first { value } else { self.max.max(value) };
    }

    pub fn deviation(&self) -> f64 {
        (self.squares / (self.count.max(2) - 1) as f64).sqrt()
    }
}

/// One line of a plot, with its points from left to right.
pub(crate) struct Series<'a> {
    pub name: &'a str,
    pub points: Vec<Point>,
}

pub(crate) struct Point {
    pub x: f64,
    pub spread: Spread,
}

/// Where a row belongs on a plot.
#[derive(Clone, Copy)]
pub(crate) struct PlotPosition {
    /// This is an index into [`Summary::series`].
    pub series: usize,
    pub x: f64,
}

pub(crate) struct Summary {
    pub measures: &'static [Measure],
    /// The title says what all the boards have in common.
    pub title: String,
    /// The first variable is the horizontal axis, and the others tell the series apart.
    varied: Vec<Variable>,
    rules: Vec<String>,
    first_seed: u64,
    seeds_per_point: u64,
    /// The spread of each measure, by the name of the series and then by the bits of x.
    spreads: IndexMap<String, IndexMap<u64, [Spread; 2]>>,
}

impl Variable {
    fn text(self, spec @ SoupSpec { rule, .. }: &SoupSpec) -> String {
        let [size, density, seed] = spec.facts();
        match self {
            Self::Density => density,
            Self::Size => size,
            Self::Rule => rule.to_string(),
            Self::Seed => seed,
        }
    }
}

impl Summary {
    /// The sweep must have at least one soup.
    pub fn of(sweep: &Sweep) -> Self {
        use Variable::{Density, Rule, Seed, Size};
        let boards = &sweep.boards;
        let rules: IndexSet<_> = boards.iter().map(|board| board.rule.to_string()).collect();
        let varies = |variable: &Variable| match variable {
            Density => sweep.densities.len() > 1,
            Size => boards.iter().any(|board| board.size != boards[0].size),
            _ => rules.len() > 1,
        };
        let (mut varied, fixed): (Vec<_>, Vec<_>) =
            [Density, Size, Rule].into_iter().partition(varies);
        if varied.is_empty() {
            varied.push(Seed);
        }
        let mut facts = Vec::from_iter(fixed.iter().rev().map(|fact| fact.text(&sweep.soup(0))));
        facts.push(format!("seeds {} to {}", sweep.seeds.start(), sweep.seeds.end()));
        let measures: &[Measure] = if sweep.until_stable {
            facts.push("until stable".into());
            &[Measure::FinalDensity, Measure::SettlingTime]
        } else {
            facts.push(format!("generation {}", grouped(sweep.limit)));
            &[Measure::FinalDensity]
        };
        Self {
            measures,
            title: facts.join(", "),
            varied,
            rules: rules.into_iter().collect(),
            first_seed: *sweep.seeds.start(),
            seeds_per_point: (sweep.seed_count() as u64).div_ceil(MAX_SEED_POINTS),
            spreads: IndexMap::new(),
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

    /// Returns the labels of x = 0, 1 and so on, if the horizontal axis has names and not numbers.
    pub fn axis_names(&self) -> Option<&[String]> {
        (self.varied[0] == Variable::Rule).then_some(&self.rules)
    }

    pub fn record(&mut self, row: &SweepRow) -> PlotPosition {
        let soup = row.soup();
        let x = match self.varied[0] {
            Variable::Density => 100.0 * soup.density,
            Variable::Size => (f64::from(soup.width) * f64::from(soup.height)).sqrt(),
            Variable::Rule => {
                let own = row.rule().to_string();
                self.rules.iter().take_while(|rule| **rule != own).count() as f64
            }
            Variable::Seed => {
                (soup.seed - (soup.seed - self.first_seed) % self.seeds_per_point) as f64
            }
        };
        let facts = Vec::from_iter(self.varied[1..].iter().rev().map(|it| it.text(&row.board)));
        let entry = self.spreads.entry(facts.join(", "));
        let series = entry.index();
        let spreads = entry.or_default().entry(x.to_bits()).or_default();
        for &measure in self.measures {
            if let Some(value) = measure.of(row) {
                spreads[measure as usize].add(value);
            }
        }
        PlotPosition { series, x }
    }

    pub fn series(&self, measure: Measure) -> Vec<Series<'_>> {
        Vec::from_iter(self.spreads.iter().map(|(name, spreads)| {
            let mut points = Vec::from_iter(spreads.iter().map(|(&x, spreads)| Point {
                x: f64::from_bits(x),
                spread: spreads[measure as usize],
            }));
            points.retain(|point| point.spread.count > 0);
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            Series { name, points }
        }))
    }

    /// Returns the ranges of the horizontal and the vertical axis, which include a margin.
    pub fn extent(&self, measure: Measure) -> [std::ops::Range<f64>; 2] {
        let points = Vec::from_iter(self.series(measure).into_iter().flat_map(|it| it.points));
        let first = points.iter().map(|point| point.x).reduce(f64::min).unwrap_or(0.0);
        let last = points.iter().map(|point| point.x).reduce(f64::max).unwrap_or(0.0);
        let top = points.iter().map(|point| point.spread.max).fold(0.0, f64::max);
        let margin = match self.axis_names() {
            Some(_) => 0.5,
            None if first < last => (last - first) / 25.0,
            None => 1.0 + first * 1e-9,
        };
        [first - margin..last + margin, 0.0..if top > 0.0 { 1.06 * top } else { 1.0 }]
    }
}
