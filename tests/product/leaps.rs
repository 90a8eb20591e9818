//! The choice of engine, and runs that only HashLife can make.

use crate::Home;

#[test]
fn every_engine_gives_the_same_file() {
    let home = Home::new();
    let files = ["gpu", "hashlife", "auto"].map(|engine| {
        let report =
            home.json(&format!("run acorn --gens 3e3 --engine {engine} --out {engine}.rle"));
        assert!(engine == "auto" || report["engine"] == engine, "{report}");
        home.read(&format!("{engine}.rle"))
    });
    assert!(files[0] == files[1] && files[0] == files[2]);
}

#[test]
fn a_vast_result_is_counted_in_full_and_saved_as_a_tree() {
    let (home, population) = (Home::new(), "302231454914102654140611");
    let report = home.output("run spacefiller --gens 2^40 --json --out a.mc");
    assert!(report.contains(&format!("\"population\":{population},")), "{report}");
    assert_eq!(
        home.output("run a.mc"),
        format!("generation 1099511627776: population {population}\n")
    );
    let refusal = home.teem("run a.mc --out b.rle").output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("b.mc") && !refusal.status.success());
    assert_eq!((home.read("b.mc"), home.path("b.rle").exists()), (home.read("a.mc"), false));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_among_a_million_gliders_keeps_to_the_memory_cap() {
    let home = Home::new();
    let peak_kib = |generations: &str| {
        home.output(&format!("run gosper-glider-gun --gens {generations} --out gun.mc"));
        let mut search = home.teem("run gun.mc --until-stable --gens 40000 --max-memory 64M");
        let mut search = crate::desktop::Process::start(search.stdout(std::process::Stdio::null()));
        let mut peak = 0;
        while let Some(so_far) = search.memory_kib("VmHWM") {
            peak = so_far;
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(search.exit_code(), Some(0));
        peak
    };
    let [few, many] = ["0", "2^25"].map(peak_kib);
    assert!(many < few + 64 * 1024, "{few} KiB, then {many} KiB");
}
