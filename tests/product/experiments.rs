//! `teem sweep`, and the census of many soups.

use crate::Home;
use serde_json::json;

#[test]
fn each_row_of_a_sweep_is_what_run_gives() {
    let home = Home::new();
    let flags = "--rule Life --rule B36/S23 --size 20,30x24 --soup 20%..40%:20% --seeds 3..4";
    let rows = home.json(&format!("sweep {flags} --until-stable --csv a.csv --plot a.svg"));
    let (rows, table) = (rows.as_array().unwrap(), home.read("a.csv"));
    assert!(table.starts_with(
        "rule,width,height,density,seed,generation,population,period\nB3/S23,20,20,0.2,3,"
    ));
    assert_eq!((rows.len(), table.lines().count()), (16, 17));
    for row in rows.iter().step_by(5) {
        let (rule, [width, height, density, seed]) = (
            row["rule"].as_str().unwrap(),
            ["width", "height", "density", "seed"].map(|key| &row[key]),
        );
        let board = format!("--rule {rule} --size {width}x{height} --soup {density} --seed {seed}");
        let run = home.json(&format!("run {board} --until-stable"));
        assert!(
            ["generation", "population", "period"].iter().all(|key| run[key] == row[key]),
            "{row}"
        );
    }
    let plot = home.read("a.svg");
    for label in ["Starting density", "Final density", "Generations to settle", "B36/S23, 30x24"] {
        assert!(plot.contains(label), "{label}");
    }
}

#[cfg(unix)]
#[test]
fn rows_are_written_as_they_finish_and_outlast_ctrl_c() {
    let home = Home::new();
    let sweep = "sweep --size 256 --gens 600 --seeds 1..999999 --csv a.csv --plot a.png --json";
    let mut command = home.teem(sweep);
    let child =
        command.stdout(std::fs::File::create(home.path("a.json")).unwrap()).spawn().unwrap();
    crate::wait_for("a row", || home.path("a.csv").exists().then_some(()));
    crate::succeeded(
        home.command("sh").args(["-c", &format!("kill -INT {}", child.id())]).output().unwrap(),
    );
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    let rows: Vec<serde_json::Value> = serde_json::from_str(&home.read("a.json")).unwrap();
    assert_eq!(rows.len() + 1, home.read("a.csv").lines().count());
    assert!(rows.len() < 999_999 && home.path("a.png").exists());
}

#[test]
fn a_hunt_adds_up_its_soups_and_each_example_is_where_it_says() {
    let (home, board) = (Home::new(), "census --size 90 --soup 40% --until-stable");
    let hunt = home.json(&format!("{board} --seeds 7..9"));
    let alone = [7, 8, 9].map(|seed| home.json(&format!("{board} --seed {seed}")));
    for found in hunt["objects"].as_array().unwrap() {
        let in_soup = |index: usize| {
            alone[index]["objects"]
                .as_array()
                .unwrap()
                .iter()
                .find(|it| it["apgcode"] == found["apgcode"])
        };
        let count: u64 = (0..3).filter_map(|index| in_soup(index)?["count"].as_u64()).sum();
        let (example, seed) = (&found["example"], found["example"]["seed"].as_u64().unwrap());
        let there = &in_soup(seed as usize - 7).unwrap()["example"];
        assert_eq!(
            (&found["count"], there),
            (&json!(count), &json!({"x": example["x"], "y": example["y"]}))
        );
    }
    assert!(hunt["soups"] == 3 && hunt["objects"].as_array().unwrap().len() > 4);
}

#[test]
fn a_gun_is_named_under_a_key_of_its_own() {
    let census = Home::new().json("census gosper-glider-gun");
    let gun = &census["guns_and_puffers"][0];
    assert_eq!((&gun["name"], &gun["period"]), (&json!("Gosper glider gun"), &json!(30)));
    assert_eq!(
        (&census["unidentified_cells"], &census["objects"][0]["count"]),
        (&json!(28), &json!(2))
    );
}

#[test]
fn a_sweep_with_every_gives_the_populations_that_each_run_logs() {
    let home = Home::new();
    for length in ["--gens 25", "--until-stable --gens 400"] {
        let swept = home.output(&format!(
            "sweep --size 24 --soup 30% --seeds 1..3 --every 10 {length} --plot a.svg"
        ));
        let rows = Vec::from_iter(swept.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
        for seed in ["1", "2", "3"] {
            let logged = home.output(&format!(
                "run --size 24 --soup 30% --seed {seed} --every 10 {length} --csv -"
            ));
            let own = rows.iter().filter(|row| row[4] == seed).map(|row| row[5..7].join(","));
            assert_eq!(Vec::from_iter(own), Vec::from_iter(logged.lines().skip(1)));
        }
        assert!(home.read("a.svg").contains("Density (%)"));
    }
}

#[test]
fn a_run_plots_its_population_and_prints_only_its_result() {
    let home = Home::new();
    let printed = home.output("run r-pentomino --until-stable --plot a.svg");
    assert_eq!(printed, home.output("run r-pentomino --until-stable"));
    let plot = home.read("a.svg");
    assert!(
        ["R-pentomino", "Population", "\n1000\n", "\n300\n"].iter().all(|text| plot.contains(text))
    );
}
