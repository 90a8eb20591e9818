//! Tests of a session. The first run seeded random commands against a model, which keeps every edit
//! and replays on the reference engine.

use crate::engine::{BoardError, Context, EngineKind};
use crate::io::format::ReadOptions;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use crate::session::UndoDirection::{Redo, Undo};
use crate::session::editor::Editor;
use crate::session::journal::{Journal, JournalWriter};
use crate::session::{Origin, Request, Session, SessionAction};
use crate::testing::{gpu, reference};

/// The whole board just after an edit.
#[derive(Clone, PartialEq)]
struct ModelState {
    generation: u64,
    cells: Cells,
    rule: Rule,
}

#[derive(Clone)]
struct Model {
    grid: Grid,
    states: Vec<ModelState>,
    generation: u64,
}

impl Model {
    fn now(&self) -> ModelState {
        let Self { grid, generation, .. } = *self;
        let last = self.states.iter().rfind(|state| state.generation <= generation).unwrap();
        let steps = generation - last.generation;
        let cells = reference::advance(&last.cells, &last.rule, grid, last.generation, steps);
        ModelState { generation, cells, rule: last.rule.clone() }
    }

    /// Makes an edit, and says whether it changed anything.
    fn edit(&mut self, change: impl FnOnce(&mut ModelState)) -> bool {
        let before = self.now();
        let mut after = before.clone();
        change(&mut after);
        let has_changed = after != before;
        if has_changed {
            self.states.retain(|state| state.generation <= self.generation);
            self.states.push(after);
        }
        has_changed
    }
}

fn session_of(origin: impl Into<Origin>) -> Session {
    Session::starting_from(gpu::shared(), origin.into(), &Progress::default()).unwrap()
}

fn torus_soup(width: u32, height: u32, density: f64, seed: u64, rule: &Rule) -> SoupSpec {
    let grid = Grid::torus(width.into(), height.into()).unwrap();
    Soup { width, height, density, seed }.on(grid, rule.clone())
}

fn edit(session: &mut Session) -> Editor<'_> {
    Editor::new(session, &Progress::default()).unwrap()
}

fn new_origin(random: &mut fastrand::Rng, grids: &[Grid]) -> (Origin, Model) {
    let grid = grids[random.usize(..grids.len())];
    let origin: Origin = if random.bool() {
        SoupSpec { grid, ..torus_soup(40, 30, 0.3, random.u64(..), &Rule::LIFE) }.into()
    } else {
        gpu::pattern(gpu::named("r-pentomino", 0, 0), Rule::LIFE, grid).into()
    };
    let cells = gpu::cells_of(&mut origin.build(gpu::shared(), &Progress::default()).unwrap());
    let states = vec![ModelState { generation: 0, cells, rule: Rule::LIFE }];
    (origin, Model { grid, states, generation: 0 })
}

