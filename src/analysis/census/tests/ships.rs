//! Finding ships, and the proof that they leave.

use super::*;
use crate::analysis::census::track::COMPARISONS;
use crate::analysis::census::{Ship, remove_escaping_ships, ships};
use crate::life::geometry::CellRect;
use crate::life::pattern::Transform;

fn find_ships(pattern: &Pattern) -> Vec<Ship> {
    ships::find_ships(pattern, &Progress::default()).unwrap()
}

fn all_escape(ships: &[Ship], rest: Option<CellRect>, grid: Grid) -> bool {
    census::all_escape(ships, rest, grid, &Progress::default()).unwrap()
}

fn cells_at(ships: &[Ship], generations: i64) -> Cells {
    ships.iter().flat_map(|ship| ship.cells_at(generations)).collect()
}

/// Returns the number of ships, and whether they are escaping from the rest of the pattern.
fn verdict(pattern: &Pattern) -> (usize, bool) {
    let ships = find_ships(pattern);
    let mut rest = pattern.cells.clone();
    rest.subtract(&cells_at(&ships, 0));
    (ships.len(), all_escape(&ships, rest.bounds().map(|rest| rest.padded(1)), pattern.grid))
}

#[test]
fn a_ship_is_extrapolated_both_ways() {
    let start = on_grid(&picture(GLIDER_PICTURE, 5, 0), Grid::torus(0, 9).unwrap());
    let ships = find_ships(&advanced(&start, 21));
    assert_eq!((ships[0].period, ships[0].displacement), (4, CellPos::new(1, 1)));
    for now in generations(&start, 60) {
        assert_eq!(cells_at(&ships, now.generation as i64 - 21), now.cells);
    }
}

#[test]
fn the_gliders_of_methuselahs_leave() {
    for (rows, lifespan, gliders) in
        [(".OO OO. .O.", 1103, 6), (".O..... ...O... OO..OOO", 5206, 13)]
    {
        let ash = advanced(&on_plane(&picture(rows, 0, 0)), lifespan);
        assert_eq!(verdict(&ash), (gliders, true));
    }
}

#[test]
fn a_ship_is_not_leaving_while_something_lies_in_its_way() {
    let with_block =
        |x, y| verdict(&on_plane(&together([picture(GLIDER_PICTURE, 0, 0), object(BLOCK, x, y)])));
    assert_eq!(with_block(1 << 36, 1 << 36), (1, false));
    assert_eq!(with_block(1 << 36, (1 << 36) + 20), (1, true));
    assert_eq!(with_block(-8, -8), (1, true));
}

#[test]
fn strips_let_ships_leave_only_along_their_length() {
    let (tube, strip) = (Grid::torus(0, 30).unwrap(), Grid::dead_edges(0, 30).unwrap());
    let (glider, eastward) =
        (picture(GLIDER_PICTURE, 0, 0), picture("O..O. ....O O...O .OOOO", 0, 0));
    assert_eq!(verdict(&on_grid(&glider, tube)), (1, true));
    assert_eq!(verdict(&on_grid(&glider, strip)), (1, false));
    assert_eq!(verdict(&on_grid(&eastward, strip)), (1, true));
    assert_eq!(verdict(&on_grid(&eastward.transformed(Transform::Clockwise), tube)).0, 0);

    // Going round the tube brings a glider to what it would miss on the plane.
    let ahead = Some(CellRect::new(300, 0, 2, 2));
    assert!(!all_escape(&find_ships(&on_grid(&glider, tube)), ahead, tube));
    let along_seam = find_ships(&on_grid(&placed(&eastward, 0, -15), tube));
    assert!(!all_escape(&along_seam, Some(CellRect::new(300, 13, 2, 2)), tube));
    assert!(all_escape(&along_seam, ahead, tube));
}

#[test]
fn a_glider_inside_an_oscillator_is_not_a_ship() {
    let relay = crate::io::library::find("glider-relay").unwrap().pattern();
    generations(&relay, 60).for_each(|now| assert!(find_ships(&now).is_empty()));
}

