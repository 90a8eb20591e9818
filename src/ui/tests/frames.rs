//! Tests that drawing frames and running the board do not disturb each other.

use crate::gpu::Tuning;
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::soup::Soup;
use crate::render::camera::Pixels;
use crate::render::{PICTURE_FORMAT, View, picture_target};
use crate::session::{Origin, Request, Session, Speed};
use crate::testing::{gpu, reference};
use crate::ui::Screen;
use crate::viewer::Command;
use crate::viewer::tests::{viewer, viewer_on};
use std::sync::mpsc::{Receiver, channel};

const WINDOW: Pixels = Pixels::new(320, 200);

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
        let (mut viewer, mut screen) =
            (viewer_on(&context, None), Screen::new(device, PICTURE_FORMAT));
        let target = picture_target(device, WINDOW);
        viewer.navigator.resize(WINDOW, 1.0);
        viewer.begin_with(origin, None).unwrap();
        let commands = [Command::ZoomAbout(WINDOW.middle(), zoom), Command::SetView(view)];
        commands
            .into_iter()
            .chain([Command::SetSpeed(Speed::Max), Command::RunOrPause])
            .for_each(|command| viewer.perform(command));
        // The pools of read-backs and bind groups take a few rounds to fill.
        let mut created = Vec::new();
        while created.last() != Some(&0) {
            assert!(created.len() < 12, "{created:?} in {view:?}");
            let (before, first) = (device.objects_created(), viewer.hub.status.generation);
            let mut frames = 0;
            while frames < 20 || viewer.hub.status.generation < first + 2400 {
                let input = Screen::input_for(WINDOW, 200.0);
                device
                    .wait_for(&screen.draw(&mut viewer, input, 0.0, &target).unwrap().ticket)
                    .unwrap();
                frames += 1;
            }
            created.push(device.objects_created() - before);
        }
        assert!(created[0] > 0 && viewer.errors().is_empty());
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
    let (mut viewer, mut screen) = (viewer(), Screen::new(gpu::device(), PICTURE_FORMAT));
    viewer.show(&gpu::named("pulsar", 0, 0), Grid::PLANE);
    viewer.perform(Command::Present);
    let idle = screen.photograph(&mut viewer, WINDOW, 200.0).unwrap();

    let (release, blocked) = channel();
    let outcome = viewer.hub.runner.submit(Block(blocked), Progress::default());
    let target = picture_target(gpu::device(), WINDOW);
    screen.draw(&mut viewer, Screen::input_for(WINDOW, 200.0), 0.0, &target).unwrap();
    let busy = gpu::device().read_texture(gpu::device().encoder("test"), target.texture()).unwrap();
    release.send(()).unwrap();
    outcome.recv().unwrap().unwrap();
    assert!(busy == idle && idle.chunks(4).any(|pixel| pixel[1] > 200));
}

#[test]
fn every_pacing_runs_exactly_while_a_display_holds_the_queue() {
    for (tuning, grid) in
        gpu::tunings().into_iter().zip([Grid::PLANE, Grid::PLANE, Grid::torus(211, 135).unwrap()])
    {
        let context = gpu::own(None);
        let device = context.gpu().unwrap();
        device.set_tuning(Tuning { lanes: 64, ..tuning });
        let (mut viewer, mut screen) =
            (viewer_on(&context, None), Screen::new(device, PICTURE_FORMAT));
        let (target, start) = (picture_target(device, WINDOW), gpu::named("acorn", 0, 0));
        viewer.show(&start, grid);
        let commands = [
            Command::SetView(View::Activity),
            Command::SetSpeed(Speed::Limited(1500.0)),
            Command::RunOrPause,
        ];
        commands.into_iter().for_each(|command| viewer.execute(command));
        while viewer.hub.status.generation < 1000 {
            screen.draw(&mut viewer, Screen::input_for(WINDOW, 200.0), 0.0, &target).unwrap();
            device.exclusively(|| std::thread::sleep(std::time::Duration::from_millis(16)));
        }
        viewer.perform(Command::RunOrPause);
        let cells = viewer.cells();
        assert_eq!(
            cells,
            reference::advance(&start, &crate::Rule::LIFE, grid, 0, viewer.hub.status.generation)
        );
    }
}

#[test]
fn the_overlay_as_it_was_patched_equals_one_painted_afresh() {
    let (mut viewer, mut screen) = (viewer(), Screen::new(gpu::device(), PICTURE_FORMAT));
    viewer.begin_with(super::soak::small_soup(3), None).unwrap();
    let commands = [
        Command::Step,
        Command::Seek(1000),
        Command::ZoomAbout(WINDOW.middle(), 30.0),
        Command::Step,
        Command::ToggleMarks,
        Command::Toggle(crate::viewer::Panel::Census),
        Command::UseTool(crate::viewer::Tool::Select),
        Command::SelectAll,
        Command::Toggle(crate::viewer::Panel::Help),
        Command::Cancel,
        Command::Present,
    ];
    for command in commands {
        viewer.perform(command.clone());
        let mut photograph = |screen: &mut Screen| {
            screen.photograph(&mut viewer, Pixels::new(900, 600), 700.0).unwrap()
        };
        // egui's animations take some frames to end.
        let patched = (0..16).map(|_| photograph(&mut screen)).collect::<Vec<_>>().pop().unwrap();
        screen.overlay_cache.invalidate();
        assert!(photograph(&mut screen) == patched, "after {command:?}");
    }
}
