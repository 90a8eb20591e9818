//! Runs the window's viewer, overlay and frame pacing against a simulated display.

use crate::engine::{Context, EngineKind};
use crate::gpu::{Gpu, Submission, Texture};
use crate::render::camera::{PixelPos, Pixels};
use crate::render::{PICTURE_FORMAT, picture_target};
use crate::session::{Origin, Preset, Speed};
use crate::ui::{FrameEnd, FramePacer, Screen};
use crate::viewer::{
    BoardCommand, Button, CameraCommand, Command, PlaybackCommand, PointerCommand, Tool, Viewer,
};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A swap chain of three images allows this many frames in flight.
const MAX_FRAMES_IN_FLIGHT: usize = 2;

pub(super) struct Offscreen {
    gpu: Gpu,
    viewer: Viewer,
    screen: Screen,
    pacer: FramePacer,
    pixels: Pixels,
    target: Texture,
    in_flight: VecDeque<Submission>,
    /// If this is set, presenting holds the queue until the next refresh, counted from this time.
    first_refresh: Option<Instant>,
}

impl Offscreen {
    pub fn open(gpu: &Gpu, origin: Origin, pixels: Pixels, present_blocks: bool) -> Result<Self> {
        let mut viewer =
            Viewer::new(&Context::from(gpu).with_engine(EngineKind::Gpu), None, Arc::new(|| {}))?;
        viewer.begin_with(origin, None)?;
        viewer.playback.speed = Speed::Max;
        let mut screen = Screen::new(gpu, PICTURE_FORMAT);
        screen.capture(&mut viewer, pixels, 800.0)?;
        Ok(Self {
            gpu: gpu.clone(),
            viewer,
            screen,
            pacer: FramePacer::new(gpu.tuning().pacing),
            pixels,
            target: picture_target(gpu, pixels),
            in_flight: VecDeque::new(),
            first_refresh: present_blocks.then(Instant::now),
        })
    }

    /// Waits until the pacer allows a frame, as the window does, and then draws it.
    fn frame(&mut self, has_input: bool) -> Result<()> {
        if has_input {
            self.pacer.note_input(Instant::now())
        } else {
            self.pacer.note_new_state()
        }
        let due = self.pacer.next_frame(Instant::now()).unwrap_or_else(Instant::now);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let seconds = self.pacer.begin_frame(Instant::now());
        let input = Screen::input_for(self.pixels, 800.0);
        let drawn = self.screen.draw(&mut self.viewer, input, seconds, &self.target)?;
        let submitted = Instant::now();
        self.screen.wait_to_present(&drawn)?;
        self.in_flight.push_back(drawn.submission);
        if self.in_flight.len() > MAX_FRAMES_IN_FLIGHT
            && let Some(oldest) = self.in_flight.pop_front()
        {
            self.gpu.wait_for(&oldest)?;
        }
        if let Some(first) = self.first_refresh {
            let refresh = self.pacer.refresh;
            self.gpu.present(|| {
                let phase = first.elapsed().as_nanos() % refresh.as_nanos();
                std::thread::sleep(refresh - Duration::from_nanos(phase as u64));
            });
        }
        self.pacer.end_frame(FrameEnd::now(&self.viewer, submitted, drawn.repaint_after));
        Ok(())
    }

    /// Runs at max speed, and returns the frames a second and the generations a second.
    pub fn run(&mut self, length: Duration, is_dragging: bool) -> Result<[f64; 2]> {
        let middle = self.pixels.middle();
        let point = |viewer: &mut Viewer, input| {
            if is_dragging {
                viewer.execute(Command::Pointer(input));
            }
        };
        self.viewer.execute(PlaybackCommand::RunOrPause);
        point(&mut self.viewer, PointerCommand::Press(Button::Primary, middle));
        let started = Instant::now();
        let first = self.viewer.board.status.generation;
        let mut frames = 0.0f64;
        while started.elapsed() < length {
            frames += 1.0;
            let x = middle.x + 200.0 * (frames / 5.0).sin();
            point(&mut self.viewer, PointerCommand::Move(PixelPos { x, ..middle }));
            self.frame(is_dragging)?;
        }
        point(&mut self.viewer, PointerCommand::Release);
        self.viewer.execute(PlaybackCommand::RunOrPause);
        self.gpu.wait()?;
        let generations = self.viewer.board.runner.status().generation - first;
        Ok([frames, generations as f64].map(|count| count / started.elapsed().as_secs_f64()))
    }

    /// Starts a preset. Returns the seconds until it has run and been drawn, and the seconds that
    /// the longest frame took meanwhile.
    pub fn start(&mut self, preset: &'static Preset) -> Result<[f64; 2]> {
        let started = Instant::now();
        let before = self.viewer.board.status.origin.id;
        self.viewer.execute(BoardCommand::StartPreset(preset));
        let mut longest_frame = Duration::ZERO;
        loop {
            let status = &self.viewer.board.status;
            let is_running = status.origin.id != before && status.generation > 0;
            let frame_began = Instant::now();
            self.frame(true)?;
            longest_frame = longest_frame.max(frame_began.elapsed());
            if let Some(fault) = self.viewer.notices.errors().next() {
                anyhow::bail!("{}: {fault}", preset.name);
            } else if is_running {
                return Ok([started.elapsed(), longest_frame].map(|time| time.as_secs_f64()));
            }
        }
    }

    /// Zooms in and flips a cell. Returns the frames and the seconds until the picture changes.
    pub fn stroke_delay(&mut self) -> Result<[f64; 2]> {
        let middle = self.pixels.middle();
        self.viewer.execute(CameraCommand::ZoomAbout(middle, 1e6));
        self.viewer.execute(PointerCommand::UseTool(Tool::Draw));
        self.viewer.tick(10.0);
        let mut delay = [0.0; 2];
        // The first stroke compiles the kernels that edits use.
        for _ in 0..2 {
            self.viewer.finish_tasks();
            self.screen.capture(&mut self.viewer, self.pixels, 800.0)?;
            let before = self.middle_pixel()?;
            let started = Instant::now();
            let mut frames = 1.0;
            self.viewer.execute(PointerCommand::Press(Button::Primary, middle));
            self.viewer.execute(PointerCommand::Release);
            self.viewer.execute(PointerCommand::Leave);
            while self.middle_pixel()? == before && frames < 100.0 {
                frames += 1.0;
            }
            delay = [frames, started.elapsed().as_secs_f64()];
        }
        Ok(delay)
    }

    /// Draws a frame, and returns the green of the pixel at the centre of the middle cell.
    fn middle_pixel(&mut self) -> Result<u8> {
        self.frame(true)?;
        let navigator = &self.viewer.navigator;
        let corner =
            navigator.camera.pixel_of(navigator.cell_at(self.pixels.middle()), self.pixels);
        let [x, y] = [corner.x, corner.y].map(|at| (at + navigator.camera.zoom / 2.0) as usize);
        let rgba = self.gpu.read_texture(self.gpu.encoder("look"), self.target.texture())?;
        Ok(rgba[4 * (y * self.pixels.width as usize + x) + 1])
    }
}
