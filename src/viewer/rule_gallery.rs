//! Live thumbnails of many Life-like rules. They run on the CPU, because on the GPU each rule would
//! have to be compiled first.

use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::life::geometry::{Edges, Grid, GridError};
use crate::life::rule::{Family, Rule};
use crate::life::soup::{Soup, SoupSpec};

pub(crate) const SIDE: usize = 64;

/// The gallery has as many thumbnails as a rule has neighbours that differ by one count.
const COUNT: u32 = 18;

const DENSITY: f64 = 0.35;
const FULL_SIDE: u32 = 640;

const GENERATIONS_PER_SECOND: f64 = 20.0;

/// After this many generations, all the thumbnails start again from a new soup.
const LIFETIME: u64 = 240;

/// The cells of a torus. Bit x of row y is the cell at (x, y).
pub(crate) type Rows = [u64; SIDE];

pub(crate) struct GalleryBoard {
    pub rule: Rule,
    pub rows: Rows,
    board: Board,
}

#[derive(Default)]
pub(crate) struct RuleGallery {
    pub boards: Vec<GalleryBoard>,
    /// The rules are the neighbours of this one, unless they were drawn at random.
    pub centre: Option<Rule>,
    /// This number changes whenever the cells do.
    pub revision: u64,
    generation: u64,
    generations_due: f64,
}

impl GalleryBoard {
    fn new(rule: Rule, seed: u64) -> Result<Self, BoardError> {
        let soup = Soup { width: SIDE as u32, height: SIDE as u32, density: DENSITY, seed };
        let grid = Grid::torus(SIDE as u64, SIDE as u64).expect("the side is small");
        let context = Context::default().with_engine(EngineKind::Cpu);
        let board = Board::random(context, &soup, grid, rule.clone())?;
        let mut new = Self { rule, rows: [0; SIDE], board };
        new.step(0)?;
        Ok(new)
    }

    fn step(&mut self, generations: u64) -> Result<(), BoardError> {
        self.board.step(generations)?;
        let mut rows = [0u128; SIDE];
        self.board
            .read_pattern()?
            .cells
            .read_rows(self.board.grid().extent().top_left(), &mut rows);
        self.rows = rows.map(|row| row as u64);
        Ok(())
    }
}

impl RuleGallery {
    /// Shows the rules that differ from `rule` by one count, or Life's if it is not Life-like.
    pub(super) fn show_neighbours(&mut self, rule: &Rule) {
        let rule = if rule.family() == Family::LifeLike { rule } else { &Rule::LIFE };
        let both = u32::from(rule.birth_mask()) | u32::from(rule.survival_mask()) << 9;
        self.show(Some(rule.clone()), (0..COUNT).map(|bit| both ^ 1 << bit));
    }

    /// Leaves out birth from fewer than two neighbours, because that only flashes or floods.
    pub(super) fn show_random(&mut self) {
        self.show(None, (0..COUNT).map(|_| fastrand::u32(..1 << COUNT) & !0b11));
    }

    /// Each mask has the birth counts in its low nine bits, and the survival counts above them.
    fn show(&mut self, centre: Option<Rule>, masks: impl Iterator<Item = u32>) {
        let rule = |both: u32| Rule::from_masks(both as u16 & 0x1ff, (both >> 9) as u16);
        self.centre = centre;
        self.start(masks.map(rule).collect());
    }

    /// Starts every rule from the same new soup.
    fn start(&mut self, rules: Vec<Rule>) {
        let seed = Soup::fresh_seed();
        match rules.into_iter().map(|rule| GalleryBoard::new(rule, seed)).collect() {
            Ok(boards) => self.boards = boards,
            Err(error) => log::error!("the gallery's boards could not be made: {error}"),
        }
        self.generation = 0;
        self.revision += 1;
    }

    /// Advances two generations at a time, so that nothing strobes.
    pub(super) fn tick(&mut self, seconds: f64) {
        self.generations_due = (self.generations_due + seconds * GENERATIONS_PER_SECOND).min(3.0);
        if self.generations_due >= 2.0 {
            if let Err(error) = self.boards.iter_mut().try_for_each(|board| board.step(2)) {
                log::error!("the gallery's boards could not be stepped: {error}");
            }
            self.generations_due -= 2.0;
            self.generation += 2;
            self.revision += 1;
        }
        if self.generation > LIFETIME {
            self.start(self.boards.iter().map(|board| board.rule.clone()).collect());
        }
    }

    /// Returns a soup like those of the thumbnails, but large enough to fill a window.
    pub(super) fn full_size(rule: &Rule) -> Result<SoupSpec, GridError> {
        let soup = Soup {
            width: FULL_SIDE,
            height: FULL_SIDE,
            density: DENSITY,
            seed: Soup::fresh_seed(),
        };
        Ok(soup.on(Edges::Torus.grid(FULL_SIDE, FULL_SIDE)?, rule.clone()))
    }
}

#[test]
fn the_neighbours_of_a_rule_differ_by_one_count_and_run_as_the_reference_does() {
    let (mut gallery, grid) = (RuleGallery::default(), crate::Grid::torus(64, 64).unwrap());
    gallery.show_neighbours(&Rule::LIFE);
    let cells_of = |rows: &Rows| -> crate::Cells {
        grid.extent()
            .cells()
            .filter(|at| rows[(at.y + 32) as usize] >> (at.x + 32) & 1 == 1)
            .collect()
    };
    let soup = cells_of(&gallery.boards[0].rows);
    (0..3).for_each(|_| gallery.tick(0.1001));
    for GalleryBoard { rule, rows, .. } in &gallery.boards {
        assert_eq!(
            (rule.birth_mask() ^ 0b1000).count_ones()
                + (rule.survival_mask() ^ 0b1100).count_ones(),
            1
        );
        assert_eq!(cells_of(rows), crate::testing::reference::advance(&soup, rule, grid, 0, 6));
    }
    assert!(gallery.boards.iter().any(|board| board.rule.to_string() == "B36/S23"));
}
