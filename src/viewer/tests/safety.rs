//! No edit is lost, and nothing hangs.

use super::{line, soup, viewer, viewer_on};
use crate::gpu::Tuning;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::render::camera::{PixelPos, Pixels};
use crate::session::{Request, Session, Speed};
use crate::testing::gpu;
use crate::viewer::tasks::Activity;
use crate::viewer::unsaved::Unsaved;
use crate::viewer::variants::*;
use crate::viewer::*;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn blank_at_home() -> (Viewer, TempDir) {
    let home = tempfile::tempdir().unwrap();
    let mut viewer = viewer_on(gpu::shared(), Some(home.path()));
    viewer.perform(NewBlank);
    (viewer, home)
}

fn stored(home: &Path, extension: &str) -> Option<PathBuf> {
    let mut files = std::fs::read_dir(home.join("autosave")).ok()?.map(|file| file.unwrap().path());
    let is_finished = |path: &Path| !path.file_name().unwrap().to_str().unwrap().starts_with('.');
    files.find(|path| is_finished(path) && path.extension().is_some_and(|found| found == extension))
}

/// Returns what the next start would restore if Teem crashed now.
fn after_a_crash(home: &Path) -> Option<Viewer> {
    let copy = tempfile::tempdir().unwrap();
    std::fs::copy(stored(home, "journal")?, copy.path().join("copy")).ok()?;
    let mut restored = viewer();
    restored.unsaved =
        Unsaved::new(vec![copy.path().join("copy")], &mut Vec::new(), &restored.tasks);
    restored.restore_latest();
    assert_eq!(restored.errors(), "");
    Some(restored)
}

/// Waits for the journal without giving the viewer under test a single frame.
fn wait_for_journal(home: &Path, has_it: impl Fn(&mut Viewer) -> bool) {
    viewer().wait_until(|_| after_a_crash(home).is_some_and(|mut restored| has_it(&mut restored)));
}

#[test]
fn a_drawing_ahead_of_the_saved_generation_stays_in_the_journal() {
    let (mut viewer, home) = blank_at_home();
    (0..5).for_each(|_| viewer.perform(Step));
    viewer.drag((0, 0), (6, 0));
    viewer.perform(StepBack);
    viewer.perform(UseFile(FilePurpose::Save, home.path().join("early.rle")));
    assert_eq!(viewer.shut_down(), [""; 0]);
    let mut restored = after_a_crash(home.path()).unwrap();
    restored.perform(Step);
    assert_eq!((restored.board.status.generation, restored.cells()), (5, line(7)));
}

#[test]
fn a_rule_change_is_journalled_until_a_file_holds_it() {
    let (mut viewer, home) = blank_at_home();
    let rule = "B36/S23".parse::<crate::Rule>().unwrap();
    viewer.execute(SetRule(rule.clone()));
    wait_for_journal(home.path(), |restored| restored.board.status.rule == rule);
    viewer.perform(UseFile(FilePurpose::Save, home.path().join("ruled.rle")));
    viewer.wait_until(|_| stored(home.path(), "journal").is_none());
    viewer.drag((0, 0), (2, 0));
    wait_for_journal(home.path(), |restored| {
        restored.cells() == line(3) && restored.board.status.rule == rule
    });
}

#[test]
fn saves_go_on_without_frames_and_the_last_one_stays() {
    let (mut viewer, home) = blank_at_home();
    let path = home.path().join("line.rle");
    viewer.perform(UseFile(FilePurpose::Save, path.clone()));
    for y in 0..3 {
        viewer.stroke((0, y), (4, y));
        viewer.execute(Save);
    }
    let population = || crate::load(&path).unwrap().cells.population();
    super::viewer().wait_until(|_| population() == 15 && stored(home.path(), "journal").is_none());
    viewer.finish_tasks();
    assert_eq!((population(), viewer.appearance.panel), (15, None));
}

#[test]
fn a_stroke_during_an_export_is_journalled_and_quitting_cancels_the_export() {
    let (mut viewer, home) = blank_at_home();
    let (path, pixels) = (home.path().join("endless.gif"), Pixels::new(32, 32));
    let endless = ExportRequest { pixels, frames: 1 << 40, every: 1, frame_rate: 25 };
    viewer.execute(UseFile(FilePurpose::Export(endless), path.clone()));
    viewer.wait_until(|viewer| viewer.tasks.iter().any(|task| task.progress.position().0 > 0));
    viewer.stroke((0, 0), (4, 0));
    wait_for_journal(home.path(), |restored| restored.cells() == line(5));
    assert!(try_to_quit(&mut viewer).unwrap().contains("An export is under way"));
    assert_eq!((viewer.shut_down(), path.exists()), (Vec::new(), false));
}

