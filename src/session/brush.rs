//! The cells that a stroke of the brush or the spray covers.

use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Cells};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A round brush dragged from one cell to another, with no gaps.
pub(super) fn stroke(from: CellPos, to: CellPos, diameter: i64) -> Cells {
    let offset = to - from;
    let steps = (offset.x.abs().max(offset.y.abs()) / (diameter / 4).max(1)).max(1);
    let mut cells = Cells::new();
    for step in 0..=steps {
        let along = |length: i64| (length as f64 * step as f64 / steps as f64).round() as i64;
        add_disc(&mut cells, from + CellPos::new(along(offset.x), along(offset.y)), diameter);
    }
    cells
}

fn add_disc(cells: &mut Cells, centre: CellPos, diameter: i64) {
    let square = CellRect::centred(diameter, diameter).translated(centre);
    let radius = diameter as f64 / 2.0;
    for at in BlockPos::covering(square) {
        let corner = at.rect().top_left();
        cells.update_block(at, |block| {
            for y in square.y.max(corner.y)..square.bottom().min(corner.y + BLOCK_SIDE) {
                let height = (y - square.y) as f64 + 0.5 - radius;
                let inset = (radius - (radius * radius - height * height).sqrt()).round() as i64;
                let columns_before =
                    |x: i64| ((1u128 << (x - corner.x).clamp(0, BLOCK_SIDE)) - 1) as u64;
                block[(y - corner.y) as usize] |=
                    columns_before(square.right() - inset) & !columns_before(square.x + inset);
            }
        });
    }
}

/// Three in eight of `area`'s cells. The choice is fixed by `seed`, so spraying a place twice in
/// one stroke leaves it no denser.
pub(super) fn sprinkle(area: &Cells, seed: u64) -> Cells {
    let mut cells = Cells::new();
    for (at, covered) in area.blocks() {
        let mut random = fastrand::Rng::with_seed(FxBuildHasher.hash_one((seed, at)));
        cells.update_block(at, |block| {
            *block = covered.map(|row| row & random.u64(..) & (random.u64(..) | random.u64(..)))
        });
    }
    cells
}
