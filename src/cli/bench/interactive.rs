//! What a user of the window feels: history, frames, and the cost of each view.

use super::Target::{AtLeast, AtMost};
use super::{Bench, in_turns, seconds, torus};
use crate::life::progress::Progress;
use crate::render::camera::{PixelPos, Pixels};
use crate::render::{PICTURE_FORMAT, View, picture_target};
use crate::session::Session;
use crate::ui::{FramePacer, Screen};
use crate::viewer::{Button, Command, Speed, Tool, Viewer};
use anyhow::Result;
use std::sync::Arc;
use std::time::{Duration, Instant};

const WINDOW: Pixels = Pixels::new(1280, 800);

pub(super) fn history(bench: &mut Bench<'_>) -> Result<()> {
    let progress = Progress::default();
    let run = |keeps_history: bool| -> Result<(Session, f64)> {
        let mut session = Session::starting_from(&bench.gpu, torus(4096)?, &progress)?;
        session.board().warm_up();
        if !keeps_history {
            session.set_history_budget(0);
        }
        let took = seconds(|| Ok(session.advance_to(5000, &progress)?))?;
        Ok((session, took))
    };
    let (mut first, mut later) = (0f64, 0f64);
    let mut run_and_step_back = || {
        let (mut session, took) = run(true)?;
        let mut step_back = || seconds(|| Ok(session.seek(session.generation() - 1, &progress)?));
        first = first.max(step_back()?);
        later = later.max((0..10).map(|_| step_back()).sum::<Result<f64>>()? / 10.0);
        Ok(took)
    };
    // Compiles the kernels that checkpoints use.
    run(true)?.0.seek(4999, &progress)?;
    let [without, with] = in_turns(5, [&mut || Ok(run(false)?.1), &mut run_and_step_back])?;
    bench.judge(
        "4096x4096 soup, 5,000 generations: slowed by history",
        100.0 * (with / without - 1.0),
        "%",
        AtMost(10.0),
    )?;
    bench.judge(
        "  one step back, as a share of that run (worst of 5)",
        100.0 * first / with,
        "%",
        AtMost(10.0),
    )?;
    bench.judge(
        "  each of the next ten, as a share of the first",
        100.0 * later / first,
        "%",
        AtMost(100.0),
    )
}

/// The window's viewer, overlay and pacing, drawing into a texture.
struct Window {
    viewer: Viewer,
    screen: Screen,
    pacer: FramePacer,
    target: crate::gpu::Texture,
}

impl Window {
    fn open(bench: &Bench<'_>, side: u32, view: View) -> Result<Self> {
        let mut viewer = Viewer::new(&bench.gpu, None, Arc::new(|| {}))?;
        viewer.begin_with(torus(side)?)?;
        (viewer.view, viewer.playback.speed) = (view, Speed::Max);
        let target = picture_target(&bench.gpu, WINDOW);
        let mut window = Self {
            viewer,
            screen: Screen::new(&bench.gpu, PICTURE_FORMAT),
            pacer: FramePacer::default(),
            target,
        };
        (0..3).try_for_each(|_| window.frame())?;
        Ok(window)
    }

    fn frame(&mut self) -> Result<()> {
        let seconds = self.pacer.begin_frame();
        let drawn = self.screen.draw(
            &mut self.viewer,
            Screen::input_for(WINDOW, 800.0),
            seconds,
            &self.target,
        )?;
        self.viewer.gpu().wait()?;
        self.pacer.end_frame(&self.viewer, drawn.submitted.elapsed(), drawn.repaint_after);
        Ok(())
    }

    /// Seconds to run so far at max speed, with frames as the window would pace them.
    fn run_untouched(&mut self, generations: u64) -> Result<f64> {
        let started = Instant::now();
        self.viewer.set_running(true);
        while self.viewer.status.generation < generations {
            self.pacer.note_new_state();
            let due = self.pacer.next_frame().unwrap_or_else(Instant::now);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            self.frame()?;
        }
        Ok(started.elapsed().as_secs_f64() * generations as f64
            / self.viewer.status.generation as f64)
    }

    fn frames_a_second_while_dragging(&mut self) -> Result<f64> {
        self.viewer.set_running(true);
        self.viewer.press(Button::Primary, WINDOW.middle());
        let (started, mut frames) = (Instant::now(), 0.0f64);
        while started.elapsed() < Duration::from_secs(3) {
            frames += 1.0;
            self.viewer
                .move_pointer(PixelPos { x: 640.0 + 200.0 * (frames / 5.0).sin(), y: 400.0 });
            self.frame()?;
        }
        self.viewer.release();
        Ok(frames / started.elapsed().as_secs_f64())
    }

    /// Zooms in on ground where the last stroke left nothing, then draws. Returns the frames and
    /// the seconds until the picture changes.
    fn stroke_delay(&mut self) -> Result<(f64, f64)> {
        self.viewer.set_running(false);
        self.viewer.zoom_about(WINDOW.middle(), 1e6);
        self.viewer.execute(Command::UseTool(Tool::Draw));
        self.viewer.tick(10.0);
        let (mut frames, mut took) = (0.0, 0.0);
        // The first stroke compiles the kernels that edits use.
        for _ in 0..2 {
            self.viewer.finish_tasks();
            let before = self.middle_pixel()?;
            let started = Instant::now();
            self.viewer.press(Button::Primary, WINDOW.middle());
            self.viewer.release();
            self.viewer.pointer = None;
            frames = 1.0;
            while self.middle_pixel()? == before && frames < 100.0 {
                frames += 1.0;
            }
            took = started.elapsed().as_secs_f64();
        }
        Ok((frames, took))
    }

    /// Draws a frame, and reads the middle of the cell in the middle.
    fn middle_pixel(&mut self) -> Result<u8> {
        let camera = self.viewer.navigator.camera;
        let corner = camera.pixel_of(self.viewer.cell_at(WINDOW.middle()), WINDOW);
        let [x, y] = [corner.x, corner.y].map(|at| (at + camera.zoom / 2.0) as usize);
        Ok(self.screen.photograph(&mut self.viewer, WINDOW, 800.0)?
            [4 * (y * WINDOW.width as usize + x) + 1])
    }
}

pub(super) fn window(bench: &mut Bench<'_>) -> Result<()> {
    let run = |view: View| Window::open(bench, 4096, view)?.run_untouched(2400);
    let run_bare = &mut || bench.stepping_seconds(&torus(4096)?, 2400, 1);
    let [cells, activity, trails, bare] = in_turns(
        3,
        [
            &mut || run(View::Cells),
            &mut || run(View::Activity),
            &mut || run(View::Trails),
            run_bare,
        ],
    )?;
    bench.note(
        "4096x4096 soup at max speed, share of the rate with no window",
        100.0 * bare / cells,
        "%",
    )?;
    bench.judge(
        "  activity view, share of the cells view's rate",
        100.0 * cells / activity,
        "%",
        AtLeast(75.0),
    )?;
    bench.judge(
        "  trails view, share of the cells view's rate",
        100.0 * cells / trails,
        "%",
        AtLeast(75.0),
    )?;

    let mut window = Window::open(bench, 16_384, View::Cells)?;
    bench.judge(
        "16384x16384 at max speed, 1280x800: dragging",
        window.frames_a_second_while_dragging()?,
        "frames/s",
        AtLeast(10.0),
    )?;
    let (frames, took) = window.stroke_delay()?;
    bench.judge("  paused: a stroke shows after", frames, "frames", AtMost(1.0))?;
    bench.note("  which takes", 1000.0 * took, "ms")
}
