//! Feeds each of Teem's parsers with damaged input. `scripts/fuzz` does that for minutes.

mod mutation;
mod snapshot;

use crate::io::format::{self, Format, ReadOptions};
use crate::io::library;
use crate::io::tables::RuleLoader;
use crate::life::geometry::Grid;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::{Rule, split_suffix};
use crate::session::{JournalSummary, PRESETS};
use crate::tour::{BUILT_IN, Script, Tour};
use anyhow::{Context, Result, anyhow};
use mutation::fuzz;
use std::sync::Arc;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../tests/fixtures/", $name)).to_vec()
    };
}

fn options() -> ReadOptions {
    let tables = RuleLoader { reads_no_files: true, ..RuleLoader::default() };
    ReadOptions { max_bytes: 4 << 20, tables, ..ReadOptions::default() }
}

fn written(pattern: &Pattern, format: Format) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    format::write(pattern, format, &mut bytes, &Progress::default()).ok().map(|()| bytes)
}

fn samples() -> Vec<Pattern> {
    let names = ["glider", "pulsar", "langtons-ant", "highlife-replicator"];
    let entries = library::entries().iter().filter(|entry| names.contains(&&*entry.name));
    let on_a_torus = |pattern| Pattern { grid: Grid::torus(70, 90).unwrap(), ..pattern };
    entries.flat_map(|entry| [entry.pattern(), on_a_torus(entry.pattern())]).collect()
}

/// Reads a pattern, and checks that one which is accepted also survives being saved.
fn read_pattern(bytes: &[u8]) -> Result<()> {
    let mut pattern = format::read(bytes, &options())?.pattern;
    pattern.place_on(pattern.grid)?;
    let Some(saved) = written(&pattern, Format::Teem) else { return Ok(()) };
    let again = format::read(&saved[..], &ReadOptions::default()).unwrap().pattern;
    let facts = |it: &Pattern| (it.cells.population(), it.cells.bounds(), it.grid, it.generation);
    assert_eq!(facts(&again), facts(&pattern));
    Ok(())
}

#[test]
fn patterns() {
    let formats = [Format::Rle, Format::Plaintext, Format::Life, Format::Macrocell];
    let samples = samples();
    let saved = samples.iter().flat_map(|it| formats.map(|format| written(it, format))).flatten();
    let typed = [
        "#Life 1.06\n0 -1\n1 0\n-1 1\n",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 40x30\n#WRAP 1\n#L 2A.B$3C\n",
        "x,y\n1,2\n3,4\n",
        "x,y,state\n1,2,1\n3,4,0\n",
        "3 3\n-#-\n--#\n###\nIt moves on.\n",
        "#R /2/9\nGeneration 0:\n#.2\n3.#\n",
        "{\"rule\": \"B3/S23\", \"rows\": [[0, 1, 0],\n[1.0, 0, true]]}",
        "array([(0, 1), (-3, 4)], dtype=int8)",
        "#CXRLE Pos=0,0 Gen=1\n#C B0 cells: inverted\nx = 1, y = 1, rule = B0/S1:T8,8\no!",
        "x = 4, y = 2, rule = LifeHistory\nABCD$.EF!",
        "[M2]\n#R WireWorld\n1 1 2 3 0\n2 1 0 1 1\n3 2 2 0 2\n4 3 3 3 0\n5 4 4 4 4\n",
        "xq4_153",
        "xp15_4r4z4r4",
        "#CXRLE Pos=-3,4 Gen=12\nx = 3, y = 3, rule = B3/S23:K20*+1,30\nbo$2bo$3o!\n",
        "[M2]\n#R B3/S23\n#G 7\n.*$..*$***$\n4 1 0 1 1\n5 2 2 0 2\n6 3 3 3 3\n",
    ];
    fuzz("patterns", saved.chain(typed.map(Vec::from)), read_pattern);
}

#[test]
fn arrays() {
    let two_states = samples().into_iter().filter(|it| !it.cells.has_states());
    let seeds = two_states.filter_map(|it| written(&it, Format::Npy));
    fuzz("arrays", seeds, read_pattern);
}

/// The first four bytes choose the size and the kind of PNG, and the rest are its pixels. The file itself is
/// tried too, though damage to it seldom gets past its checksums.
#[test]
fn pictures() {
    use png::{BitDepth::*, ColorType::*};
    let encoded = |bytes: &[u8]| -> Result<Vec<u8>> {
        let ([width, height, colour, depth], pixels) =
            bytes.split_first_chunk().context("too short")?;
        let mut info = png::Info::with_size((width % 9).into(), (height % 9).into());
        info.color_type = [Grayscale, Indexed, GrayscaleAlpha, Rgb, Rgba][usize::from(colour % 5)];
        info.bit_depth = [One, Two, Four, Eight, Sixteen][usize::from(depth % 5)];
        info.palette = Some(vec![0, 0, 0, 9, 9, 9].into());
        let length = (info.raw_row_length() - 1) * info.height as usize;
        let mut file = Vec::new();
        let mut writer = png::Encoder::with_info(&mut file, info)?.write_header()?;
        writer.write_image_data(&Vec::from_iter(pixels.iter().copied().cycle().take(length)))?;
        writer.finish()?;
        Ok(file)
    };
    let recipes = (0..5).map(|colour| [vec![4, 5, colour, 3], vec![0; 12], vec![1; 12]].concat());
    let files = recipes.clone().map(|recipe| encoded(&recipe).unwrap());
    fuzz("pictures", recipes.chain(files), |bytes| {
        read_pattern(bytes).or_else(|_| read_pattern(&encoded(bytes)?))
    });
}

