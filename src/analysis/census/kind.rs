//! One row of a census: a kind of object, and every place where it occurs.

use super::catalogue::Species;
use super::shape::Shape;
use super::{edges, names};
use crate::analysis::gcd::gcd;
use crate::io::library;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;

/// All the objects of a [`Census`](crate::Census) that are alike, whatever their phases and
/// orientations. There is at least one.
#[derive(Clone, Debug)]
pub struct ObjectKind {
    /// The canonical apgcode, such as `xs4_33`, under which Catagolue knows the object. A gun or a
    /// puffer has instead the name that [`Pattern::builtin`](crate::Pattern::builtin) takes.
    pub apgcode: String,
    /// The common name, such as `block`, if there is one.
    pub name: Option<String>,
    /// The number of generations after which the object repeats.
    pub period: u32,
    /// The cells moved in each period, turned so that x ≥ y ≥ 0.
    pub displacement: CellPos,
    /// The mean number of cells that are born or die in a generation. It is `None` for a gun or a puffer,
    /// and under a rule whose background flashes.
    pub heat: Option<f64>,
    /// The rotor's share of the rotor and the stator, from 0 to 1. It is `None` wherever `heat` is, and
    /// for a spaceship.
    pub volatility: Option<f64>,
    /// The phase that the apgcode spells, with its top left at the origin. For a gun or a puffer it
    /// is the built-in pattern.
    pub shape: Cells,
    /// The library's category for a gun or a puffer, and `None` for any other object.
    pub(crate) category: Option<library::PatternKind>,
    pub(super) locations: Vec<Location>,
}

/// The position of one object. It is packed because there may be millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    live_cell: CellPos,
    /// The x, y, width and height of the bounding box, measured from `live_cell`.
    bounds: [i16; 4],
}

impl Location {
    pub fn new(grid: Grid, corner: CellPos, shape: &Shape) -> Self {
        let live_cell = shape.cells_at(corner).next().unwrap_or(corner);
        let CellRect { x, y, width, height } = shape.bounds_at(corner - live_cell);
        let bounds = [x, y, width, height].map(|length| length as i16);
        Self { live_cell: edges::wrapped(grid, live_cell), bounds }
    }
}

impl ObjectKind {
    pub(super) fn new(species: &Species, rule: &Rule, locations: Vec<Location>) -> Self {
        Self {
            apgcode: species.apgcode.clone(),
            name: names::common_name(rule, &species.apgcode),
            period: species.period,
            displacement: species.displacement,
            heat: species.heat,
            volatility: species.volatility,
            shape: species.picture.cells_at(CellPos::default()).collect(),
            category: None,
            locations,
        }
    }

    pub(crate) fn with_one_example(mut self) -> Self {
        self.locations = vec![self.locations[0]];
        self
    }

    /// Lists the bounding box of each object. Across a seam, a box reaches past the board's edge.
    pub fn boxes(&self) -> impl Iterator<Item = CellRect> {
        (0..self.locations.len()).map(|index| self.bounds(index))
    }

    /// Returns the number of objects.
    pub fn count(&self) -> u64 {
        self.locations.len() as u64
    }

    /// Returns the common name, or else the apgcode.
    pub fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.apgcode)
    }

    /// Returns a live cell of one of the objects. Past the last object, `index` wraps round.
    pub(crate) fn example(&self, index: usize) -> CellPos {
        self.location(index).live_cell
    }

    /// Returns the bounding box of the object that holds [`Self::example`].
    pub(crate) fn bounds(&self, index: usize) -> CellRect {
        let Location { live_cell, bounds } = self.location(index);
        let [x, y, width, height] = bounds.map(i64::from);
        CellRect::new(x, y, width, height).translated(live_cell)
    }

    fn location(&self, index: usize) -> Location {
        self.locations[index % self.locations.len()]
    }

    /// Describes the motion, as in "still life", "period 2", "c/4 diagonal" or "(2,1)c/6 oblique".
    pub fn motion(&self) -> String {
        let period = i64::from(self.period);
        let speed = |cells: i64| {
            let common = gcd(cells, period);
            match (cells / common, period / common) {
                (1, 1) => "c".to_owned(),
                (1, period) => format!("c/{period}"),
                (cells, period) => format!("{cells}c/{period}"),
            }
        };
        let motion = match (self.displacement.x, self.displacement.y) {
            (0, 0) if period == 1 => "still life".to_owned(),
            (0, 0) => format!("period {period}"),
            (x, 0) => format!("{} orthogonal", speed(x)),
            (x, y) if x == y => format!("{} diagonal", speed(x)),
            (x, y) => format!("({x},{y})c/{period} oblique"),
        };
        match self.category {
            Some(category) => format!("{motion} {}", category.label()),
            None => motion,
        }
    }
}
