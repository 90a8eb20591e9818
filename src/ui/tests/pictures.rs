//! Tests that successive frames show nothing stale or false, and that they do not jump.

use super::window::{SIZE, Window, small_soup};
use crate::life::geometry::{CellRect, Grid, Point};
use crate::life::pattern::Cells;
use crate::render::View;
use crate::render::camera::{Camera, PixelPos};
use crate::session::Speed;
use crate::testing::{gpu, reference};
use crate::viewer::{Tool, commands, variants::*};

impl Window {
    /// Returns a window that shows only the board.
    fn bare() -> Self {
        let mut window = Self::new(gpu::shared());
        window.viewer.navigator.resize(SIZE, 1.0);
        window.perform(commands![Present]);
        window
    }

    fn after(&mut self, seconds: f64) -> Vec<u8> {
        self.viewer.tick(seconds);
        self.capture(SIZE, 200.0).unwrap()
    }

    fn green_at(&self, rgba: &[u8], x: i64, y: i64) -> u8 {
        let PixelPos { x, y } = self.viewer.pixel_of(x, y);
        rgba[4 * (y as usize * SIZE.width as usize + x as usize) + 1]
    }

    /// Draws the same board in a new window, which has no earlier frames to go by.
    fn afresh(&mut self) -> Vec<u8> {
        let mut other = Self::bare();
        other.viewer.begin_with(small_soup(7), None).unwrap();
        other.viewer.perform(Seek(self.viewer.board.status.generation));
        other.viewer.appearance = self.viewer.appearance;
        other.viewer.navigator.place(self.viewer.navigator.camera);
        other.after(0.0)
    }
}

#[test]
fn the_picture_after_random_commands_equals_one_drawn_afresh() {
    let (mut window, mut random) = (Window::bare(), fastrand::Rng::with_seed(13));
    window.viewer.begin_with(small_soup(7), None).unwrap();
    let mut commands = Vec::from(commands![
        SetView(View::Trails),
        ZoomAbout(SIZE.middle(), 8.0),
        RunOrPause,
        SetView(View::Activity),
        ZoomIn,
        RunOrPause,
        Fit,
    ]);

    for round in 0..24 {
        for command in commands.drain(..) {
            window.viewer.execute(command);
            // Some frames are drawn while the camera is on its way.
            (0..random.u8(..3)).for_each(|_| drop(window.after(0.03)));
        }
        if window.viewer.playback.is_running {
            window.viewer.execute(RunOrPause);
        }
        let view = window.viewer.appearance.view;
        if view == View::Trails {
            // Trails depend on the speed of the run, so they are compared only after the camera has
            // moved and rebuilt them.
            window.after(10.0);
            window.viewer.execute(NextView);
            window.viewer.execute(ZoomOut);
            window.after(10.0);
            window.viewer.execute(SetView(view));
        }
        window.viewer.finish_tasks();
        window.after(10.0);
        assert!(window.after(10.0) == window.afresh(), "round {round}, {view:?}");
        commands.extend((0..5).map(|_| {
            match random.u8(..9) {
                0 => RunOrPause.into(),
                1 => SetView(random.choice(View::ALL).unwrap()).into(),
                2 => Seek(random.u64(..400)).into(),
                3 => SetSpeed(Speed::Limited(random.choice([8.0, 60.0, 1000.0]).unwrap())).into(),
                4 => Pan([random.f64() - 0.5, random.f64() - 0.5]).into(),
                5 => ZoomAbout(
                    PixelPos { x: 300.0 * random.f64(), y: 50.0 },
                    8f64.powf(2.0 * random.f64() - 0.8),
                )
                .into(),
                _ => random.choice(commands![Step, StepBack, Fit, NextView]).unwrap(),
            }
        }));
    }
}

