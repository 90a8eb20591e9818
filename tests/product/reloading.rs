//! Whatever Teem saves, it loads under the same flags.

use crate::Home;

#[test]
fn a_glider_is_loaded_wherever_it_has_flown() {
    let home = Home::new();
    let (south_east, north_west) = ("bo$2bo$3o!", "3o$o$bo!");
    // All but the first run into the edge of the plane.
    for (position, glider, status) in [
        ("137438953460,0", south_east, 0),
        ("223338298600,0", south_east, 1),
        ("0,-274877906000", north_west, 1),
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
