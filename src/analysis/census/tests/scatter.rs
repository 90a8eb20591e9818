//! Known objects, scattered in random phases and orientations, come back as the same list.

use super::*;
use crate::life::geometry::CellRect;
use crate::life::pattern::Transform;
use fastrand::Rng;

const SMALL: [&str; 14] = [
    BLOCK,
    BEEHIVE,
    BLINKER,
    GLIDER,
    PULSAR,
    "xs7_2596",
    "xs5_253",
    "xs6_39c",
    "xs12_raar",
    "xp2_7e",
    "xp2_318c",
    "xp2_2a54",
    "xq4_6frc",
    "xq4_27deee6",
];
const SCATTERED: [&str; 3] = [PENTADECATHLON, "xp8_gk2gb3z11", "xp30_w33z8kqrqk8zzzx33"];

/// Returns a random phase and orientation, and the box that it stays in for the next `steps`.
fn random_view(code: &str, steps: u32, random: &mut Rng) -> (Cells, CellRect) {
    let mut cells = advanced(&on_plane(&object(code, 0, 0)), random.u64(0..30)).cells;
    for turn in [Transform::Clockwise, Transform::FlipLeftRight, Transform::FlipTopBottom] {
        if random.bool() {
            cells = cells.transformed(turn);
        }
    }
    let boxes = generations(&on_plane(&cells), steps).filter_map(|now| now.cells.bounds());
    let reach = boxes.reduce(CellRect::union).unwrap();
    (cells, reach)
}

fn check(grid: Grid, seed: u64) {
    let mut random = Rng::with_seed(seed);
    let (mut board, mut taken) = (on_grid(&Cells::new(), grid), Cells::new());
    let mut expected = BTreeMap::new();
    let mut objects = Vec::new();
    for attempt in 0..120 {
        // Each board has only one scattered object, because two that stand close can hide each
        // other.
        let (code, steps) = match attempt {
            0 => (random.choice(SCATTERED).unwrap(), 30),
            _ => (random.choice(SMALL).unwrap(), 5),
        };
        let (cells, reach) = random_view(code, steps, &mut random);
        let by = CellPos::new(random.i64(-90..90), random.i64(-90..90));
        let room = reach.translated(by).padded(1);
        let room = (room.y..room.bottom())
            .flat_map(|y| (room.x..room.right()).map(move |x| grid.wrap(CellPos::new(x, y))));
        let Some(room) = room.collect::<Option<Cells>>() else { continue };
        if room.iter().all(|cell| !taken.contains(cell)) {
            let cells = on_grid(&cells.translated(by), grid).cells;
            taken.add(&room);
            board.cells.add(&cells);
            *expected.entry(code).or_default() += 1;
            objects.push((code, cells));
        }
    }

    let census = take(&board);
    assert_eq!((counts(&census), census.unidentified_cells), (expected, 0), "{grid} seed {seed}");
    assert_eq!(census.objects_in(grid.extent()).count(), objects.len());
    for (code, cells) in &objects {
        for cell in cells.iter() {
            assert_eq!(census.object_at(cell).unwrap().0.apgcode, *code, "{grid} seed {seed}");
        }
        let kind = census.kinds.iter().find(|kind| kind.apgcode == *code).unwrap();
        let mut ours = (0..kind.count() as usize).filter(|&at| cells.contains(kind.example(at)));
        let (Some(index), None) = (ours.next(), ours.next()) else { panic!("{grid} seed {seed}") };
        assert!(kind.bounds(index).contains(kind.example(index)));
    }
}

#[test]
fn on_the_plane_and_inside_dead_edges() {
    for seed in 0..15 {
        check(Grid::PLANE, seed);
        check(Grid::dead_edges(150, 131).unwrap(), 100 + seed);
    }
}

#[test]
fn across_the_seams_of_tori_and_tubes() {
    let torus = |width, height, x, y| {
        Grid::torus(width, height).unwrap().shifted(CellPos::new(x, y)).unwrap()
    };
    let plain = [torus(128, 128, 0, 0), torus(101, 77, 0, 0), torus(0, 70, 0, 0)];
    let shifted = [torus(90, 111, 37, 0), torus(97, 80, 0, -79)];
    for (grid, first_seed) in plain.into_iter().chain(shifted).zip((200..).step_by(100)) {
        (first_seed..first_seed + 15).for_each(|seed| check(grid, seed));
    }
}
