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
