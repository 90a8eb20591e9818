//! The library's guns and puffers.

use crate::analysis::census::take;
use crate::engine::Board;
use crate::io::library::{self, PatternKind};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Pattern, Transform};
use crate::life::rule::Rule;
use crate::testing::gpu;

fn machines_on(pattern: &Pattern) -> Vec<(String, u64)> {
    let census = take(pattern, None, &Default::default()).unwrap();
    census.machines.iter().map(|kind| (kind.apgcode.clone(), kind.count())).collect()
}

#[test]
fn each_is_named_once_in_every_phase_and_long_after_its_start() {
    let is_machine = |entry: &&library::LibraryPattern| {
        [PatternKind::Gun, PatternKind::Puffer].contains(&entry.kind)
    };
    let mut missed = Vec::new();
    for (entry, turn) in
        library::entries().iter().filter(is_machine).zip(Transform::ALL.iter().cycle())
    {
        let start = gpu::pattern(entry.pattern().cells.transformed(*turn), Rule::LIFE, Grid::PLANE);
        let (mut board, period) =
            (Board::new(gpu::choosing(), &start).unwrap(), entry.engine.unwrap().period);
        for step in (0..period).map(|_| 1).chain([701; 9]) {
            let found = machines_on(&board.read_pattern().unwrap());
            missed.extend(
                (found != [(entry.name.clone(), 1)])
                    .then(|| (&entry.name, board.generation(), found)),
            );
            board.step(step).unwrap();
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn they_are_counted_across_a_seam_and_not_when_a_part_is_missing() {
    let (grid, gun) = (Grid::torus(200, 90).unwrap(), gpu::named("gosper-glider-gun", 0, 0));
    let mut cells = gun.clone();
    cells.add(&gun.translated(CellPos::new(97, 45)).folded(grid));
    assert_eq!(
        machines_on(&gpu::pattern(cells, Rule::LIFE, grid)),
        [("gosper-glider-gun".into(), 2)]
    );
    let lacking = gun.iter().filter(|cell| cell.x > gun.bounds().unwrap().x + 1).collect();
    assert_eq!(machines_on(&gpu::pattern(lacking, Rule::LIFE, grid)), []);
}
