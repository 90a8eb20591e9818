//! Runs every built-in pattern on the GPU, and checks that it does what the catalogue claims.

use super::claims::{Behaviour, claims};
use super::gates::{assert_adds, assert_computes};
use crate::io::library::PatternKind;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Pattern};
use crate::testing::gpu::advance;

/// A multiple of the glider's period, and of every period in the ash of the library's methuselahs.
const ASH_PERIOD: u64 = 12;

/// The periods, counted from the start of steady growth, at which that growth is checked.
const CHECKED_PERIODS: [u64; 4] = [1, 2, 3, 8];

/// Makes a test for each kind of pattern, so that the kinds run in parallel.
macro_rules! tests {
    ($($name:ident: $kind:ident,)*) => {$(
        #[test]
        fn $name() {
            check_claims(PatternKind::$kind);
        }
    )*};
}

tests! {
    still_lifes_keep_their_claims: StillLife,
    oscillators_keep_their_claims: Oscillator,
    spaceships_keep_their_claims: Spaceship,
    guns_keep_their_claims: Gun,
    puffers_keep_their_claims: Puffer,
    methuselahs_keep_their_claims: Methuselah,
    growing_patterns_keep_their_claims: InfiniteGrowth,
    logic_keeps_its_claims_over_whole_truth_tables: Logic,
    other_rules_keep_their_claims: OtherRule,
}

fn check_claims(kind: PatternKind) {
    for (entry, claim) in claims().into_iter().filter(|(entry, _)| entry.kind == kind) {
        // A failing test shows its output, whose last line then names the entry at fault.
        println!("{}", entry.name);
        let start = entry.pattern();
        assert_eq!(start.cells.population(), claim.cells.into());
        match claim.behaviour {
            Behaviour::Repeats { period, shift } => assert_repeats(&start, period, shift),
            Behaviour::Cycles { from, period } => {
                assert_repeats(&advance(&start, from), period, CellPos::default());
            }
            Behaviour::Settles { lifespan, population, gliders } => {
                assert_settles(&start, lifespan, population, gliders);
            }
            Behaviour::Grows { from, period, gain, shift } => {
                assert_grows(&start, from, period, gain, shift);
            }
            Behaviour::Accelerates { from, period, extra_gain } => {
                assert_accelerates(&advance(&start, from), period, extra_gain);
            }
            Behaviour::Copies { generation, offsets } => {
                let mut copies = Cells::new();
                offsets.iter().for_each(|&offset| copies.add(&start.cells.translated(offset)));
                assert_eq!(advance(&start, generation).cells, copies);
            }
            Behaviour::Reaches { generation, population } => {
                assert_eq!(advance(&start, generation).cells.population(), population.into());
            }
            Behaviour::Computes { period, outputs } => assert_computes(entry, period, &outputs),
            Behaviour::Adds { period } => assert_adds(entry, period),
        }
    }
}

fn assert_repeats(start: &Pattern, period: u64, shift: CellPos) {
    assert_eq!(advance(start, period).cells, start.cells.translated(shift));
    // The true period divides any other.
    for shorter in (1..period).filter(|&shorter| period.is_multiple_of(shorter)) {
        let early = advance(start, shorter).cells;
        assert_ne!(shape(&early), shape(&start.cells), "repeats after only {shorter}");
    }
}

fn shape(cells: &Cells) -> Option<Cells> {
    cells.bounds().map(|bounds| cells.translated(-bounds.top_left()))
}

fn assert_settles(start: &Pattern, lifespan: u64, population: u64, gliders: u64) {
    let just_before = advance(start, lifespan - 1);
    assert_eq!(gliders_if_settled(&just_before), None, "settles sooner");
    let settled = advance(&just_before, 1);
    // The second check would catch a glider that was still heading for the ash.
    for ash in [&settled, &advance(&settled, 200 * ASH_PERIOD)] {
        assert_eq!(ash.cells.population(), population.into());
        assert_eq!(gliders_if_settled(ash), Some(gliders));
    }
}

/// Returns the number of gliders, if everything else repeats in place.
fn gliders_if_settled(now: &Pattern) -> Option<u64> {
    const GLIDER_CELLS: u64 = 5;
    const FLIGHT: i64 = ASH_PERIOD as i64 / 4;
    let later = advance(now, ASH_PERIOD);
    let (mut left, mut arrived) = (now.cells.clone(), later.cells.clone());
    left.subtract(&later.cells);
    arrived.subtract(&now.cells);
    let flew = |cell: CellPos| {
        [(FLIGHT, FLIGHT), (FLIGHT, -FLIGHT), (-FLIGHT, FLIGHT), (-FLIGHT, -FLIGHT)]
            .into_iter()
            .any(|(x, y)| arrived.contains(cell + CellPos::new(x, y)))
    };
    let moving = left.population();
    (moving == arrived.population() && left.iter().all(flew))
        .then_some(moving as u64 / GLIDER_CELLS)
}

fn assert_grows(start: &Pattern, from: u64, period: u64, gain: u64, shift: Option<CellPos>) {
    assert!(gain > 0);
    let steady = advance(start, from);
    let (mut now, mut periods_done) = (steady.clone(), 0);
    for periods in CHECKED_PERIODS {
        now = advance(&now, (periods - periods_done) * period);
        periods_done = periods;
        assert_eq!(now.cells.population(), steady.cells.population() + u128::from(periods * gain));
        if let Some(shift) = shift {
            let times = |count: u64| CellPos::new(shift.x * count as i64, shift.y * count as i64);
            let place = start.cells.bounds().unwrap().translated(times(from / period));
            let machine = steady.cells.clipped(place);
            assert!(machine.population() > start.cells.population() / 2, "no machine at {place:?}");
            let moved = now.cells.translated(-times(periods)).clipped(place);
            assert_eq!(moved, machine, "after {periods} periods");
        }
    }
}

fn assert_accelerates(steady: &Pattern, period: u64, extra_gain: u64) {
    assert!(extra_gain > 0);
    let population = |periods: u64| advance(steady, periods * period).cells.population() as u64;
    let (first, first_gain) = (population(0), population(1) - population(0));
    for periods in [2, 3, 10, 100] {
        let extra = extra_gain * periods * (periods - 1) / 2;
        assert_eq!(population(periods), first + periods * first_gain + extra);
    }
}
