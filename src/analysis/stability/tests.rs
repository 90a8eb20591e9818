use super::detector::{CycleDetector, Repeat};
use crate::life::geometry::Grid;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::testing::{gpu, reference};

/// Returns the generation, the population and the period at which the board is left.
fn settle(cells: &Cells, rule: &Rule, grid: Grid, limit: u64) -> (u64, u128, Option<u64>) {
    let mut board = gpu::board(cells, rule.clone(), grid);
    let period = board.run_to_end(limit, true, None, &Progress::default()).unwrap();
    (board.generation(), board.population().unwrap(), period)
}

fn on_plane(name: &str, limit: u64) -> (u64, u128, Option<u64>) {
    settle(&gpu::named(name, 0, 0), &Rule::LIFE, Grid::PLANE, limit)
}

#[test]
fn a_repeat_is_between_the_last_two_generations_with_a_fingerprint() {
    let mut detector = CycleDetector::default();
    for (generation, fingerprint) in [(0, 7), (0, 7), (5, 8)] {
        assert_eq!(detector.observe(generation, fingerprint), None);
    }
    assert_eq!(detector.observe(12, 7), Some(Repeat { first: 0, second: 12 }));
    assert_eq!(detector.observe(14, 7).map(Repeat::length), Some(2));
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    assert_eq!(on_plane("r-pentomino", u64::MAX), (1103, 116, Some(2)));
    assert_eq!(on_plane("acorn", u64::MAX), (5206, 633, Some(2)));
    assert_eq!(on_plane("diehard", u64::MAX), (130, 0, Some(1)));
    assert_eq!(on_plane("glider", u64::MAX), (0, 5, Some(4)));
}

#[test]
fn the_bound_is_exact() {
    assert_eq!(on_plane("r-pentomino", 1103), (1103, 116, Some(2)));
    assert_eq!(on_plane("r-pentomino", 1102), (1102, 118, None));
    // The cycle is noticed past the bound, before the search has made a second checkpoint.
    assert_eq!(on_plane("diehard", 0), (0, 7, None));
    assert_eq!(on_plane("gosper-glider-gun", 900), (900, 186, None));
}

#[test]
fn a_cycle_that_began_before_the_bound_is_found_whatever_its_period() {
    for (side, period) in [(25, 100), (101, 404), (751, 3004)] {
        let torus = Grid::torus(side, side).unwrap();
        let glider = gpu::named("glider", 0, 0);
        assert_eq!(settle(&glider, &Rule::LIFE, torus, 10), (0, 5, Some(period)));
    }
    let mut cells = gpu::named("gabriels-p138", 0, 0);
    for limit in [0, 140] {
        assert_eq!(on_plane("gabriels-p138", limit), (0, cells.population(), Some(138)));
    }
    cells.add(&gpu::named("pentadecathlon", -100, 0));
    cells.add(&gpu::named("glider", 300, 0));
    assert_eq!(settle(&cells, &Rule::LIFE, Grid::PLANE, 1), (0, cells.population(), Some(690)));
}

#[test]
fn ships_alone_repeat_when_they_all_do() {
    let mut cells = gpu::named("glider", 300, 300);
    cells.add(&gpu::named("loafer", 0, 0));
    assert_eq!(settle(&cells, &Rule::LIFE, Grid::PLANE, 0), (0, 25, Some(28)));
}

#[test]
fn a_ship_that_will_hit_something_is_not_leaving() {
    let mut cells = gpu::named("glider", 0, 0);
    cells.add(&gpu::named("block", 1000, 1000));
    let (generation, ..) = settle(&cells, &Rule::LIFE, Grid::PLANE, 10_000);
    assert!((3980..10_000).contains(&generation), "{generation}");
}

#[test]
fn gliders_inside_an_oscillator_do_not_hide_one_that_leaves() {
    let mut cells = gpu::advance(
        &gpu::pattern(gpu::named("glider-stream", 0, 0), Rule::LIFE, Grid::PLANE),
        600,
    )
    .cells;
    cells.add(&gpu::named("glider", 300, 0));
    assert_eq!(settle(&cells, &Rule::LIFE, Grid::PLANE, 10_000), (0, cells.population(), Some(30)));
}

#[test]
fn small_boards_settle_as_the_reference_says() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..24 {
        let (width, height) = (random.u64(3..16), random.u64(3..16));
        let grid = if case % 2 == 0 {
            Grid::torus(width, height)
        } else {
            Grid::dead_edges(width, height)
        }
        .unwrap();
        let rule = if case % 8 == 7 { "B0/S".parse().unwrap() } else { Rule::LIFE };
        let mut seen =
            vec![Cells::from_iter(grid.extent().cells().filter(|_| random.u8(..3) == 0))];
        let first = loop {
            let next = reference::advance(seen.last().unwrap(), &rule, grid, 0, 1);
            match seen.iter().position(|earlier| *earlier == next) {
                Some(first) => break first,
                None => seen.push(next),
            }
        };
        let expected = (first as u64, seen[first].population(), Some((seen.len() - first) as u64));
        assert_eq!(settle(&seen[0], &rule, grid, u64::MAX), expected, "case {case}");
    }
}

#[test]
fn ships_leave_under_rules_that_the_census_does_not_cover() {
    let settled = |rule: &str, body: &str| {
        let text = format!("x = 0, y = 0, rule = {rule}\n{body}");
        let pattern = crate::io::format::read_text(&text).unwrap();
        settle(&pattern.cells, &pattern.rule, Grid::PLANE, 400)
    };
    assert_eq!(settled("/2/3", "2A$2B!"), (0, 4, Some(1)));
    assert_eq!(settled("/2/3", "2A$2B9$2B$2A5$30.A!"), (2, 8, Some(1)));
    let (generation, _, period) =
        settled("Bosco", "3b4o$2b7o$b10o$2o4b5o$o5b5o$o5b5o$2o4b5o$b10o$2b7o$3b4o!");
    assert_eq!((generation, period), (0, Some(6)));
    // These two meet head on, so they are not escaping yet.
    assert!(settled("/2/3", "2B$2A300$2A$2B!").0 > 140);
}
