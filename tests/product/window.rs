//! The real window, with real keys and a real pointer under Xvfb, and under a Wayland compositor.

use crate::desktop::{Desktop, Process};
use crate::{succeeded, wait_for};
use std::process::Stdio;

impl Desktop {
    /// Starts on a paused blinker. No key waits for the frame that the last one asked for.
    fn do_a_golly_user_s_jobs(&self) {
        self.type_line("l", "glider");
        self.wait_for_cell(620, 400, false);
        self.type_line("ctrl+g", "400");
        self.type_line("ctrl+s", "flown");
        self.wait_for_file("flown.rle", "Pos=99,99 Gen=400");

        // A tap with no time between press and release, at the very start of the timeline.
        self.xdotool("mousemove 280 740 mousedown 1 mouseup 1 mousemove 900 500 key ctrl+s");
        self.wait_for_file("flown.rle", "Pos=-1,-1");
        self.type_line("ctrl+g", "0,0");
        self.xdotool("key ctrl+a shift+Right shift+Right shift+Down ctrl+s");
        self.wait_for_file("flown.rle", "Pos=1,0");
        self.wait_for_cell(680, 440, true);
        self.xdotool(
            "sleep 1 mousemove 680 420 mousedown 1 mousemove 580 480 mouseup 1 key ctrl+s",
        );
        self.wait_for_file("flown.rle", "Pos=-4,3");

        // The menu is centred beside the pointer, and Clear is its third row.
        self.xdotool("mousemove 580 480 click 3 sleep 1 mousemove 640 350 click 1 sleep 1");
        self.type_line("ctrl+k", "save");
        self.wait_for_file("flown.rle", "x = 0, y = 0");
    }
}

// A blank board has 20 pixels a cell, and the corner of cell (0, 0) in the middle of the window.
#[test]
fn drawing_stepping_copying_pasting_and_restoring_work_with_real_input() {
    let desktop = Desktop::new();
    let mut teem = desktop.open("--size 512 --soup 0.5");
    desktop.xdotool("key ctrl+n");
    // A stroke is refused while a board is slow to open.
    desktop.wait_for_title("Untitled - Teem");
    desktop.xdotool("mousemove 650 410 mousedown 1 mousemove 690 410 mouseup 1 mousemove 900 600");
    desktop.wait_for_cell(670, 410, true);
    desktop.wait_for_title("*Untitled - Teem");
    // The paste must wait for the copy, however soon it follows.
    desktop.xdotool("key --delay 0 ctrl+a ctrl+c ctrl+v");
    wait_for("the ghost", || (desktop.green_at(930, 610) > 60).then_some(()));
    desktop.xdotool("key Escape");
    desktop.wait_for_clipboard("Pos=0,0x = 3, y = 1, rule = B3/S233o!");
    desktop.xdotool("key Escape space");
    desktop.wait_for_cell(670, 390, true);
    desktop.xdotool("key b");
    desktop.wait_for_cell(670, 390, false);

    desktop.xdotool("key ctrl+v mousemove 470 310");
    wait_for("the ghost", || (desktop.green_at(490, 310) > 60).then_some(()));
    desktop.xdotool("key greater click 1 mousemove 900 600");
    desktop.wait_for_cell(470, 290, true);
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_cell(470, 290, false);

    desktop.xdotool("mousemove 670 410 mousedown 2 mousemove 770 510 mouseup 2 mousemove 900 600");
    desktop.wait_for_cell(790, 510, true);
    desktop.xdotool("mousemove 770 510 click --repeat 4 4 mousemove 900 300");
    desktop.wait_for_cell(822, 510, true);
    desktop.xdotool("key ctrl+q");
    assert_eq!(teem.exit_code(), Some(0));

    let _again = desktop.open("glider --paused");
    wait_for("the offer to restore", || (desktop.green_at(645, 64) > 20).then_some(()));
    desktop.xdotool("mousemove 600 125 click 1");
    desktop.wait_for_clipboard("x = 3, y = 1");
}

#[test]
fn searching_going_seeking_moving_and_saving_work_with_real_input() {
    let desktop = Desktop::new();
    let _teem = desktop.open("blinker --paused");
    desktop.wait_for_title("Blinker - Teem");
    desktop.do_a_golly_user_s_jobs();
    desktop.wait_for_title("flown.rle - Teem");
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_title("*flown.rle - Teem");
}

