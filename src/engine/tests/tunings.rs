//! Checks the GPU engine against the reference under the tunings that other adapters get.

use crate::gpu::Tuning;
use crate::life::geometry::Grid;
use crate::testing::gpu;
use crate::testing::reference::compare::Case;
use crate::testing::reference::random_rules::{counting, tabled};
use crate::testing::reference::wide_rules::ranged;
use fastrand::Rng;

#[test]
fn life_matches_under_every_tuning() {
    let grids = [
        Grid::torus(209, 140).unwrap(),
        Grid::torus(130, 7).unwrap(),
        Grid::dead_edges(120, 131).unwrap(),
        Grid::PLANE,
    ];
    let mut random = Rng::with_seed(1);
    for tuning in gpu::tunings() {
        // These give from one job a tile to eight.
        for lanes in [1, 16, 32, 1 << 20] {
            let context = gpu::tuned(gpu::shared(), Tuning { lanes, ..tuning });
            for grid in grids {
                Case::life_like("Life").check(&context, grid, &[37], &mut random);
            }
        }
    }
}

#[test]
fn each_family_matches_under_what_hardware_gets() {
    let mut random = Rng::with_seed(8);
    let cases = [counting(&mut random), tabled(&mut random), ranged(&mut random, 3, 'M')];
    let grids = [Grid::PLANE, Grid::torus(209, 140).unwrap(), Grid::PLANE];
    for tuning in gpu::tunings().into_iter().skip(1) {
        let context = gpu::tuned(gpu::shared(), Tuning { lanes: 1 << 20, ..tuning });
        for (case, grid) in cases.iter().zip(grids) {
            case.check(&context, grid, &[13], &mut random);
        }
    }
}