/// With `switches_engines`, the board moves to a random engine between commands.
fn follow_the_model(context: &Context, seed: u64, history_budget: u64, switches_engines: bool) {
    let (mut random, progress) = (fastrand::Rng::with_seed(seed), Progress::default());
    let grids = [Grid::torus(40, 30).unwrap(), Grid::dead_edges(40, 30).unwrap(), Grid::PLANE];
    let (origin, mut model) = new_origin(&mut random, &grids);
    let mut session = Session::starting_from(context, origin, &progress).unwrap();
    session.set_history_budget(history_budget);
    let switch_engine = |session: &mut Session, random: &mut fastrand::Rng| {
        if switches_engines {
            let board = session.board();
            let able = EngineKind::ALL.iter().filter(|kind| kind.runs(board.rule(), board.grid()));
            let engine = *random.choice(Vec::from_iter(able)).unwrap();
            session.board_mut().switch_to(engine).unwrap();
            assert_eq!(session.board().engine(), engine);
        }
    };
    let (mut back, mut forward): (Vec<Model>, Vec<Model>) = Default::default();
    for command in 0..150 {
        let before = model.clone();
        let [x, y, width, height] = [-25..15, -20..10, 1..15, 1..15].map(|range| random.i64(range));
        let rect = CellRect::new(x, y, width, height);
        let cells: Cells = rect.cells().filter(|_| random.bool()).collect();
        let grid = model.grid;
        let on_board: Cells = cells.iter().filter_map(|cell| grid.wrap(cell)).collect();
        session.main.history.close_undo_step();
        switch_engine(&mut session, &mut random);
        let kind = random.u8(..14);
        let is_undoable = match kind {
            0..=2 => {
                let steps = random.u64(1..90);
                model.generation += steps;
                SessionAction::BeginRun.run(&mut session, &progress).unwrap();
                if switches_engines {
                    session.advance_to(model.generation - steps / 2, &progress).unwrap();
                    switch_engine(&mut session, &mut random);
                }
                session.advance_to(model.generation, &progress).unwrap();
                true
            }
            3 => {
                edit(&mut session).paint(&cells, true).unwrap();
                model.edit(|now| now.cells.add(&on_board))
            }
            4 => {
                edit(&mut session).paint(&cells, false).unwrap();
                model.edit(|now| now.cells.subtract(&on_board))
            }
            5 => {
                let cleared = rect.translated(CellPos::new(3, 2));
                edit(&mut session).replace(cleared, &cells).unwrap();
                model.edit(|now| {
                    now.cells.subtract(&cleared.cells().filter_map(|at| grid.wrap(at)).collect());
                    now.cells.add(&on_board);
                })
            }
            6 => {
                let chosen: Rule = ["B3/S23", "B36/S23"][random.usize(..2)].parse().unwrap();
                edit(&mut session).set_rule(chosen.clone()).unwrap();
                model.edit(|now| now.rule = chosen)
            }
            7 if random.bool() => {
                let origin;
                (origin, model) = new_origin(&mut random, &grids);
                session.open(origin, &progress).unwrap();
                true
            }
            7..=9 => {
                model.generation = if kind == 9 {
                    model.generation.saturating_sub(1)
                } else {
                    random.u64(..=session.main.timeline().furthest)
                };
                session.seek(model.generation, &progress).unwrap();
                false
            }
            _ => {
                let (from, to) =
                    if kind < 13 { (&mut back, &mut forward) } else { (&mut forward, &mut back) };
                session.undo(if kind < 13 { Undo } else { Redo }, &progress).unwrap();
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
        let expected = model.now();
        assert_eq!((actual.cells, actual.rule), (expected.cells, expected.rule), "{context}");
        let has_steps = [Undo, Redo].map(|way| session.main.history.undo.peek(way).is_some());
        assert_eq!(has_steps, [!back.is_empty(), !forward.is_empty()], "{context}");
    }
}

#[test]
fn random_commands_match_the_model() {
    (0..4).for_each(|seed| follow_the_model(gpu::shared(), seed, 1 << 20, false));
}

#[test]
fn they_still_match_with_few_checkpoints_or_none() {
    follow_the_model(gpu::shared(), 10, 10_000, false);
    follow_the_model(gpu::shared(), 11, 0, false);
}

#[test]
fn they_still_match_when_boards_choose_their_engines() {
    (20..23).for_each(|seed| follow_the_model(gpu::choosing(), seed, 1 << 20, false));
}

#[test]
fn they_still_match_when_the_engine_changes_in_mid_run() {
    follow_the_model(gpu::choosing(), 30, 1 << 20, true);
    follow_the_model(gpu::choosing(), 31, 10_000, true);
}

/// Returns a soup that had a stroke at generation 10 and HighLife from 20, and has run to 50.
fn edited_session() -> Session {
    let progress = Progress::default();
    let mut session = session_of(torus_soup(64, 48, 0.37, 5, &Rule::LIFE));
    session.set_history_budget(0);
    session.advance_to(10, &progress).unwrap();
    edit(&mut session).paint(&CellRect::centred(9, 1).cells().collect(), true).unwrap();
    session.advance_to(20, &progress).unwrap();
    edit(&mut session).set_rule("B36/S23".parse().unwrap()).unwrap();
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
    let mut far = session.main.timeline().at(1 << 40);
    session.open(Pattern::default().into(), &Progress::default()).unwrap();
    // With its end on the graph already, the replay goes straight there.
    far.timeline.graph.record(far.generation, 0);
    cancel_midway(|progress| session.open_at(&far, None, progress));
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
    session.live_board(&progress).unwrap();
    let reached = session.generation();
    assert!((300..1_000_000).contains(&reached));
    for generation in [reached, reached - 1, 7] {
        assert_eq!(session.board_at(1).generation(), session.generation());
        session.seek(generation, &progress).unwrap();
        for (board, start) in [&gun, &seeds].into_iter().enumerate() {
            let cells = gpu::cells_of(&mut session.board_at(board).board);
            assert_eq!(cells, gpu::advance(start, generation).cells, "board {board}");
        }
    }
}

#[test]
fn a_board_that_was_given_up_for_a_cancelled_one_comes_back_without_a_replay() {
    let (device, progress) = (gpu::own(Some(8 << 20)), Progress::default());
    let soup = |seed| Origin::from(torus_soup(4096, 4096, 0.4, seed, &Rule::LIFE));
    let mut session = Session::starting_from(&device, soup(1), &progress).unwrap();
    session.pause_checkpoints(true);
    session.advance_to(100, &progress).unwrap();
    let cells = gpu::cells_of(session.board_mut());
    // A board that does not fit is refused before it looks at this, and so the old one is released.
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(session.open(soup(2), &cancelled).is_err() && session.main.is_lost());
    // Any replay would stop at once.
    session.live_board(&cancelled).unwrap();
    assert_eq!((session.generation(), gpu::cells_of(session.board_mut())), (100, cells));
}

fn restored_from(bytes: &[u8]) -> Session {
    let mut session = Session::new(gpu::shared()).unwrap();
    let journal = Journal::read(bytes, &ReadOptions::default()).unwrap();
    journal.restore(&mut session, &Progress::default()).unwrap();
    session
}

fn assert_restores(journal: &[u8]) {
    let progress = Progress::default();
    let mut restored = restored_from(journal);
    let mut expected = edited_session();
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
    let mut journals = vec![Journal::of(&mut session, false)];
    session.seek(15, &progress).unwrap();
    edit(&mut session).paint(&gpu::named("acorn", 0, 0), true).unwrap();
    session.advance_to(40, &progress).unwrap();
    journals.push(Journal::of(&mut session, true));
    session.undo(Undo, &progress).unwrap();
    session.seek(50, &progress).unwrap();
    journals.push(Journal::of(&mut session, false));
    assert_restores(&journal_bytes(&journals));
    journals.push(Journal::of(&mut session, true));
    assert_restores(&journal_bytes(&journals));
}

#[test]
fn a_crash_in_the_middle_of_an_entry_costs_only_that_entry_and_damage_is_refused() {
    let bytes = journal_bytes(&[Journal::of(&mut edited_session(), true)]);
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
    // This is a mirrored gradient under an image, with one cell drawn on it.
    let mut shaped = restored_from(include_bytes!("../../tests/fixtures/version-3.journal"));
    let again = journal_bytes(&[Journal::of(&mut shaped, false)]);
    for session in [&mut shaped, &mut restored_from(&again)] {
        assert_eq!(session.board_mut().population().unwrap(), 457);
    }
}

#[test]
fn the_butterfly_counts_what_the_reference_does_and_survives_a_rewind() {
    let grids = [Grid::PLANE, Grid::torus(150, 150).unwrap()];
    let cases = [EngineKind::Gpu, EngineKind::Cpu].map(|engine| grids.map(|grid| (engine, grid)));
    for &(engine, grid) in cases.as_flattened() {
        let (start, flipped, progress) =
            (gpu::named("acorn", 0, 0), CellPos::new(0, 1), Progress::default());
        let origin = gpu::pattern(start.clone(), Rule::LIFE, grid).into();
        let context = gpu::shared().with_engine(engine);
        let mut session = Session::starting_from(&context, origin, &progress).unwrap();
        session.start_butterfly(flipped, &progress).unwrap();
        let mut twin = start.clone();
        twin.toggle(&[flipped].into_iter().collect());
        for generation in [0, 7, 900, 400] {
            session.seek(generation, &progress).unwrap();
            let [ours, mut difference] = [&start, &twin]
                .map(|cells| reference::advance(cells, &Rule::LIFE, grid, 0, generation));
            difference.toggle(&ours);
            assert_eq!(session.compare_with_twin().unwrap(), Some(difference.population()));
            assert_eq!(gpu::cells_of(session.board_mut()), ours);
        }
    }
}

#[test]
fn states_survive_undo_rewinding_and_the_journal() {
    let (progress, grid) = (Progress::default(), Grid::torus(60, 50).unwrap());
    let [cyclic, wars] = ["Cyclic14", "Star Wars"].map(|name| name.parse::<Rule>().unwrap());
    let soup = torus_soup(60, 50, 0.9, 3, &cyclic);
    let mut session = session_of(SoupSpec { has_all_states: true, ..soup });
    let start = gpu::cells_of(session.board_mut());
    let after = |cells: &Cells, rule, steps| {
        gpu::advance(&gpu::pattern(cells.clone(), rule, grid), steps).cells
    };
    session.advance_to(20, &progress).unwrap();
    let patch = CellRect::new(0, 0, 9, 9).cells().collect::<Cells>().in_state(11);
    edit(&mut session).paint(&patch, true).unwrap();
    let mut painted = after(&start, cyclic.clone(), 20);
    patch.iter().for_each(|cell| painted.set_state(cell, 11));
    assert_eq!(gpu::cells_of(session.board_mut()), painted);
    session.advance_to(30, &progress).unwrap();
    session.main.history.close_undo_step();
    edit(&mut session).set_rule(wars).unwrap();
    session.advance_to(45, &progress).unwrap();
    let last = gpu::cells_of(session.board_mut());
    assert_eq!(last.highest_state(), 3);

    let mut restored = restored_from(&journal_bytes(&[Journal::of(&mut session, false)]));
    assert_eq!(gpu::cells_of(restored.board_mut()), last);
    session.undo(Undo, &progress).unwrap();
    assert_eq!(gpu::cells_of(session.board_mut()), after(&painted, cyclic.clone(), 10));
    session.seek(7, &progress).unwrap();
    assert_eq!(gpu::cells_of(session.board_mut()), after(&start, cyclic, 7));
}

#[test]
fn the_butterfly_counts_cells_whose_states_differ() {
    let (progress, grid) = (Progress::default(), Grid::torus(80, 80).unwrap());
    let (rule, flipped) = ("Star Wars".parse::<crate::Rule>().unwrap(), CellPos::new(0, 0));
    let mut session = session_of(torus_soup(80, 80, 0.25, 2, &rule));
    let start = gpu::cells_of(session.board_mut());
    let mut twin = start.clone();
    twin.set_state(flipped, u8::from(!start.contains(flipped)));
    session.start_butterfly(flipped, &progress).unwrap();
    session.seek(30, &progress).unwrap();
    let [ours, theirs] =
        [start, twin].map(|it| gpu::advance(&gpu::pattern(it, rule.clone(), grid), 30).cells);
    let differing = grid.extent().cells().filter(|&at| ours.state(at) != theirs.state(at)).count();
    assert!(differing > 1);
    assert_eq!(session.compare_with_twin().unwrap(), Some(differing as u128));
}

#[test]
fn a_board_runs_on_while_its_checkpoint_is_read_back() {
    use super::checkpoints::Waiting;
    // This board is read back in two pieces, and each read-back is slow.
    let slow = gpu::device().with_readback_delay(std::time::Duration::from_millis(150));
    let context = crate::Context::from(&slow).with_engine(crate::EngineKind::Gpu);
    let soup = Soup { width: 8192, height: 8192, density: 0.5, seed: 1 };
    let origin = Origin::soup(soup, Grid::torus(8192, 8192).unwrap(), Rule::LIFE);
    let progress = Progress::default();
    let mut session = Session::starting_from(&context, origin, &progress).unwrap();
    session.pause_checkpoints(true);
    session.advance_to(24, &progress).unwrap();
    let expected = session.board_mut().counts().unwrap();

    let finish = session.board_mut().start_snapshot().unwrap().unwrap();
    session.take_checkpoint(Waiting::Forbidden).unwrap();
    assert!(session.main.history.checkpoints.is_pending());
    session.advance_to(48, &progress).unwrap();
    let timeline = session.main.timeline().clone();
    let checkpoint = session.main.history.checkpoints.nearest(&timeline, 30).unwrap();
    assert!(checkpoint.snapshot.has_same_cells(&finish().unwrap()));
    session.seek(24, &progress).unwrap();
    assert_eq!(session.board_mut().counts().unwrap(), expected);
}