#[test]
fn a_tour_is_made_and_saved_and_then_clicked_through_and_filmed_elsewhere() {
    let maker = Desktop::new();
    let _teem = maker.open("blinker --paused");
    maker.xdotool("key ctrl+d space ctrl+d");
    maker.wait_for_cell(640, 380, true);
    maker.type_line("l", "block");
    maker.wait_for_title("Block - Teem");
    maker.xdotool("key ctrl+d sleep 1 mousemove 1050 415 click 1 sleep 1 type Still");
    maker.xdotool("sleep 1");
    maker.type_line("ctrl+s", "talk.toml");
    maker.wait_for_file("talk.toml", "caption = \"Still\"");

    let hall = Desktop::new();
    hall.home.write("moved.toml", &maker.home.read("talk.toml"));
    let _again = hall.open("moved.toml --paused");
    for (key, [x, y]) in [("Prior", [615, 400]), ("Next", [640, 375]), ("Prior", [615, 400])] {
        hall.xdotool(&format!("key {key}"));
        hall.wait_for_cell(x, y, true);
    }
    hall.xdotool("key Next Next");
    hall.wait_for_title("Block - Teem");
    hall.home.output("render --tour moved.toml --pixels 320x200 --fps 1 --out a.gif");
    let frames = crate::films::frames_of(&hall.home, "a.gif");
    let is_lit = |frame: usize| frames[frame][100 * 320 + 153] > 160;
    assert_eq!((frames.len(), is_lit(0), is_lit(9)), (15, true, false));
}

#[test]
fn the_window_fits_its_screen_at_any_scale() {
    for (width, height, scale) in [(1024, 768, "1"), (1920, 1080, "2")] {
        let desktop = Desktop::of_size(width, height);
        let mut teem = desktop.home.teem("block");
        let _teem = Process::start(
            teem.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", scale),
        );
        let query = "search --sync --onlyvisible --name Teem getwindowgeometry --shell";
        let geometry = succeeded(desktop.tool("xdotool", query).output().unwrap());
        for (name, side) in [("WIDTH=", width), ("HEIGHT=", height)] {
            let given: usize =
                geometry.lines().find_map(|line| line.strip_prefix(name)).unwrap().parse().unwrap();
            assert!((side * 8 / 10..side).contains(&given), "{geometry}");
        }
    }
}

#[test]
fn a_run_at_max_speed_ends_where_until_stable_does() {
    let (desktop, board) = (Desktop::new(), "--size 300 --soup 0.4 --seed 5");
    let mut teem = desktop.open(&format!("{board} --speed max"));
    let settled = desktop.home.json(&format!("run {board} --until-stable"))["generation"].clone();
    desktop.type_line("ctrl+s", "settled");
    wait_for("the pause", || {
        desktop.xdotool("key ctrl+s sleep 0.3");
        let saved = std::fs::read_to_string(desktop.home.path("settled.rle")).ok()?;
        saved.contains(&format!("Gen={settled}\n")).then_some(())
    });
    desktop.xdotool("key ctrl+q");
    assert_eq!(teem.exit_code(), Some(0));
}

#[test]
fn the_window_survives_being_shrunk_and_hidden_and_then_rests() {
    let desktop = Desktop::new();
    let teem = desktop.open("blinker --paused");
    desktop.xdotool("search --name Teem windowsize 1 1 sleep 0.5 windowunmap sleep 0.5 windowmap windowsize 1280 800 sleep 0.5 windowfocus");
    desktop.xdotool("key space");
    desktop.wait_for_cell(640, 380, true);
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", teem.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    wait_for("two seconds without CPU time", || {
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_secs(2));
        (ticks() == before).then_some(())
    });
}

