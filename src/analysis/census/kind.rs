//! One row of a census: an object, and everywhere it occurs.

use super::catalogue::Species;
use super::shape::Shape;
use super::{edges, names};
use crate::analysis::gcd::gcd;
use crate::io::library;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;

/// All the objects that share an apgcode. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub apgcode: String,
    pub name: Option<String>,
    pub period: u32,
    /// Cells moved per period, with x ≥ y ≥ 0.
    pub displacement: CellPos,
    /// The phase that the apgcode spells, with its top left at the origin.
    pub shape: Cells,
    /// Which shelf of the library, if it is a gun or a puffer.
    pub shelf: Option<library::Kind>,
    pub(super) locations: Vec<Location>,
}

/// Where one object is, packed because there may be millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    live_cell: CellPos,
    /// The bounding box, counted from `live_cell`: x, y, width and height.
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

impl Kind {
    pub(super) fn new(species: &Species, rule: &Rule, locations: Vec<Location>) -> Self {
        Self {
            apgcode: species.apgcode.clone(),
            name: names::common_name(rule, &species.apgcode),
            period: species.period,
            displacement: species.displacement,
            shape: species.picture.cells().collect(),
            shelf: None,
            locations,
        }
    }

    pub fn with_one_example(mut self) -> Self {
        self.locations = vec![self.locations[0]];
        self
    }

    pub fn boxes(&self) -> impl Iterator<Item = CellRect> {
        (0..self.locations.len()).map(|index| self.bounds(index))
    }

    pub fn count(&self) -> u64 {
        self.locations.len() as u64
    }

    /// Its common name, or else its apgcode.
    pub fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.apgcode)
    }

    /// A live cell of one of the objects. Past the last, `index` starts again from the first.
    pub fn example(&self, index: usize) -> CellPos {
        self.location(index).live_cell
    }

    /// The box that holds [`Self::example`]. Across a seam it reaches past the board's edge.
    pub fn bounds(&self, index: usize) -> CellRect {
        let Location { live_cell, bounds } = self.location(index);
        let [x, y, width, height] = bounds.map(i64::from);
        CellRect::new(x, y, width, height).translated(live_cell)
    }

    fn location(&self, index: usize) -> Location {
        self.locations[index % self.locations.len()]
    }

    /// Such as "still life", "period 2", "c/4 diagonal" or "(2,1)c/6 oblique".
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
        self.shelf.map_or(motion.clone(), |shelf| format!("{motion} {}", shelf.label()))
    }
}
