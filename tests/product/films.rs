//! Films of tours, camera moves, and what is written on a picture.

use crate::Home;
use std::fs::File;

/// The green of each frame's pixels.
pub fn frames_of(home: &Home, name: &str) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(File::open(home.path(name)).unwrap()).unwrap();
    let mut shown = vec![0; usize::from(film.width()) * usize::from(film.height())];
    Vec::from_iter(film.into_iter().map(|frame| {
        for (green, pixel) in shown.iter_mut().zip(frame.unwrap().buffer.chunks(4)) {
            *green = if pixel[3] == 0 { *green } else { pixel[1] };
        }
        shown.clone()
    }))
}

fn lit(greens: &[u8]) -> usize {
    greens.iter().filter(|&&green| green > 160).count()
}

#[test]
fn a_tour_s_film_lasts_its_time_changes_palette_and_is_the_same_on_every_run() {
    let home = Home::new();
    // A file wins over the name of a built-in tour.
    home.write(
        "soup",
        "[[stop]]\nseconds = 1\nspeed = 3000\nlook = [0, 0, 900]\nview = 'trails'\nwait = true\n\
         board.soup = { width = 600, height = 600, density = 0.3, seed = 1, edges = 'infinite' }\n\
         [[stop]]\nseconds = 1.5\nspeed = 1e6\nlook = [9, 9, 40]\nfly = 1\npalette = 'paper'",
    );
    let [first, second] = ["a.gif", "b.gif"].map(|name| {
        home.output(&format!("render --tour soup --pixels 160x100 --fps 10 --out {name}"));
        frames_of(&home, name)
    });
    assert!(first == second && first.len() == 25, "{} frames", first.len());
    assert!(lit(&first[9]) < 4000 && lit(&first[24]) > 12_000);
}

#[test]
fn a_caption_is_whole_in_a_film_larger_than_any_pane() {
    let home = Home::new();
    home.write("a.toml", "[[stop]]\ncaption = 'Words across the seam'\nboard.patterns = []");
    let [small, large] = ["1000x250", "4000x1000"].map(|pixels| {
        home.output(&format!("render --tour a.toml --frames 1 --pixels {pixels} --out a.gif"));
        frames_of(&home, "a.gif")[0].iter().filter(|&&green| green > 120).count() as f64
    });
    assert!(small > 50.0 && (0.6..1.6).contains(&(large / small / 16.0)), "{small}, {large}");
}

#[test]
fn the_camera_moves_smoothly_between_two_views() {
    let (home, film) = (Home::new(), "render block --pixels 200x100 --out a.gif");
    home.output(&format!("{film} --frames 12 --zoom 4 --center 9,3 --zoom-to 30 --center-to 0,0"));
    let moving = frames_of(&home, "a.gif");
    assert!(
        moving
            .windows(2)
            .all(|pair| lit(&pair[0]) <= lit(&pair[1]) && lit(&pair[1]) < 2 * lit(&pair[0]))
    );
    for (view, frame) in
        [("--zoom 4 --center 9,3", &moving[0]), ("--zoom 30 --center 0,0", &moving[11])]
    {
        home.output(&format!("{film} --frames 1 {view}"));
        assert!(frames_of(&home, "a.gif")[0] == *frame, "{view}");
    }
}

#[test]
fn a_gate_is_drawn_with_its_switches() {
    let home = Home::new();
    home.output("run and-gate --out cells.rle");
    let [gate, cells] = ["and-gate", "cells.rle"].map(|board| {
        home.output(&format!("render {board} --frames 1 --zoom 4 --center 0,0 --out a.gif"));
        lit(&frames_of(&home, "a.gif")[0])
    });
    assert!(gate > cells + 200, "{gate}, {cells}");
}

#[test]
fn a_tour_that_fails_midway_leaves_the_old_film_whole() {
    let home = Home::new();
    home.write("a.gif", "old");
    home.write(
        "a.toml",
        "[[stop]]\nseconds = 0.2\nboard.patterns = []\n[[stop]]\n\
         board.soup = { width = 999999999, height = 999999999, density = 0.5, seed = 1 }",
    );
    let output = home.teem("render --tour a.toml --pixels 80x50 --out a.gif").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains("at stop 2"), "{said}");
    assert_eq!(home.read("a.gif"), "old");
}
