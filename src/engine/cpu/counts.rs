//! Counts the tiles that have changed, and keeps the board's totals.

use super::kernel::vector::{VectorWork, vectorised};
use super::layout::{HALO, Rows};
use super::tiles::{Facts, Tiles};
use crate::engine::tile_grid::TilePos;
use crate::life::geometry::CellRect;
use fearless_simd::{Level, Simd};

/// Sums over the facts of all tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub population: u64,
    pub hash: u64,
    pub occupied_tiles: u64,
}

impl Totals {
    pub fn update(&mut self, tiles: &mut Tiles, level: Level) {
        // This needs no vectors, but the instruction that counts bits comes with them.
        vectorised(level, Update { totals: self, tiles });
    }
}

struct Update<'a> {
    totals: &'a mut Totals,
    tiles: &'a mut Tiles,
}

impl VectorWork for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const N: usize>(self, _: S) {
        let Self { totals, tiles } = self;
        for index in 0..tiles.uncounted.0.len() {
            let mut word = std::mem::take(&mut tiles.uncounted.0[index]);
            while word != 0 {
                let slot = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                let new = facts_of(tiles.cells(slot), tiles.positions[slot]);
                let old = &tiles.facts[slot];
                totals.population += u64::from(new.population);
                totals.population -= u64::from(old.population);
                totals.occupied_tiles += u64::from(new.population > 0);
                totals.occupied_tiles -= u64::from(old.population > 0);
                totals.hash = totals.hash.wrapping_add(new.hash).wrapping_sub(old.hash);
                tiles.facts[slot] = new;
            }
        }
    }
}

#[inline(always)]
pub(super) fn facts_of(planes: &[Rows], tile: TilePos) -> Facts {
    let mut population: u32 = 0;
    let mut columns: u64 = 0;
    let mut rows: u64 = 0;
    for (y, row) in Rows::union(planes).0.into_iter().enumerate() {
        population += row.count_ones();
        columns |= row >> HALO;
        rows |= u64::from(row != 0) << y;
    }
    if population == 0 {
        return Facts::default();
    }
    let bounds = [columns.trailing_zeros(), rows.trailing_zeros(), columns.ilog2(), rows.ilog2()];
    Facts {
        hash: hash(planes, tile),
        population: population as u16,
        bounds: bounds.map(|bound| bound as u8),
        ..Facts::default()
    }
}

/// Hashes pairs of rows independently, so that the multiplications can overlap.
#[inline(always)]
fn hash(planes: &[Rows], tile: TilePos) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    const ROOT_TWO: u64 = 0xb504_f333_f9de_6485;
    let mut sum: u64 = 0;
    let mut salt = GOLDEN_RATIO;
    for [upper, lower] in bytemuck::cast_slice::<Rows, [u64; 2]>(planes) {
        // No cell is in bit 0, so neither factor can be 0.
        sum = sum.wrapping_add(mix(upper ^ (salt | 1), lower ^ (salt.rotate_left(29) | 1)));
        salt = salt.wrapping_add(GOLDEN_RATIO);
    }
    let position = u64::from(tile.x as u32) << 32 | u64::from(tile.y as u32);
    mix(sum ^ mix(position ^ GOLDEN_RATIO, ROOT_TWO), ROOT_TWO)
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Returns the bounding box as of the last count.
pub(super) fn bounds(tiles: &Tiles) -> Option<CellRect> {
    let all = tiles.facts.iter().zip(&tiles.positions);
    all.filter_map(|(facts, &tile)| facts.rect(tiles.layout.tiles.corner(tile)))
        .reduce(CellRect::union)
}
