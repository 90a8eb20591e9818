//! Seeded random commands, against a model that keeps every edit and replays on the reference.

use crate::engine::BoardError;
use crate::io::format::ReadOptions;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use crate::session::journal::{Journal, JournalWriter};
use crate::session::undo::TimelinePoint;
use crate::session::{Origin, Session};
use crate::testing::{gpu, reference};

/// The whole state after each edit.
#[derive(Clone)]
struct Model {
    grid: Grid,
    states: Vec<(u64, Cells, Rule)>,
    generation: u64,
}

impl Model {
    fn now(&self) -> (Cells, Rule) {
        let (since, cells, rule) =
            self.states.iter().rfind(|state| state.0 <= self.generation).unwrap();
        (reference::advance(cells, rule, self.grid, *since, self.generation - since), rule.clone())
    }

    /// Returns whether anything changed.
    fn edit(&mut self, change: impl FnOnce(&mut Cells, &mut Rule)) -> bool {
        let before = self.now();
        let mut after = before.clone();
        change(&mut after.0, &mut after.1);
        if after != before {
            self.states.retain(|state| state.0 <= self.generation);
            self.states.push((self.generation, after.0.clone(), after.1.clone()));
        }
        after != before
    }
}

fn new_origin(random: &mut fastrand::Rng) -> (Origin, Model) {
    let grid = [Grid::torus(40, 30), Grid::dead_edges(40, 30), Ok(Grid::PLANE)][random.usize(..3)]
        .as_ref()
        .copied()
        .unwrap();
    let origin = if random.bool() {
        Origin::soup(
            Soup { width: 40, height: 30, density: 0.3, seed: random.u64(..) },
            grid,
            Rule::LIFE,
        )
    } else {
        gpu::pattern(gpu::named("r-pentomino", 0, 0), Rule::LIFE, grid).into()
    };
    let cells = gpu::cells_of(&mut origin.build(gpu::shared(), &Progress::default()).unwrap());
    (origin, Model { grid, states: vec![(0, cells, Rule::LIFE)], generation: 0 })
}

fn follow_the_model(seed: u64, history_budget: u64) {
    let (mut random, progress) = (fastrand::Rng::with_seed(seed), Progress::default());
    let (origin, mut model) = new_origin(&mut random);
    let mut session = Session::starting_from(gpu::shared(), origin, &progress).unwrap();
    session.set_history_budget(history_budget);
    let (mut back, mut forward): (Vec<Model>, Vec<Model>) = Default::default();
    for command in 0..150 {
        let before = model.clone();
        let rect = CellRect::new(
            random.i64(-25..15),
            random.i64(-20..10),
            random.i64(1..15),
            random.i64(1..15),
        );
        let cells: Cells = rect.cells().filter(|_| random.bool()).collect();
        let grid = model.grid;
        let on_board: Cells = cells.iter().filter_map(|cell| grid.wrap(cell)).collect();
        session.begin_edit();
        let kind = random.u8(..14);
        let is_undoable = match kind {
            0..=2 => {
                model.generation += random.u64(1..90);
                session.begin_run();
                session.advance_to(model.generation, &progress).unwrap();
                true
            }
            3 | 4 => {
                session.paint(&cells, kind == 3, &progress).unwrap();
                model.edit(
                    |now, _| if kind == 3 { now.add(&on_board) } else { now.subtract(&on_board) },
                )
            }
            5 => {
                let cleared = rect.translated(CellPos::new(3, 2));
                session.replace(cleared, &cells, &progress).unwrap();
                model.edit(|now, _| {
                    now.subtract(&cleared.cells().filter_map(|cell| grid.wrap(cell)).collect());
                    now.add(&on_board);
                })
            }
            6 => {
                let chosen =
                    ["B3/S23", "B36/S23"][random.usize(..2)].parse::<crate::Rule>().unwrap();
                session.set_rule(&chosen, &Progress::default()).unwrap();
                model.edit(|_, rule| *rule = chosen.clone())
            }
            7 if random.bool() => {
                let origin;
                (origin, model) = new_origin(&mut random);
                session.open(origin, &progress).unwrap();
                true
            }
            7..=9 => {
                model.generation = if kind == 9 {
                    model.generation.saturating_sub(1)
                } else {
                    random.u64(..=session.furthest())
                };
                session.seek(model.generation, &progress).unwrap();
                false
            }
            _ => {
                let (from, to) =
                    if kind < 13 { (&mut back, &mut forward) } else { (&mut forward, &mut back) };
                if kind < 13 { session.undo(&progress) } else { session.redo(&progress) }.unwrap();
                to.extend(from.pop().map(|earlier| std::mem::replace(&mut model, earlier)));
                false
            }
        };
        if is_undoable {
            back.push(before);
            forward.clear();
        }
        let actual = session.read_pattern(&progress).unwrap();
        let context = format!("seed {seed}, command {command} of kind {kind}");
        assert_eq!((actual.generation, actual.grid), (model.generation, model.grid), "{context}");
        assert_eq!((actual.cells, actual.rule), model.now(), "{context}");
        assert_eq!(
            (session.can_undo(), session.can_redo()),
            (!back.is_empty(), !forward.is_empty()),
            "{context}"
        );
    }
}

