//! The window and its event loop.

mod display;
mod surface;

use crate::gpu::GpuOptions;
use crate::io::folders::Folders;
use crate::ui::FramePacer;
use crate::viewer::{HostRequest, Viewer, Waker};
use anyhow::{Result, anyhow};

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use surface::Graphics;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowId};

/// A device that fails again this soon after being rebuilt will not work.
const SHORTEST_DEVICE_LIFE: Duration = Duration::from_secs(5);

/// Loads the first board. It returns whether the adapter has been measured before.
pub(crate) type Start = Box<dyn FnOnce(&mut Viewer) -> Result<bool>>;

enum Signal {
    Redraw,
    Quit,
}

struct Running {
    window: Arc<Window>,
    /// `None` only while the device is being replaced.
    graphics: Option<Graphics>,
    viewer: Viewer,
    /// Measuring waits for the first frame.
    needs_calibration: bool,
    last_rebuild: Option<Instant>,
}

struct App {
    options: GpuOptions,
    start: Option<Start>,
    waker: Waker,
    /// Keeps a busy worker from flooding the event queue.
    is_wake_pending: Arc<AtomicBool>,
    running: Option<Running>,
    pacer: FramePacer,
    failure: Option<anyhow::Error>,
}

/// Runs until the window is closed. `on_interrupt` is given the way to close it from another thread.
pub(crate) fn run(
    options: GpuOptions,
    start: Start,
    on_interrupt: impl FnOnce(Box<dyn Fn() + Send>),
) -> Result<()> {
    let event_loop = display::event_loop::<Signal>()?;
    let (redraw, quit) = (event_loop.create_proxy(), event_loop.create_proxy());
    on_interrupt(Box::new(move || drop(quit.send_event(Signal::Quit))));
    let is_wake_pending = Arc::new(AtomicBool::new(false));
    let pending = is_wake_pending.clone();
    let waker: Waker = Arc::new(move || {
        if !pending.swap(true, SeqCst) {
            drop(redraw.send_event(Signal::Redraw));
        }
    });
    let mut app = App {
        options,
        start: Some(start),
        waker,
        is_wake_pending,
        running: None,
        pacer: FramePacer::default(),
        failure: None,
    };
    let outcome = event_loop.run_app(&mut app);
    app.close();
    app.failure.map_or(outcome.map_err(|error| anyhow!("the display failed: {error}")), Err)
}

impl App {
    fn open(&mut self, event_loop: &ActiveEventLoop, start: Start) -> Result<Running> {
        let window = Arc::new(event_loop.create_window(display::window_attributes())?);
        let graphics = Graphics::new(event_loop, &window, &self.options, self.waker.clone())?;
        let mut viewer = Viewer::new(&graphics.gpu, Folders::of_user(), self.waker.clone())?;
        let needs_calibration = !start(&mut viewer)?;
        window.request_redraw();
        Ok(Running {
            window,
            graphics: Some(graphics),
            viewer,
            needs_calibration,
            last_rebuild: None,
        })
    }

    /// The window's objects must go before the connection to the display does.
    fn close(&mut self) {
        if let Some(mut running) = self.running.take() {
            let problems = running.viewer.shut_down();
            if !problems.is_empty() {
                self.failure.get_or_insert(anyhow!(problems.join("; ")));
            }
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(Running { window, graphics, viewer, needs_calibration, last_rebuild }) =
            &mut self.running
        else {
            return Ok(());
        };
        let Some(current) = graphics else { return Ok(()) };
        self.is_wake_pending.store(false, SeqCst);
        if let Err(fault) = current.frame(window, viewer, &mut self.pacer) {
            if last_rebuild
                .replace(Instant::now())
                .is_some_and(|last| last.elapsed() < SHORTEST_DEVICE_LIFE)
            {
                return Err(fault.into());
            }
            // A window can have only one surface at a time.
            *graphics = None;
            let rebuilt = graphics.insert(Graphics::new(
                event_loop,
                window,
                &self.options,
                self.waker.clone(),
            )?);
            crate::engine::Tuning::of(viewer.gpu()).apply_to(&rebuilt.gpu);
            viewer.move_to(&rebuilt.gpu, &fault.to_string());
            window.request_redraw();
            return Ok(());
        }
        if std::mem::take(needs_calibration) {
            viewer.calibrate();
        }
        for request in std::mem::take(&mut viewer.host_requests) {
            match request {
                HostRequest::Copy(text) => current.input.set_clipboard_text(text),
                HostRequest::Paste => {
                    current.paste(viewer);
                    window.request_redraw();
                }
                HostRequest::Fullscreen(is_on) => {
                    window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)))
                }
                HostRequest::Quit => event_loop.exit(),
            }
        }
        Ok(())
    }

    fn fail_on(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Signal> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            let outcome = self.open(event_loop, start).map(|running| self.running = Some(running));
            self.fail_on(event_loop, outcome);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Redraw => self.pacer.note_new_state(),
            Signal::Quit => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&event, &mut self.running) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, _) => {
                let outcome = self.redraw(event_loop);
                self.fail_on(event_loop, outcome);
            }
            (_, Some(Running { window, graphics: Some(graphics), .. })) => {
                let needs_frame = graphics.take_event(window, &event);
                if needs_frame {
                    window.request_redraw();
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = &self.running else { return };
        event_loop.set_control_flow(match self.pacer.next_frame() {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                self.pacer.note_requested();
                running.window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
