//! Tests that drawing frames and running the board do not disturb each other.

use super::window::{SIZE, Window, small_soup};
use crate::gpu::Tuning;
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::soup::Soup;
use crate::render::View;
use crate::render::camera::Pixels;
use crate::session::{Origin, Request, Session, Speed};
use crate::testing::{gpu, reference};
use crate::viewer::{Panel, Tool, commands, variants::*};
use std::sync::mpsc::{Receiver, channel};

#[test]
fn a_steady_run_creates_no_buffers_textures_or_bind_groups() {
    let soup = Soup { width: 1000, height: 1000, density: 0.5, seed: 1 };
    let boil = || Origin::soup(soup, Grid::torus(1000, 1000).unwrap(), "B34/S34".parse().unwrap());
    let glider = gpu::pattern(gpu::named("glider", 0, 0), crate::Rule::LIFE, Grid::PLANE);
    let cases = [
        (boil(), View::Cells, 20.0),
        (boil(), View::Trails, 0.3),
        (glider.into(), View::Activity, 0.01),
    ];
    for ((origin, view, zoom), tuning) in cases.into_iter().zip(gpu::tunings()) {
        let context = gpu::own(None);
        let device = context.gpu().unwrap();
        device.set_tuning(tuning);
        let mut window = Window::new(&context);
        window.viewer.navigator.resize(SIZE, 1.0);
        window.viewer.begin_with(origin, None).unwrap();
        window.perform(commands![ZoomAbout(SIZE.middle(), zoom), SetView(view)]);
        window.perform(commands![SetSpeed(Speed::Max), RunOrPause]);
        // The pools of read-backs and bind groups take a few rounds to fill.
        let mut created = Vec::new();
        while created.last() != Some(&0) {
            assert!(created.len() < 12, "{created:?} in {view:?}");
            let (before, first) = (device.objects_created(), window.viewer.board.status.generation);
            let mut frames = 0;
            while frames < 20 || window.viewer.board.status.generation < first + 2400 {
                device.wait_for(&window.draw(0.0).submission).unwrap();
                frames += 1;
            }
            created.push(device.objects_created() - before);
        }
        assert!(created[0] > 0 && window.viewer.errors().is_empty());
    }
}

#[test]
fn a_frame_is_drawn_while_the_board_is_busy() {
    struct Block(Receiver<()>);
    impl Request for Block {
        type Reply = ();
        fn run(self, _: &mut Session, _: &Progress) -> anyhow::Result<()> {
            Ok(self.0.recv_timeout(std::time::Duration::from_secs(120))?)
        }
    }
    let mut window = Window::new(gpu::shared());
    window.viewer.show(&gpu::named("pulsar", 0, 0), Grid::PLANE);
    window.viewer.perform(Present);
    let idle = window.capture(SIZE, 200.0).unwrap();

    let (release, blocked) = channel();
    let outcome = window.viewer.board.runner.submit(Block(blocked), Progress::default());
    window.draw(0.0);
    let busy = window.read();
    release.send(()).unwrap();
    outcome.recv().unwrap().unwrap();
    assert!(busy == idle && idle.chunks(4).any(|pixel| pixel[1] > 200));
}

#[test]
fn every_pacing_runs_exactly_while_a_display_holds_the_queue() {
    let grids = [Grid::PLANE, Grid::PLANE, Grid::torus(211, 135).unwrap()];
    for (tuning, grid) in gpu::tunings().into_iter().zip(grids) {
        let context = gpu::own(None);
        let device = context.gpu().unwrap();
        device.set_tuning(Tuning { lanes: 64, ..tuning });
        let mut window = Window::new(&context);
        let start = gpu::named("acorn", 0, 0);
        window.viewer.show(&start, grid);
        window.viewer.execute(SetView(View::Activity));
        window.viewer.execute(SetSpeed(Speed::Limited(1500.0)));
        window.viewer.execute(RunOrPause);
        while window.viewer.board.status.generation < 1000 {
            window.draw(0.0);
            device.exclusively(|| std::thread::sleep(std::time::Duration::from_millis(16)));
        }
        window.viewer.perform(RunOrPause);
        let cells = window.viewer.cells();
        let generation = window.viewer.board.status.generation;
        assert_eq!(cells, reference::advance(&start, &crate::Rule::LIFE, grid, 0, generation));
    }
}

#[test]
fn the_overlay_as_it_was_patched_equals_one_painted_afresh() {
    let mut window = Window::new(gpu::shared());
    window.viewer.begin_with(small_soup(3), None).unwrap();
    let commands = commands![
        Step,
        Seek(1000),
        ZoomAbout(SIZE.middle(), 30.0),
        Step,
        ToggleMarks,
        Toggle(Panel::Census),
        UseTool(Tool::Select),
        SelectAll,
        Toggle(Panel::Help),
        Cancel,
        Present,
    ];
    for command in commands {
        window.viewer.perform(command.clone());
        let capture = |window: &mut Window| window.capture(Pixels::new(900, 600), 700.0).unwrap();
        // egui's animations take some frames to end.
        let patched = (0..16).map(|_| capture(&mut window)).collect::<Vec<_>>().pop().unwrap();
        window.screen.overlay_cache.invalidate();
        assert!(capture(&mut window) == patched, "after {command:?}");
    }
}