#[test]
fn the_window_draws_and_takes_input_under_wayland() {
    let desktop = Desktop::new();
    let (home, runtime) = (&desktop.home, desktop.home.path(""));
    let inside_x11 = "--backend=x11-backend.so --use-pixman --width=1280 --height=800";
    let mut weston =
        desktop.tool("weston", &format!("{inside_x11} --shell=kiosk-shell.so --socket=teem-test"));
    let _compositor = Process::start(weston.env("XDG_RUNTIME_DIR", &runtime).stderr(Stdio::null()));
    wait_for("the compositor", || home.path("teem-test").exists().then_some(()));
    let mut teem = home.teem("blinker --paused");
    let mut teem =
        Process::start(teem.env("XDG_RUNTIME_DIR", &runtime).env("WAYLAND_DISPLAY", "teem-test"));
    desktop.wait_for_cell(620, 400, true);
    // Keys go to the window under the pointer. Weston can lose the keyboard if it is focused too.
    desktop.xdotool("mousemove 900 600 sleep 0.5 key space");
    desktop.wait_for_cell(640, 380, true);
    desktop.wait_for_cell(620, 400, false);
    desktop.xdotool("key b");
    desktop.do_a_golly_user_s_jobs();
    succeeded(
        home.command("sh").args(["-c", &format!("kill -INT {}", teem.0.id())]).output().unwrap(),
    );
    assert_eq!(teem.exit_code(), Some(130));
}

#[test]
fn a_timed_window_closes_itself_and_reports_the_board_that_run_gives() {
    let (desktop, board) = (Desktop::new(), "--size 700 --soup 0.4 --seed 5 --rule B34/S34");
    let mut teem =
        desktop.home.teem(&format!("{board} --speed max --view activity --seconds 3 --json"));
    let output = succeeded(teem.env("DISPLAY", &desktop.display).output().unwrap());
    let shown: serde_json::Value = serde_json::from_str(&output).unwrap();
    let run = desktop.home.json(&format!("run {board} --gens {}", shown["generation"]));
    for (key, value) in run.as_object().unwrap() {
        // The window always opens an adapter, and `run` only if its engine needs one.
        let may_differ = key == "step_seconds" || (key == "adapter" && value.is_null());
        assert!(shown[key] == *value || may_differ, "{key}: {shown}");
    }
    let rate = |key: &str| shown[key].as_f64().unwrap();
    assert!(rate("frames_per_second") > 0.0 && rate("step_seconds") > 0.0, "{shown}");
    assert!(
        (1.0..=rate("generation")).contains(&(3.0 * rate("generations_per_second"))),
        "{shown}"
    );
}

#[test]
fn a_plain_start_and_a_one_off_size_leave_the_stored_options_alone() {
    let (desktop, path) = (Desktop::new(), ".config/teem/settings.toml");
    std::fs::create_dir_all(desktop.home.path(".config/teem")).unwrap();
    desktop.home.write(path, "[new_board]\nwidth = 300\nheight = 200\n");
    for (arguments, size) in [("--paused", ":T300,200"), ("--size 90 --soup 0.3", ":T90,90")] {
        let mut teem = desktop.open(arguments);
        desktop.xdotool("key n sleep 1 key Return ctrl+s");
        desktop.xdotool("type soup.rle");
        desktop.xdotool("key Return");
        let saved =
            wait_for("the save", || std::fs::read_to_string(desktop.home.path("soup.rle")).ok());
        desktop.xdotool("key ctrl+q");
        assert_eq!(teem.exit_code(), Some(0));
        assert!(saved.contains(size), "{}", &saved[..200]);
        std::fs::remove_file(desktop.home.path("soup.rle")).unwrap();
        let stored = desktop.home.read(path);
        assert!(stored.contains("width = 300") && stored.contains("soup.rle"), "{stored}");
    }
}

#[cfg(debug_assertions)]
#[test]
fn a_device_lost_between_acquiring_and_presenting_is_replaced() {
    let desktop = Desktop::new();
    let mut teem = desktop.home.teem("blinker --paused");
    let mut teem =
        Process::start(teem.env("DISPLAY", &desktop.display).env("TEEM_LOSE_DEVICE", "lose"));
    desktop.wait_for_cell(620, 400, true);
    desktop.xdotool("search --name Teem windowfocus --sync key space");
    desktop.wait_for_cell(640, 380, true);
    desktop.home.write("lose", "");
    desktop.xdotool("mousemove 900 600");
    wait_for("the notice of recovery", || (desktop.green_at(645, 64) > 20).then_some(()));
    desktop.wait_for_cell(640, 380, true);
    desktop.xdotool("key space");
    desktop.wait_for_cell(620, 400, true);
    desktop.xdotool("key ctrl+q");
    assert_eq!((teem.exit_code(), desktop.home.path("lose").exists()), (Some(0), false));
}

