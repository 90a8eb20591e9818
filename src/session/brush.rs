//! The cells that a stroke of the brush or the spray covers, and those of a random fill.

use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Cells};
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Returns the cells that a round brush covers as it is dragged from one cell to another.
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

/// Picks three in eight of `area`'s cells. The choice is fixed by `seed`, so spraying a place twice
/// in one stroke leaves it no denser.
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

/// Makes each cell of `rect` alive with a chance of `density`.
pub(super) fn random_fill(
    rect: CellRect,
    density: f64,
    seed: u64,
    progress: &Progress,
) -> Result<Cells, Cancelled> {
    const DIGITS: u32 = 24;
    let chance = (density * f64::from(1 << DIGITS)).round() as u32;
    let mut random = fastrand::Rng::with_seed(seed);
    // A random word has a density of one half. OR with it halves the dead cells and AND halves the
    // live ones, so the binary digits of the chance, from the lowest, build up that density.
    let mut random_row = || {
        let mut row = if chance >> DIGITS == 0 { 0 } else { u64::MAX };
        for digit in chance.trailing_zeros()..DIGITS {
            row =
                if chance >> digit & 1 == 1 { row | random.u64(..) } else { row & random.u64(..) };
        }
        row
    };
    let mut cells = Cells::new();
    let total = BlockPos::count_covering(rect);
    for (at, done) in BlockPos::covering(rect).zip(0..) {
        progress.report(done, total)?;
        cells.update_block(at, |block| *block = at.mask(rect).map(|inside| inside & random_row()));
    }
    Ok(cells)
}

#[test]
fn a_random_fill_has_its_density_and_stays_in_its_rectangle() {
    let rect = CellRect::new(-301, 7, 1000, 1000);
    for density in [0.0, 0.003, 0.37, 0.5, 1.0] {
        let cells = random_fill(rect, density, 1, &Progress::default()).unwrap();
        let deviation = (1e6 * density * (1.0 - density)).sqrt();
        assert!((cells.population() as f64 - 1e6 * density).abs() <= 4.0 * deviation, "{density}");
        assert!(cells.bounds().is_none_or(|live| rect.encloses(live)));
    }
}