#[test]
fn gliders_side_by_side_leave_exactly_when_they_never_interact() {
    let first = on_plane(&picture(GLIDER_PICTURE, 0, 0));
    let (mut leaving, mut colliding) = (0, 0);
    for other in generations(&first, 4) {
        for by in (0..169).map(|at| CellPos::new(at % 13 - 6, at / 13 - 6)) {
            let second = on_plane(&other.cells.translated(by));
            let both = on_plane(&together([first.cells.clone(), second.cells.clone()]));
            let independent = (0..=4).all(|steps| {
                let apart = together([&first, &second].map(|one| advanced(one, steps).cells));
                apart.population() == 10 && advanced(&both, steps).cells == apart
            });
            let ships = [find_ships(&first), find_ships(&second)].concat();
            assert_eq!(all_escape(&ships, None, Grid::PLANE), independent, "{by:?}");
            assert_eq!(verdict(&both) == (2, true), independent, "{by:?}");
            *(if independent { &mut leaving } else { &mut colliding }) += 1;
        }
    }
    assert!(leaving > 100 && colliding > 100);
}

#[test]
fn ships_that_are_said_to_leave_never_collide() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut leaving, mut staying) = (0, 0);
    for _ in 0..300 {
        let fleet = (0..4).map(|_| {
            let code = random.choice([GLIDER, GLIDER, "xq4_6frc"]).unwrap();
            let ship = advanced(&on_plane(&object(code, 0, 0)), random.u64(0..4)).cells;
            let ship =
                (0..random.u8(0..4)).fold(ship, |ship, _| ship.transformed(Transform::Clockwise));
            placed(&ship, random.i64(0..40), random.i64(0..40))
        });
        let board = on_plane(&together(fleet));
        let ships = find_ships(&board);
        if cells_at(&ships, 0) == board.cells && all_escape(&ships, None, Grid::PLANE) {
            assert_eq!(advanced(&board, 250).cells, cells_at(&ships, 250));
            leaving += 1;
        } else {
            staying += 1;
        }
    }
    assert!(leaving > 50 && staying > 50, "{leaving} and {staying}");
}

/// Makes four square convoys of gliders that fly apart.
fn scattering_fleets(side: i64) -> Cells {
    let glider = picture(GLIDER_PICTURE, 20, 20);
    let places = CellRect::new(0, 0, side, side).cells();
    let fleet = together(places.map(|at| glider.translated(CellPos::new(10 * at.x, 10 * at.y))));
    let mirrored =
        |x: i64, y: i64| fleet.iter().map(|at| CellPos::new(x * at.x, y * at.y)).collect();
    together([mirrored(1, 1), mirrored(-1, 1), mirrored(1, -1), mirrored(-1, -1)])
}

#[test]
fn a_ship_is_compared_with_few_others() {
    let mut cells = scattering_fleets(50);
    let ships = find_ships(&on_plane(&cells));
    COMPARISONS.set(0);
    assert!(ships.len() == 10_000 && all_escape(&ships, None, Grid::PLANE));
    assert!(COMPARISONS.get() < 60 * 10_000, "{}", COMPARISONS.get());

    cells.add(&picture(GLIDER_PICTURE, -5000, -5000));
    cells.add(&picture(GLIDER_PICTURE, -4000, -4000).transformed(Transform::Clockwise));
    assert_eq!(verdict(&on_plane(&cells)), (10_002, false));
}

#[test]
fn ships_that_stay_one_after_another_are_found_in_few_steps() {
    // Each glider that stays stretches the rest into the path of the next.
    let row = (0..2000).map(|place| picture(GLIDER_PICTURE, -8 * place, 0));
    let far = picture(GLIDER_PICTURE, 0, 5000);
    let mut pattern = on_plane(&together(row.chain([far.clone(), object(BLOCK, 10, 10)])));
    COMPARISONS.set(0);
    let ships = find_ships(&pattern);
    let leaving = remove_escaping_ships(&mut pattern, ships, &Progress::default()).unwrap();
    assert_eq!((cells_at(&leaving, 0), pattern.cells.population()), (far, 5 * 2000 + 4));
    assert!(COMPARISONS.get() < 60 * 2000, "{}", COMPARISONS.get());
}

#[test]
fn the_search_and_the_proof_can_be_cancelled() {
    let (mut pattern, progress) = (on_plane(&scattering_fleets(2)), Progress::default());
    let ships = find_ships(&pattern);
    progress.cancel();
    assert!(census::all_escape(&ships, None, Grid::PLANE, &progress).is_err());
    assert!(ships::find_ships(&pattern, &progress).is_err());
    let ships = find_ships(&pattern);
    assert!(remove_escaping_ships(&mut pattern, ships, &progress).is_err());
}