#[test]
fn an_erased_cell_leaves_no_trail_or_age_behind() {
    for view in [View::Trails, View::Age] {
        let mut window = Window::bare();
        window.viewer.show(&gpu::named("r-pentomino", 0, 0), Grid::PLANE);
        window.perform(commands![SetView(view), Seek(9), UseTool(Tool::Draw)]);
        let before = window.after(10.0);
        window.perform(commands![SelectAll, Clear, Deselect]);
        assert!(window.after(10.0) != before);
        window.viewer.perform(Undo);
        assert!(window.after(10.0) == before, "{view:?}");
    }
}

#[test]
fn a_damped_run_shows_true_generations_that_do_not_flash() {
    let (mut start, grid) = (gpu::named("glider", 0, 0), Grid::torus(16, 10).unwrap());
    start.add(&gpu::named("blinker", 6, -3));
    for (rule, speed) in [("B3/S23", 60.0), ("B0123478/S01234", 15.0)] {
        let (mut window, rule) = (Window::bare(), rule.parse::<crate::Rule>().unwrap());
        let pattern = gpu::pattern(start.clone(), rule.clone(), grid);
        window.viewer.begin_with(pattern.into(), None).unwrap();
        window.viewer.execute(SetSpeed(Speed::Limited(speed)));
        window.viewer.execute(RunOrPause);
        let mut shown = Vec::<Cells>::new();
        window.after(0.0);
        while window.viewer.board.status.generation < 30 {
            window.draw(0.01);
            let rgba = window.read();
            let cells = CellRect::centred(16, 10).cells();
            shown.push(cells.filter(|cell| window.green_at(&rgba, cell.x, cell.y) > 40).collect());
        }
        let last = window.viewer.board.runner.status().generation + 2;
        let advance = |generation| reference::advance(&start, &rule, grid, 0, generation);
        let even = Vec::from_iter((0..last).step_by(2).map(advance));
        assert!(shown.iter().all(|cells| even.contains(cells)), "{rule}");
        assert!(shown.first() != shown.last(), "{rule}");
    }
}

#[test]
fn close_up_a_birth_and_a_death_fade_briefly() {
    let mut window = Window::bare();
    window.viewer.show(&gpu::named("blinker", 0, 0), Grid::PLANE);
    window.after(10.0);
    window.viewer.execute(Step);
    window.viewer.finish_tasks();
    let greens = [0.05, 0.04, 0.1].map(|seconds| {
        let rgba = window.after(seconds);
        [(0, 0), (0, 1), (1, 0)].map(|(x, y)| window.green_at(&rgba, x, y))
    });
    let [survivor, born, dying] = [0, 1, 2].map(|cell| greens.map(|frame| frame[cell]));
    assert!(survivor == [born[2]; 3], "{greens:?}");
    assert!(40 < born[0] && born.is_sorted_by(|a, b| a < b), "{greens:?}");
    assert!(dying.is_sorted_by(|a, b| a > b) && dying[2] < 40, "{greens:?}");
}

#[test]
fn the_exposure_eases_to_what_comes_into_view() {
    let (mut window, mut random) = (Window::bare(), fastrand::Rng::with_seed(1));
    let is_alive = |cell: &crate::CellPos| random.f64() < if cell.x < 0 { 0.02 } else { 0.5 };
    let cells = CellRect::centred(7000, 1000).cells().filter(is_alive).collect();
    window.viewer.show(&cells, Grid::dead_edges(7000, 1000).unwrap());
    let mut mean_at = |x: f64, seconds: f64| {
        let centre = Point::default().moved([x, 0.0]);
        window.viewer.navigator.place(Camera { centre, zoom: 0.2 });
        let rgba = window.after(seconds);
        rgba.chunks(4).map(|pixel| f64::from(pixel[2])).sum::<f64>() * 4.0 / rgba.len() as f64
    };
    mean_at(2000.0, 10.0);
    let means = Vec::from_iter((0..90).map(|_| mean_at(-2000.0, 1.0 / 30.0)));
    let rise = means[89] - means[0];
    let is_gradual = means.windows(2).all(|pair| (0.0..rise / 6.0).contains(&(pair[1] - pair[0])));
    assert!(rise > 20.0 && is_gradual, "{means:?}");
}
