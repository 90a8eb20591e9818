use crate::engine::Board;
use crate::engine::EngineKind;
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupShape, SoupSpec, Symmetry, threefry};
use crate::testing::gpu;

fn by_definition(soup: &Soup) -> Cells {
    let threshold = (soup.density * 2f64.powi(32)).round() as u64;
    let key = [soup.seed as u32, (soup.seed >> 32) as u32, 0, 0];
    let draw = |x: u32, y: u32| {
        (0..32).fold(0, |number, bit| {
            number << 1
                | u64::from(
                    threefry([x / 128, y, bit, 0], key)[x as usize % 4] >> (x % 128 / 4) & 1,
                )
        })
    };
    let all = (0..soup.height).flat_map(|y| (0..soup.width).map(move |x| (x, y)));
    let live = all.filter(|&(x, y)| draw(x, y) < threshold);
    live.map(|(x, y)| soup.rect().top_left() + CellPos::new(x.into(), y.into())).collect()
}

fn filled(soup: &Soup, grid: Grid) -> Cells {
    gpu::cells_of(&mut Board::random(gpu::shared(), soup, grid, Rule::LIFE).unwrap())
}

#[test]
fn the_generator_is_threefry() {
    assert_eq!(threefry([0; 4], [0; 4]), [0x9c6c_a96a, 0xe17e_ae66, 0xfc10_ecd4, 0x5256_a7d8]);
}

#[test]
fn a_soup_follows_its_definition_on_every_kind_of_board() {
    for (density, seed) in [(0.5, 1), (0.3, u64::MAX), (0.0, 2), (1.0, 3), (0.999, 1 << 40)] {
        let soup = Soup { width: 333, height: 131, density, seed };
        let expected = by_definition(&soup);
        for grid in
            [Grid::torus(333, 131).unwrap(), Grid::dead_edges(333, 131).unwrap(), Grid::PLANE]
        {
            assert_eq!(filled(&soup, grid), expected, "{soup:?}{grid}");
        }
    }
}

#[test]
fn a_soup_on_the_plane_is_the_same_however_it_lies_across_the_tiles() {
    for side in (1..400).step_by(2) {
        let soup = Soup { width: side, height: 1 + side % 140, density: 0.5, seed: 9 };
        let expected = soup.on(Grid::PLANE, Rule::LIFE).cells(&Progress::default()).unwrap();
        assert_eq!(filled(&soup, Grid::PLANE), expected, "{soup:?}");
    }
}

#[test]
fn the_host_and_the_gpu_make_the_same_soups() {
    let progress = Progress::default();
    for (rule, has_all_states) in
        [("Life", false), ("/2/3", false), ("/2/6", true), ("/2/256", true)]
    {
        for (width, density) in [(1, 1.0), (128, 0.5), (333, 0.37), (200, 0.0)] {
            let soup = Soup { width, height: 70, density, seed: 5 << 40 | 9 };
            let spec = SoupSpec { has_all_states, ..soup.on(Grid::PLANE, rule.parse().unwrap()) };
            let on_host = spec.cells(&progress).unwrap();
            let mut board = Board::fill(gpu::shared(), &spec, &progress).unwrap();
            assert_eq!(on_host, gpu::cells_of(&mut board), "{rule}, {soup:?}");
        }
    }
}

#[test]
fn every_engine_lays_a_shaped_soup_out_alike() {
    let progress = Progress::default();
    let shaping = Shaping { symmetry: Some(Symmetry::D4), ..SoupShape::Landscape.into() };
    // The first is wider than the parts that the engines ask for.
    for (width, height, rule) in [(7001, 150, "Life"), (333, 901, "/2/6")] {
        for grid in [Grid::PLANE, Grid::torus(width.into(), height.into()).unwrap()] {
            let soup =
                Soup { width, height, density: 0.6, seed: 2 }.on(grid, rule.parse().unwrap());
            let spec = SoupSpec { has_all_states: true, shaping: shaping.clone(), ..soup };
            let expected = spec.cells(&progress).unwrap();
            for engine in [EngineKind::Gpu, EngineKind::Cpu] {
                let context = gpu::shared().with_engine(engine);
                let mut board = Board::fill(&context, &spec, &progress).unwrap();
                assert_eq!(gpu::cells_of(&mut board), expected, "{rule}{grid} on {engine:?}");
            }
        }
    }
}

/// Users keep seeds. These values may never change.
#[test]
fn seeds_are_pinned_for_good() {
    let first_row = |density, seed| {
        let cells = filled(&Soup { width: 40, height: 1, density, seed }, Grid::PLANE);
        String::from_iter(
            (-20..20).map(|x| if cells.contains(CellPos::new(x, 0)) { '#' } else { '.' }),
        )
    };
    let rows = [first_row(0.5, 0), first_row(0.5, 42), first_row(0.3, u64::MAX)];
    assert_eq!(rows[0], "####..###..#.##.##....##....##...##.#.#.");
    assert_eq!(rows[1], "#.##.#.....##.#####.##.###..###.....#.#.");
    assert_eq!(rows[2], "......#..............#..#.##..#.#.......");
    assert_eq!(gpu::torus_soup(1000, 0.37, 7).population().unwrap(), 369_646);
}

#[test]
fn the_population_is_binomial_at_any_density() {
    let cells = 4096f64.powi(2);
    for density in [0.000_01, 0.003, 0.1, 0.5, 2.0 / 3.0, 0.999_9] {
        let population = gpu::torus_soup(4096, density, 11).population().unwrap() as f64;
        let deviation = (cells * density * (1.0 - density)).sqrt();
        assert!(
            (population - cells * density).abs() < 4.0 * deviation,
            "{population} at {density}"
        );
    }
}

#[test]
fn neither_nearby_cells_nor_nearby_seeds_are_correlated() {
    let soup = |seed| gpu::cells_of(&mut gpu::torus_soup(1024, 0.5, seed));
    let cells = soup(1);
    let offsets = [(1, 0), (0, 1), (4, 0), (32, 0), (104, 0), (128, 0), (0, 128)];
    let inner = crate::life::geometry::CellRect::centred(700, 700);
    for mut other in
        offsets.map(|(x, y)| cells.translated(CellPos::new(x, y))).into_iter().chain([soup(2)])
    {
        other.toggle(&cells);
        // Half of 490,000 cells differ, with a deviation of 350.
        assert!(other.clipped(inner).population().abs_diff(245_000) < 1400);
    }
}

#[test]
fn a_soup_of_all_states_fills_the_same_cells_evenly_whatever_the_tiles() {
    let (rule, soup) = (
        "Cyclic14".parse::<Rule>().unwrap(),
        Soup { width: 315, height: 260, density: 0.6, seed: 5 },
    );
    let on = |grid| {
        gpu::cells_of(&mut Board::random_states(gpu::shared(), &soup, grid, rule.clone()).unwrap())
    };
    let (cells, mut counts) = (on(Grid::PLANE), [0; 14]);
    assert_eq!(on(Grid::torus(315, 260).unwrap()), cells);
    let plain = gpu::cells_of(&mut Board::random(gpu::shared(), &soup, Grid::PLANE, rule).unwrap());
    assert_eq!(cells.without_states(), plain);
    cells.iter().for_each(|cell| counts[usize::from(cells.state(cell))] += 1);
    assert!(counts[1..].iter().all(|count| (3550..4010).contains(count)), "{counts:?}");
    // Seeds are kept, so this may never change.
    assert_eq!(counts[1..4], [3852, 3809, 3759]);
}
