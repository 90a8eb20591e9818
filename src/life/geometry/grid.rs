//! The shape of a board.

use super::cells::{COORDINATE_LIMIT, CellPos, CellRect};
use super::twist::Twist;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The longest side of a bounded board.
pub const SIDE_LIMIT: u32 = 1 << 30;

/// The shape of a board: the plane, a torus, a box with dead edges, a strip of either, or a
/// Klein bottle, cross-surface or sphere.
///
/// It displays as Golly's rule suffix, such as `:T30+5,20`; the plane displays as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u32,
    height: u32,
    wraps: bool,
    shift: CellPos,
    twist: Option<Twist>,
}

/// What lies beyond a board's sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Edges {
    Torus,
    Dead,
    Infinite,
    Klein,
    CrossSurface,
    Sphere,
}

impl Edges {
    pub const ALL: [Self; 6] =
        [Self::Torus, Self::Dead, Self::Infinite, Self::Klein, Self::CrossSurface, Self::Sphere];

    pub fn of(grid: Grid) -> Self {
        match grid.twist {
            Some(Twist::KleinRows | Twist::KleinColumns) => Self::Klein,
            Some(Twist::CrossSurface) => Self::CrossSurface,
            Some(Twist::Sphere) => Self::Sphere,
            None if grid == Grid::PLANE => Self::Infinite,
            None if grid.wraps => Self::Torus,
            None => Self::Dead,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
            Self::Infinite => "infinite",
            Self::Klein => "klein",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }

    pub fn grid(self, width: u32, height: u32) -> Result<Grid, GridError> {
        let width = width.into();
        let height = height.into();
        match self {
            Self::Torus => Grid::torus(width, height),
            Self::Dead => Grid::dead_edges(width, height),
            Self::Infinite => Ok(Grid::PLANE),
            Self::Klein => Grid::twisted(width, height, Twist::KleinColumns, 0),
            Self::CrossSurface => Grid::twisted(width, height, Twist::CrossSurface, 0),
            Self::Sphere => Grid::twisted(width, height, Twist::Sphere, 0),
        }
    }
}

/// Why a size or shift describes no board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side has this length, which is more than 2^30.
    #[error("a board's side can be at most {SIDE_LIMIT} cells, not {0}")]
    SideTooLong(u64),
    /// The grid is not a finite torus, or both of its sides are shifted.
    #[error("a shift needs a torus with both sizes given, and can be on one side only")]
    InvalidShift,
    /// A grid with twisted edges has a side of 0.
    #[error("a Klein bottle, cross-surface or sphere needs both of its sizes, above 0")]
    UnboundedTwist,
    /// A sphere's width and height differ.
    #[error("a sphere must be as wide as it is tall")]
    OblongSphere,
}

impl Grid {
    /// The infinite plane.
    pub const PLANE: Self =
        Self { width: 0, height: 0, wraps: false, shift: CellPos::new(0, 0), twist: None };

    /// Returns a board whose opposite edges are joined. A side of 0 is unbounded.
    pub fn torus(width: u64, height: u64) -> Result<Self, GridError> {
        Ok(Self { wraps: width > 0 || height > 0, ..Self::dead_edges(width, height)? })
    }

    /// Returns a board outside which every cell stays dead. A side of 0 is unbounded.
    pub fn dead_edges(width: u64, height: u64) -> Result<Self, GridError> {
        let side = |length: u64| match u32::try_from(length) {
            Ok(side) if side <= SIDE_LIMIT => Ok(side),
            _ => Err(GridError::SideTooLong(length)),
        };
        Ok(Self { width: side(width)?, height: side(height)?, ..Self::PLANE })
    }

    /// Returns a grid with twisted edges. As in Golly, a Klein bottle's shift is 0 or 1, and only
    /// an even side can have one.
    pub(crate) fn twisted(
        width: u64,
        height: u64,
        twist: Twist,
        shift: i64,
    ) -> Result<Self, GridError> {
        let torus = Self::torus(width, height)?;
        let along = |side: u64| i64::from(side.is_multiple_of(2) && shift % side as i64 != 0);
        let shift = match twist {
            _ if !torus.is_finite() => return Err(GridError::UnboundedTwist),
            Twist::Sphere if width != height => return Err(GridError::OblongSphere),
            Twist::KleinRows => CellPos::new(along(width), 0),
            Twist::KleinColumns => CellPos::new(0, along(height)),
            _ => CellPos::default(),
        };
        Ok(Self { twist: Some(twist), shift, ..torus })
    }