#[test]
fn random_commands_match_the_model() {
    (0..4).for_each(|seed| follow_the_model(seed, 1 << 20));
}

#[test]
fn they_still_match_with_few_checkpoints_or_none() {
    follow_the_model(10, 10_000);
    follow_the_model(11, 0);
}

/// A soup, a stroke at generation 10, HighLife from 20, and a run to 50.
fn edited_session() -> Session {
    let (soup, progress) =
        (Soup { width: 64, height: 48, density: 0.37, seed: 5 }, Progress::default());
    let mut session = Session::starting_from(
        gpu::shared(),
        Origin::soup(soup, Grid::torus(64, 48).unwrap(), Rule::LIFE),
        &progress,
    )
    .unwrap();
    session.set_history_budget(0);
    session.advance_to(10, &progress).unwrap();
    session.paint(&CellRect::centred(9, 1).cells().collect(), true, &progress).unwrap();
    session.advance_to(20, &progress).unwrap();
    session.set_rule(&"B36/S23".parse().unwrap(), &Progress::default()).unwrap();
    session.advance_to(50, &progress).unwrap();
    session
}

/// Cancels a long seek once it has reported some generations. Building a board reports too, but
/// with a small total.
fn cancel_midway(work: impl FnOnce(&Progress) -> Result<(), BoardError> + Send) {
    let progress = Progress::default();
    let outcome = std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(&progress));
        while !matches!(progress.position(), (1.., 100_000..)) && !worker.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        worker.join().unwrap()
    });
    assert!(matches!(outcome, Err(BoardError::Cancelled(_))), "{outcome:?}");
}

#[test]
fn a_cancelled_seek_leaves_a_true_earlier_generation() {
    // This seek goes back to the origin, and then replays towards a generation that it cannot reach.
    let mut session = edited_session();
    let far = TimelinePoint { generation: 1 << 40, ..session.point() };
    session.open(Pattern::default().into(), &Progress::default()).unwrap();
    // With its end on the graph already, the replay goes straight there.
    let mut charted = far.timeline.clone();
    charted.graph.record(far.generation, 0);
    cancel_midway(|progress| {
        session.open_at(&TimelinePoint { timeline: charted, ..far }, None, progress)
    });
    let reached = session.generation();
    assert!((1..far.generation).contains(&reached));

    let mut expected = edited_session();
    expected.seek(reached, &Progress::default()).unwrap();
    assert_eq!(gpu::cells_of(session.board_mut()), gpu::cells_of(expected.board_mut()));
}

#[test]
fn boards_side_by_side_stay_at_one_generation_when_a_seek_is_cancelled() {
    let progress = Progress::default();
    // HashLife takes the gun anywhere at once, while under Seeds it explodes.
    let gun = gpu::pattern(gpu::named("gosper-glider-gun", 0, 0), Rule::LIFE, Grid::PLANE);
    let seeds = Pattern { rule: "B2/S".parse().unwrap(), ..gun.clone() };
    let origin = Origin { beside: vec![Origin::from(seeds.clone()).into()], ..gun.clone().into() };
    let mut session = Session::new(gpu::choosing()).unwrap();
    session.open(origin, &progress).unwrap();
    session.seek(300, &progress).unwrap();
    cancel_midway(|progress| session.seek(1_000_000, progress));
    session.rebuild_if_lost(&progress).unwrap();
    let reached = session.generation();
    assert!((300..1_000_000).contains(&reached));
    for generation in [reached, reached - 1, 7] {
        assert_eq!(session.side(1).generation(), session.generation());
        session.seek(generation, &progress).unwrap();
        for (board, start) in [&gun, &seeds].into_iter().enumerate() {
            let cells = gpu::cells_of(session.side(board).board_mut());
            assert_eq!(cells, gpu::advance(start, generation).cells, "board {board}");
        }
    }
}

