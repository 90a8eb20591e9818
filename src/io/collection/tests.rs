use super::folders::gollys_in;
use super::lexicon::terms_on;
use super::*;
use crate::io::format::ReadOptions;
use crate::testing::gpu;
use crate::{Board, CellPos, CellRect, Cells, Grid, Pattern, Rule};

/// `scripts/test` fetches the collection and names it. Elsewhere a test that needs it may be skipped.
pub fn is_installed() -> bool {
    let is_there = golly_folder("Patterns").is_some();
    assert!(is_there || std::env::var_os("TEEM_COLLECTION").is_none(), "the collection is missing");
    is_there
}

#[test]
fn versioned_folders_are_found_newest_first() {
    let parent = tempfile::tempdir().unwrap();
    for name in ["golly-4.3-win-64bit", "Golly", "golly-4.10-mac", "Golly 3.4", "lollygag"] {
        std::fs::create_dir(parent.path().join(name)).unwrap();
    }
    let expected = ["golly-4.10-mac", "golly-4.3-win-64bit", "Golly 3.4", "Golly"];
    assert_eq!(gollys_in(parent.path()), expected.map(|name| parent.path().join(name)));
}

#[test]
fn a_page_gives_its_terms_as_plain_text() {
    let page = "<b>A</b><hr>\r\n<p><a name=rod>:</a><b>G&ouml;del rod</b> (p2) Three <a href=\"#c\">cells</a>\r\n\
                in 2<sup>n</sup> &lt; rows.\r\n<center><pre><a href=\"lexpatt:\">\r\nOOO\r\n</a></pre></center>\r\n\
                <p>More.\r\n<p><a name=x>:</a><b>x</b> Nothing.\r\n<hr><b>Index</b>";
    let [rod, bare] = &terms_on(page)[..] else { panic!() };
    assert_eq!(
        (&*rod.name, &*rod.definition),
        ("Gödel rod", "(p2) Three cells in 2^n < rows.\n\nMore.")
    );
    let pattern = rod.pattern().unwrap();
    assert_eq!(
        (pattern.cells.population(), pattern.notes.comments.last().unwrap().as_str()),
        (3, LEXICON_CREDIT)
    );
    assert!(bare.definition == "Nothing." && !bare.has_pattern());
}

#[test]
fn every_pattern_of_the_lexicon_opens_and_names_find_the_best_entry() {
    if !is_installed() {
        return;
    }
    let patterns = terms().iter().filter(|term| term.has_pattern());
    assert!(patterns.map(|term| assert!(!term.pattern().unwrap().cells.is_empty())).count() > 600);
    let name_of =
        |name| find(name).unwrap().read(&ReadOptions::default()).unwrap().pattern.notes.name;
    assert_eq!(name_of("turing machine").unwrap(), "Turing machine");
    assert_eq!(name_of("twinprimes.rle").unwrap(), "Prime sieve");
    assert_eq!(name_of("galaxy").unwrap(), "Kok's galaxy");
    assert!(matches!(find("Metacatacryst"), Some(Entry::File(_))) && find("agar").is_none());
    assert_eq!(machines().len(), 9);
    for machine in machines() {
        let pattern = Entry::Machine(machine).read(&ReadOptions::default()).unwrap().pattern;
        assert_eq!(pattern.cells.population(), machine.cells.into(), "{}", machine.name);
    }
}

/// Reads each metapixel's face, which is crossed by spaceships while it is on.
fn faces(cells: &Cells, area: CellRect) -> Cells {
    let face = |cell: CellPos| CellRect::new(2048 * cell.x + 700, 2048 * cell.y + 700, 200, 200);
    area.cells().filter(|&cell| !cells.clipped(face(cell)).is_empty()).collect()
}

#[test]
fn metapixels_compute_the_next_generations_right_up_to_the_edges() {
    if !is_installed() {
        return;
    }
    for (rule, width, height) in [("Life", 5, 4), ("B36/S125", 4, 4), ("B1/S0", 1, 3)] {
        let grid = Grid::dead_edges(width, height).unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        let cells: Cells = grid.extent().cells().filter(|_| random.bool()).collect();
        let start = gpu::pattern(cells, rule.parse().unwrap(), grid);
        let meta = metafy(&start, None, &ReadOptions::default()).unwrap();
        assert!(!start.cells.is_empty() && faces(&meta.cells, grid.extent()) == start.cells);
        let mut board = Board::new(gpu::choosing(), &meta).unwrap();
        board.step(35_328).unwrap();
        for generation in 1..=3 {
            board.step(35_328).unwrap();
            let cells = board.read_pattern().unwrap().cells;
            assert_eq!(
                faces(&cells, grid.extent()),
                gpu::advance(&start, generation).cells,
                "{rule}"
            );
            assert!(meta.cells.bounds().unwrap().padded(20).encloses(cells.bounds().unwrap()));
        }
    }
}

#[test]
fn what_cannot_become_metapixels_is_refused_with_its_cause() {
    let refusal = |rule: &str, grid| {
        let pattern = Pattern { rule: rule.parse::<Rule>().unwrap(), grid, ..Pattern::default() };
        metafy(&pattern, None, &ReadOptions::default()).unwrap_err().to_string()
    };
    assert!(refusal("Life", Grid::torus(1025, 1024).unwrap()).contains("the most is 1,048,576"));
    assert!(
        ["Star Wars", "B0/S8", "B2-a/S12"]
            .iter()
            .all(|it| refusal(it, Grid::PLANE).contains("Life-like"))
    );
}