    /// Returns this torus with shifted edges. A cell that leaves by the bottom gains `shift.x` in
    /// x, and one that leaves by the right gains `shift.y` in y.
    pub fn shifted(self, shift: CellPos) -> Result<Self, GridError> {
        if shift == CellPos::default() {
            return Ok(Self { shift, ..self });
        }
        if !self.is_torus() || !self.is_finite() || (shift.x != 0 && shift.y != 0) {
            return Err(GridError::InvalidShift);
        }
        let shift = CellPos::new(shift.x % i64::from(self.width), shift.y % i64::from(self.height));
        Ok(Self { shift, ..self })
    }

    /// Returns the width in cells, or 0 if it is unbounded.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Returns the height in cells, or 0 if it is unbounded.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Says whether the bounded sides are joined.
    pub const fn wraps(self) -> bool {
        self.wraps
    }

    /// Says whether the bounded sides are joined with no twist.
    pub(crate) const fn is_torus(self) -> bool {
        self.wraps && self.twist.is_none()
    }

    pub(crate) const fn twist(self) -> Option<Twist> {
        self.twist
    }

    /// Returns the shift that [`Self::shifted`] set, reduced to less than the board's size.
    pub const fn shift(self) -> CellPos {
        self.shift
    }

    /// Says whether both sides are bounded.
    pub const fn is_finite(self) -> bool {
        self.width > 0 && self.height > 0
    }

    /// Returns the rectangle in which cells may be placed. Unbounded sides end at the coordinate
    /// limit.
    pub(crate) fn extent(self) -> CellRect {
        let side = |length: u32| if length == 0 { 2 * COORDINATE_LIMIT + 1 } else { length.into() };
        CellRect::centred(side(self.width), side(self.height))
    }

    /// Returns the cell of the board that `cell` stands for once the edges are joined. There is
    /// none past a dead edge, or more than one cell past a twisted edge.
    pub(crate) fn wrap(self, mut cell: CellPos) -> Option<CellPos> {
        let extent = self.extent();
        if let Some(twist) = self.twist {
            let corner = extent.top_left();
            let size = CellPos::new(extent.width, extent.height);
            let joined = || corner + twist.join(cell - corner, size, self.shift);
            return extent.padded(1).contains(cell).then(joined);
        }
        let wraps_along = |at: i64, start: i64, side: u32| match side {
            0 => 0,
            _ => (at - start).div_euclid(side.into()),
        };
        // A shift moves the cell along the other axis, which may then need to wrap as well.
        loop {
            let across = wraps_along(cell.x, extent.x, self.width);
            let down = wraps_along(cell.y, extent.y, self.height);
            if (across, down) == (0, 0) {
                return Some(cell);
            }
            if !self.wraps {
                return None;
            }
            cell.x += down * self.shift.x - across * i64::from(self.width);
            cell.y += across * self.shift.y - down * i64::from(self.height);
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PLANE {
            return Ok(());
        }
        let side = |length: u32, shift: i64, starred_by: Twist| {
            let star = if self.twist == Some(starred_by) { "*" } else { "" };
            match shift {
                0 => format!("{length}{star}"),
                _ => format!("{length}{star}{shift:+}"),
            }
        };
        let letter = match Edges::of(*self) {
            Edges::Sphere => return write!(f, ":S{}", self.width),
            Edges::CrossSurface => 'C',
            Edges::Klein => 'K',
            Edges::Torus => 'T',
            Edges::Dead | Edges::Infinite => 'P',
        };
        let across = side(self.width, self.shift.x, Twist::KleinRows);
        write!(f, ":{letter}{across},{}", side(self.height, self.shift.y, Twist::KleinColumns))
    }
}