#[test]
fn a_board_that_was_given_up_for_a_cancelled_one_comes_back_without_a_replay() {
    let (device, progress) = (gpu::own(Some(8 << 20)), Progress::default());
    let soup = |seed| {
        let soup = Soup { width: 4096, height: 4096, density: 0.4, seed };
        Origin::soup(soup, Grid::torus(4096, 4096).unwrap(), Rule::LIFE)
    };
    let mut session = Session::starting_from(&device, soup(1), &progress).unwrap();
    session.pause_checkpoints(true);
    session.advance_to(100, &progress).unwrap();
    let cells = gpu::cells_of(session.board_mut());
    // A board that does not fit is refused before it looks at this, and so the old one is released.
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(session.open(soup(2), &cancelled).is_err() && session.is_lost());
    // Any replay would stop at once.
    session.rebuild_if_lost(&cancelled).unwrap();
    assert_eq!((session.generation(), gpu::cells_of(session.board_mut())), (100, cells));
}

fn assert_restores(journal: &[u8]) {
    let (mut restored, mut expected, progress) =
        (Session::new(gpu::shared()).unwrap(), edited_session(), Progress::default());
    restored.restore(&Journal::read(journal, &ReadOptions::default()).unwrap(), &progress).unwrap();
    for generation in [50, 15, 9] {
        assert_eq!(
            restored.read_pattern(&progress).unwrap(),
            expected.read_pattern(&progress).unwrap()
        );
        restored.seek(generation - 1, &progress).unwrap();
        expected.seek(generation - 1, &progress).unwrap();
    }
}

fn journal_bytes(journals: &[Journal]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let origin = &journals[0].point.timeline.origin;
    let mut written = JournalWriter::begin(origin, &mut bytes, &Progress::default()).unwrap();
    journals.iter().for_each(|journal| written.add(journal, &mut bytes).unwrap());
    bytes
}

#[test]
fn a_journal_follows_the_timeline_through_an_abandoned_future() {
    let (mut session, progress) = (edited_session(), Progress::default());
    let mut journals = vec![session.journal(false)];
    session.seek(15, &progress).unwrap();
    session.paint(&gpu::named("acorn", 0, 0), true, &progress).unwrap();
    session.advance_to(40, &progress).unwrap();
    journals.push(session.journal(true));
    session.undo(&progress).unwrap();
    session.seek(50, &progress).unwrap();
    journals.push(session.journal(false));
    assert_restores(&journal_bytes(&journals));
    journals.push(session.journal(true));
    assert_restores(&journal_bytes(&journals));
}

#[test]
fn a_crash_in_the_middle_of_an_entry_costs_only_that_entry_and_damage_is_refused() {
    let bytes = journal_bytes(&[edited_session().journal(true)]);
    let edits = |bytes: &[u8]| {
        Journal::read(bytes, &ReadOptions::default())
            .map_or(0, |read| read.point.timeline.edits.len())
    };
    let mut kept = Vec::from_iter((0..=bytes.len()).map(|length| edits(&bytes[..length])));
    kept.dedup();
    assert_eq!(kept, [0, 1, 2]);
    let second_edit = bytes.windows(9).position(|text| text == b"\"after\":1").unwrap();
    for (at, byte) in [(second_edit + 8, b'7'), (second_edit, b'}'), (second_edit - 12, 0xaa)] {
        let mut damaged = bytes.clone();
        damaged[at] = byte;
        assert!(Journal::read(&damaged[..], &ReadOptions::default()).is_err(), "at {at}");
    }
}

#[test]
fn journals_of_every_version_open_for_good() {
    let first = include_bytes!("../../tests/fixtures/version-1.journal");
    assert_restores(first);
    assert!(
        (0..first.len()).all(|cut| Journal::read(&first[..cut], &ReadOptions::default()).is_err())
    );
    assert_restores(include_bytes!("../../tests/fixtures/version-2.journal"));
}

