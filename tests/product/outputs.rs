//! `teem run` loses nothing, wherever its outputs point and however it ends.

use crate::{Home, succeeded};

const BLINKER: &str = "x = 3, y = 1\n3o!";
const LOG: &str = "generation,population\n0,5\n1,6\n2,7\n";

fn status_and_errors(home: &Home, arguments: &str) -> (Option<i32>, String) {
    let output = home.teem(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn outputs_that_would_overwrite_the_input_or_each_other_are_refused() {
    let home = Home::new();
    home.write("in.rle", BLINKER);
    std::fs::create_dir(home.path("sub")).unwrap();
    for (flags, cause) in [
        ("--csv in.rle", "one of this command's inputs"),
        ("--csv sub/../in.rle", "one of this command's inputs"),
        ("--csv a.rle --out ./sub/../a.rle", "the file of --out"),
        ("--csv - --out -", "standard output"),
        ("--out - --print", "standard output"),
    ] {
        let (status, said) = status_and_errors(&home, &format!("run in.rle {flags}"));
        assert!(status == Some(2) && said.contains(cause), "{flags}: {said}");
    }
    assert!(home.read("in.rle") == BLINKER && !home.path("a.rle").exists());
    home.output("run in.rle --gens 1 --out in.rle");
    assert!(home.read("in.rle").contains("Gen=1"));
}

#[test]
fn no_command_writes_over_a_file_that_it_has_read() {
    let home = Home::new();
    let table = "@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    let files = [
        ("Still.rule", table),
        ("uses-table.rle", "x = 1, y = 1, rule = Still\no!"),
        ("history.rle", "x = 3, y = 1, rule = LifeHistory\nABC!"),
        ("pattern.gif", BLINKER),
        ("talk.toml", "[[stop]]\nboard.file = 'pattern.gif'"),
    ];
    files.iter().for_each(|(name, text)| home.write(name, text));
    for (command, cause) in [
        ("run glider --rule Still.rule --csv Still.rule", "inputs"),
        ("run glider --rule Still --csv ./Still.rule", "inputs"),
        ("run uses-table.rle --csv Still.rule", "inputs"),
        ("sweep --size 9 --seeds 1..2 --rule Still.rule --csv Still.rule", "inputs"),
        ("render pattern.gif --out pattern.gif", "inputs"),
        ("render --tour talk.toml --out pattern.gif", "inputs"),
        ("run history.rle --out history.rle", "marking states"),
    ] {
        let (status, said) = status_and_errors(&home, command);
        assert!(status == Some(2) && said.contains(cause), "{command}: {said}");
    }
    files.iter().for_each(|(name, text)| assert_eq!(home.read(name), *text));
}

#[test]
fn an_odd_generation_under_b0_keeps_its_meaning_in_files_and_on_other_grids() {
    let home = Home::new();
    let on = |grid: &str| format!("glider --rule B017/S1{grid}");
    let population = |board: &str| home.json(&format!("run {board}"))["population"].clone();
    for (saved, flags, direct) in
        [(":T16", "", ":T16"), ("", "--size 16", ":T16"), (":T16", "--edges infinite", "")]
    {
        home.output(&format!("run {} --gens 1 --out a.rle", on(saved)));
        let expected = population(&format!("{} --gens 2", on(direct)));
        assert_eq!(population(&format!("a.rle {flags} --gens 1")), expected, "{saved} {flags}");
    }
    home.write("a.rle", &home.read("a.rle").replace("#C B0 cells: inverted\n", ""));
    let (status, said) = status_and_errors(&home, "run a.rle");
    assert!(status == Some(1) && said.contains("--b0-cells"), "{said}");
    assert_eq!(population("a.rle --b0-cells inverted"), 245);
    assert_eq!(population("a.rle --b0-cells as-written"), 11);
}

#[test]
fn a_dash_is_standard_output_and_moves_the_summary_aside() {
    let home = Home::new();
    home.output("run r-pentomino --gens 2 --out a.rle");
    for (flags, expected, summary) in [
        ("--csv -", LOG, "generation 2: population 7"),
        ("--out - --every 1", &home.read("a.rle"), "generation 1: population 6"),
        ("--out - --json", &home.read("a.rle"), "\"population\":7"),
    ] {
        let output = home.teem(&format!("run r-pentomino --gens 2 {flags}")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(summary), "{flags}");
        assert_eq!(succeeded(output), expected);
    }
    assert!(!home.path("-").exists());
}

#[cfg(unix)]
#[test]
fn files_behind_standard_streams_are_not_overwritten() {
    use std::fs::File;
    let home = Home::new();
    let mut command = home.teem("run r-pentomino --gens 2 --csv /dev/stdout");
    succeeded(command.stdout(File::create(home.path("f")).unwrap()).output().unwrap());
    assert_eq!(home.read("f"), format!("{LOG}generation 2: population 7\n"));

    home.write("in.rle", BLINKER);
    let mut command = home.teem("run - --csv in.rle");
    let output = command.stdin(File::open(home.path("in.rle")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), &*home.read("in.rle")), (Some(2), BLINKER));
}

