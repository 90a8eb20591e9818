//! Summarises a sweep's results against what varied, with their spread over seeds. It keeps no rows.

use super::chart::{Chart, Point, Series, Spread};
use super::sweep::{Sweep, SweepRow};
use crate::life::numbers::grouped;
use crate::life::soup::SoupSpec;
use indexmap::{IndexMap, IndexSet};

/// If only the seed varies, seeds are pooled into at most this many points.
const MAX_SEED_POINTS: u64 = 400;

/// A longer log is thinned to about this many points.
const MAX_COURSE_POINTS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    FinalDensity,
    /// This is the density on the way. A board that has ended keeps its final density.
    Density,
    /// Boards that did not settle are left out of this.
    SettlingTime,
}

impl Measure {
    pub const fn title(self) -> &'static str {
        match self {
            Self::FinalDensity => "Final density (%)",
            Self::Density => "Density (%)",
            Self::SettlingTime => "Generations to settle",
        }
    }

    pub fn of(self, row: &SweepRow) -> Option<f64> {
        match self {
            Self::FinalDensity | Self::Density => Some(100.0 * row.final_density()),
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
    spreads: IndexMap<String, IndexMap<u64, [Spread; 3]>>,
    /// If the sweep keeps logs, generations are on the horizontal axis, and these replace `spreads`.
    courses: Option<IndexMap<String, Course>>,
    every: u64,
}

/// The spread of the density over time, for the boards of one series.
#[derive(Default)]
struct Course {
    logged: Vec<Spread>,
    ended: Spread,
    last_generation: u64,
}

impl Course {
    fn add(&mut self, row: &SweepRow) {
        let mut densities = row.logged().map(|(_, population)| 100.0 * row.density_of(population));
        self.logged.resize(self.logged.len().max(row.logged().count()), self.ended);
        for spread in self.logged.iter_mut().chain([&mut self.ended]) {
            spread.add(densities.next().unwrap_or(100.0 * row.final_density()));
        }
        self.last_generation = self.last_generation.max(row.generation());
    }

    fn points(&self, every: u64) -> Vec<Point> {
        let logged = self.logged.iter().zip(0..).map(|(&spread, index)| (index * every, spread));
        let thinned = logged.step_by(self.logged.len() / MAX_COURSE_POINTS + 1);
        let all = thinned.chain([(self.last_generation, self.ended)]);
        all.map(|(generation, spread)| Point { x: generation as f64, spread }).collect()
    }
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
            measures: if sweep.every.is_some() { &[Measure::Density] } else { measures },
            title: facts.join(", "),
            varied,
            rules: rules.into_iter().collect(),
            first_seed: *sweep.seeds.start(),
            seeds_per_point: (sweep.seed_count() as u64).div_ceil(MAX_SEED_POINTS),
            spreads: IndexMap::new(),
            courses: sweep.every.map(|_| IndexMap::new()),
            every: sweep.every.unwrap_or(1),
        }
    }

    pub fn is_over_time(&self) -> bool {
        self.courses.is_some()
    }

    pub fn axis_title(&self) -> &'static str {
        match self.varied[0] {
            _ if self.is_over_time() => "Generation",
            Variable::Density => "Starting density (%)",
            Variable::Size => "Side (cells)",
            Variable::Rule => "Rule",
            Variable::Seed => "Seed",
        }
    }

    /// Returns the labels of x = 0, 1 and so on, if the horizontal axis has names and not numbers.
    pub fn axis_names(&self) -> Option<&[String]> {
        (self.varied[0] == Variable::Rule && !self.is_over_time()).then_some(&self.rules)
    }

    pub fn record(&mut self, row: &SweepRow) -> PlotPosition {
        if let Some(courses) = &mut self.courses {
            let settings = self.varied.iter().rev().filter(|it| **it != Variable::Seed);
            let entry =
                courses.entry(Vec::from_iter(settings.map(|it| it.text(&row.board))).join(", "));
            let series = entry.index();
            entry.or_default().add(row);
            return PlotPosition { series, x: row.generation() as f64 };
        }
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
        if let Some(courses) = &self.courses {
            return courses
                .iter()
                .map(|(name, it)| Series { name, points: it.points(self.every) })
                .collect();
        }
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

    pub fn chart(&self, measure: Measure) -> Chart<'_> {
        Chart {
            x_title: self.axis_title(),
            y_title: measure.title(),
            x_names: self.axis_names(),
            is_curve: self.is_over_time(),
            series: self.series(measure),
        }
    }
}
