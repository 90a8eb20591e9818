use crate::{Home, succeeded};
use serde_json::json;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn the_glider_prints_five_generations_and_ends_where_it_should() {
    let home = Home::new();
    home.write("glider.txt", ".#....\n..#...\n###...\n......\n......\n......\n");
    let mut command = home.teem("run - --size 6x6 --edges dead --gens 4 --every 1 --print");
    let printed =
        succeeded(command.stdin(File::open(home.path("glider.txt")).unwrap()).output().unwrap());
    assert_eq!(
        Vec::from_iter(printed.lines().step_by(7)),
        (0..5).map(|n| format!("Generation {n}:")).collect::<Vec<_>>()
    );
    assert!(printed.ends_with("Generation 4:\n......\n..#...\n...#..\n.###..\n......\n......\n"));

    let mut report = home.json("run glider.txt --size 6 --edges dead --gens 4 --engine gpu");
    assert!(
        report["step_seconds"].take().as_f64().unwrap() > 0.0
            && report["adapter"].take().is_string()
    );
    let expected = json!({"generation": 4, "population": 5, "bounding_box": {"x": -2, "y": -2, "width": 3, "height": 3},
        "rule": "B3/S23:P6,6", "seed": null, "period": null, "step_seconds": null, "adapter": null, "engine": "gpu",
        "initial_density": 5.0 / 36.0, "final_density": 5.0 / 36.0});
    assert_eq!(report, expected);
}

#[test]
fn flags_override_the_file_and_a_file_wins_over_a_name() {
    let home = Home::new();
    home.write("glider", "x = 3, y = 1, rule = B36/S23:P9,9\n3o!");
    for (flags, rule) in [
        ("", "B36/S23:P9,9"),
        ("--edges torus", "B36/S23:T9,9"),
        ("--size 20x10", "B36/S23:T20,10"),
        ("--edges infinite --rule 23/3", "B3/S23"),
        ("--rule b2s:T30+5,20", "B2/S:T30+5,20"),
    ] {
        let report = home.json(&format!("run glider {flags}"));
        assert_eq!((&report["rule"], &report["population"]), (&json!(rule), &json!(3)), "{flags}");
    }
    assert_eq!(home.json("run xq4_153")["population"], 5);
}

#[test]
fn a_chosen_seed_is_shown_and_repeats_the_soup() {
    let home = Home::new();
    let first = home.json("run --size 200x100 --soup 37% --out first.rle");
    home.output(&format!(
        "run --size 200x100 --soup 0.37 --seed {} --out second.rle",
        first["seed"]
    ));
    assert_eq!(home.read("first.rle"), home.read("second.rle"));
}

#[test]
fn the_log_has_the_first_and_last_generations_and_ends_where_the_board_settles() {
    let home = Home::new();
    home.output("run r-pentomino --gens 5 --every 2 --csv log.csv");
    assert_eq!(home.read("log.csv"), "generation,population\n0,5\n2,7\n4,8\n5,9\n");
    assert_eq!(home.json("run diehard --until-stable --every 100 --csv log.csv")["period"], 1);
    assert_eq!(home.read("log.csv"), "generation,population\n0,7\n100,23\n130,0\n");
}

#[test]
fn saving_half_way_changes_nothing() {
    let home = Home::new();
    for board in ["--size 300x200 --soup 0.4 --seed 3 --rule B36/S23", "acorn"] {
        home.output(&format!("run {board} --gens 1000 --out whole.rle"));
        for half in ["half.teem", "half.rle.gz", "half.mc"] {
            home.output(&format!("run {board} --gens 500 --out {half}"));
            home.output(&format!("run {half} --gens 500 --out rest.rle"));
            assert_eq!(home.read("rest.rle"), home.read("whole.rle"), "{board} through {half}");
        }
    }
}

