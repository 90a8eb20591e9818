//! What the program does with Golly's collection, and without it.

use crate::Home;

/// `scripts/test` fetches the collection and names it.
fn has_collection() -> bool {
    std::env::var_os("TEEM_COLLECTION").is_some()
}

#[test]
fn a_name_opens_a_machine_a_file_or_a_term_of_the_collection() {
    if !has_collection() {
        return;
    }
    let home = Home::new();
    let population = |name: &str| home.json(&format!("run {name}"))["population"].clone();
    assert_eq!(
        [population("prime-sieve"), population("boat-bit")],
        [population("twinprimes"), 26.into()]
    );
    home.output("run boat-bit --out bit.rle");
    assert!(home.read("bit.rle").contains("Stephen Silver"));
    assert_eq!(home.json("run --size 9 --rule Langtons-Loops")["rule"], "Langtons-Loops:T9,9");
}

#[test]
fn metafy_gives_a_finite_board_one_metapixel_a_cell_and_the_plane_a_margin() {
    if !has_collection() {
        return;
    }
    let home = Home::new();
    for (board, sides) in [("--size 7x5 --seed 1", [7, 5]), ("blinker", [19, 17])] {
        let report = home.json(&format!("run {board} --metafy"));
        let bounds = &report["bounding_box"];
        assert_eq!([&bounds["width"], &bounds["height"]], sides.map(|side| 2048 * side).each_ref());
        assert_eq!(report["rule"], "B3/S23");
    }
}

#[test]
fn without_the_collection_each_use_of_it_says_how_to_add_it() {
    let home = Home::new();
    for arguments in ["run breeder", "run glider --metafy", "render --tour machines --out a.gif"] {
        let output = home.teem(arguments).env("TEEM_COLLECTION", "nowhere").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains("Install Golly"), "{said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_collection_beside_the_program_is_found() {
    let home = Home::new();
    std::fs::create_dir_all(home.path("app/golly/Patterns/Odd")).unwrap();
    home.write("app/golly/Patterns/Odd/seven-in-a-row.rle", "x = 7, y = 1\n7o!");
    // Another process does the copying, so that no test's child inherits the open file.
    let copied = home.command("cp").arg(env!("CARGO_BIN_EXE_teem")).arg("app/teem").output();
    crate::succeeded(copied.unwrap());
    let mut teem = home.command(home.path("app/teem").to_str().unwrap());
    let output = teem.args(["run", "Seven in a row"]).env_remove("TEEM_COLLECTION").output();
    assert!(crate::succeeded(output.unwrap()).contains("population 7"));
}

#[cfg(target_os = "linux")]
#[test]
fn captions_use_the_system_s_fonts_and_a_character_that_none_has_is_named() {
    let home = Home::new();
    let film = |caption: &str| {
        let tour = format!("[[stop]]\ncaption = '{caption}'\nboard.patterns = [['block', 0, 0]]");
        home.write("talk.toml", &tour);
        let output = home
            .teem("render --tour talk.toml --frames 1 --pixels 320x200 --out a.gif")
            .output()
            .unwrap();
        (std::fs::read(home.path("a.gif")).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    // Boxes would make any two captions of one length look alike.
    let [(first, said), (second, _)] = ["生命 →", "游戏 →"].map(film);
    assert!(first != second && !said.contains("no font"), "{said}");
    let (_, said) = film("a \u{10fffd}");
    assert!(said.contains("no font") && said.contains("U+10FFFD"), "{said}");
}
