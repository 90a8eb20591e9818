//! Checks the cells that the GPU engine computes, against the CPU engine or a known answer.

use crate::engine::calibration::Checksum;
use crate::engine::{Board, Context, EngineKind};
use crate::gpu::{Gpu, Pacing, Tuning};
use crate::io::library;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;
use crate::life::rule::{Rule, parse_rule_and_grid};
use crate::life::soup::Soup;
use anyhow::{Context as _, Result, bail, ensure};

/// The soup has this size along an unbounded side.
const UNBOUNDED_SIDE: u32 = 150;

/// This torus ends in a thin column and a thin row of tiles.
const TORUS: &str = ":T213,135";

/// A cyclic rule with this many states is too large for a circuit, so its table is looked up.
const MANY_STATES: u8 = 64;
const LARGE_TABLE: &str = "Cyclic64";

/// Something that is done to a soup, in the same way on both engines.
#[derive(Clone)]
pub(super) struct CellCheck {
    pub name: String,
    rule: &'static str,
    /// The grid, as the suffix of a rule.
    grid: &'static str,
    tuning: fn(Tuning) -> Tuning,
    script: fn(&mut Board) -> Result<()>,
    /// The answer, if no other engine runs this rule and grid. A test derives it from the reference.
    answer: Option<Checksum>,
}

impl CellCheck {
    fn new(name: String, rule: &'static str, grid: &'static str) -> Self {
        Self { name, rule, grid, tuning: |usual| usual, script: two_passes, answer: None }
    }

    pub fn run(&self, gpu: &Gpu) -> Result<()> {
        let tuned = gpu.with_tuning((self.tuning)(gpu.tuning()));
        let mut board = self.soup(&Context::from(&tuned).with_engine(EngineKind::Gpu))?;
        (self.script)(&mut board)?;
        let cells = board.read_pattern()?.cells;
        let counted = (board.population()?, board.bounding_box()?);
        ensure!(
            counted == (cells.population(), cells.bounds()),
            "the counts {counted:?} are not those of the cells"
        );
        if let Some(answer) = self.answer {
            let found = Checksum::of(&cells);
            ensure!(found == answer, "it gave {found:?}, and the answer is {answer:?}");
            return Ok(());
        }
        let mut other = self.soup(&Context::default().with_engine(EngineKind::Cpu))?;
        (self.script)(&mut other)?;
        let mut differing: Cells = other.read_pattern()?.cells;
        differing.toggle(&cells);
        if let Some(CellPos { x, y }) = differing.iter().next() {
            bail!(
                "{} cells differ from the CPU engine's, such as ({x}, {y})",
                differing.population()
            );
        }
        Ok(())
    }

    fn soup(&self, context: &Context) -> Result<Board> {
        let rule = if self.rule == LARGE_TABLE { large_table()? } else { self.rule.parse()? };
        let grid = parse_rule_and_grid(&format!("Life{}", self.grid))?.1.unwrap_or_default();
        let [width, height] =
            [grid.width(), grid.height()].map(|side| if side == 0 { UNBOUNDED_SIDE } else { side });
        let density = if rule.table().is_some() { 0.9 } else { 0.45 };
        Ok(Board::random_states(context, &Soup { width, height, density, seed: 26 }, grid, rule)?)
    }
}

fn large_table() -> Result<Rule> {
    let states: Vec<String> = (0..MANY_STATES).map(|state| state.to_string()).collect();
    let mut text =
        format!("@TABLE\nn_states:{MANY_STATES}\nneighborhood:vonNeumann\nsymmetries:rotate4\n");
    text += &format!("var p={{{}}}\nvar q={{p}}\nvar r={{p}}\n", states.join(","));
    for state in 0..MANY_STATES {
        text += &format!("{state},{next},p,q,r,{next}\n", next = (state + 1) % MANY_STATES);
    }
    Ok(Rule::from_table(LARGE_TABLE, &text, 1)?)
}

const fn known(population: u128, position_sum: i64) -> Option<Checksum> {
    Some(Checksum { population, position_sum })
}

pub(super) fn all() -> Vec<CellCheck> {
    let mut checks: Vec<CellCheck> = Vec::new();
    for (family, rule, answer) in [
        ("Life", "Life", None),
        ("Life-like", "B3678/S34678", None),
        ("isotropic", "B2-a/S12", None),
        ("hexagonal", "B2/S34H", None),
        ("von Neumann", "B13/S12V", None),
        ("MAP", "MAPFgFoF2gXgH5oF4B+gH4A7A", None),
        ("Generations", "345/2/4", None),
        ("Larger than Life", "Bosco", None),
        ("Larger than Life, round", "R2,C0,S5-9,B6-8,NC", None),
        ("long range", "R30,C0,S900-1700,B1500-1700", None),
        ("weighted", "R1,C0,S2-5,B4-6,NW1232091B2", None),
        ("triangular", "R1,C0,S3-6,B4-5,NL", None),
        ("table as gates", "WireWorld", known(25_872, 1_826_694_370)),
        ("table with many states as gates", "Cyclic14", known(26_206, 5_924_604_976)),
        ("table as lookups", LARGE_TABLE, known(25_986, 26_542_682_092)),
    ] {
        checks.push(CellCheck { answer, ..CellCheck::new(format!("rule: {family}"), rule, TORUS) });
    }
    checks.push(CellCheck::new("rule: B0 on the plane".into(), "B03/S23", ""));
    for (kind, grid, answer) in [
        ("plane", "", None),
        ("dead edges", ":P213,135", None),
        ("narrow torus", ":T213,7", None),
        ("shifted torus", ":T213+9,135", None),
        ("tube", ":T0,135", None),
        ("Klein bottle", ":K213*,135", known(4720, 152_480_949)),
        ("cross-surface", ":C213,135", known(4832, 155_659_915)),
        ("sphere", ":S135", known(2880, 92_533_860)),
    ] {
        checks.push(CellCheck { answer, ..CellCheck::new(format!("grid: {kind}"), "Life", grid) });
    }
    checks.extend(tuning_checks());
    let long = |name: &str, rule, grid, script| CellCheck {
        script,
        ..CellCheck::new(name.into(), rule, grid)
    };
    checks.extend([
        long("sleeping", "Life", ":T700,600", run_until_asleep),
        long("growth on the plane", "Life", "", run_until_asleep),
        long("growth at the speed of light", "B1/S", "", |board| Ok(board.step(1320)?)),
        long("edits", "Life", "", edit),
        long("snapshots and copies", "Life", "", go_back),
    ]);
    checks
}

