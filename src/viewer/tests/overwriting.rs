//! Saving never destroys what it cannot write again.

use super::{line, viewer};
use crate::viewer::{FilePurpose, Panel, Source, Viewer, variants::*};
use std::path::PathBuf;
use tempfile::TempDir;

const ROW: &str = "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n";
const WITH_TABLE: &str = "x = 2, y = 1, rule = Mine\nAB!\n@RULE Mine\n@TABLE\nn_states:3\n\
                          neighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,2\n";

struct Opened {
    viewer: Viewer,
    path: PathBuf,
    folder: TempDir,
}

impl Opened {
    fn file(name: &str, text: &str) -> Self {
        let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        std::fs::write(folder.path().join("other.rle"), "2o$2o!").unwrap();
        viewer.perform(Open(Source::File(path.clone())));
        assert_eq!(viewer.errors(), "");
        Self { viewer, path, folder }
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    #[track_caller]
    fn assert_save_is_refused(&mut self, reason: &str) {
        let before = self.text();
        self.viewer.perform(Save);
        let overwrite_problem = self
            .viewer
            .documents
            .own_files
            .overwrite_problem(&self.viewer.board.status)
            .expect(&before);
        assert!(overwrite_problem.contains(reason), "{overwrite_problem}");
        assert_eq!((self.viewer.appearance.panel, self.text()), (Some(Panel::Save), before));
    }
}

#[test]
fn a_file_that_holds_more_than_the_board_is_saved_under_another_name() {
    for (name, text, reason) in [
        ("history.rle", "x = 3, y = 1, rule = LifeHistory\nABC!", "marking states"),
        ("post.rle", "[code]3o![/code]\n[code]2o$2o![/code]", "its other patterns"),
        ("notes.rle", "3o!\nFound today.", "the text around its pattern"),
        ("table.rle", &format!("{WITH_TABLE}@ICONS\ncircles"), "description, comments or icons"),
        ("mcell.lif", "#MCell 4.20\n#SPEED 20\n#L 3A", "reads but does not write"),
        ("points.csv", "x,y\n0,0\n1,0\n", "reads but does not write"),
        ("grid.rle", ".O\nOO", "not in the format that its name stands for"),
    ] {
        let mut opened = Opened::file(name, text);
        opened.assert_save_is_refused(reason);
        let copy = opened.folder.path().join("copy.rle");
        opened.viewer.perform(UseFile(FilePurpose::Save, copy.clone()));
        opened.viewer.perform(Step);
        opened.viewer.perform(Save);
        assert_eq!((crate::load(copy).unwrap().generation, &*opened.text()), (1, text));
    }
}

#[test]
fn a_carried_table_is_saved_again_but_not_dropped_for_another_rule() {
    let mut opened = Opened::file("table.rle", WITH_TABLE);
    opened.viewer.perform(Save);
    assert!(opened.text().starts_with("#CXRLE") && opened.text().contains("@TABLE"));
    opened.viewer.perform(SetRule("B3/S23".parse().unwrap()));
    opened.assert_save_is_refused("its rule table");
}

#[test]
fn a_file_that_another_program_has_changed_is_not_written_over() {
    let mut opened = Opened::file("row.rle", ROW);
    // Teem's own saves are no such change, however quickly they follow each other.
    (0..3).for_each(|_| opened.viewer.execute(Save));
    opened.viewer.finish_tasks();
    assert_eq!(opened.viewer.appearance.panel, None);
    std::fs::write(&opened.path, "#C Edited elsewhere\n5o!").unwrap();
    opened.assert_save_is_refused("has changed");
}

#[test]
fn a_save_that_follows_an_open_does_not_put_the_new_board_in_the_old_file() {
    let mut opened = Opened::file("row.rle", ROW);
    opened.viewer.execute(NewBlank);
    opened.viewer.perform(Save);
    assert_eq!(crate::load(&opened.path).unwrap().cells, line(3));
    assert_eq!(opened.viewer.appearance.panel, Some(Panel::Save));
}

#[test]
fn a_tour_that_was_written_by_hand_keeps_its_comments_and_references() {
    for (text, reason) in [
        ("# My talk\n[[stop]]\nboard.grid = '3o!'\n", "its comments"),
        ("[[stop]]\nboard.file = 'other.rle'\n", "its references to other files"),
    ] {
        let mut opened = Opened::file("talk.toml", text);
        opened.viewer.perform(SaveTour);
        let overwrite_problem = opened.viewer.own_tour.file().unwrap().overwrite_problem().unwrap();
        assert!(overwrite_problem.contains(reason), "{overwrite_problem}");
        assert_eq!(
            (opened.viewer.appearance.panel, &*opened.text()),
            (Some(Panel::SaveTour), text)
        );
    }
    let mut plain = Opened::file("talk.toml", "[[stop]]\ncaption = '# 1'\nboard.grid = '3o!'\n");
    plain.viewer.perform(SaveTour);
    assert!(plain.text().starts_with("version = 2"));
}

#[test]
fn a_second_pattern_is_mentioned_on_opening_and_on_pasting() {
    let mut viewer = Opened::file("two.rle", "3o!\n2o$2o!").viewer;
    let is_mentioned = |viewer: &mut Viewer| {
        viewer.notices.shown.drain(..).any(|notice| notice.text.contains("second pattern"))
    };
    assert!(is_mentioned(&mut viewer));
    viewer.perform(Stamp(Source::Clipboard("3o!\n2o$2o!".into())));
    assert!(is_mentioned(&mut viewer));
}

#[test]
fn a_name_that_gets_its_extension_after_the_dialog_replaces_nothing_unasked() {
    let mut opened = Opened::file("row.rle", ROW);
    let (typed, other) =
        (opened.folder.path().join("other"), opened.folder.path().join("other.rle"));
    for (reply, population) in [(Cancel, 4), (Answer(0), 3)] {
        opened.viewer.perform(UseFile(FilePurpose::Save, typed.clone()));
        assert!(opened.viewer.question.as_ref().unwrap().text.contains("other.rle already exists"));
        opened.viewer.perform(reply);
        assert_eq!(crate::load(&other).unwrap().cells.population(), population);
        assert!(opened.viewer.question.is_none());
    }
}

#[test]
fn an_export_does_not_replace_the_board_s_own_file() {
    let mut opened = Opened::file("points.csv", "x,y\n0,0\n");
    opened.viewer.perform(UseFile(FilePurpose::Graph, opened.path.clone()));
    assert!(opened.viewer.errors().contains("came from it"));
    assert_eq!(opened.text(), "x,y\n0,0\n");
}
