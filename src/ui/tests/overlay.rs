//! Tests that operate the overlay through its accessibility labels.

use crate::life::geometry::Grid;
use crate::render::View;
use crate::session::Speed;
use crate::testing::gpu;
use crate::ui::icons;
use crate::ui::overlay::Overlay;
use crate::viewer::tests::{line, viewer};
use crate::viewer::{Command, Panel, Tool, Viewer, variants::*};
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use std::time::{Duration, Instant};

struct Window(Harness<'static, (Overlay, Viewer)>);

impl Window {
    fn display(name: &str) -> Self {
        let mut viewer = viewer();
        viewer.show(&gpu::named(name, 0, 0), Grid::PLANE);
        let show = |ui: &mut egui::Ui, (overlay, viewer): &mut (Overlay, Viewer)| {
            // A font becomes usable in the frame after it is set.
            match ui.ctx().cumulative_frame_nr() {
                0 => icons::install(ui.ctx()),
                _ => overlay.show(ui.ctx(), viewer, 10.0),
            }
        };
        let builder = Harness::builder().with_size([1280.0, 800.0]);
        let mut window = Self(builder.build_ui_state(show, (Overlay::default(), viewer)));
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
        let is_control = |node: &Node<'_>| node.accesskit_node().role() != Role::Label;
        self.0.query_all_by_label(label).find(is_control).expect(label).click();
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    fn type_into(&mut self, field: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, field).click();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn search(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::K);
        self.type_text(text);
        self.press(Key::Enter);
    }

    fn has(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn wait_for(&mut self, text: &str) {
        let started = Instant::now();
        while !self.has(text) {
            assert!(started.elapsed() < Duration::from_secs(120), "\"{text}\" never appeared");
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
    }
}

#[test]
fn the_transport_buttons_and_keys_move_the_board() {
    let mut window = Window::display("r-pentomino");
    ["Step", "Step", "Step", "Back"].into_iter().for_each(|label| window.click(label));
    assert_eq!(window.viewer().board.status.generation, 2);
    // Space steps one generation, even while a button has the focus.
    window.0.get_by_label("Reset").focus();
    window.settle();
    window.press(Key::Space);
    assert_eq!(window.viewer().board.status.generation, 3);
    window.click("Reset");
    assert_eq!(window.viewer().cells(), gpu::named("r-pentomino", 0, 0));
    (0..20).for_each(|_| window.type_text("+"));
    assert_eq!(window.viewer().playback.speed, Speed::Max);
    window.click("Run");
    window.wait_for("Settled at generation 1,103, 6 ships leaving");
    window.settle();
    window.click("Timeline");
    let status = &window.viewer().board.status;
    assert!(status.generation.abs_diff(status.furthest / 2) < status.furthest / 10);
    window.wait_for("alive");
}

#[test]
fn clicks_on_the_overlay_never_draw_and_nothing_shifts_with_the_tool() {
    let mut window = Window::display("block");
    let places = |window: &Window| {
        ["Undo", "Fit", "Run", "Library", "Spray"].map(|label| window.0.get_by_label(label).rect())
    };
    let before = places(&window);
    for label in ["Select", "Butterfly", "Spray", "Draw", "Activity", "Fit"] {
        window.click(label);
        assert_eq!(places(&window), before, "after {label}");
    }
    window.0.get_by_label("Life · endless board · 4 alive").click();
    window.settle();
    let viewer = window.viewer();
    assert_eq!((viewer.pointer.tool, viewer.appearance.view), (Tool::Draw, View::Activity));
    assert_eq!(viewer.board.status.population, 4);
}

#[test]
fn a_new_board_takes_its_size_seed_and_rule_and_keys_stay_out_of_text_fields() {
    let mut window = Window::display("block");
    ["New board", "1k", "Dead"].into_iter().for_each(|label| window.click(label));
    assert!(window.has("Takes 3"), "a third of a mebibyte");
    window.type_into("Seed", "4x");
    window.wait_for("A seed is a whole number");
    window.type_into("Seed", "42");
    window.press(Key::Space);
    assert_eq!(window.viewer().board.status.generation, 0);
    window.type_into("Rule", "B36/S23");
    window.click("Create");
    let status = &window.viewer().board.status;
    assert_eq!(status.origin.seed(), Some(42));
    assert_eq!(status.grid, Grid::dead_edges(1024, 1024).unwrap());
    window.wait_for("HighLife · 1.05 million cells");
}

#[test]
fn the_rule_is_toggled_typed_refused_by_name_and_started_from_a_preset() {
    let mut window = Window::display("block");
    window.click("Rules");
    window.0.get_all_by_role_and_label(Role::Button, "6").next().unwrap().click();
    window.wait_for("HighLife · endless board · 4 alive");
    window.type_into("Rule", "B4/S345L");
    window.press(Key::Enter);
    window.wait_for("triangular");
    assert_eq!(window.viewer().board.status.rule.to_string(), "B36/S23");
    window.0.get_by_label("Maze").hover();
    window.settle();
    window.click("Apply to this board");
    window.wait_for("Maze · endless board · 4 alive");
    window.click("Anneal");
    window.wait_for("Anneal · 16.8 million cells");
}

#[test]
fn the_census_says_where_it_does_not_apply() {
    let mut window = Window::display("block");
    window.viewer().perform(SetRule("WireWorld".parse().unwrap()));
    window.click("Census");
    window.wait_for("WireWorld has 4 states");
}

#[test]
fn the_search_finds_every_command_by_its_name_and_runs_it() {
    let mut window = Window::display("block");
    window.viewer().perform(SelectAll);
    window.press_with(Modifiers::COMMAND, Key::K);
    for command in Command::by_topic().into_iter().flat_map(|topic| topic.commands) {
        let label = command.describe().label;
        assert!(!label.is_empty(), "{command:?}");
        if window.viewer().is_available(&command) && !["Search", "Cancel"].contains(&label) {
            window.type_into("Search commands, rules, tours and patterns", label);
            let is_in_prompt = |node: &Node<'_>| node.rect().width() > 500.0;
            assert!(window.0.query_all_by_label(label).any(|node| is_in_prompt(&node)), "{label}");
        }
    }
    window.press(Key::Escape);
    ["trails", "ember", "77", "help"].into_iter().for_each(|text| window.search(text));
    let viewer = window.viewer();
    assert_eq!(viewer.appearance.view, View::Trails);
    assert_eq!(&*viewer.preferences.settings.palette, "ember");
    assert_eq!((viewer.board.status.generation, viewer.appearance.panel), (77, Some(Panel::Help)));
}

#[test]
fn the_library_opens_on_showpieces_and_ranks_an_exact_name_first() {
    let mut window = Window::display("block");
    window.press(Key::L);
    assert!(crate::io::library::showpieces().take(9).all(|entry| window.has(&entry.title)));
    for name in ["Glider", "Ship", "Boat"] {
        window.type_text(name);
        window.press(Key::Enter);
        assert_eq!(window.viewer().board_name(), name);
        window.press(Key::L);
    }
}

#[test]
fn a_right_click_offers_what_applies_there() {
    let mut window = Window::display("block");
    let right_click = |window: &mut Window, x: f32| {
        let pos = egui::pos2(x, 400.0);
        window.0.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Secondary, Modifiers::NONE);
            window.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        window.settle();
    };
    right_click(&mut window, 900.0);
    assert!(window.has("Cell 13, 0") && !window.has("Deselect"));
    window.click("Select all");
    window.wait_for("2 × 2\n4 alive");
    right_click(&mut window, 640.0);
    window.click("Count its objects");
    window.wait_for("1 object in the selection");
}

#[test]
fn everything_that_can_be_operated_has_a_name_for_a_screen_reader() {
    use Panel::*;
    let mut window = Window::display("block");
    let toggled = |label| window.0.get_by_label(label).accesskit_node().toggled();
    assert_eq!(["Cells", "Age", "Run"].map(toggled), [Some(true.into()), Some(false.into()), None]);
    window.viewer().perform(SelectAll);
    window.viewer().perform(AddStop);
    for panel in [
        Tours,
        Stops,
        SaveTour,
        FilmTour,
        Library,
        NewBoard,
        Rules,
        Census,
        Look,
        Open,
        Save,
        Export,
        Search,
        GoTo,
        Compare,
        RuleGallery,
        Sweep,
    ] {
        window.viewer().perform(Toggle(panel));
        window.settle();
        use Role::{Button, CheckBox, ComboBox, Slider, SpinButton, TextInput};
        for role in [Button, TextInput, Slider, SpinButton, ComboBox, CheckBox] {
            for node in window.0.query_all_by_role(role) {
                let label = node.accesskit_node().label().unwrap_or_default();
                let is_icon = |symbol: char| ('\u{e000}'..='\u{f8ff}').contains(&symbol);
                assert!(!label.is_empty() && !label.contains(is_icon), "{panel:?}: {node:?}");
            }
        }
    }
}

#[test]
fn a_gate_from_the_library_answers_its_switches() {
    let mut window = Window::display("block");
    window.click("Library");
    window.type_text("not-gate");
    window.click(&crate::io::library::find("not-gate").unwrap().title);
    for (switch, output) in [("A = 0", false), ("A = 1", true)] {
        window.click(switch);
        window.viewer().perform(Seek(600));
        assert_eq!(window.viewer().board.status.gate_outputs, [Some(output)]);
    }
}

#[test]
fn the_browser_finds_one_file_among_five_thousand_and_stamps_it() {
    let (mut window, folder) = (Window::display("block"), tempfile::tempdir().unwrap());
    for length in 1..=5000 {
        let path = folder.path().join(format!("row-{length}.rle"));
        std::fs::write(path, format!("{length}o!")).unwrap();
    }
    window.viewer().preferences.settings.pattern_folders = vec![folder.path().into()];
    window.click("Library");
    window.type_text("row-");
    window.wait_for("row-1.rle");
    let rows = window.0.query_all_by_label_contains("Stamp").count();
    assert!(rows < 30, "rows out of view were built");
    window.type_text("4321");
    window.wait_for("row-4321.rle");
    window.click("Stamp it onto this board");
    assert_eq!(window.viewer().selection.paste.as_ref().unwrap().cells.population(), 4321);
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
    let (mut window, folder) = (Window::display("glider"), tempfile::tempdir().unwrap());
    let path = folder.path().join("kept.rle");
    std::fs::write(&path, "#N Three in a row\n#CXRLE Pos=0,0\n3o!").unwrap();
    let submit = |window: &mut Window, panel: &str, path: &std::path::Path| {
        window.click("File");
        window.click(panel);
        window.type_text(path.to_str().unwrap());
        window.press(Key::Enter);
    };
    submit(&mut window, "Open", &folder.path().join("missing.rle"));
    window.wait_for("cannot load");
    submit(&mut window, "Open", &path);
    window.wait_for("Three in a row");
    window.click("Step");
    submit(&mut window, "Save as", &folder.path().join("nowhere/kept"));
    window.wait_for("cannot save");
    let field = window.0.get_by_role(Role::TextInput);
    assert!(field.is_focused() && field.value().unwrap().ends_with("nowhere/kept"));
    window.press(Key::Escape);
    submit(&mut window, "Save as", &path.with_extension(""));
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
    let mut window = Window::display("pulsar");
    window.click("Census");
    window.wait_for("at generation 0");
    window.click("pulsar");
    assert!(window.viewer().census.visiting.is_some());
}

#[test]
fn presenting_hides_the_cards_and_the_help_lists_every_key() {
    let mut window = Window::display("block");
    window.press(Key::H);
    for command in Command::keyed() {
        let (purpose, keys) = (command.describe().purpose, command.describe().keys);
        let keys = crate::ui::action::key_text(&keys.join(", "));
        for text in [purpose, &keys] {
            assert!(window.0.query_all_by_label(text).next().is_some(), "{text} is not listed");
        }
    }
    assert!(window.has("exactly 3 live neighbours"));
    window.press(Key::F11);
    assert!(window.0.query_by_label("Step").is_none());
    let mut keys: Vec<&str> =
        Command::keyed().iter().flat_map(|command| command.describe().keys).copied().collect();
    let all = keys.len();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), all, "two commands share a key");
}

