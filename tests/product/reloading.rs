//! Whatever Teem saves, it loads under the same flags.

use crate::Home;

#[test]
fn a_glider_is_loaded_wherever_it_has_flown() {
    let home = Home::new();
    let (south_east, north_west) = ("bo$2bo$3o!", "3o$o$bo!");
    // Two pass the GPU's reach, and two run into the edge of the plane.
    for (position, glider, status) in [
        ("223338298600,0", south_east, 0),
        ("0,-274877906000", north_west, 0),
        ("4611686018427387000,0", south_east, 1),
        ("0,-4611686018427387000", north_west, 1),
    ] {
        home.write("start.rle", &format!("#CXRLE Pos={position}\nx = 3, y = 3\n{glider}"));
        for name in ["a.rle", "a.lif", "a.mc", "a.teem"] {
            let run = home.teem(&format!("run start.rle --gens 4000 --out {name}")).output();
            assert_eq!(run.unwrap().status.code(), Some(status), "{position}");
            let loaded = home.json(&format!("run {name}"));
            assert_eq!(loaded["population"], 5, "{position} in {name}");
            assert_eq!(loaded["bounding_box"], home.json("run a.rle")["bounding_box"]);
        }
    }
}

#[test]
fn the_largest_board_under_a_cap_is_loaded_under_that_cap() {
    let home = Home::new();
    // Narrow boards have the most blocks of cells for their tiles.
    for (width, longest) in [(104, 80_000), (1456, 6000)] {
        let flags = |rows: u32| format!("--size {width}x{rows} --max-memory 1M");
        let fits = |rows: &u32| {
            home.teem(&format!("run {}", flags(*rows))).output().unwrap().status.success()
        };
        let heights = Vec::from_iter((128..longest).step_by(128));
        let flags = flags(heights[heights.partition_point(fits) - 1]);
        for name in ["a.teem", "a.rle", "a.cells.gz", "a.lif", "a.mc"] {
            let saved = home.json(&format!("run {flags} --soup 0.5 --seed 1 --out {name}"));
            let loaded = home.json(&format!("run {name} {flags}"));
            assert_eq!(loaded["population"], saved["population"], "{name} with {flags}");
        }
    }
}
