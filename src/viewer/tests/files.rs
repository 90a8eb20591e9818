//! A board's own file, and its name.

use super::{line, read_png, viewer, viewer_on};
use crate::render::camera::Pixels;
use crate::testing::gpu;
use crate::viewer::{ExportRequest, FilePurpose, Panel, Source, Tool, variants::*};

#[test]
fn saving_goes_to_the_board_s_own_file_and_the_title_says_if_it_has_changed() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    let path = folder.path().join("row.rle");
    std::fs::write(&path, "#CXRLE Pos=0,0\n3o!").unwrap();
    viewer.perform(Open(Source::File(path.clone())));
    assert_eq!([viewer.title(), viewer.board_name()], ["row.rle - Teem", "row.rle"]);
    viewer.perform(UseTool(Tool::Draw));
    viewer.drag((3, 0), (4, 0));
    assert_eq!(viewer.title(), "*row.rle - Teem");
    viewer.perform(Save);
    assert_eq!(
        (viewer.title(), crate::load(&path).unwrap().cells),
        ("row.rle - Teem".into(), line(5))
    );
    viewer.perform(Step);
    assert_eq!(viewer.title(), "*row.rle - Teem");

    viewer.perform(NewBlank);
    viewer.perform(Save);
    assert_eq!(
        (viewer.title(), viewer.appearance.panel),
        ("Untitled - Teem".into(), Some(Panel::Save))
    );
    viewer.perform(UseFile(FilePurpose::Save, folder.path().join("empty")));
    assert_eq!(viewer.title(), "empty.rle - Teem");
    viewer.perform(Undo);
    assert_eq!(viewer.title(), "*row.rle - Teem");
    assert_eq!(crate::load(&path).unwrap().cells, line(5));
}

#[test]
fn an_unsaved_board_is_offered_by_name_and_with_a_picture() {
    let home = tempfile::tempdir().unwrap();
    let (path, mut first) =
        (home.path().join("row.rle"), viewer_on(gpu::shared(), Some(home.path())));
    std::fs::write(&path, "#CXRLE Pos=0,0\n3o!").unwrap();
    first.perform(Open(Source::File(path)));
    first.perform(UseTool(Tool::Draw));
    first.drag((3, 0), (6, 0));
    first.shut_down();
    drop(first);

    let mut second = viewer_on(gpu::shared(), Some(home.path()));
    second.wait_until(|viewer| viewer.unsaved.items[0].summary.get().is_some());
    let board = &second.unsaved.items[0];
    let (journal, summary) = (board.path.clone(), board.summary.get().unwrap());
    let lit =
        summary.picture.as_ref().unwrap()[0].shades.iter().filter(|&&shade| shade > 0).count();
    assert_eq!((&*summary.name, lit), ("row.rle", 7));
    second.perform(Discard(journal.clone()));
    assert!(!journal.exists() && second.unsaved.items.is_empty());
}

#[test]
fn an_export_has_the_marks_that_the_window_shows() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    viewer.show(&line(3), crate::Grid::PLANE);
    let (path, death) = (folder.path().join("a.png"), viewer.palette().death.bytes());
    let request =
        ExportRequest { pixels: Pixels::new(2560, 1600), frames: 1, every: 1, frame_rate: 25 };
    let dying = [ToggleMarks, ToggleMarks].map(|command| {
        viewer.perform(command);
        viewer.perform(UseFile(FilePurpose::Export(request), path.clone()));
        read_png(&path).chunks(4).filter(|pixel| pixel[..3] == death).count()
    });
    // Two cells of 40 pixels a side, less their margins and their numbers.
    assert!((1800..2600).contains(&dying[0]) && dying[1] == 0, "{dying:?}");
}

#[test]
fn the_user_chooses_how_an_ambiguous_b0_file_is_read() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    let path = folder.path().join("odd.rle");
    std::fs::write(&path, "#CXRLE Pos=0,0 Gen=1\nx = 3, y = 1, rule = B017/S1:T8,8\n3o!").unwrap();
    for (answer, population) in [(0, 61), (1, 3)] {
        viewer.perform(Open(Source::File(path.clone())));
        viewer.perform(Answer(answer));
        assert_eq!((viewer.board.status.population, viewer.errors()), (population, String::new()));
    }
    viewer.perform(Save);
    assert_eq!(crate::load(&path).unwrap().cells, line(3));
}

#[test]
fn markings_are_on_offer_and_are_kept_once_they_are_shown() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    let marked =
        |body: &str| Source::Clipboard(format!("x = 3, y = 1, rule = LifeHistory\n{body}!"));
    viewer.perform(Open(marked("3A")));
    assert!(!viewer.is_available(&ShowMarkings.into()));
    viewer.perform(Open(marked("CDE")));
    assert_eq!((viewer.board.status.population, viewer.board.status.rule.states()), (2, 2));
    viewer.perform(ShowMarkings);
    assert_eq!(viewer.board.status.rule.to_string(), "LifeHistory");
    assert!(!viewer.is_available(&ShowMarkings.into()));
    let path = folder.path().join("marked.rle");
    viewer.perform(UseFile(FilePurpose::Save, path.clone()));
    assert!(std::fs::read_to_string(path).unwrap().ends_with("LifeHistory\nCDE!\n"));
}

#[test]
fn a_zip_of_several_patterns_asks_which_to_open() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    let path = folder.path().join("rows.zip");
    let mut archive = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    for length in 3..6 {
        archive
            .start_file(format!("{length}.rle"), zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut archive, format!("x = 9, y = 1\n{length}o!").as_bytes())
            .unwrap();
    }
    archive.finish().unwrap();
    viewer.perform(Open(Source::File(path)));
    let answers = &viewer.question.as_ref().unwrap().answers;
    assert_eq!(Vec::from_iter(answers.iter().map(|it| &it.label)), ["3.rle", "4.rle", "5.rle"]);
    viewer.perform(Answer(1));
    assert_eq!(viewer.board.status.population, 4);
}