fn tuning_checks() -> impl Iterator<Item = CellCheck> {
    let check = |name: &str, tuning| CellCheck {
        tuning,
        script: run_until_asleep,
        ..CellCheck::new(format!("tuning: {name}"), "Life", "")
    };
    [
        check("12 generations a pass", |usual| Tuning { generations: 12, ..usual }),
        check("6 generations a pass", |usual| Tuning { generations: 6, ..usual }),
        check("long jobs", |usual| Tuning { lanes: 1, ..usual }),
        check("short jobs", |usual| Tuning { lanes: u32::MAX, ..usual }),
        check("workgroups of 8", |usual| Tuning { workgroup: 8, ..usual }),
        check("workgroups of 64", |usual| Tuning { workgroup: 64, ..usual }),
        check("cells as sampled textures", |usual| Tuning { samples_cells: true, ..usual }),
        check("pacing for hardware", |usual| Tuning { pacing: Pacing::Hardware, ..usual }),
        check("pacing for software", |usual| Tuning { pacing: Pacing::Software, ..usual }),
        CellCheck {
            grid: ":T1100,900",
            script: two_passes,
            ..check("a pool in two textures", |usual| Tuning {
                largest_texture: 128 << 10,
                ..usual
            })
        },
    ]
    .into_iter()
}

fn two_passes(board: &mut Board) -> Result<()> {
    Ok(board.step(24)?)
}

/// Most of a soup is asleep by the end of this, and its gliders have crossed many tiles.
fn run_until_asleep(board: &mut Board) -> Result<()> {
    Ok(board.step(4800)?)
}

fn edit(board: &mut Board) -> Result<()> {
    let acorn = library::find("acorn").context("there is no acorn")?.pattern().cells;
    for distance in [0, 700, -90_000] {
        board.step(101)?;
        board.paste(&acorn, CellPos::new(distance, distance / 2))?;
        board.clear_rect(CellRect::new(distance / 10, -30, 70, 45))?;
    }
    board.set_rule("345/2/4".parse()?)?;
    two_passes(board)
}

fn go_back(board: &mut Board) -> Result<()> {
    board.step(120)?;
    let first = board.start_snapshot()?.context("there is no memory for a snapshot")?;
    board.step(600)?;
    let second = board.snapshot()?;
    board.restore(&first()?)?;
    *board = board.duplicate()?;
    board.step(600)?;
    ensure!(board.snapshot()?.has_same_cells(&second), "a replay gave other cells");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::gpu;
    use crate::testing::reference::random_rules;
    use crate::testing::reference::worlds::{Surroundings, World};

    fn world_of(rule: &str) -> World {
        let table = |next: Box<dyn Fn(Surroundings) -> u8>| World::new(1, next);
        match rule {
            "WireWorld" => table(Box::new(random_rules::wireworld)),
            "Cyclic14" => table(Box::new(|at| random_rules::cyclic(14, at))),
            LARGE_TABLE => table(Box::new(|at| random_rules::cyclic(MANY_STATES, at))),
            _ => World::fading(1, 2, |at| {
                let count = (0..9).filter(|index| at(index % 3 - 1, index / 3 - 1)).count();
                (3..=3 + usize::from(at(0, 0))).contains(&count)
            }),
        }
    }

    #[test]
    fn the_known_answers_are_the_references() {
        assert!(large_table().unwrap().table_circuit().is_none());
        let [mut stored, mut derived] = [Vec::new(), Vec::new()];
        for check in all().into_iter().filter(|check| check.answer.is_some()) {
            let start = check.soup(gpu::shared()).unwrap().read_pattern().unwrap();
            let end = world_of(check.rule).advance(&start.cells, start.grid, 24);
            assert!(!end.is_empty() && end != start.cells, "{} shows nothing", check.name);
            stored.push(check.answer);
            derived.push(Some(Checksum::of(&end)));
        }
        assert_eq!(stored, derived);
    }

    #[test]
    fn a_check_fails_on_a_wrong_cell_and_on_a_wrong_answer() {
        let life = all().remove(0);
        let script = |board: &mut Board| {
            let state = u8::from(board.engine() == EngineKind::Gpu);
            Ok(board.set_cell(CellPos::new(3, 4), state)?)
        };
        let failure = |check: CellCheck| check.run(gpu::device()).unwrap_err().to_string();
        assert!(failure(CellCheck { script, ..life.clone() }).contains("such as (3, 4)"));
        assert!(failure(CellCheck { answer: known(1, 1), ..life }).contains("the answer is"));
    }
}
