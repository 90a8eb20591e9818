//! Compares sweeps with their boards run alone, and with known values.

use super::{Hunt, Measure, Summary, Sweep, SweepRow, values};
use crate::life::progress::Progress;
use crate::testing::gpu;

fn sweep(rule: &str, densities: &str, seeds: u64, limit: u64, until_stable: bool) -> Sweep {
    let (rule, grid) =
        crate::io::tables::RuleLoader::default().parse_with_grid(rule, false).unwrap();
    let grid = grid.unwrap();
    let densities = values::densities(densities).unwrap();
    let mut sweep =
        Sweep { densities, has_all_states: true, until_stable, ..Sweep::new(1..=seeds, limit) };
    sweep.add_board(grid.width(), grid.height(), grid, rule);
    sweep
}

fn assert_as_alone(sweep: &Sweep) -> Vec<SweepRow> {
    let mut running = sweep.rows(gpu::shared(), &Progress::default()).with_cells();
    let rows = Vec::from_iter(running.by_ref().map(Result::unwrap));
    assert_eq!(rows.len() as u128, sweep.soup_count());
    for SweepRow { board, outcome } in &rows {
        assert_eq!(
            *outcome,
            running.run_alone(gpu::shared(), board).unwrap(),
            "{board:?} up to {}",
            sweep.limit
        );
    }
    let on_cpu = gpu::shared().with_engine(crate::EngineKind::Cpu);
    let others = sweep.rows(&on_cpu, &Progress::default()).with_cells().map(Result::unwrap);
    assert_eq!(
        Vec::from_iter(others.map(|row| row.outcome)),
        Vec::from_iter(rows.iter().map(|row| row.outcome.clone()))
    );
    rows
}

#[test]
fn boards_that_share_a_pool_never_touch_on_any_grid() {
    for rule in [
        "B3/S23:T215,260",
        "B3/S23:P110,130",
        "B3/S23:T7,5",
        "B3/S23:T120+3,140",
        "B3/S23:K130*,135",
        "B0123478/S01234678:T40,40",
        "345/2/4:T109,20",
    ] {
        assert_as_alone(&sweep(rule, "20%,50%", 2, 49, false));
    }
}

#[test]
fn settling_together_ends_each_board_where_settling_alone_does() {
    let rows = assert_as_alone(&sweep("B3/S23:T32,32", "0,50%", 20, u64::MAX, true));
    assert!(rows.iter().any(|row| row.period() == Some(128)), "no glider went round");
    let rows = assert_as_alone(&sweep("B3/S23:T30,28", "35%", 24, 250, true));
    let settled = rows.iter().filter(|row| row.period().is_some()).count();
    assert!((3..21).contains(&settled), "{settled}");
    assert_as_alone(&sweep("B34/S34:P24,24", "8%,50%", 3, 100, true));
}

#[test]
fn half_full_soups_settle_at_the_known_density_into_the_known_objects() {
    let soups = sweep("B3/S23:T256,256", "50%", 60, u64::MAX, true);
    let mut summary = Summary::of(&soups);
    let rows = soups.rows(gpu::shared(), &Progress::default());
    assert_eq!(rows.map(|row| summary.record(&row.unwrap())).count(), 60);
    let points = &summary.series(Measure::FinalDensity)[0].points;
    let mean = points.iter().map(|point| point.spread.mean).sum::<f64>() / 60.0;
    assert!((mean - 2.87).abs() < 0.06, "{mean}");

    let hunt = Default::default();
    Hunt::run(&hunt, &soups, gpu::shared(), &Progress::default()).unwrap();
    let hunt = hunt.into_inner();
    let finds = hunt.objects();
    let total: u64 = finds.iter().map(|find| find.count).sum();
    for (name, share) in [("blinker", 32.98), ("block", 32.29), ("beehive", 19.05), ("loaf", 5.98)]
    {
        let find = finds.iter().find(|find| find.kind.title() == name).unwrap();
        assert!((100.0 * find.count as f64 / total as f64 - share).abs() < 1.0, "{name}");
    }
}

#[test]
fn ranges_include_both_ends_and_give_the_numbers_that_would_be_typed() {
    let typed = Vec::from_iter((1..20).map(|n| values::density(&format!("{}%", 5 * n)).unwrap()));
    assert_eq!(values::densities("5%..95%:5%,0.1"), Ok(typed));
    assert_eq!(values::sizes("8,16x9..48x9:16"), Ok(vec![[8, 8], [16, 9], [32, 9], [48, 9]]));
    for text in ["1%..2%", "2%..1%:1%", "0..1:0", "0..1:1e-9", "", "1%,,2%"] {
        assert!(values::densities(text).is_err(), "{text}");
    }
    assert!(values::seeds("5..4").is_err() && values::seeds("7") == Ok(7..=7));
}
