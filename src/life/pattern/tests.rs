//! Checks cells that are held as a tree against the same cells in blocks.

use super::{Cells, Transform};
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect};
use crate::life::tree::{Forest, Summaries, Tree};

fn as_tree(cells: &Cells) -> Cells {
    let mut forest = Forest::default();
    let root = cells.add_to_forest(&mut forest);
    Cells::holding_tree(Tree::copied_from(&forest, root, Summaries::default().of(&forest, root)))
}

fn listed(cells: &Cells) -> Vec<(i64, i64)> {
    let mut list = Vec::from_iter(cells.iter().map(|cell| (cell.x, cell.y)));
    list.sort_unstable();
    list
}

#[test]
fn a_tree_does_all_that_blocks_do() {
    let mut random = fastrand::Rng::with_seed(1970);
    for reach in [3, 70, 5000, 1 << 40, COORDINATE_LIMIT / 2 - 200].repeat(8) {
        let mut near = |at: CellPos, reach: i64| {
            at + CellPos::new(random.i64(-reach..=reach), random.i64(-reach..=reach))
        };
        let spots = [(); 3].map(|()| near(CellPos::default(), reach));
        let [ours, theirs]: [Cells; 2] =
            [(); 2].map(|()| (0..900).map(|index| near(spots[index % 3], 20)).collect());
        let (by, rect) = (near(CellPos::default(), reach), CellRect::spanning(spots[0], spots[1]));
        let changed = |cells: &Cells, change: fn(&mut Cells, &Cells)| {
            let mut cells = cells.clone();
            change(&mut cells, &theirs);
            cells
        };
        let all_of = |cells: &Cells| {
            let merged = [Cells::add, Cells::subtract, Cells::toggle].map(|it| changed(cells, it));
            let others = [cells.translated(by), cells.clipped(rect), cells.intersection(&theirs)];
            let made = merged
                .into_iter()
                .chain(others)
                .chain(Transform::ALL.map(|it| cells.transformed(it)));
            Vec::from_iter(made.map(|cells| listed(&cells)))
        };
        let tree = as_tree(&ours);
        assert_eq!(all_of(&tree), all_of(&ours), "within {reach}");
        assert_eq!((listed(&tree), tree.bounds()), (listed(&ours), ours.bounds()));
        assert!(tree == ours && tree != theirs && tree.population() == ours.population());
        assert!(theirs.iter().all(|cell| tree.contains(cell) == ours.contains(cell)));
    }
}
