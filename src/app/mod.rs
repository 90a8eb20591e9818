//! The window and its event loop.

mod display;
mod recovery;
mod surface;

use crate::engine::Tuning;
use crate::gpu::GpuOptions;
use crate::io::folders::Folders;
use crate::session::Waker;
use crate::ui::FramePacer;
use crate::viewer::{HostRequest, Viewer};
use anyhow::{Result, anyhow};
use egui_winit::accesskit_winit;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use surface::Graphics;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Window, WindowId};

/// What the window is opened for.
pub(crate) trait Occasion {
    fn gpu_options(&self) -> GpuOptions;
    /// How long after its first frame the window closes by itself.
    fn lifetime(&self) -> Option<Duration>;
    /// Loads the first board. `quit` closes the window, from any thread.
    fn begin(&mut self, viewer: &mut Viewer, quit: Box<dyn Fn() + Send>) -> Result<()>;
    /// Called as the window closes, unless it has failed.
    fn end(&mut self, viewer: &mut Viewer, tally: Tally) -> Result<()>;
}

/// What has happened since the first frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub elapsed: Duration,
    pub frames: u64,
    pub generations: u64,
}

enum Signal {
    Redraw,
    Quit,
    ScreenReader(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for Signal {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event.window_event)
    }
}

struct Running {
    window: Arc<Window>,
    title: String,
    /// `None` only while the device is being replaced.
    graphics: Option<Graphics>,
    viewer: Viewer,
    pacer: FramePacer,
    recovery: recovery::Recovery,
    /// When it was presented, and the generations that had been run by then.
    first_frame: Option<(Instant, u64)>,
    later_frames: u64,
}

struct App<'a> {
    occasion: &'a mut dyn Occasion,
    /// Handed to the occasion once the window is open.
    quit: Option<Box<dyn Fn() + Send>>,
    waker: Waker,
    proxy: EventLoopProxy<Signal>,
    /// Keeps a busy runner from flooding the event queue.
    is_wake_pending: Arc<AtomicBool>,
    running: Option<Running>,
    failure: Option<anyhow::Error>,
}

/// Runs until the window is closed.
pub(crate) fn run(occasion: &mut dyn Occasion) -> Result<()> {
    let event_loop = display::event_loop::<Signal>()?;
    let (redraw, quit) = (event_loop.create_proxy(), event_loop.create_proxy());
    let is_wake_pending = Arc::new(AtomicBool::new(false));
    let pending = is_wake_pending.clone();
    let waker: Waker = Arc::new(move || {
        if !pending.swap(true, SeqCst) {
            drop(redraw.send_event(Signal::Redraw));
        }
    });
    let quit = Some(Box::new(move || drop(quit.send_event(Signal::Quit))) as _);
    let proxy = event_loop.create_proxy();
    let mut app =
        App { occasion, quit, waker, proxy, is_wake_pending, running: None, failure: None };
    let outcome = event_loop.run_app(&mut app);
    app.close();
    app.failure.map_or(outcome.map_err(|error| anyhow!("the display failed: {error}")), Err)
}

impl Running {
    fn tally(&self) -> Tally {
        let generations_now = self.viewer.hub.runner.status().generations_run;
        self.first_frame.map_or(Tally::default(), |(at, generations)| Tally {
            elapsed: at.elapsed(),
            frames: self.later_frames,
            generations: generations_now.saturating_sub(generations),
        })
    }

    fn note_display(&mut self) {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        // Virtual displays give 0, or worse.
        let millihertz = millihertz.filter(|millihertz| (20_000..=1_000_000).contains(millihertz));
        self.pacer.refresh = millihertz
            .map_or(FramePacer::USUAL_REFRESH, |millihertz| Duration::from_secs(1000) / millihertz);
    }

