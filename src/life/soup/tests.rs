use super::*;
use crate::life::geometry::CellPos;
use crate::life::pattern::Cells;
use std::sync::Arc;

fn spec([width, height]: [u32; 2], density: f64, shaping: impl Into<Shaping>) -> SoupSpec {
    let soup = Soup { width, height, density, seed: 7 };
    SoupSpec { shaping: shaping.into(), ..soup.on(Grid::PLANE, Rule::LIFE) }
}

fn cells(spec: &SoupSpec) -> Cells {
    spec.cells(&Default::default()).unwrap()
}

fn density_in(cells: &Cells, rect: CellRect) -> f64 {
    cells.clipped(rect).population() as f64 / (rect.width * rect.height) as f64
}

/// Returns an image that is black on the left, and white above grey on the right.
fn image() -> Option<Arc<SoupImage>> {
    let pixels = [[0, 255], [0, 51]];
    Some(Arc::new(SoupImage::reduced([2, 2], |x, y| pixels[y as usize][x as usize])))
}

#[test]
fn every_symmetry_is_exact_and_no_greater_than_asked_for() {
    type Map = fn([i64; 2], [i64; 2]) -> [i64; 2];
    let maps: [(Map, &str); 4] = [
        (|[x, y], [w, h]| [w - 1 - x, h - 1 - y], "C2 C4 D4 D8"),
        (|[x, y], [w, _]| [w - 1 - x, y], "D2 D4 D8"),
        (|[x, y], [_, h]| [h - 1 - y, x], "C4 D8"),
        (|[x, y], _| [y, x], "D8"),
    ];
    for size in [[150, 150], [131, 131], [200, 67], [65, 130]] {
        for symmetry in Symmetry::ALL.into_iter().filter(|it| it.fits(size[0], size[1])) {
            for shape in SoupShape::ALL {
                let mut spec =
                    spec(size, 0.6, Shaping { symmetry: Some(symmetry), ..shape.into() });
                (spec.rule, spec.has_all_states) = ("/2/6".parse().unwrap(), true);
                let (cells, corner) = (cells(&spec), spec.soup.rect().top_left());
                assert!(spec.soup.rect().encloses(cells.bounds().unwrap()));
                for (map, groups) in maps {
                    let holds = cells.iter().all(|cell| {
                        let [x, y] =
                            map([cell.x - corner.x, cell.y - corner.y], size.map(i64::from));
                        cells.state(corner + CellPos::new(x, y)) == cells.state(cell)
                    });
                    assert_eq!(
                        holds,
                        groups.contains(symmetry.name()),
                        "{size:?} {:?}",
                        spec.shaping
                    );
                }
            }
        }
    }
}

#[test]
fn the_copies_of_a_fundamental_domain_fill_the_soup() {
    for side in [1, 2, 3, 64, 129] {
        for symmetry in Symmetry::ALL.map(Some) {
            let full = cells(&spec([side; 2], 1.0, Shaping { symmetry, ..Shaping::default() }));
            assert_eq!(full.population(), u128::from(side * side), "{symmetry:?}");
        }
    }
}

#[test]
fn a_part_has_the_same_cells_as_the_whole() {
    let symmetric = Shaping { symmetry: Some(Symmetry::C4), ..SoupShape::Landscape.into() };
    let pictured = Shaping { image: image(), ..SoupShape::Gradient.into() };
    for shaping in [Shaping::default(), SoupShape::Disc.into(), symmetric, pictured] {
        let spec = spec([2101; 2], 0.7, shaping);
        let whole = cells(&spec);
        for rect in [CellRect::new(-1100, -301, 2300, 49), CellRect::new(333, -7, 5, 900)] {
            assert_eq!(spec.generator().planes_in(rect), [whole.clipped(rect)]);
        }
    }
}

#[test]
fn a_gradient_a_disc_and_an_image_have_their_densities() {
    let assert_near = |found: f64, expected: f64| {
        assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
    };
    let gradient = cells(&spec([2000, 500], 0.8, SoupShape::Gradient));
    for tenth in 0..10 {
        let stripe = CellRect::new(200 * tenth - 1000, -250, 200, 500);
        assert_near(density_in(&gradient, stripe), 0.08 * (tenth as f64 + 0.5));
    }
    let disc = cells(&spec([300, 101], 1.0, SoupShape::Disc));
    let is_inside = |cell: &CellPos| (cell.x as f64 + 0.5).hypot(cell.y as f64) <= 50.5;
    assert_eq!(disc, CellRect::centred(300, 101).cells().filter(is_inside).collect());
    let pictured = cells(&spec([1000, 600], 0.5, Shaping { image: image(), ..Shaping::default() }));
    assert_eq!(pictured.bounds(), Some(CellRect::new(0, -300, 500, 600)));
    assert_near(density_in(&pictured, CellRect::new(0, -300, 500, 300)), 0.5);
    assert_near(density_in(&pictured, CellRect::new(0, 0, 500, 300)), 0.1);
}