#[test]
fn an_edit_is_refused_while_it_would_wait_behind_slow_work() {
    let (mut viewer, _home) = blank_at_home();
    viewer.execute(Seek(1 << 60));
    viewer.wait_until(|viewer| viewer.tasks.iter().any(|task| task.is_slow()));
    viewer.stroke((0, 0), (4, 0));
    assert!(viewer.notices.shown[0].text.starts_with("Seeking is under way"));
    viewer.perform(Cancel);
    assert!(viewer.cells().is_empty());
}

#[test]
fn a_journal_that_cannot_be_written_is_reported_until_it_has_been() {
    let (mut viewer, home) = blank_at_home();
    std::fs::write(home.path().join("autosave"), "in the way").unwrap();
    viewer.drag((0, 0), (2, 0));
    viewer.wait_until(|viewer| viewer.autosave_faults().count() == 1);
    (0..9).for_each(|number| viewer.notices.inform(format!("Notice {number}")));
    viewer.perform(Cancel);
    assert!(viewer.autosave_faults().any(|fault| fault.contains("cannot keep your edits safe")));
    std::fs::remove_file(home.path().join("autosave")).unwrap();
    wait_for_journal(home.path(), |restored| restored.cells() == line(3));
    viewer.wait_until(|viewer| viewer.autosave_faults().count() == 0);
}

/// Returns the question that quitting asks, or `None` if the window is told to close.
fn try_to_quit(viewer: &mut Viewer) -> Option<String> {
    viewer.execute(Quit);
    let closes = viewer.window_requests.drain(..).any(|request| request == WindowRequest::Quit);
    assert_eq!(closes, viewer.question.is_none());
    viewer.question.as_ref().map(|question| question.text.clone())
}

#[test]
fn quitting_asks_while_edits_or_stops_are_not_reaching_the_disk() {
    let (mut viewer, home) = blank_at_home();
    std::fs::write(home.path().join("autosave"), "in the way").unwrap();
    // Quitting follows at once, before the autosave has had time to fail.
    viewer.stroke((0, 0), (2, 0));
    assert!(try_to_quit(&mut viewer).unwrap().contains("cannot keep your edits safe"));
    viewer.perform(Cancel);
    viewer.execute(UseFile(FilePurpose::Save, home.path().join("line.rle")));
    assert_eq!(try_to_quit(&mut viewer), None);

    viewer.execute(AddStop);
    assert!(try_to_quit(&mut viewer).unwrap().contains("cannot keep your stops safe"));
    viewer.execute(Answer(0));
    assert_eq!(viewer.window_requests, [WindowRequest::Quit]);
}

#[test]
fn quitting_stops_at_a_save_that_needs_another_name() {
    let (mut viewer, home) = blank_at_home();
    std::fs::write(home.path().join("notes.rle"), "3o!\nFound today.").unwrap();
    viewer.perform(Open(Source::File(home.path().join("notes.rle"))));
    viewer.execute(Save);
    viewer.execute(Quit);
    assert!(viewer.window_requests.is_empty() && viewer.appearance.panel == Some(Panel::Save));
}

#[test]
fn quitting_does_not_wait_for_work_that_cannot_be_interrupted() {
    struct Stuck(std::sync::mpsc::Receiver<()>);
    impl Request for Stuck {
        type Reply = ();
        fn run(self, _: &mut Session, _: &Progress) -> anyhow::Result<()> {
            Ok(self.0.recv()?)
        }
    }
    let (mut viewer, home) = blank_at_home();
    viewer.drag((0, 0), (2, 0));
    let (release, held) = std::sync::mpsc::channel();
    viewer.board.order(Activity::Loading, Stuck(held));
    assert_eq!((try_to_quit(&mut viewer), viewer.shut_down()), (None, Vec::new()));
    assert!(viewer.is_busy());
    assert_eq!(after_a_crash(home.path()).unwrap().cells(), line(3));
    release.send(()).unwrap();
}

#[test]
fn an_edit_after_a_failed_recovery_leaves_the_earlier_ones() {
    let (mut viewer, home) = blank_at_home();
    viewer.show(&Cells::new(), Grid::torus(4096, 4096).unwrap());
    viewer.perform(ZoomAbout(viewer.navigator.pixels.middle(), 100.0));
    viewer.perform(Seek(3));
    viewer.drag((0, 0), (2, 0));
    viewer.leave_device();
    viewer.move_to(gpu::own(Some(1 << 20)).gpu().unwrap(), "a test").unwrap();
    viewer.finish_tasks();
    viewer.drag((0, 5), (2, 5));
    assert!(viewer.errors().contains("of memory"), "{}", viewer.errors());
    viewer.shut_down();
    let mut restored = after_a_crash(home.path()).unwrap();
    assert_eq!((restored.board.status.generation, restored.cells()), (3, line(3)));
}

