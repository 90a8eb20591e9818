//! The overlay, driven by its labels.

use crate::life::geometry::Grid;
use crate::render::View;
use crate::session::Speed;
use crate::testing::gpu;
use crate::ui::Overlay;
use crate::viewer::tests::{line, viewer};
use crate::viewer::{Command, Tool, Viewer};
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::time::{Duration, Instant};

struct Window(Harness<'static, (Overlay, Viewer)>);

impl Window {
    fn showing(name: &str) -> Self {
        let mut viewer = viewer();
        viewer.show(&gpu::named(name, 0, 0), Grid::PLANE);
        let show = |ui: &mut egui::Ui, (overlay, viewer): &mut (Overlay, Viewer)| {
            overlay.show(ui.ctx(), viewer, 10.0)
        };
        let mut window = Self(
            Harness::builder()
                .with_size([1280.0, 800.0])
                .build_ui_state(show, (Overlay::default(), viewer)),
        );
        window.settle();
        window
    }

    fn viewer(&mut self) -> &mut Viewer {
        &mut self.0.state_mut().1
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            self.0.step();
            self.viewer().finish_tasks();
        }
    }

    fn click(&mut self, label: &str) {
        self.0
            .query_all_by_label(label)
            .find(|node| node.accesskit_node().role() != Role::Label)
            .expect(label)
            .click();
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    fn type_into(&mut self, field: usize, text: &str) {
        self.0.get_all_by_role(Role::TextInput).nth(field).unwrap().click();
        self.settle();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    fn wait_for(&mut self, text: &str) {
        let started = Instant::now();
        while self.0.query_all_by_label_contains(text).next().is_none() {
            assert!(started.elapsed() < Duration::from_secs(120), "\"{text}\" never appeared");
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
    }
}

#[test]
fn the_transport_buttons_and_keys_move_the_board() {
    let mut window = Window::showing("r-pentomino");
    ["Step", "Step", "Step", "Back"].into_iter().for_each(|label| window.click(label));
    assert_eq!(window.viewer().hub.status.generation, 2);
    // Space is one generation, even while a button has the focus.
    window.0.get_by_label("Reset").focus();
    window.settle();
    window.press(Key::Space);
    assert_eq!(window.viewer().hub.status.generation, 3);
    window.click("Reset");
    assert_eq!(window.viewer().cells(), gpu::named("r-pentomino", 0, 0));
    (0..20).for_each(|_| window.type_text("+"));
    assert_eq!(window.viewer().playback.speed, Speed::Max);
    window.click("Run");
    window.wait_for("Settled, with 6 flying away");
    window.click("Pause");
    window.click("Population graph");
    let status = &window.viewer().hub.status;
    assert!(status.generation.abs_diff(status.furthest / 2) < status.furthest / 10);
}

#[test]
fn clicks_on_the_overlay_never_draw() {
    let mut window = Window::showing("block");
    ["Draw", "Activity", "Fit"].into_iter().for_each(|label| window.click(label));
    window.0.get_by_label("Population").click();
    window.settle();
    let viewer = window.viewer();
    assert_eq!(
        (viewer.pointer.tool, viewer.appearance.view, viewer.hub.status.population),
        (Tool::Draw, View::Activity, 4)
    );
}

#[test]
fn a_new_soup_takes_its_size_and_seed_and_keys_stay_out_of_text_fields() {
    let mut window = Window::showing("block");
    window.viewer().preferences.settings.new_board.width = 300;
    window.click("Size, density and seed");
    window.type_into(0, "42");
    window.press(Key::Space);
    assert_eq!(window.viewer().hub.status.generation, 0);
    window.click("New soup");
    let status = &window.viewer().hub.status;
    assert_eq!((status.origin.seed(), status.grid), (Some(42), Grid::torus(300, 4096).unwrap()));
}

#[test]
fn the_rule_is_toggled_typed_and_refused_by_name() {
    let mut window = Window::showing("block");
    window.click("Rule: Life");
    window.0.get_all_by_role_and_label(Role::Button, "6").next().unwrap().click();
    window.wait_for("Rule: HighLife");
    window.type_into(0, "B2/S34H");
    window.press(Key::Enter);
    window.wait_for("hexagonal");
    assert_eq!(window.viewer().hub.status.rule.to_string(), "B36/S23");
}

#[test]
fn a_gate_from_the_library_answers_its_switches() {
    let mut window = Window::showing("block");
    window.click("Library");
    window.type_into(0, "not-gate");
    window.click(&crate::io::library::find("not-gate").unwrap().title);
    for (switch, output) in [("A = 0", false), ("A = 1", true)] {
        window.click(switch);
        window.viewer().perform(Command::Seek(600));
        assert_eq!(window.viewer().hub.status.gate_output, Some(output));
    }
}

#[test]
fn the_browser_finds_one_file_among_five_thousand_and_stamps_it() {
    let (mut window, folder) = (Window::showing("block"), tempfile::tempdir().unwrap());
    (1..=5000).for_each(|length| {
        std::fs::write(folder.path().join(format!("row-{length}.rle")), format!("{length}o!"))
            .unwrap()
    });
    window.viewer().preferences.settings.pattern_folders = vec![folder.path().into()];
    window.click("Library");
    assert!(window.0.query_all_by_label("Stamp").count() < 30, "rows out of view were built");
    window.type_into(0, "row-4321");
    window.wait_for("row-4321.rle");
    window.click("Stamp");
    assert_eq!(window.viewer().selection.ghost.as_ref().unwrap().cells.population(), 4321);
}

#[test]
fn files_are_saved_opened_and_dropped_and_errors_appear() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let (mut window, folder) = (Window::showing("glider"), tempfile::tempdir().unwrap());
    let path = folder.path().join("kept.rle");
    std::fs::write(&path, "#N Three in a row\n#CXRLE Pos=0,0\n3o!").unwrap();
    let submit = |window: &mut Window, panel: &str, path: &std::path::Path| {
        window.click(panel);
        window.type_text(path.to_str().unwrap());
        window.press(Key::Enter);
    };
    submit(&mut window, "Open", &folder.path().join("missing.rle"));
    window.wait_for("cannot load");
    submit(&mut window, "Open", &path);
    window.wait_for("Three in a row");
    window.click("Step");
    submit(&mut window, "Save", &path);
    assert_eq!(crate::load(&path).unwrap().generation, 0, "it was replaced without asking");
    window.click("Replace that file");
    assert_eq!(crate::load(&path).unwrap().generation, 1);

    std::fs::write(&path, "#CXRLE Pos=0,0\nx = 9, y = 1\n9o!").unwrap();
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    window.settle();
    assert_eq!(window.viewer().cells(), line(9));
}

#[test]
fn the_census_panel_lists_what_is_there() {
    let mut window = Window::showing("pulsar");
    window.click("Census");
    window.wait_for("at generation 0");
    window.click("pulsar");
    assert!(window.viewer().census.visiting.is_some());
}

#[test]
fn presenting_hides_the_cards_and_the_help_lists_every_key() {
    let mut window = Window::showing("block");
    window.press(Key::H);
    for command in Command::keyed() {
        let (_, purpose, keys) = command.describe();
        let keys =
            keys.join(", ").replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" });
        for text in [purpose, &keys] {
            assert!(window.0.query_all_by_label(text).next().is_some(), "{text} is not listed");
        }
    }
    window.press(Key::F11);
    assert!(window.0.query_by_label("Step").is_none());
    let mut keys: Vec<&str> =
        Command::keyed().iter().flat_map(|command| command.describe().2).copied().collect();
    let all = keys.len();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), all, "two commands share a key");
}
