//! The window once its first board has loaded.

use super::config::RunTotals;
use super::graphics::Graphics;
use super::recovery::Recovery;
use crate::engine::AdapterChooser;
use crate::session::Waker;
use crate::ui::FramePacer;
use crate::viewer::{ClipboardCommand, Command, FileCommand, Viewer, WindowRequest};
use anyhow::Result;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

pub(super) struct BoardWindow {
    pub window: Arc<Window>,
    title: String,
    /// This is `None` only while the device is being replaced.
    pub graphics: Option<Graphics>,
    pub viewer: Viewer,
    pub pacer: FramePacer,
    recovery: Recovery,
    first_frame: Option<FirstFrame>,
    later_frames: u64,
}

#[derive(Clone, Copy)]
struct FirstFrame {
    presented: Instant,
    generations_run: u64,
}

impl BoardWindow {
    pub fn new(
        window: Arc<Window>,
        graphics: Graphics,
        viewer: Viewer,
        chooser: AdapterChooser,
    ) -> Self {
        let mut running = Self {
            window,
            title: String::new(),
            pacer: FramePacer::new(graphics.surface.gpu.tuning().pacing),
            graphics: Some(graphics),
            viewer,
            recovery: Recovery::new(chooser),
            first_frame: None,
            later_frames: 0,
        };
        running.update_refresh_rate();
        running
    }

    pub fn handle_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Moved(_) | WindowEvent::Resized(_) = event {
            self.update_refresh_rate();
        }
        if self.graphics.as_mut().is_some_and(|it| it.input.handle_event(&self.window, event)) {
            self.pacer.note_input(Instant::now());
        }
    }

    pub fn draw(&mut self, event_loop: &ActiveEventLoop, waker: &Waker) -> Result<()> {
        let Self { window, graphics, viewer, pacer, recovery, .. } = self;
        let Some(current) = graphics else { return Ok(()) };
        match current.frame(window, viewer, pacer) {
            Ok(false) => {}
            Ok(true) if self.first_frame.is_some() => self.later_frames += 1,
            Ok(true) => {
                let generations_run = viewer.board.runner.status().generations_run;
                self.first_frame = Some(FirstFrame { presented: Instant::now(), generations_run });
            }
            Err(fault) => {
                let open = |chooser: &_| Graphics::new(event_loop, window, chooser, waker.clone());
                pacer.pacing = recovery.replace_device(fault, graphics, viewer, open)?.pacing;
                window.request_redraw();
            }
        }
        self.serve_requests(event_loop);
        Ok(())
    }

    /// Requests a frame or an exit if either is due, and returns when to call again.
    pub fn tick(
        &mut self,
        event_loop: &ActiveEventLoop,
        lifetime: Option<Duration>,
    ) -> Option<Instant> {
        let now = Instant::now();
        let closing = self.first_frame.zip(lifetime);
        let closing = closing.and_then(|(first, lifetime)| first.presented.checked_add(lifetime));
        if closing.is_some_and(|closing| closing <= now) {
            event_loop.exit();
            return closing;
        }
        let mut next_frame = self.pacer.next_frame(now);
        if next_frame.take_if(|due| *due <= now).is_some() {
            self.pacer.note_requested();
            self.window.request_redraw();
        }
        next_frame.into_iter().chain(closing).min()
    }

    /// Quits as Ctrl+Q does, and restores a minimised window if the user must answer a question.
    pub fn ask_to_quit(&mut self, event_loop: &ActiveEventLoop) {
        self.viewer.execute(Command::Quit);
        self.serve_requests(event_loop);
        if !event_loop.exiting() {
            self.window.set_minimized(false);
            self.pacer.note_input(Instant::now());
        }
    }

    pub fn totals(&self) -> RunTotals {
        let generations_now = self.viewer.board.runner.status().generations_run;
        self.first_frame.map_or(RunTotals::default(), |first| RunTotals {
            elapsed: first.presented.elapsed(),
            frames: self.later_frames,
            generations: generations_now.saturating_sub(first.generations_run),
        })
    }

    fn update_refresh_rate(&mut self) {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        // Virtual displays report 0 or other implausible rates.
        let millihertz = millihertz.filter(|millihertz| (20_000..=1_000_000).contains(millihertz));
        self.pacer.refresh = millihertz.map_or(FramePacer::DEFAULT_REFRESH, |millihertz| {
            Duration::from_secs(1000) / millihertz
        });
    }

    fn serve_requests(&mut self, event_loop: &ActiveEventLoop) {
        let title = self.viewer.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let Some(graphics) = &mut self.graphics else { return };
        for request in std::mem::take(&mut self.viewer.window_requests) {
            match request {
                WindowRequest::Copy(text) => graphics.input.state.set_clipboard_text(text),
                WindowRequest::CopyPicture(picture) => graphics.input.copy_picture(&picture),
                WindowRequest::Paste => {
                    graphics.input.paste(&mut self.viewer, ClipboardCommand::Stamp)
                }
                WindowRequest::OpenClipboard => {
                    graphics.input.paste(&mut self.viewer, FileCommand::Open)
                }
                WindowRequest::Fullscreen(is_on) => {
                    self.window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)))
                }
                WindowRequest::Quit => event_loop.exit(),
            }
            self.pacer.note_input(Instant::now());
        }
    }
}
