//! Runs random cells on a board and on the reference, and compares the two.

use super::worlds::World;
use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed};
use teem::{Board, CellRect, Cells, Context, Grid, Pattern, Rule};

/// A rule as Teem parsed it, and the reference's own definition of it.
pub struct Case {
    pub rule: Rule,
    /// A Life-like rule has none, because [`super::advance`] runs it.
    world: Option<World>,
}

impl Case {
    pub fn life_like(rule: &str) -> Self {
        Self { rule: rule.parse().unwrap(), world: None }
    }

    pub fn of_world(rule: Rule, world: World) -> Self {
        Self { rule, world: Some(world) }
    }

    /// Advances `cells`, which stand at `generation`, on the reference.
    pub fn advance(&self, cells: &Cells, grid: Grid, generation: u64, steps: u64) -> Cells {
        match &self.world {
            Some(world) => world.advance(cells, grid, steps),
            None => super::advance(cells, &self.rule, grid, generation, steps),
        }
    }

    /// Steps random cells by each count in `steps`, and compares the boards after each.
    pub fn check(&self, context: &Context, grid: Grid, steps: &[u64], random: &mut Rng) {
        let mut expected = scatter(grid, &self.rule, random);
        let mut board = Board::new(context, &pattern(&expected, &self.rule, grid)).unwrap();
        for &count in steps {
            expected = self.advance(&expected, grid, board.generation(), count);
            board.step(count).unwrap();
            let case = format!("{}{grid} at generation {}", self.rule, board.generation());
            assert_eq!(board.read_pattern().unwrap().cells, expected, "{case}");
            assert_eq!(board.population().unwrap(), expected.population(), "{case}");
            assert_eq!(board.bounding_box().unwrap(), expected.bounds(), "{case}");
        }
    }
}

// Outside the crate, `Pattern` is non-exhaustive and cannot be made with a struct expression.
#[allow(clippy::field_reassign_with_default)]
pub fn pattern(cells: &Cells, rule: &Rule, grid: Grid) -> Pattern {
    let mut pattern = Pattern::default();
    pattern.cells = cells.clone();
    pattern.rule = rule.clone();
    pattern.grid = grid;
    pattern
}

/// Makes random cells that cover a finite board, or else a patch that spans several tiles.
pub fn scatter(grid: Grid, rule: &Rule, random: &mut Rng) -> Cells {
    let side = |length: u32| if length == 0 { 130 } else { i64::from(length) };
    let [width, height] = [grid.width(), grid.height()].map(side);
    let rect = CellRect::new(-(width / 2), -(height / 2), width, height);
    let mut cells = Cells::new();
    for y in rect.y..rect.y + height {
        for x in rect.x..rect.x + width {
            // State 1 is the commonest, because under most rules only it counts as a neighbour. Under
            // Super and von Neumann's rules, the others matter as much.
            let state = match random.u8(..100) {
                ..80 if (26..=32).contains(&rule.states()) => random.u16(..rule.states()) as u8,
                ..38 => 1,
                38..70 if rule.states() > 2 => random.u16(..rule.states()) as u8,
                _ => 0,
            };
            cells.set_state(teem::CellPos::new(x, y), state);
        }
    }
    cells
}

/// Configures a property test to try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}