#[test]
fn scripts() {
    let seeds = [
        "[[ X 3 Y -2 ZOOM 16/2 GPS 20 STEP 2 AUTOSTART STOP 90 ]]",
        "#C [[ ZOOM -4 \"One\" PAUSE 2 X 5 T 30 ZOOM 8 \"Two\\nlines\" T 90 AUTOFIT ]]",
        "#C [[ LABELT 5 20 2 LABEL 3 4 8 \"Here\" POI X 9\n#C TRACKLOOP 4 1/4 1/4 ]]",
    ];
    fuzz("scripts", seeds.map(Vec::from), |bytes| {
        let pattern =
            format::read(&[b"x = 3, y = 1\n3o!", bytes].concat()[..], &options())?.pattern;
        let script = Script::of(&pattern).context("no script")?;
        let tour = script.tour(Arc::new(pattern.into()));
        // What a script gives must be within the limits that a tour's file is held to.
        let text = tour.text(&Progress::default()).unwrap();
        Tour::read(&text, None, &options()).unwrap();
        script.notice().map_or(Ok(()), |notice| Err(anyhow!(notice.to_lowercase())))
    });
}

#[test]
fn snapshots() {
    let fixtures = [
        fixture!("version-1.teem"),
        fixture!("version-2.teem"),
        fixture!("version-3.teem"),
        fixture!("version-4.teem"),
    ];
    let saved = samples().into_iter().filter_map(|it| written(&it, Format::Teem));
    let seeds = saved.chain(fixtures).map(|file| snapshot::unpacked(&file));
    fuzz("snapshots", seeds, |bytes| read_pattern(&snapshot::packed(bytes)));
}

#[test]
fn rules() {
    let on_grids = ["T30+2,20", "P0,5", "K20*+1,30", "C9,9", "S12"].map(|it| format!("23/3:{it}"));
    let others = [
        "R1,C3,S4-9,B7,NW123456789,021L",
        "R2,C0,S4-6,B3,N@DBB0F1H",
        "R3,C2,S90-200,B0,99,NG",
        "R2,C0,M1,S3..6,B4..5,NL",
        "B36/S23Super",
        "Hutton32",
    ];
    let presets = PRESETS.iter().map(|preset| preset.rule().to_string());
    let seeds = presets.chain(on_grids).chain(others.map(String::from));
    fuzz("rules", seeds.map(Vec::from), |bytes| {
        let (name, suffix) = split_suffix(str::from_utf8(bytes)?);
        let rule: Rule = name.parse()?;
        assert_eq!(rule.to_string().parse::<Rule>().ok(), Some(rule.clone()));
        Ok(rule.parse_grid(suffix).map(drop)?)
    });
}

#[test]
fn tables() {
    let seeds = [
        include_str!("../../../assets/rules/WireWorld.rule"),
        include_str!("../../../assets/rules/Langtons-Ant.rule"),
        "@RULE a\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6\n\
         var a={0,1}\nvar b={a,2}\n0,1,a,b,0,0,a,2\n@COLORS\n1 255 0 0\n0 0 0 9 9 9\n",
        "@RULE b\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n\
         1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n",
    ];
    fuzz("tables", seeds.map(Vec::from), |bytes| {
        Ok(Rule::from_table("fuzzed", str::from_utf8(bytes)?, 1).map(drop)?)
    });
}

/// Adapts a reader that takes a path into one that takes bytes.
fn through_a_file(read: impl Fn(&std::path::Path) -> Result<()>) -> impl Fn(&[u8]) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    move |bytes| {
        let path = folder.path().join("fuzzed");
        std::fs::write(&path, bytes).unwrap();
        read(&path)
    }
}

#[test]
fn tours() {
    // The machines take too long to load for each mutation.
    let seeds = BUILT_IN
        .iter()
        .filter(|tour| tour.0 != "machines")
        .map(|tour| tour.1.into())
        .chain([fixture!("version-1-tour.toml")]);
    fuzz("tours", seeds, through_a_file(|path| Tour::load(path, &options()).map(drop)));
}

#[test]
fn journals() {
    let seeds = [
        fixture!("version-1.journal"),
        fixture!("version-2.journal"),
        fixture!("version-3.journal"),
    ];
    fuzz(
        "journals",
        seeds,
        through_a_file(|path| JournalSummary::read(path, &options()).map(drop)),
    );
}
