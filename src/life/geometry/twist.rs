//! Edges that are joined with a twist. `shaders/seam.wgsl` joins them in the same way.

use super::cells::CellPos;

/// A twisted join does not mirror or turn the neighbourhood of a cell, so such a board does not
/// tile the plane. Only the cells that touch it from outside stand for cells on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Twist {
    /// A Klein bottle whose top and bottom edges meet reversed.
    KleinRows = 1,
    /// A Klein bottle whose left and right edges meet reversed.
    KleinColumns,
    CrossSurface,
    /// The top edge meets the left, and the bottom edge the right.
    Sphere,
}

impl Twist {
    /// Returns the cell that a cell just outside the board stands for. Both are counted from the
    /// board's top left.
    pub(super) fn join(self, CellPos { x, y }: CellPos, size: CellPos, shift: CellPos) -> CellPos {
        let right = size.x - 1;
        let bottom = size.y - 1;
        let is_beside = !(0..=right).contains(&x);
        let is_over = !(0..=bottom).contains(&y);
        let (x, y) = match self {
            Self::CrossSurface | Self::Sphere if is_beside && is_over => {
                (x.clamp(0, right), y.clamp(0, bottom))
            }
            Self::KleinRows | Self::CrossSurface if is_over => (right - shift.x - x, y),
            Self::KleinColumns | Self::CrossSurface if is_beside => (x, bottom - shift.y - y),
            Self::Sphere if is_over => (y.clamp(0, right), x),
            Self::Sphere if is_beside => (y, x.clamp(0, bottom)),
            _ => (x, y),
        };
        CellPos::new(x.rem_euclid(size.x), y.rem_euclid(size.y))
    }
}
