//! What the program does when a driver fails. Mesa gives two adapters, on Vulkan and on OpenGL, and
//! `TEEM_FAULTS` makes either misbehave.

use crate::desktop::{Desktop, Process};
use crate::{Home, wait_for};
use serde_json::Value;
use std::process::{Command, Stdio};

const ON_GPU: &str = "run --size 200 --seed 1 --gens 30 --engine gpu --json";
const BOTH_WRONG: &str = "Vulkan:WrongAnswer,Gl:WrongAnswer";

/// Returns the exit code, the JSON if there is any, and what was said on standard error.
fn outcome(mut command: Command, faults: &str) -> (Option<i32>, Value, String) {
    let output = command.env("TEEM_FAULTS", faults).output().unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code(), json, String::from_utf8(output.stderr).unwrap())
}

fn is_on(json: &Value, backend: &str) -> bool {
    json["adapter"].as_str().is_some_and(|name| name.ends_with(&format!("({backend})")))
}

#[test]
fn the_next_adapter_takes_over_from_one_that_fails() {
    let expected = Home::new().json("run --size 200 --seed 1 --gens 30 --engine cpu");
    for (fault, cause) in
        [("Vulkan:Refusal", "made it refuse"), ("Vulkan:WrongAnswer", "wrong answer")]
    {
        let home = Home::new();
        let (code, json, said) = outcome(home.teem(ON_GPU), fault);
        assert!(code == Some(0) && is_on(&json, "Gl") && said.contains(cause), "{said}");
        assert_eq!(json["population"], expected["population"]);
        let (code, _, said) = outcome(home.teem(&format!("{ON_GPU} --adapter vulkan")), fault);
        assert!(code == Some(1) && said.starts_with("error:") && said.contains(cause), "{said}");
    }
}

#[test]
fn an_adapter_that_crashed_a_launch_is_passed_over_until_it_is_named() {
    let home = Home::new();
    assert_eq!(outcome(home.teem(ON_GPU), "Vulkan:Crash").0, None);
    let (_, json, said) = outcome(home.teem(ON_GPU), "Vulkan:Crash");
    assert!(is_on(&json, "Gl") && said.contains("died while opening it"), "{said}");
    home.output(&format!("{ON_GPU} --adapter vulkan"));
    let (_, json, said) = outcome(home.teem(ON_GPU), "");
    assert!(is_on(&json, "Vulkan") && said.is_empty(), "{said}");
}

#[test]
fn the_only_adapter_is_tried_again_after_a_crash() {
    let home = Home::new();
    let command = format!("{ON_GPU} --backend vulkan");
    assert_eq!(outcome(home.teem(&command), "Vulkan:Crash").0, None);
    assert!(is_on(&outcome(home.teem(&command), "").1, "Vulkan"));
}

#[test]
fn the_window_runs_on_the_cpu_engine_if_no_adapter_can_step_cells() {
    let desktop = Desktop::new();
    let window = |flags: &str| {
        let mut teem =
            desktop.home.teem(&format!("--size 600 --seed 1 --seconds 1 --json {flags}"));
        teem.env("DISPLAY", &desktop.display);
        outcome(teem, BOTH_WRONG)
    };
    let (code, json, said) = window("");
    assert!(code == Some(0) && said.contains("The CPU steps the cells"), "{said}");
    assert!(json["engine"] == "cpu" && json["generation"].as_u64() > Some(0), "{json}");
    let (code, _, said) = window("--engine gpu");
    assert!(code == Some(1) && said.contains("wrong answer"), "{said}");
}

#[test]
fn the_window_leaves_an_adapter_whose_tuned_kernel_is_wrong() {
    let desktop = Desktop::new();
    let mut teem = desktop.home.teem("blinker --paused --engine gpu --json");
    teem.env("DISPLAY", &desktop.display).env("TEEM_FAULTS", "Vulkan:WrongWhenTuned");
    let mut teem = Process::start(teem.stdout(Stdio::piped()));
    desktop.wait_for_file(".cache/teem/adapters.json", "(Gl)");
    wait_for("the notice", || (desktop.green_at(645, 64) > 20).then_some(()));
    desktop.xdotool("search --name Teem windowfocus --sync key space");
    desktop.wait_for_cell(640, 380, true);
    desktop.xdotool("key ctrl+q");
    assert_eq!(teem.exit_code(), Some(0));
    assert!(is_on(&serde_json::from_reader(teem.0.stdout.take().unwrap()).unwrap(), "Gl"));
    assert!(is_on(&outcome(desktop.home.teem(ON_GPU), "").1, "Gl"));
}

#[test]
fn a_full_doctor_passes_a_sound_adapter_and_fails_a_faulty_one() {
    // What it checks does not depend on the engine that other commands prefer.
    if std::env::var_os("TEEM_PREFER_GPU").is_none() {
        let report = Home::new().json("doctor --full --max-memory 64M");
        let checks = report["checks"].as_array().unwrap();
        assert!(checks.len() > 40 && checks.iter().all(|check| check["passed"] == true));
        assert!(report["timings"][1]["cell_updates_per_second"].as_f64() > Some(0.0));
    }
    let (code, report, said) = outcome(Home::new().teem("doctor --full --json"), BOTH_WRONG);
    assert!(code == Some(1) && said.contains("checks failed"), "{said}");
    assert_eq!(report["checks"][0]["passed"], false);
    assert!(report["checks"][0]["name"].as_str().unwrap().contains("Vulkan"));
}
