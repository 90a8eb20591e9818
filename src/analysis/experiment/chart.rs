//! The data of one chart: series of points, each with its spread.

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
    pub fn of(value: f64) -> Self {
        Self { count: 1, mean: value, min: value, max: value, squares: 0.0 }
    }

    pub(super) fn add(&mut self, value: f64) {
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

pub(crate) struct Chart<'a> {
    pub x_title: &'static str,
    pub y_title: &'static str,
    /// These are the labels of x = 0, 1 and so on, if the horizontal axis has names and not numbers.
    pub x_names: Option<&'a [String]>,
    /// The points of a curve are too many to be marked one by one.
    pub is_curve: bool,
    pub series: Vec<Series<'a>>,
}

impl Chart<'_> {
    /// Returns the ranges of the horizontal and the vertical axis, which include a margin.
    pub fn extent(&self) -> [std::ops::Range<f64>; 2] {
        let points = Vec::from_iter(self.series.iter().flat_map(|it| &it.points));
        let first = points.iter().map(|point| point.x).reduce(f64::min).unwrap_or(0.0);
        let last = points.iter().map(|point| point.x).reduce(f64::max).unwrap_or(0.0);
        let top = points.iter().map(|point| point.spread.max).fold(0.0, f64::max);
        let margin = match self.x_names {
            Some(_) => 0.5,
            None if first < last && self.is_curve => 0.0,
            None if first < last => (last - first) / 25.0,
            None => 1.0 + first * 1e-9,
        };
        [first - margin..last + margin, 0.0..if top > 0.0 { 1.06 * top } else { 1.0 }]
    }
}