#[cfg(debug_assertions)]
#[test]
fn no_compile_holds_up_the_window_or_a_frame() {
    let desktop = Desktop::new();
    desktop.home.write("hold", "");
    let mut teem = desktop.home.teem("blinker --paused");
    let mut teem =
        Process::start(teem.env("DISPLAY", &desktop.display).env("TEEM_HOLD_COMPILER", "hold"));
    for is_lit in [true, false, true] {
        wait_for("the glider", || ((desktop.green_at(620, 380) > 60) == is_lit).then_some(()));
    }
    desktop.xdotool("search --name Teem windowfocus --sync key space");
    std::fs::remove_file(desktop.home.path("hold")).unwrap();
    desktop.wait_for_cell(640, 380, true);

    // From far out the board takes another shader.
    desktop.home.write("hold", "");
    desktop.xdotool("key --repeat 4 bracketleft");
    desktop.wait_for_cell(640, 380, false);
    desktop.xdotool("sleep 1 key f");
    desktop.wait_for_cell(640, 380, true);
    std::fs::remove_file(desktop.home.path("hold")).unwrap();
    desktop.xdotool("key ctrl+q");
    assert_eq!(teem.exit_code(), Some(0));
}

#[cfg(debug_assertions)]
#[test]
fn frames_drawn_while_the_compiler_is_busy_take_no_more_memory() {
    let desktop = Desktop::new();
    let mut teem = desktop.home.teem("blinker --paused");
    let teem =
        Process::start(teem.env("DISPLAY", &desktop.display).env("TEEM_HOLD_COMPILER", "hold"));
    desktop.wait_for_cell(620, 400, true);
    desktop.home.write("hold", "");
    desktop.xdotool("search --name Teem windowfocus --sync key --repeat 5 bracketleft");
    desktop.wait_for_cell(620, 400, false);
    let [before, after] = [5, 20].map(|times| {
        desktop.xdotool(&format!("key --repeat {times} --delay 150 bracketleft bracketright"));
        teem.memory_kib("VmRSS").unwrap()
    });
    assert!(after < before + 16 * 1024, "{before} KiB, then {after} KiB");
}

#[test]
fn boards_side_by_side_can_be_saved_and_quit_after_a_cancelled_seek() {
    let desktop = Desktop::new();
    let tour = "[[stop]]\nboard.patterns = [['gosper-glider-gun', 0, 0]]\n\
                beside = [{ rule = 'B2/S' }]\nwait = true";
    desktop.home.write("side.toml", tour);
    let mut teem = desktop.open("side.toml");
    desktop.wait_for_title("side - Teem");
    desktop.type_line("ctrl+g", "1000000");
    desktop.xdotool("sleep 2 key Escape");
    desktop.type_line("ctrl+s", "stopped");
    desktop.wait_for_file("stopped.rle", "Gen=");
    assert!(!desktop.home.read("stopped.rle").contains("Gen=1000000"));
    desktop.xdotool("key ctrl+q");
    assert_eq!(teem.exit_code(), Some(0));
}

#[test]
fn quitting_asks_first_while_the_autosave_is_failing() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.home.path(".local/share/teem")).unwrap();
    desktop.home.write(".local/share/teem/autosave", "in the way");
    let mut teem = desktop.open("--size 40");
    desktop.wait_for_title("Untitled - Teem");
    desktop.xdotool("key F2 mousemove 500 250 click 1");
    desktop.wait_for_title("*Untitled - Teem");
    desktop.xdotool("key ctrl+q sleep 2");
    assert!(teem.0.try_wait().unwrap().is_none());
    // "Quit anyway" is the question's first button.
    let status = wait_for("the exit", || {
        desktop.xdotool("mousemove 490 428 click 1 sleep 0.5");
        teem.0.try_wait().unwrap()
    });
    assert_eq!(status.code(), Some(1));
}