#[test]
fn a_large_pattern_is_written_ahead_and_a_click_adds_only_itself() {
    let (mut viewer, home) = blank_at_home();
    let grid = Grid::torus(11_000, 11_000).unwrap();
    let one_in_each_block = CellRect::centred(171, 171).cells();
    viewer.show(
        &one_in_each_block.map(|at| crate::CellPos::new(64 * at.x, 64 * at.y)).collect(),
        grid,
    );
    viewer.wait_until(|_| stored(home.path(), "ahead").is_some());
    let origin = std::fs::read(stored(home.path(), "ahead").unwrap()).unwrap();
    viewer.drag((100, 100), (100, 100));
    viewer.wait_until(|_| stored(home.path(), "journal").is_some());
    let journal = std::fs::read(stored(home.path(), "journal").unwrap()).unwrap();
    assert!(journal.starts_with(&origin) && journal.len() < origin.len() + 1000);
    assert_eq!(after_a_crash(home.path()).unwrap().cells(), viewer.cells());
}

#[test]
fn windows_store_only_what_the_user_changed_in_them() {
    let home = tempfile::tempdir().unwrap();
    let start = || viewer_on(gpu::shared(), Some(home.path()));
    let [mut first, mut second] = [start(), start()];
    first.preferences.settings.new_board.density = 0.2;
    second.preferences.use_for_now(NewBoard { width: 77, ..NewBoard::default() });
    second.preferences.settings.brush_size = 9;
    for (viewer, name) in [(&mut first, "first.rle"), (&mut second, "second.rle")] {
        viewer.perform(UseFile(FilePurpose::Save, home.path().join(name)));
    }
    [first, second].iter_mut().for_each(|viewer| assert_eq!(viewer.shut_down(), [""; 0]));
    let settings = start().preferences.settings;
    assert_eq!(settings.new_board, NewBoard { density: 0.2, ..NewBoard::default() });
    assert_eq!(settings.brush_size, 9);
    assert_eq!(
        settings.recent_files,
        ["second.rle", "first.rle"].map(|name| home.path().join(name))
    );
}

#[test]
fn a_scribble_from_far_out_ends_at_a_limit_that_is_said() {
    let (mut viewer, home) = blank_at_home();
    (0..13).for_each(|_| viewer.perform(ZoomOut));
    viewer.execute(UseTool(Tool::Spray));
    let at =
        |step: u32| PixelPos { x: 300.0 + f64::from(step % 40) * 15.0, y: 200.0 + f64::from(step) };
    viewer.execute(Press(Button::Primary, at(0)));
    (1..400).for_each(|step| viewer.execute(Move(at(step))));
    assert!(viewer.notices.shown[0].text.contains("at most about 491 million cells"));
    viewer.finish_tasks();
    assert!(viewer.board.status.population > 1_000_000);
    assert_eq!(viewer.shut_down(), [""; 0]);
    assert!(stored(home.path(), "journal").unwrap().metadata().unwrap().len() < 64 << 20);
}

#[test]
fn a_panic_in_stepping_stops_the_run_and_not_the_window() {
    let (context, home) = (gpu::own(None), tempfile::tempdir().unwrap());
    let mut viewer = viewer_on(&context, Some(home.path()));
    viewer.perform(NewBlank);
    viewer.drag((0, 0), (2, 0));
    // A workgroup of 0 makes the engine divide by zero.
    let device = context.gpu().unwrap();
    device.set_tuning(Tuning { workgroup: 0, ..device.tuning() });
    viewer.execute(RunOrPause);
    viewer.wait_until(|viewer| !viewer.playback.is_running);
    assert!(viewer.errors().contains("internal error"));
    assert_eq!(viewer.shut_down(), [""; 0]);
    assert_eq!(after_a_crash(home.path()).unwrap().cells(), line(3));
}

#[test]
fn quitting_cancels_the_tuning() {
    let home = tempfile::tempdir().unwrap();
    let mut viewer = viewer_on(&gpu::own(None), Some(home.path()));
    viewer.tuner.schedule(Some(super::folders_in(home.path())));
    viewer.tick(0.0);
    assert!(viewer.tasks.iter().any(|task| task.activity == Activity::Housekeeping));
    assert_eq!(viewer.shut_down(), [""; 0]);
    assert!(!home.path().join("adapters.json").exists(), "it ran to its end");
}