#[test]
fn a_fitted_board_is_clear_of_the_bars_and_of_a_panel() {
    let mut window = Window::display("glider");
    window.viewer().show(&line(3), Grid::dead_edges(900, 500).unwrap());
    for (panel, right) in [(None, 1270.0), (Some("Rules"), 900.0)] {
        panel.into_iter().for_each(|panel| window.click(panel));
        window.settle();
        let viewer = window.viewer();
        let [first, last] = [viewer.pixel_of(-450, -250), viewer.pixel_of(449, 249)];
        assert!(first.x > 60.0 && first.y > 60.0 && last.y < 655.0, "{first:?} {last:?}");
        assert!((right - 120.0..right).contains(&last.x), "{last:?}");
    }
}

#[test]
fn the_key_follows_the_view_and_the_twisted_edges_are_one_click_deeper() {
    let mut window = Window::display("glider");
    assert!(window.has("Alive") && !window.has("Changing"));
    window.click("Activity");
    assert!(window.has("Changing"));
    window.click("New board");
    assert!(!window.has("Klein bottle"));
    ["256", "Gradient", "D2", "More…", "Klein bottle", "Create"]
        .into_iter()
        .for_each(|it| window.click(it));
    assert_eq!(window.viewer().board_name(), "256x256 D2 gradient at 100%");
    assert!(window.viewer().board.status.grid.twist().is_some());
}