/// The log of a run that `said` where it stopped is that of a plain run to there.
fn assert_log_is_whole(home: &Home, board: &str, said: &str) {
    let reached = said.split("stopped at generation ").nth(1).expect(said);
    let reached = reached.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    assert_eq!(home.read("a.csv"), home.output(&format!("run {board} --gens {reached} --csv -")));
}

#[test]
fn a_search_that_outgrows_the_cap_keeps_its_log() {
    let (home, board) = (Home::new(), "spacefiller --every 7");
    let search = format!("run {board} --until-stable --engine gpu --max-memory 1M --csv a.csv");
    let (status, said) = status_and_errors(&home, &search);
    assert!(status == Some(1) && home.read("a.csv").lines().count() > 10, "{said}");
    assert_log_is_whole(&home, board, &said);
}

#[test]
fn the_log_of_a_search_that_never_ends_keeps_to_the_cap() {
    let (home, board) = (Home::new(), "gosper-glider-gun --engine hashlife");
    let search = format!("run {board} --until-stable --max-memory 2M --csv a.csv");
    let (status, said) = status_and_errors(&home, &search);
    assert!(status == Some(1) && said.contains("stopped at generation 32768"), "{said}");
    assert_log_is_whole(&home, board, &said);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_keeps_its_log() {
    let (home, board) = (Home::new(), "gosper-glider-gun --every 12");
    let mut command = home.teem(&format!("run {board} --until-stable --csv a.csv"));
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    // The hidden file appears once Ctrl+C is being listened for.
    crate::wait_for("the run", || {
        let mut entries = std::fs::read_dir(home.path("")).unwrap().flatten();
        entries.find(|entry| entry.file_name().to_string_lossy().ends_with(".csv"))
    });
    let interrupt = format!("sleep 1; kill -INT {}", child.id());
    succeeded(home.command("sh").args(["-c", &interrupt]).output().unwrap());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_log_is_whole(&home, board, &String::from_utf8_lossy(&output.stderr));
}

#[cfg(unix)]
#[test]
fn a_second_interrupt_ends_a_run_that_is_stuck_and_leaves_old_files_whole() {
    let home = Home::new();
    home.write("a.csv", LOG);
    // Nothing reads this pipe, so the first interrupt leaves Teem waiting to print.
    let mut command = home.teem("run --size 1000 --gens 9 --every 1 --print --csv a.csv");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    let mut interrupts = 0;
    let status = crate::wait_for("the exit", || {
        let status = child.try_wait().unwrap();
        if status.is_none() {
            home.command("sh")
                .args(["-c", &format!("sleep 0.5; {interrupt}; sleep 0.5")])
                .output()
                .unwrap();
            interrupts += 1;
        }
        status
    });
    assert_eq!((status.code(), interrupts, &*home.read("a.csv")), (Some(130), 2, LOG));
    let names = std::fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().ends_with(".csv")).count(), 1);
}

#[test]
fn a_result_too_wide_for_its_format_or_to_print_is_not_lost() {
    let (home, wide) = (Home::new(), "x = 0, y = 0\n3o200000$200000b3o!");
    home.write("wide.rle", wide);
    let (status, said) = status_and_errors(&home, "run wide.rle --gens 3 --out wide.cells");
    assert!(status == Some(1) && said.contains("saved to wide.2.rle"), "{said}");
    assert!(home.read("wide.rle") == wide && !home.path("wide.cells").exists());
    assert_eq!(home.read("wide.2.rle"), home.output("run wide.rle --gens 3 --out -"));

    let (status, said) = status_and_errors(&home, "run wide.rle --print --csv a.csv");
    assert!(status == Some(1) && said.contains("too many to print"), "{said}");
    assert_eq!(home.read("a.csv"), "generation,population\n0,6\n");
}

#[test]
fn rows_can_be_thrown_away() {
    let (home, nowhere) = (Home::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    assert_eq!(home.json(&format!("run glider --gens 4 --csv {nowhere}"))["population"], 5);
    let rows = home.json(&format!("sweep --size 9 --seeds 1..3 --csv {nowhere}"));
    assert_eq!(rows[2]["seed"], 3);
}