    fn serve_requests(&mut self, event_loop: &ActiveEventLoop) {
        let title = self.viewer.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let Some(graphics) = &mut self.graphics else { return };
        for request in std::mem::take(&mut self.viewer.hub.host_requests) {
            match request {
                HostRequest::Copy(text) => graphics.input.set_clipboard_text(text),
                HostRequest::Paste => {
                    graphics.paste(&mut self.viewer);
                    self.pacer.note_input(Instant::now());
                }
                HostRequest::Fullscreen(is_on) => {
                    self.window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)))
                }
                HostRequest::Quit => event_loop.exit(),
            }
        }
    }
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop, quit: Box<dyn Fn() + Send>) -> Result<()> {
        let window = Arc::new(event_loop.create_window(display::window_attributes(event_loop))?);
        let options = self.occasion.gpu_options();
        let mut graphics = Graphics::new(event_loop, &window, &options, self.waker.clone())?;
        graphics.input.init_accesskit(event_loop, &window, self.proxy.clone());
        let mut viewer = Viewer::new(&graphics.gpu, Folders::of_user(), self.waker.clone())?;
        viewer.documents.takes_drops = !display::is_wayland(event_loop);
        self.occasion.begin(&mut viewer, quit)?;
        window.set_visible(true);
        window.request_redraw();
        let running = self.running.insert(Running {
            window,
            title: String::new(),
            pacer: FramePacer::new(Tuning::of(&graphics.gpu).pacing),
            graphics: Some(graphics),
            viewer,
            recovery: recovery::Recovery::new(options),
            first_frame: None,
            later_frames: 0,
        });
        running.note_display();
        Ok(())
    }

    /// The window's objects must go before the connection to the display does.
    fn close(&mut self) {
        let Some(mut running) = self.running.take() else { return };
        let tally = running.tally();
        let problems = running.viewer.shut_down();
        if !problems.is_empty() {
            self.failure.get_or_insert(anyhow!(problems.join("; ")));
        }
        if self.failure.is_none() {
            self.failure = self.occasion.end(&mut running.viewer, tally).err();
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(running) = &mut self.running else { return Ok(()) };
        let Running { window, graphics, viewer, pacer, recovery, .. } = running;
        let Some(current) = graphics else { return Ok(()) };
        self.is_wake_pending.store(false, SeqCst);
        match current.frame(window, viewer, pacer) {
            Ok(false) => {}
            Ok(true) if running.first_frame.is_some() => running.later_frames += 1,
            Ok(true) => {
                running.first_frame =
                    Some((Instant::now(), viewer.hub.runner.status().generations_run));
            }
            Err(fault) => {
                let open =
                    |options: &_| Graphics::new(event_loop, window, options, self.waker.clone());
                pacer.pacing = recovery.replace_device(fault, graphics, viewer, open)?.pacing;
                window.request_redraw();
            }
        }
        running.serve_requests(event_loop);
        Ok(())
    }

    fn fail_on(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Signal> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(quit) = self.quit.take() {
            let outcome = self.open(event_loop, quit);
            self.fail_on(event_loop, outcome);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match (signal, &mut self.running) {
            (Signal::Redraw, Some(running)) => running.pacer.note_new_state(),
            (
                Signal::ScreenReader(event),
                Some(Running { graphics: Some(graphics), pacer, .. }),
            ) => {
                graphics.take_screen_reader_event(event);
                pacer.note_input(Instant::now());
            }
            (Signal::Quit, _) => event_loop.exit(),
            _ => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&event, &mut self.running) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, _) => {
                let outcome = self.redraw(event_loop);
                self.fail_on(event_loop, outcome);
            }
            (_, Some(running)) => {
                if let WindowEvent::Moved(_) | WindowEvent::Resized(_) = event {
                    running.note_display();
                }
                let Running { window, graphics, pacer, .. } = running;
                if graphics.as_mut().is_some_and(|graphics| graphics.take_event(window, &event)) {
                    pacer.note_input(Instant::now());
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = &mut self.running else { return };
        let now = Instant::now();
        let closing = running.first_frame.zip(self.occasion.lifetime());
        let closing = closing.and_then(|((first, _), lifetime)| first.checked_add(lifetime));
        if closing.is_some_and(|closing| closing <= now) {
            return event_loop.exit();
        }
        let mut next_frame = running.pacer.next_frame(now);
        if next_frame.take_if(|due| *due <= now).is_some() {
            running.pacer.note_requested();
            running.window.request_redraw();
        }
        let next = next_frame.into_iter().chain(closing).min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
