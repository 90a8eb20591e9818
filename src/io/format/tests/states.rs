//! Cells with states, and the tables that come with them.

use super::{accepted, assert_refused, gzip, written};
use crate::io::format::Format;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// State 1 becomes 2, whatever is around it.
const TABLE: &str = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n\
    var a={0,1,2}\nvar b=a\nvar c=a\nvar d=a\n1,a,b,c,d,2\n@COLORS\n2 255 128 0\n";
const NEEDS_TABLE: &str = "x = 3, y = 1, rule = Ripen\nA.B!";

fn states(pattern: &Pattern) -> Vec<u8> {
    pattern.cells.bounds().unwrap().cells().map(|cell| pattern.cells.state(cell)).collect()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_format_spells_its_states_in_its_own_way() {
    for (text, expected) in [
        ("x = 6, y = 1, rule = /2/256\nAX.2pAyO!", &[1, 24, 0, 25, 25, 255][..]),
        ("[M2]\n#R /2/5\n1 4 0 2 3", &[4, 0, 2, 3]),
        ("#MCell 4.00\n#GAME Generations\n#RULE /2/40\n#L B.aA$\n#L 3C", &[2, 0, 25, 3, 3, 3]),
        ("#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L AD", &[1, 1]),
        ("x = 3, y = 1, rule = LifeHistory\nABC!", &[1, 0, 1]),
        ("x = 3, y = 1, rule = LifeHistory\nABF!", &[1, 2, 6]),
    ] {
        assert_eq!(states(&accepted(text)), expected, "{text}");
    }
}

#[test]
fn states_rules_and_twisted_grids_survive_saving() {
    let mut random = fastrand::Rng::with_seed(1);
    for rule in ["/2/256", "345/2/4:K150*,90", "B2-a/S12:C150,90", "Bosco", "WireWorld:S150"] {
        let mut pattern = accepted(format!("x = 1, y = 1, rule = {rule}\no!"));
        pattern.movable_box = None;
        for cell in CellRect::new(-70, -40, 133, 70).cells() {
            pattern.cells.set_state(cell, random.u8(..=pattern.rule.highest_state()));
        }
        for format in [Format::Rle, Format::Macrocell, Format::Teem] {
            assert!(accepted(written(&pattern, format)) == pattern, "{rule} as {format:?}");
        }
    }
}

#[test]
fn a_table_travels_in_a_snapshot_an_rle_or_a_zip() {
    let embedded = accepted(format!("{NEEDS_TABLE}\n{TABLE}"));
    assert_eq!((embedded.rule.states(), states(&embedded)), (3, vec![1, 0, 2]));
    assert_eq!(embedded.rule.colour_of(2), Some([255, 128, 0]));
    let placed = Pattern { movable_box: None, ..embedded.clone() };
    assert_eq!(accepted(written(&embedded, Format::Teem)), placed);
    let archive = zip(&[
        ("README.txt", b"Open the pattern."),
        ("show.lua", b"local g = golly()"),
        ("Rules/Ripen.rule", TABLE.as_bytes()),
        ("fruit.rle.gz", &gzip(NEEDS_TABLE)),
    ]);
    assert_eq!(accepted(archive), embedded);
}

#[test]
fn a_table_is_found_beside_its_pattern_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("fruit.rle");
    std::fs::write(&pattern, NEEDS_TABLE).unwrap();
    let missing = crate::load(&pattern).unwrap_err().to_string();
    assert!(missing.contains("Ripen") && missing.contains(folder.path().to_str().unwrap()));
    let from_windows = format!("\u{feff}{}", TABLE.replace('\n', "\r\n"));
    let wide = Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [TABLE.into(), from_windows.into_bytes(), wide] {
        std::fs::write(folder.path().join("Ripen.rule"), bytes).unwrap();
        let loaded = crate::load(&pattern).unwrap();
        assert_eq!(loaded.rule.colour_of(2), Some([255, 128, 0]));
        assert_eq!(states(&crate::testing::gpu::advance(&loaded, 1)), [2, 0, 2]);
    }
}

#[test]
fn a_zip_needs_one_whole_pattern() {
    let glider = &b"bo$2bo$3o!"[..];
    assert_refused(zip(&[("make.py", b"import golly")]), "runs no scripts");
    assert_refused(zip(&[("a.rle", glider), ("b.rle", glider)]), "holds 2 patterns");
    let whole = zip(&[("a.rle", glider)]);
    assert_eq!(accepted(&whole).cells.population(), 5);
    assert_refused(&whole[..whole.len() - 30], "damaged");
    assert_refused(zip(&[("a.zip", &whole)]), "zip");
    let bomb = "#C\n".repeat(10_000_000);
    assert_refused(zip(&[("a.rle", bomb.as_bytes())]), "too large");
}

#[test]
fn a_version_2_snapshot_opens_for_good() {
    let stored = accepted(include_bytes!("../../../../tests/fixtures/version-2.teem"));
    let mut cells = Cells::new();
    cells.set_state(CellPos::new(-1, 0), 1);
    cells.set_state(CellPos::new(1, 0), 2);
    assert_eq!(stored.cells, cells);
    assert_eq!(format!("{}{}", stored.rule, stored.grid), "Ripen:K30*,20");
    assert_eq!(stored.rule, Rule::from_table("Ripen", TABLE, 1).unwrap());
}
