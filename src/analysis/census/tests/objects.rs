//! What counts as one object.

use super::*;

#[track_caller]
fn assert_every_phase(cells: &Cells, period: u32, objects: &[(&str, u64)]) {
    generations(&on_plane(cells), period).for_each(|phase| assert_census(&phase, objects, 0));
}

#[test]
fn objects_with_detached_cells_stay_whole() {
    let codes = [PULSAR, "xs6_39c", "xp2_318c", "xp2_7e", "xq4_6frc", "xs10_32qr", PENTADECATHLON];
    for code in codes {
        assert_every_phase(&object(code, -2, -2), 15, &[(code, 1)]);
    }
}

#[test]
fn constellations_and_pseudo_objects_are_split() {
    let traffic_light = advanced(&on_plane(&picture("OOO .O.", 0, 0)), 12).cells;
    assert_every_phase(&traffic_light, 2, &[(BLINKER, 4)]);
    let honey_farm = advanced(&on_plane(&picture("OOOOOOO", 0, 0)), 20).cells;
    assert_every_phase(&honey_farm, 1, &[(BEEHIVE, 4)]);
    assert_every_phase(&picture("OO.OO OO.OO", 0, 0), 1, &[(BLOCK, 2)]);
    let block_on_beacon = picture("OO.OO.. OO.OO.. .....OO .....OO", 0, 0);
    assert_every_phase(&block_on_beacon, 2, &[(BLOCK, 1), ("xp2_318c", 1)]);
    let field = (0..400).map(|at| object(BLOCK, at % 20 * 3, at / 20 * 3));
    assert_every_phase(&together(field), 1, &[(BLOCK, 400)]);
}

#[test]
fn still_lifes_that_cannot_be_split_in_two_may_split_further() {
    // Gabriel Nivasch's triple and quad pseudo still lifes. The first is five stable islands.
    let triple = "......OO ..O.O..O .O.OO.O. .O....OO OO.OO... \
                  ...OO.OO OO....O. .O.OO.O. O..O.O.. OO......";
    let quad = "........OO. ...OO.O..O. ...O.OO.O.. ........OO. ...O.OO...O \
                .OOO.OO.OO. O.......O.. .OOO.OO.O.. ...O.O.O...";
    for (rows, parts) in [(triple, 5), (quad, 4)] {
        let census = take(&on_plane(&picture(rows, 0, 0)));
        assert_eq!((counts(&census).values().sum::<u64>(), census.unidentified_cells), (parts, 0));
    }
}

#[test]
fn whatever_is_changing_is_unidentified() {
    assert_census(&on_plane(&picture(".OO OO. .O.", 0, 0)), &[], 5);
    assert_census(&on_plane(&picture("OO O.", 0, 0)), &[], 3);
    assert_census(&on_plane(&picture("OO.O OO..", 0, 0)), &[], 5);
    assert_census(&on_plane(&picture("OO..O OO...", 0, 0)), &[(BLOCK, 1)], 1);
    assert_census(&Pattern::default(), &[], 0);
}

#[test]
fn a_glider_and_its_target_are_named_until_they_meet() {
    let start = on_plane(&together([picture(GLIDER_PICTURE, 0, 0), object(BLOCK, 8, 8)]));
    let is_intact = |now: &Pattern| {
        let glider = advanced(&on_plane(&picture(GLIDER_PICTURE, 0, 0)), now.generation).cells;
        now.cells == together([glider, object(BLOCK, 8, 8)])
    };
    let last_intact = generations(&start, 40).take_while(is_intact).last().unwrap();
    assert_census(&advanced(&start, 8), &[(BLOCK, 1), (GLIDER, 1)], 0);
    assert_census(&last_intact, &[], 9);
}

#[test]
fn a_shuttle_keeps_its_blocks_but_not_the_ash_around_it() {
    let shuttle = crate::io::library::find("queen-bee-shuttle").unwrap().pattern().cells;
    let code = census::identify(&shuttle, &Rule::LIFE).unwrap();
    let ash = [object(BLOCK, 8, -7), object(BLINKER, 10, 13), object(PULSAR, 28, 0)];
    let board = together(ash.into_iter().chain([placed(&shuttle, 0, 0)]));
    assert_every_phase(&board, 30, &[(&code, 1), (BLOCK, 1), (BLINKER, 1), (PULSAR, 1)]);
}

#[test]
fn an_oscillator_stays_whole_in_a_phase_that_looks_like_ash() {
    let worker_bee = picture(
        "OO............OO .O............O. .O.O........O.O. ..OO........OO.. . .....OOOOOO . \
         ..OO........OO.. .O.O........O.O. .O............O. OO............OO",
        0,
        0,
    );
    let code = census::identify(&worker_bee, &Rule::LIFE).unwrap();
    assert_every_phase(&worker_bee, 9, &[(&code, 1)]);
}

