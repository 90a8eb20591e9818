//! Bad input and missing parts get one clear message, and the right exit status.

use crate::Home;
use std::process::Command;

pub fn assert_refuses(command: &mut Command, status: i32, cause: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(
        said.contains(cause) && said.matches("error:").count() == 1,
        "{command:?} said: {said}"
    );
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(status), 0),
        "{command:?} said: {said}"
    );
    said
}

#[test]
fn bad_arguments_are_usage_errors() {
    let home = Home::new();
    for (arguments, cause) in [
        ("run --size 0x5", "sides from 1"),
        ("run --size 9 --soup 50", "0% to 100%"),
        ("run glider --rule B2/S/C300", "256"),
        ("run glider --gens -1", "--gens"),
        ("run glider --gens 2^64", "--gens"),
        ("run glider --size 9 --engine hashlife", "only the plane"),
        ("run glider --rule Bosco --engine hashlife", "3x3 block"),
        ("run glider --every 0", "--every"),
        ("run glider --edges dead", "needs a --size"),
        ("run glider --size 9 --rule B3/S23:T8,8", "disagree"),
        ("run glider --soup 0.5", "cannot be used with"),
        ("render glider --out a.png --zoom nan", "pixels per cell"),
        ("render glider --out a.png --frames 2", "one frame"),
        ("render glider --out a.png --zoom-to 2", "one frame"),
        ("sweep --size 9 --soup 1%,2% --seeds 1..1e12", "2,000,000,000,000 boards"),
        ("sweep --seeds 9..1", "lower first"),
        ("--tour nope", "butterfly"),
    ] {
        assert_refuses(&mut home.teem(arguments), 2, cause);
    }
}

#[test]
fn failures_name_their_cause_and_leave_no_file() {
    let home = Home::new();
    for name in ["bad.rle", "bad.tour"] {
        home.write(name, "x = 3, y = 1\no\u{1b}[2J!");
    }
    home.write("talk.toml", "version = 1");
    home.write("old.rle", "#CXRLE Gen=18446744073709551615\nx = 1, y = 1\no!");
    for (arguments, cause) in [
        ("run missing.rle", "missing.rle"),
        ("sweep --size 9,999999999 --seeds 1..2 --csv a.csv", "of memory"),
        ("sweep --size 9 --seeds 1..2 --plot a.jpg", ".png or .svg"),
        ("--tour bad.tour", "the tour bad.tour: line 1: "),
        ("--tour bad.rle", "bad.rle: line 2"),
        ("render talk.toml --out a.gif", "a tour goes after --tour"),
        ("run bad.rle", "line 2"),
        ("run old.rle --gens 1", "generation count"),
        ("run glidr", "did you mean glider?"),
        ("run pulsar --size 10", "13x13"),
        ("run --size 1000000 --soup 0.5", "would fit"),
        ("run glider --out a.txt", ".teem"),
        ("run glider --gens 99999999999 --out no/a.rle", "no/a.rle"),
        ("render glider --gens 99999999999 --out no/a.png", "no/a.png"),
        ("run glider --adapter nonesuch", "no GPU adapter matches"),
    ] {
        assert!(!assert_refuses(&mut home.teem(arguments), 1, cause).contains('\u{1b}'));
    }
    assert_refuses(home.teem("render glider --out a.mp4").env("PATH", ""), 1, "install ffmpeg");
    assert!(!home.path("a.mp4").exists());
}

#[test]
fn a_pattern_that_outgrows_the_cap_is_saved_whole() {
    let home = Home::new();
    let said = assert_refuses(
        &mut home.teem("run spacefiller --gens 99999 --engine gpu --max-memory 1M --out big.rle"),
        1,
        "outgrew",
    );
    let generation = &home.json("run big.rle")["generation"];
    assert!(said.contains(&format!("generation {generation}, and saved it to big.rle")), "{said}");
    home.output(&format!("run spacefiller --gens {generation} --out direct.rle"));
    assert_eq!(home.read("big.rle"), home.read("direct.rle"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_driver_or_backend_is_named() {
    let home = Home::new();
    assert_refuses(&mut home.teem(""), 1, "no display");
    assert_refuses(&mut home.teem("run glider --backend metal"), 1, "Metal backend");
    for flags in ["--engine gpu", "--size 8 --edges klein", "--size 8 --rule WireWorld"] {
        let mut command = home.teem(&format!("run glider {flags}"));
        assert_refuses(command.envs(crate::NO_DRIVER), 1, "mesa-vulkan-drivers");
    }
}

#[test]
fn what_the_cpu_engine_cannot_do_is_named() {
    let home = Home::new();
    assert_refuses(&mut home.teem("run glider --engine cpu --rule WireWorld"), 2, "runs only");
    assert_refuses(&mut home.teem("run glider --engine cpu --size 8 --edges klein"), 2, "twisted");
    assert_refuses(&mut home.teem("run glider --threads 0"), 2, "--threads");
    assert_refuses(home.teem("run glider").env("TEEM_SIMD", "mmx"), 2, "TEEM_SIMD");
}

#[test]
fn a_folder_is_called_a_folder_wherever_a_file_is_wanted() {
    let home = Home::new();
    for (folder, arguments) in [
        ("a.rle", "run a.rle"),
        ("a.rule", "run glider --rule a.rule"),
        ("a.toml", "render --tour a.toml --out a.gif"),
        ("a.csv", "run glider --csv a.csv"),
    ] {
        std::fs::create_dir(home.path(folder)).unwrap();
        let said = String::from_utf8(home.teem(arguments).output().unwrap().stderr).unwrap();
        assert!(said.contains(folder) && said.contains("it is a folder"), "{arguments}: {said}");
    }
}
