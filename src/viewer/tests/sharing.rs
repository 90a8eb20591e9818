//! Notes, forum posts and pictures.

use super::{display, line, read_png, viewer, viewer_on};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Notes;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::ExportFormat;
use crate::session::Speed;
use crate::testing::gpu;
use crate::viewer::{ExportRequest, FilePurpose, Source, WindowRequest, variants::*};

fn notes() -> Notes {
    Notes {
        name: Some("Zoë's gun".into()),
        author: None,
        comments: vec!["One".into(), "Two".into()],
    }
}

#[test]
fn edited_notes_hold_at_every_generation_and_are_undone_and_saved() {
    let (mut viewer, folder) = (display(&line(3), Grid::PLANE), tempfile::tempdir().unwrap());
    viewer.perform(Seek(9));
    viewer.perform(SetNotes(notes()));
    assert_eq!(viewer.title(), "*Zoë's gun - Teem");
    viewer.perform(Undo);
    assert_eq!(viewer.title(), "Untitled - Teem");
    viewer.perform(Redo);
    viewer.perform(Reset);
    let path = folder.path().join("a.rle");
    viewer.perform(UseFile(FilePurpose::Save, path.clone()));
    assert_eq!(
        (crate::load(path).unwrap().notes, viewer.title()),
        (notes(), "a.rle - Teem".into())
    );
}

#[test]
fn edited_notes_that_were_never_saved_are_restored() {
    let home = tempfile::tempdir().unwrap();
    let mut viewer = viewer_on(gpu::shared(), Some(home.path()));
    viewer.perform(NewBlank);
    viewer.perform(SetNotes(notes()));
    assert!(viewer.shut_down().is_empty());
    drop(viewer);
    let mut next = viewer_on(gpu::shared(), Some(home.path()));
    next.restore_latest();
    assert_eq!(next.board.status.notes(), notes());
}

#[test]
fn a_forum_post_opens_at_the_view_and_speed_that_it_was_copied_from() {
    let mut viewer = display(&gpu::named("glider", 100, 50), Grid::PLANE);
    viewer.perform(SetNotes(notes()));
    viewer.perform(SetSpeed(Speed::Limited(240.0)));
    let view = Camera::on_cell(CellPos::new(107, 47), 12.0);
    viewer.navigator.fly_between(view, view, 0.0);
    viewer.perform(CopyForForum);
    let post = viewer.copied_text();
    assert!(post.ends_with("#C [[ X 7 Y -3 ZOOM 12 GPS 60 STEP 4 ]]\n"), "{post}");

    let mut reader = super::viewer();
    reader.perform(Open(Source::Clipboard(post)));
    let camera = reader.navigator.camera;
    assert_eq!((camera.centre.cell(), camera.zoom as f32), (CellPos::new(7, -3), 12.0));
    assert_eq!((reader.playback.speed, reader.playback.is_running), (Speed::Limited(240.0), false));
    assert_eq!(reader.board.status.notes().comments[..2], notes().comments);
    assert_eq!(
        (reader.board_name(), reader.cells()),
        ("Zoë's gun".into(), gpu::named("glider", 0, 0))
    );
}

#[test]
fn a_script_with_waypoints_plays_as_a_tour_and_its_other_commands_are_listed() {
    let mut viewer = viewer();
    let post = "x = 3, y = 1\n3o!\n#C [[ THEME 6 PAUSE 99 \"Wait\" T 8 ZOOM 4 ]]";
    viewer.perform(Open(Source::Clipboard(post.into())));
    assert!(
        viewer.tour.as_ref().unwrap().tour.stops.iter().any(|it| it.narration.caption == "Wait")
    );
    assert!(viewer.notices.shown.iter().any(|notice| notice.text.contains("passed over THEME")));
}

#[test]
fn the_copied_picture_and_the_preview_are_what_an_export_gives() {
    let (mut viewer, folder) = (display(&line(3), Grid::PLANE), tempfile::tempdir().unwrap());
    viewer.perform(CopyPicture);
    let Some(WindowRequest::CopyPicture(copied)) = viewer.window_requests.pop() else { panic!() };
    viewer.execute(PreviewExport(Pixels::new(700, 300)));
    viewer.wait_until(|it| it.documents.export_preview.is_some());
    let preview = viewer.documents.export_preview.clone().unwrap();
    assert_eq!((copied.pixels, preview.pixels), (viewer.navigator.window, Pixels::new(350, 150)));
    for picture in [&copied, &preview] {
        let path = folder.path().join("a.png");
        let request = ExportRequest::timed(picture.pixels, ExportFormat::Png, 1.0, 1.0);
        viewer.perform(UseFile(FilePurpose::Export(request), path.clone()));
        assert!(read_png(&path) == picture.rgba);
    }
    assert!(!viewer.needs_export_preview(Pixels::new(700, 300)));
    viewer.perform(Step);
    assert!(viewer.needs_export_preview(Pixels::new(700, 300)));
}

#[test]
fn a_film_keeps_the_speed_of_the_board() {
    for (format, rate, expected) in [
        (ExportFormat::Mp4, 60.0, (150, 2, 30)),
        (ExportFormat::Gif, 60.0, (100, 3, 20)),
        (ExportFormat::Gif, 4.0, (20, 1, 4)),
        (ExportFormat::Mp4, 3e6, (150, 100_000, 30)),
    ] {
        let ExportRequest { frames, every, frame_rate, .. } =
            ExportRequest::timed(Pixels::new(8, 8), format, 5.0, rate);
        assert_eq!((frames, every, frame_rate), expected);
    }
}