#[test]
fn objects_follow_the_rule() {
    let under = |rule: &str, rows| Pattern {
        rule: rule.parse().unwrap(),
        ..on_plane(&picture(rows, 0, 0))
    };
    assert_census(&under("B36/S125", "OO"), &[("xs2_3", 1)], 0);
    assert_census(&under("B2/S", "O. .O"), &[("xp2_12", 1)], 0);
    assert_census(&under("B2/S", "OO OO"), &[], 4);
    assert_census(&under("B0123478/S01234678", GLIDER_PICTURE), &[(GLIDER, 1)], 0);
    assert_eq!(take(&under("B36/S125", "OO")).kinds[0].name, None);
}

#[test]
fn a_flashing_background_gives_the_same_objects_at_both_parities() {
    // A lone cell makes a 3x3 hole in the live background, which turns back into that cell.
    let rule = "B0/S".parse().unwrap();
    let start = Pattern { rule, ..on_plane(&picture("O", 0, 0)) };
    generations(&start, 4).for_each(|now| assert_census(&now, &[("xp2_1", 1)], 0));
    let torus = Pattern { grid: Grid::torus(20, 20).unwrap(), ..start };
    assert_census(&torus, &[("xp2_1", 1)], 0);
    assert_census(&advanced(&torus, 1), &[], 391);
}

#[test]
fn soups_under_many_rules_are_accounted_for_truthfully() {
    let torus = Grid::torus(96, 96).unwrap();
    for (rule, steps) in [("B3/S23", 500), ("B36/S125", 200), ("B368/S245", 150), ("B3/S12345", 30)]
    {
        let board = advanced(&soup(96, rule.parse().unwrap(), torus, 7), steps);
        let census = take(&board);
        assert!(census.kinds.is_sorted_by(|a, b| a.count() >= b.count()));
        assert_eq!(census.kinds.is_empty(), rule == "B3/S12345");
        let mut still_cells = 0;
        let next = advanced(&board, 1).cells;
        for kind in &census.kinds {
            let alone = Pattern { rule: board.rule.clone(), ..on_plane(&kind.shape) };
            assert_eq!(placed(&advanced(&alone, kind.period.into()).cells, 0, 0), kind.shape);
            for cell in (0..kind.count() as usize).map(|index| kind.example(index)) {
                assert!(board.cells.contains(cell) && (kind.period > 1 || next.contains(cell)));
            }
            still_cells +=
                u128::from(kind.period == 1) * u128::from(kind.count()) * kind.shape.population();
        }
        assert!(still_cells + census.unidentified_cells <= board.cells.population());
    }
}

#[test]
fn a_block_beside_a_board_sized_cluster_is_all_that_is_named() {
    let chaos = soup(600, Rule::LIFE, Grid::PLANE, 1).cells;
    let population = chaos.population();
    assert_census(&on_plane(&together([chaos, object(BLOCK, 302, 0)])), &[(BLOCK, 1)], population);
}

#[test]
fn the_ash_of_the_r_pentomino_is_as_published() {
    let ash = advanced(&on_plane(&picture(".OO OO. .O.", 0, 0)), 1103);
    let still = [(BLOCK, 8), (BEEHIVE, 4), ("xs5_253", 1), ("xs6_356", 1), ("xs7_2596", 1)];
    assert_census(&ash, &[&still[..], &[(GLIDER, 6), (BLINKER, 4)]].concat(), 0);
}

#[test]
fn a_cancelled_census_stops() {
    let progress = Progress::default();
    progress.cancel();
    assert!(census::take(&on_plane(&object(BLOCK, 0, 0)), None, &progress).is_err());
}

#[test]
fn objects_of_other_two_state_rules_repeat_with_their_period() {
    for rule in ["B2-a/S12", "B3/S2-i34q", "B2/S34H", "B3/S123V"] {
        let start = soup(48, rule.parse().unwrap(), Grid::PLANE, 1);
        let pattern = crate::testing::gpu::advance(&start, 600);
        let census = take(&pattern);
        assert!(census.kinds.len() > 1, "{rule}");
        for kind in &census.kinds {
            let cells = object(&kind.apgcode, 0, 0);
            let alone = Pattern { cells: cells.clone(), ..start.clone() };
            let later = crate::testing::gpu::advance(&alone, kind.period.into());
            assert_eq!(placed(&later.cells, 0, 0), cells, "{} under {rule}", kind.apgcode);
        }
        assert!(census.unidentified_cells * 2 < pattern.cells.population(), "{rule}");
    }
}

#[test]
fn heat_and_volatility_are_those_that_lifewiki_lists() {
    for (code, heat, volatility) in [
        (BLOCK, 0.0, Some(0.0)),
        (BLINKER, 4.0, Some(0.8)),
        ("xp2_7e", 8.0, Some(0.8)),
        ("xp2_318c", 2.0, Some(0.25)),
        (PULSAR, 42.67, Some(0.73)),
        (PENTADECATHLON, 22.4, Some(1.0)),
        ("xq4_153", 4.0, None),
        ("xq4_6frc", 11.0, None),
    ] {
        let census = take(&on_plane(&object(code, 60, -2)));
        let rounded = |value: Option<f64>| value.map(|value| (value * 100.0).round() / 100.0);
        let kind = &census.kinds[0];
        assert_eq!(
            (rounded(kind.heat), rounded(kind.volatility)),
            (Some(heat), volatility),
            "{code}"
        );
    }
}