#[test]
fn a_new_board_takes_its_density_and_proportions_from_an_image() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.png");
    image::GrayImage::from_pixel(40, 10, image::Luma([255])).save(&path).unwrap();
    let mut window = Window::display("glider");
    ["New board", "256", "Image"].into_iter().for_each(|label| window.click(label));
    assert!(window.has("Choose an image first"));
    window.type_into("Image file", path.to_str().unwrap());
    window.press(Key::Enter);
    window.click("Create");
    assert_eq!(window.viewer().board_name(), "256x64 image soup at 50%");
}

#[test]
fn the_lexicon_is_reached_from_the_library_and_from_the_census() {
    if !crate::io::collection::tests::is_installed() {
        return;
    }
    let mut window = Window::display("beehive");
    window.viewer().perform(TakeCensus);
    window.viewer().perform(Visit("xs6_696".into()));
    window.settle();
    window.click("Look it up");
    assert!(window.has("second most common") && window.has("Stephen Silver"));
    window.press(Key::L);
    window.type_text("boat-bit");
    window.click("boat-bit");
    window.click("Open its pattern");
    window.wait_for("26 alive");
    window.click("Details");
    assert!(window.has("A binary digit"));
}

#[test]
fn a_board_is_renamed_in_its_details() {
    let mut window = Window::display("glider");
    window.click("Details");
    window.click("Edit the name and comments");
    window.click("Comments");
    window.type_text("Seen on Tuesday.");
    window.click("Keep");
    window.wait_for("Seen on Tuesday.");
    assert!(window.viewer().board.status.notes().comments.concat().contains("Seen on Tuesday."));
}

#[test]
fn a_stop_s_end_and_labels_are_set_in_the_editor() {
    let mut window = Window::display("glider");
    window.viewer().perform(AddStop);
    window.settle();
    window.0.get_by_role_and_label(Role::CheckBox, "Run").click();
    window.settle();
    ["until", "Add a label"].into_iter().for_each(|label| window.click(label));
    window.type_into("Label", "here");
    let stop = window.viewer().own_tour.editor.tour().stops[0].clone();
    assert_eq!((stop.narration.until, &*stop.display.labels[0].0), (Some(300), "here"));
    assert_eq!(window.viewer().annotations().labels, stop.display.labels);
}
