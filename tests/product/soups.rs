//! The flags that shape a soup, and presets.

use crate::Home;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const ENGINES: [&str; 3] = ["cpu", "gpu", "hashlife"];

impl Home {
    fn rows(&self, arguments: &str) -> Vec<String> {
        let printed = self.output(&format!("run --print {arguments}"));
        let rows = printed.lines().filter(|line| line.chars().all(|it| "#.".contains(it)));
        rows.map(String::from).collect()
    }

    fn refusal(&self, arguments: &str) -> (Option<i32>, String) {
        let output = self.teem(arguments).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn a_shaped_soup_is_the_same_on_every_engine_and_in_a_sweep() {
    let home = Home::new();
    for shape in ["landscape --symmetry c4", "gradient", "disc --symmetry D2"] {
        let soup = format!("--size 211 --soup-shape {shape} --gens 9");
        let on_plane =
            |engine| home.rows(&format!("{soup} --seed 3 --edges infinite --engine {engine}"));
        let [cpu, gpu, hashlife] = ENGINES.map(on_plane);
        assert!(cpu.len() > 100 && cpu == gpu && cpu == hashlife, "{shape}");
        let alone = home.json(&format!("run {soup} --seed 3"));
        for engine in ["cpu", "gpu"] {
            let rows = home.json(&format!("sweep {soup} --seeds 1..4 --engine {engine}"));
            assert_eq!(rows[2]["population"], alone["population"], "{shape} on {engine}");
        }
    }
}

#[test]
fn a_shape_asks_for_a_soup_and_a_gradient_rises_to_full() {
    let home = Home::new();
    let rows = home.rows("--size 400x50 --soup-shape gradient");
    let live = |x: usize| rows.iter().filter(|row| row.as_bytes()[x] == b'#').count();
    assert!(live(1) < 5 && (8..43).contains(&live(200)) && live(398) > 45);
    let uniform = "--size 60 --seed 1";
    assert_eq!(home.rows(uniform), home.rows(&format!("{uniform} --soup-shape uniform")));
    let mirrored = home.rows("--size 61x20 --symmetry D2");
    assert!(mirrored.iter().all(|row| row.contains('#') && row.chars().rev().eq(row.chars())));
}

#[test]
fn an_image_gives_the_density_in_any_format_and_under_any_name() {
    let home = Home::new();
    let white_on_the_right = |x, _| Rgba([255, 255, 255, if x < 16 { 0 } else { 255 }]);
    let transparent = DynamicImage::from(RgbaImage::from_fn(32, 8, white_on_the_right));
    let opaque = RgbaImage::from_fn(32, 8, |x, _| Rgba([if x < 16 { 0 } else { 255 }; 4]));
    let opaque = DynamicImage::from(DynamicImage::from(opaque).to_rgb8());
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    for (image, format) in
        [(&transparent, Png), (&opaque, Jpeg), (&opaque, Gif), (&opaque, Bmp), (&opaque, WebP)]
    {
        image.save_with_format(home.path("picture.dat"), format).unwrap();
        let rows = home.rows("--size 8x2 --soup 100% --soup-image picture.dat");
        assert_eq!(rows, ["....####"; 2], "{format:?}");
    }
    let sized = home.json("run --seed 1 --soup-image picture.dat");
    assert_eq!(sized["rule"], "B3/S23:T4096,1024");
    std::fs::rename(home.path("picture.dat"), home.path("picture.png")).unwrap();
    let (code, _) = home.refusal("render --size 64 --soup-image picture.png --out picture.png");
    assert_ne!(code, Some(0), "the output must not replace the image");
}

#[test]
fn an_unusable_image_or_symmetry_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("words.png", "These are words.");
    home.write("notes", "These are words.");
    RgbaImage::new(300, 300).save(home.path("whole.png")).unwrap();
    let whole = std::fs::read(home.path("whole.png")).unwrap();
    std::fs::write(home.path("cut.png"), &whole[..whole.len() / 2]).unwrap();
    // This is a GIF whose header claims 65,535 pixels a side.
    let vast =
        b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    std::fs::write(home.path("vast.gif"), vast).unwrap();
    for (flags, code, cause) in [
        ("--soup-image missing.png", 1, "cannot use the image missing.png"),
        ("--soup-image .", 1, "folder"),
        ("--soup-image words.png", 1, "not a PNG"),
        ("--soup-image notes", 1, "not a PNG"),
        ("--soup-image cut.png", 1, "cannot use the image cut.png"),
        ("--soup-image vast.gif", 1, "65535x65535"),
        ("--size 30x20 --symmetry C4", 2, "must be square"),
        ("glider --soup-shape disc", 2, "cannot be used with"),
        ("--preset Lfie", 2, "teem rules"),
        ("--preset Life --rule B36/S23", 2, "cannot be used with"),
    ] {
        let (found, said) = home.refusal(&format!("run {flags}"));
        assert!(found == Some(code) && said.contains(cause), "{flags}: {said}");
    }
}

#[test]
fn a_preset_brings_its_rule_and_its_start() {
    let home = Home::new();
    let spirals = home.json("run --preset cyclic-spirals --size 600 --seed 1 --gens 300");
    assert_eq!(spirals["rule"], "Cyclic14:T600,600");
    assert!(spirals["population"].as_u64() > Some(600 * 600 / 2));
    let replicator = home.json("run highlife-replicator --size 200 --gens 50");
    let preset = home.json("run --preset HighLife --size 200 --gens 50");
    assert_eq!(
        (&preset["population"], &preset["rule"]),
        (&replicator["population"], &replicator["rule"])
    );
    let full = home.json("run --preset HighLife --size 20 --soup 100% --soup-shape uniform");
    assert_eq!(full["population"], 400);
}