#[test]
fn a_landscape_varies_at_every_scale_and_has_no_seam() {
    let [width, height] = [4096, 3072];
    let land = cells(&spec([width as u32, height as u32], 1.0, SoupShape::Landscape));
    let density = |x: i64, y: i64, side: i64| {
        let rect = CellRect::new(x % width - width / 2, y % height - height / 2, side, side);
        let mut rows = vec![0; side as usize];
        let count = |left: i64| {
            land.read_rows(CellPos::new(left, rect.y), &mut rows);
            let columns = u128::MAX >> (128 - side.min(128));
            rows.iter().map(|row| (row & columns).count_ones()).sum::<u32>()
        };
        f64::from((rect.x..rect.right()).step_by(128).map(count).sum::<u32>())
            / (side * side) as f64
    };
    // This is the mean difference between the squares on the two sides of a line.
    let step_across = |x: i64, side: i64| {
        let step = |y| (density(x - side, y, side) - density(x, y, side)).abs();
        (0..height).step_by(side as usize).map(step).sum::<f64>() / (height / side) as f64
    };
    let usual_step = |side| (1..8).map(|line| step_across(512 * line, side)).sum::<f64>() / 7.0;
    for side in [32, 128, 512] {
        // In a uniform soup the step would be under 0.6 / side.
        assert!(usual_step(side) > 0.05, "{} at {side}", usual_step(side));
    }
    assert!(step_across(width, 8) < 2.0 * usual_step(8));
    let step_down = |x| (density(x, height - 8, 8) - density(x, height, 8)).abs() / 512.0;
    assert!((0..width).step_by(8).map(step_down).sum::<f64>() < 2.0 * usual_step(8));
}

#[test]
fn the_corners_of_the_largest_landscape_can_be_made() {
    let spec = spec(
        [SIDE_LIMIT; 2],
        1.0,
        Shaping { symmetry: Some(Symmetry::C2), ..SoupShape::Landscape.into() },
    );
    let corners = (0..40)
        .map(|step| CellRect::centred(300, 70).translated(CellPos::new(step << 23, step << 23)));
    let densities =
        Vec::from_iter(corners.map(|it| density_in(&spec.generator().planes_in(it)[0], it)));
    assert!(densities.contains(&0.0) && densities.iter().any(|&density| density > 0.5));
}

#[test]
fn an_image_is_reduced_by_averaging_and_stored_exactly() {
    let image = SoupImage::reduced([2049, 4], |x, _| if x % 3 == 0 { 90 } else { 0 });
    assert_eq!((image.size(), image.row(1)[5]), ([683, 2], 30));
    assert_eq!(image.board_size(1366), [1366, 4]);
    let text = serde_json::to_string(&image).unwrap();
    assert_eq!(serde_json::from_str::<SoupImage>(&text).unwrap(), image);
    let error = serde_json::from_str::<SoupImage>(&text.replace("iVBOR", "iVBOr")).unwrap_err();
    assert!(error.to_string().contains("image is damaged"), "{error}");
}

/// Journals and tours store recipes, so these values may never change.
#[test]
fn shaped_soups_are_pinned_for_good() {
    let checksum = |size, has_all_states, shaping| {
        let rule = "/2/14".parse().unwrap();
        let cells = cells(&SoupSpec { rule, has_all_states, ..spec(size, 0.45, shaping) });
        let term = |cell: CellPos| (cell.x * 31 + cell.y).pow(2) * i64::from(cells.state(cell));
        (cells.population(), cells.iter().map(term).fold(0, i64::wrapping_add) % 1_000_000)
    };
    let with = |symmetry, shape: SoupShape| Shaping { symmetry: Some(symmetry), ..shape.into() };
    let found = [
        checksum([300, 200], false, SoupShape::Landscape.into()),
        checksum([20_000, 90], false, SoupShape::Landscape.into()),
        checksum([3000, 70], true, SoupShape::Gradient.into()),
        checksum([201, 300], false, SoupShape::Disc.into()),
        checksum([300, 200], false, Shaping { image: image(), ..Shaping::default() }),
        checksum([300, 201], false, with(Symmetry::C2, SoupShape::Landscape)),
        checksum([201, 201], true, with(Symmetry::C4, SoupShape::Landscape)),
        checksum([300, 200], false, with(Symmetry::D2, SoupShape::Landscape)),
        checksum([301, 200], false, with(Symmetry::D4, SoupShape::Landscape)),
        checksum([200, 200], false, with(Symmetry::D8, SoupShape::Landscape)),
    ];
    assert_eq!(
        found,
        [
            (7055, 124898),
            (244414, 478318),
            (47192, 486676),
            (14269, 434459),
            (8196, 296512),
            (6974, 697167),
            (3572, 349488),
            (7142, 917003),
            (7596, 473970),
            (4004, 519986)
        ]
    );
}