#[test]
fn the_butterfly_counts_what_the_reference_does_and_survives_a_rewind() {
    for grid in [Grid::PLANE, Grid::torus(150, 150).unwrap()] {
        let (start, flipped, progress) =
            (gpu::named("acorn", 0, 0), CellPos::new(0, 1), Progress::default());
        let mut session = Session::starting_from(
            gpu::shared(),
            gpu::pattern(start.clone(), Rule::LIFE, grid).into(),
            &progress,
        )
        .unwrap();
        session.start_butterfly(flipped).unwrap();
        let mut twin = start.clone();
        twin.toggle(&[flipped].into_iter().collect());
        for generation in [0, 7, 900, 400] {
            session.seek(generation, &progress).unwrap();
            let [ours, mut difference] = [&start, &twin]
                .map(|cells| reference::advance(cells, &Rule::LIFE, grid, 0, generation));
            difference.toggle(&ours);
            assert_eq!(session.compare_futures().unwrap(), Some(difference.population()));
            assert_eq!(gpu::cells_of(session.board_mut()), ours);
        }
    }
}

#[test]
fn states_survive_undo_rewinding_and_the_journal() {
    let (progress, grid) = (Progress::default(), Grid::torus(60, 50).unwrap());
    let [cyclic, wars] = ["Cyclic14", "Star Wars"].map(|name| name.parse::<Rule>().unwrap());
    let soup = Soup { width: 60, height: 50, density: 0.9, seed: 3 };
    let origin = SoupSpec { soup, grid, rule: cyclic.clone(), has_all_states: true }.into();
    let mut session = Session::starting_from(gpu::shared(), origin, &progress).unwrap();
    let start = gpu::cells_of(session.board_mut());
    let after = |cells: &Cells, rule, steps| {
        gpu::advance(&gpu::pattern(cells.clone(), rule, grid), steps).cells
    };
    session.advance_to(20, &progress).unwrap();
    let patch = CellRect::new(0, 0, 9, 9).cells().collect::<Cells>().in_state(11);
    session.paint(&patch, true, &progress).unwrap();
    let mut painted = after(&start, cyclic.clone(), 20);
    patch.iter().for_each(|cell| painted.set_state(cell, 11));
    assert_eq!(gpu::cells_of(session.board_mut()), painted);
    session.advance_to(30, &progress).unwrap();
    session.begin_edit();
    session.set_rule(&wars, &progress).unwrap();
    session.advance_to(45, &progress).unwrap();
    let last = gpu::cells_of(session.board_mut());
    assert_eq!(last.highest_state(), 3);

    let bytes = journal_bytes(&[session.journal(false)]);
    let journal = Journal::read(&bytes[..], &ReadOptions::default()).unwrap();
    let mut restored = Session::new(gpu::shared()).unwrap();
    restored.restore(&journal, &progress).unwrap();
    assert_eq!(gpu::cells_of(restored.board_mut()), last);
    session.undo(&progress).unwrap();
    assert_eq!(gpu::cells_of(session.board_mut()), after(&painted, cyclic.clone(), 10));
    session.seek(7, &progress).unwrap();
    assert_eq!(gpu::cells_of(session.board_mut()), after(&start, cyclic, 7));
}

#[test]
fn the_butterfly_counts_cells_whose_states_differ() {
    let (progress, grid) = (Progress::default(), Grid::torus(80, 80).unwrap());
    let (rule, flipped) = ("Star Wars".parse::<crate::Rule>().unwrap(), CellPos::new(0, 0));
    let origin =
        Origin::soup(Soup { width: 80, height: 80, density: 0.25, seed: 2 }, grid, rule.clone());
    let mut session = Session::starting_from(gpu::shared(), origin, &progress).unwrap();
    let start = gpu::cells_of(session.board_mut());
    let mut twin = start.clone();
    twin.set_state(flipped, u8::from(!start.contains(flipped)));
    session.start_butterfly(flipped).unwrap();
    session.seek(30, &progress).unwrap();
    let [ours, theirs] =
        [start, twin].map(|it| gpu::advance(&gpu::pattern(it, rule.clone(), grid), 30).cells);
    let differing = grid.extent().cells().filter(|&at| ours.state(at) != theirs.state(at)).count();
    assert!(differing > 1);
    assert_eq!(session.compare_futures().unwrap(), Some(differing as u128));
}