#[test]
fn pictures_and_films_have_the_size_and_length_asked_for() {
    let home = Home::new();
    home.output("render pulsar --out p.png --pixels 70x50 --center -6,-4 --zoom 10");
    let mut picture = png::Decoder::new(BufReader::new(File::open(home.path("p.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut rgba = vec![0; picture.output_buffer_size().unwrap()];
    assert_eq!(
        picture.next_frame(&mut rgba).map(|frame| (frame.width, frame.height)).unwrap(),
        (70, 50)
    );
    let is_lit = |x: usize| rgba[4 * (25 * 70 + x) + 1] > 200;
    assert_eq!([25, 35, 45].map(is_lit), [false, true, false]);

    for (flags, frames) in [
        ("glider --gens 10 --every 4 --out f.gif", 4),
        ("acorn --gens 99 --frames 7 --view trails --out f.mp4", 7),
        ("--tour rules --frames 6 --out f.gif", 6),
    ] {
        home.output(&format!("render {flags} --pixels 161x100"));
        let probe =
            "-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split(' ');
        let counted =
            home.command("ffprobe").args(probe).arg(flags.rsplit(' ').next().unwrap()).output();
        assert_eq!(
            succeeded(counted.expect("scripts/test installs ffmpeg")).trim(),
            frames.to_string(),
            "{flags}"
        );
    }
}

#[test]
fn a_gif_keeps_its_frame_rate() {
    let home = Home::new();
    for (rate, frames, hundredths) in [(30, 30, 100), (7, 14, 200), (240, 10, 20)] {
        let film =
            format!("render glider --pixels 16x16 --frames {frames} --fps {rate} --out a.gif");
        let output = home.teem(&film).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("at most 50"), rate > 50);
        succeeded(output);
        let film = gif::Decoder::new(File::open(home.path("a.gif")).unwrap()).unwrap();
        let delays = Vec::from_iter(film.into_iter().map(|frame| frame.unwrap().delay));
        assert_eq!((delays.len(), delays.iter().sum()), (frames, hundredths), "{rate}");
        assert!(delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
fn a_settled_soup_has_the_known_shares_of_objects() {
    let census = Home::new().json("census --size 2048 --soup 0.5 --seed 1 --gens 24000");
    let objects = census["objects"].as_array().unwrap();
    let total: f64 = objects.iter().map(|object| object["count"].as_f64().unwrap()).sum();
    for (name, share) in [
        ("blinker", 32.98),
        ("block", 32.29),
        ("beehive", 19.05),
        ("loaf", 5.98),
        ("boat", 5.5),
        ("tub", 1.23),
    ] {
        let object = objects.iter().find(|object| object["name"] == name).unwrap();
        assert!(
            (100.0 * object["count"].as_f64().unwrap() / total - share).abs() < 1.0,
            "{object}"
        );
    }
    assert_eq!((&census["generation"], &census["unidentified_cells"]), (&json!(24_000), &json!(0)));
}

#[test]
fn patterns_doctor_bench_and_completions_answer() {
    let home = Home::new();
    let patterns = home.json("patterns");
    assert!(
        patterns
            .as_array()
            .unwrap()
            .iter()
            .any(|entry| entry["name"] == "acorn" && entry["kind"] == "methuselah")
    );
    let report = home.output("doctor");
    assert!(
        report.contains("Known-answer test: passed") && report.contains("generations a pass"),
        "{report}"
    );
    assert!(home.json("bench --only sleeping")["figures"][1]["target"]["at_least"] == 3.0);
    assert!(home.output("completions bash").contains("--until-stable"));
}

#[test]
fn a_closed_pipe_does_not_cost_the_output_file() {
    let home = Home::new();
    let mut command =
        home.teem("run --size 300 --soup 0.5 --seed 1 --gens 50 --every 1 --print --out end.rle");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    succeeded(child.wait_with_output().unwrap());
    assert_eq!(home.json("run end.rle")["generation"], 50);
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_and_names_the_generation_reached() {
    let (home, board) = (Home::new(), "run --size 500 --soup 0.5 --seed 1");
    let mut command =
        home.teem(&format!("{board} --gens 9999999999999 --every 120 --out stopped.rle"));
    let child = command
        .stdout(File::create(home.path("log")).unwrap())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    crate::wait_for("the run", || home.read("log").contains("generation 120:").then_some(()));
    succeeded(
        home.command("sh").args(["-c", &format!("kill -INT {}", child.id())]).output().unwrap(),
    );
    let output = child.wait_with_output().unwrap();
    let generation = &home.json("run stopped.rle")["generation"];
    assert_eq!(output.status.code(), Some(130));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains(&format!("generation {generation}, and saved it to stopped.rle"))
    );
    home.output(&format!("{board} --gens {generation} --out direct.rle"));
    assert_eq!(home.read("stopped.rle"), home.read("direct.rle"));
}

#[test]
fn every_listed_rule_runs_by_name_and_a_soup_can_have_all_its_states() {
    let home = Home::new();
    let listing = home.json("rules");
    let presets = listing.as_array().unwrap();
    assert!(presets.len() >= 24);
    for preset in presets {
        let mut command = home.teem("run --size 64 --json --rule");
        let report = succeeded(command.arg(preset["name"].as_str().unwrap()).output().unwrap());
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert_eq!(report["rule"], format!("{}:T64,64", preset["rule"].as_str().unwrap()));
    }
    let marks = |flags: &str| {
        let printed =
            home.output(&format!("run --size 20 --seed 1 --rule 345/2/4 --print {flags}"));
        std::collections::BTreeSet::from_iter(printed.lines().skip(1).flat_map(str::chars))
    };
    assert_eq!(marks(""), ['#', '.'].into());
    assert_eq!(marks("--soup-states all"), ['#', '.', '2', '3'].into());
}

#[test]
fn the_census_counts_one_object_in_the_singular() {
    let table = Home::new().output("census block");
    assert!(table.starts_with("Generation 0: 1 object, 0 unidentified cells\n"), "{table}");
}
