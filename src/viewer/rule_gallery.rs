//! Live thumbnails of many Life-like rules. They run on the host, since on the GPU each rule would
//! have to be compiled first.

use crate::life::geometry::{Edges, GridError};
use crate::life::rule::{Family, Rule};
use crate::life::soup::{Soup, SoupSpec};

pub(crate) const SIDE: usize = 64;

/// As many as there are rules one change away.
const COUNT: u32 = 18;

const DENSITY: f64 = 0.35;
const FULL_SIDE: u32 = 640;

const GENERATIONS_PER_SECOND: f64 = 20.0;

/// After this many, all start again on a new soup.
const LIFETIME: u64 = 240;

/// A torus. Bit x of row y is a cell.
pub(crate) type Rows = [u64; SIDE];

#[derive(Default)]
pub(crate) struct RuleGallery {
    pub rules: Vec<(Rule, Rows)>,
    /// The rule whose neighbours they are, unless they were drawn at random.
    pub centre: Option<Rule>,
    /// Changes whenever the cells do.
    pub revision: u64,
    generation: u64,
    owed: f64,
}

fn step(rows: &Rows, rule: &Rule) -> Rows {
    std::array::from_fn(|y| {
        let [above, own, below] = [y + SIDE - 1, y, y + 1].map(|y| rows[y % SIDE]);
        let sideways = [above, own, below].map(|row| [row.rotate_left(1), row.rotate_right(1)]);
        // By n, the cells that have exactly n live neighbours among those counted so far.
        let mut having = [0; 9];
        having[0] = u64::MAX;
        for &alive in sideways.as_flattened().iter().chain(&[above, below]) {
            having = std::array::from_fn(|n| {
                having[n] & !alive | n.checked_sub(1).map_or(0, |n| having[n] & alive)
            });
        }
        let living = |was_alive| {
            (0..9)
                .filter(|&n| rule.lives_with_count(was_alive, n))
                .fold(0, |all, n| all | having[n as usize])
        };
        own & living(true) | !own & living(false)
    })
}

impl RuleGallery {
    /// Of Life, if the rule is not like it.
    pub(super) fn show_neighbours(&mut self, rule: &Rule) {
        let rule = if rule.family() == Family::LifeLike { rule } else { &Rule::LIFE };
        let both = u32::from(rule.birth_mask()) | u32::from(rule.survival_mask()) << 9;
        self.show(Some(rule.clone()), (0..COUNT).map(|bit| both ^ 1 << bit));
    }

    /// Birth from fewer than two neighbours is left out: it only flashes or floods.
    pub(super) fn show_random(&mut self) {
        self.show(None, (0..COUNT).map(|_| fastrand::u32(..1 << COUNT) & !0b11));
    }

    /// Each is a mask of births, with one of survivals above it.
    fn show(&mut self, centre: Option<Rule>, masks: impl Iterator<Item = u32>) {
        let rule = |both: u32| Rule::from_masks(both as u16 & 0x1ff, (both >> 9) as u16);
        (self.rules, self.centre) = (masks.map(|both| (rule(both), [0; SIDE])).collect(), centre);
        self.restart();
    }

    fn restart(&mut self) {
        let row = |_| (0..SIDE).fold(0, |row, _| row << 1 | u64::from(fastrand::f64() < DENSITY));
        let soup: Rows = std::array::from_fn(row);
        self.rules.iter_mut().for_each(|(_, rows)| *rows = soup);
        (self.generation, self.revision) = (0, self.revision + 1);
    }

    /// It goes by twos, so that nothing strobes.
    pub(super) fn tick(&mut self, seconds: f64) {
        self.owed = (self.owed + seconds * GENERATIONS_PER_SECOND).min(3.0);
        if self.owed >= 2.0 {
            self.rules.iter_mut().for_each(|(rule, rows)| *rows = step(&step(rows, rule), rule));
            (self.owed, self.generation, self.revision) =
                (self.owed - 2.0, self.generation + 2, self.revision + 1);
        }
        if self.generation > LIFETIME {
            self.restart();
        }
    }

    /// A soup like the thumbnails', that fills a window.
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
    let (mut rule_gallery, grid) = (RuleGallery::default(), crate::Grid::torus(64, 64).unwrap());
    rule_gallery.show_neighbours(&Rule::LIFE);
    let cells_of = |rows: &Rows| -> crate::Cells {
        grid.extent()
            .cells()
            .filter(|at| rows[(at.y + 32) as usize] >> (at.x + 32) & 1 == 1)
            .collect()
    };
    let soup = cells_of(&rule_gallery.rules[0].1);
    (0..3).for_each(|_| rule_gallery.tick(0.1001));
    for (rule, rows) in &rule_gallery.rules {
        assert_eq!(
            (rule.birth_mask() ^ 0b1000).count_ones()
                + (rule.survival_mask() ^ 0b1100).count_ones(),
            1
        );
        assert_eq!(cells_of(rows), crate::testing::reference::advance(&soup, rule, grid, 0, 6));
    }
    assert!(rule_gallery.rules.iter().any(|(rule, _)| rule.to_string() == "B36/S23"));
}