#[test]
fn at_the_memory_cap_a_step_back_is_one_generation_and_the_run_returns() {
    let mut viewer = viewer_on(&gpu::own(Some(2 << 20)), None);
    let soup = crate::Soup { width: 20, height: 20, density: 0.5, seed: 1 };
    let origin = crate::session::Origin::soup(soup, Grid::PLANE, "B2/S".parse().unwrap());
    viewer.begin_with(origin, None).unwrap();
    viewer.execute(SetSpeed(Speed::Max));
    let run_to_the_cap = |viewer: &mut Viewer| {
        viewer.execute(RunOrPause);
        viewer.wait_until(|viewer| !viewer.playback.is_running);
        (viewer.board.status.generation, viewer.cells())
    };
    let end = run_to_the_cap(&mut viewer);
    for back in 1..=3 {
        viewer.perform(StepBack);
        assert_eq!(viewer.board.status.generation, end.0 - back);
    }
    assert_eq!(run_to_the_cap(&mut viewer), end);
    viewer.perform(Seek(end.0 - 437));
    assert_eq!(run_to_the_cap(&mut viewer), end);
}

#[test]
fn a_save_that_cannot_hold_the_rule_or_the_grid_keeps_the_journal() {
    let torus = Grid::torus(40, 30).unwrap();
    for (rule, grid, name, is_kept) in [
        ("B36/S23", Grid::PLANE, "a.cells", true),
        ("B3/S23", torus, "a.cells", true),
        ("WireWorld", Grid::PLANE, "a.mc", true),
        ("B36/S23", torus, "a.lif", false),
    ] {
        let (mut viewer, home) = blank_at_home();
        let blank = gpu::pattern(Cells::new(), rule.parse().unwrap(), grid);
        viewer.begin_with(blank.into(), None).unwrap();
        viewer.drag((0, 0), (2, 0));
        viewer.perform(UseFile(FilePurpose::Save, home.path().join(name)));
        assert_eq!((viewer.shut_down(), home.path().join(name).exists()), (Vec::new(), true));
        assert_eq!(stored(home.path(), "journal").is_some(), is_kept, "{rule}{grid} in {name}");
    }
}

#[test]
fn a_board_too_large_for_a_checkpoint_is_replayed_as_a_task_that_can_be_cancelled() {
    /// Opens a board that fits only in place of the old one, and is cancelled while it loads.
    struct CancelledOpen;
    impl Request for CancelledOpen {
        type Reply = ();
        fn run(self, session: &mut Session, progress: &Progress) -> anyhow::Result<()> {
            session.set_history_budget(0);
            progress.cancel();
            Ok(session.open(soup(4096, 0.4, 2), progress)?)
        }
    }
    let mut viewer = viewer_on(&gpu::own(Some(8 << 20)), None);
    viewer.begin_with(soup(4096, 0.4, 1), None).unwrap();
    viewer.perform(Step);
    let cells = viewer.cells();
    viewer.board.order(Activity::Loading, CancelledOpen);
    viewer.wait_until(|viewer| viewer.tasks.iter().any(|it| it.activity == Activity::Replaying));
    viewer.finish_tasks();
    assert!(!viewer.board.status.is_lost);
    assert_eq!((viewer.board.status.generation, viewer.cells()), (1, cells));
}

#[test]
fn a_fill_or_a_paste_that_cannot_fit_is_refused_with_its_size() {
    let mut viewer = viewer_on(gpu::choosing(), None);
    viewer.show(&gpu::named("gosper-glider-gun", 0, 0), Grid::PLANE);
    viewer.perform(Seek(1 << 18));
    let population = viewer.board.status.population;
    viewer.perform(SelectAll);
    viewer.perform(FillAtRandom);
    let CellRect { width, height, .. } = viewer.selection.rect.unwrap();
    let errors = viewer.errors();
    assert!(
        errors.contains(&format!("{width}x{height} cells")) && errors.contains("MiB"),
        "{errors}"
    );
    assert_eq!(viewer.board.status.population, population);

    // One cell in each 8x8 square of a million cells a side.
    let nodes = String::from_iter(
        (4..=20).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))),
    );
    let mut viewer = super::viewer();
    viewer.perform(Stamp(Source::Clipboard(format!("[M2]\n*$\n{nodes}"))));
    viewer.drag((0, 0), (0, 0));
    assert!(viewer.errors().contains("needs 144 GiB"), "{}", viewer.errors());
}
