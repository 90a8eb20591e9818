//! What may not depend on the adapter, and what a faulty one is allowed to do.

use crate::Home;
use crate::desktop::Process;

const RECORDS: &str = ".cache/teem/adapters.json";

#[test]
fn a_seed_gives_the_same_board_however_fast_the_adapter_is() {
    let home = Home::new();
    home.output("run block --engine gpu");
    let fast = r#"{"generations": 12, "lanes": 16384, "cell_updates_per_second": 3e11}"#;
    home.write(RECORDS, &home.read(RECORDS).replace("null", fast));
    assert_eq!(home.json("run --engine gpu")["rule"], "B3/S23:T8192,8192");
    assert_eq!(home.json("run --seed 1 --engine gpu")["rule"], "B3/S23:T4096,4096");
}

#[test]
fn every_command_tests_a_driver_once() {
    for command in [
        "run block --engine gpu",
        "census block --size 8 --engine gpu",
        "render block --pixels 8x8 --out a.png",
    ] {
        let home = Home::new();
        home.output(command);
        let tested = || std::fs::metadata(home.path(RECORDS)).unwrap().modified().unwrap();
        let first = tested();
        home.output(command);
        assert_eq!(tested(), first);
    }
}

#[test]
fn a_picture_needs_little_more_than_its_own_pixels() {
    let home = Home::new();
    let board = "--size 2048 --soup 0.5 --seed 1 --gens 4 --max-memory 64M";
    let peak_kib = |view: &str, side: u64| {
        let arguments = format!("render {board} --view {view} --pixels {side} --out a.png");
        let (mut teem, mut peak) = (Process::start(&mut home.teem(&arguments)), 0);
        while teem.0.try_wait().unwrap().is_none() {
            peak = teem.memory_kib("VmHWM").unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(teem.exit_code(), Some(0));
        peak
    };
    // What the driver and its compiler take differs from machine to machine.
    let (driver, pixels) = (peak_kib("trails", 8), 4 * 6000 * 6000 / 1024);
    for view in ["cells", "trails"] {
        let peak = peak_kib(view, 6000);
        assert!((pixels..driver + pixels + 160 * 1024).contains(&peak), "{peak} KiB, {driver} KiB");
    }
}

#[test]
fn compiled_pipelines_are_kept_and_a_damaged_store_is_made_again() {
    let (home, command) = (Home::new(), "run acorn --engine gpu --gens 24 --backend vulkan");
    let answer = home.output(command);
    let mut stores = std::fs::read_dir(home.path(".cache/teem/pipelines")).unwrap();
    let store = stores.next().unwrap().unwrap().path();
    let whole = std::fs::read(&store).unwrap();
    let flipped = Vec::from_iter(whole.iter().map(|byte| byte ^ 1));
    for damaged in [&whole[..whole.len() - 1], &flipped, &[]] {
        std::fs::write(&store, damaged).unwrap();
        assert_eq!(home.output(command), answer);
        let remade = std::fs::read(&store).unwrap();
        assert_eq!(remade[..4], crc32fast::hash(&remade[4..]).to_le_bytes());
    }
}

#[test]
fn hashlife_and_the_cpu_engine_need_no_driver() {
    let home = Home::new();
    for (command, said) in [
        ("run acorn --engine hashlife --gens 5206", "generation 5206: population 633"),
        ("run acorn --until-stable", "generation 5206: population 633, stable with period 2"),
        ("run --size 64 --edges infinite --seed 1 --gens 9 --json", r#""adapter":null"#),
        ("census acorn --gens 5206", "glider"),
        ("run --size 4096 --seed 1 --gens 1200", "generation 1200: population 687477"),
        ("run glider --size 8 --rule 345/2/4 --json", r#""engine":"cpu""#),
        ("census --size 64 --seeds 1..4 --until-stable", "block"),
        ("sweep --size 64 --seeds 1..4 --gens 9", "B3/S23,64,64,0.5,4,9,"),
    ] {
        let mut teem = home.teem(command);
        teem.envs(crate::NO_DRIVER).env_remove("TEEM_PREFER_GPU");
        let output = crate::succeeded(teem.output().unwrap());
        assert!(output.contains(said), "{command}: {output}");
    }
}

#[test]
fn a_short_run_of_a_small_pattern_opens_no_device() {
    let home = Home::new();
    assert!(home.json("run glider --gens 4")["adapter"].is_null());
    assert!(home.json("run glider --gens 4 --engine gpu")["adapter"].is_string());
}

#[test]
fn every_engine_thread_count_and_vector_width_gives_the_same_file() {
    let home = Home::new();
    let board = "run --size 1100x900 --seed 7 --gens 250 --out -";
    let expected = home.output(&format!("{board} --engine gpu"));
    for (threads, width) in [(1, "baseline"), (2, "avx2"), (5, "avx512")] {
        let mut command = home.teem(&format!("{board} --engine cpu --threads {threads}"));
        assert_eq!(crate::succeeded(command.env("TEEM_SIMD", width).output().unwrap()), expected);
    }
}
