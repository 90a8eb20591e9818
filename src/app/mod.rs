//! The window and its event loop.

mod board_window;
mod config;
mod display;
#[cfg(target_os = "macos")]
mod finder;
mod graphics;
mod input;
mod loading_window;
mod recovery;
mod splash;
mod surface;
mod user_event;

pub(crate) use config::{InitFn, RunTotals, WindowConfig};

use crate::session::Waker;
use crate::viewer::{FileCommand, Source};
use anyhow::{Result, anyhow};
use board_window::BoardWindow;
use loading_window::{Host, LoadingWindow};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;
use user_event::UserEvent;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

enum Stage {
    Unopened,
    Loading(Box<LoadingWindow>),
    Running(Box<BoardWindow>),
    Closed,
}

struct App<'a> {
    config: &'a mut dyn WindowConfig,
    waker: Waker,
    proxy: EventLoopProxy<UserEvent>,
    /// This flag keeps a busy runner from flooding the event queue.
    is_wake_pending: Arc<AtomicBool>,
    stage: Stage,
    /// A file that the desktop asked to open, which waits here until there is a viewer.
    sent_file: Option<PathBuf>,
    failure: Option<anyhow::Error>,
}

/// Runs until the window is closed.
pub(crate) fn run(config: &mut dyn WindowConfig) -> Result<()> {
    let event_loop = display::event_loop::<UserEvent>()?;
    let redraw = event_loop.create_proxy();
    let proxy = event_loop.create_proxy();
    let is_wake_pending = Arc::new(AtomicBool::new(false));
    let pending = is_wake_pending.clone();
    let waker: Waker = Arc::new(move || {
        if !pending.swap(true, SeqCst) {
            UserEvent::Redraw.send(&redraw);
        }
    });
    #[cfg(target_os = "macos")]
    {
        let proxy = parking_lot::Mutex::new(proxy.clone());
        finder::listen(Box::new(move |event| event.send(&proxy.lock())));
    }

    let mut app = App {
        config,
        waker,
        proxy,
        is_wake_pending,
        stage: Stage::Unopened,
        sent_file: None,
        failure: None,
    };
    let outcome = event_loop.run_app(&mut app);
    app.close();
    app.failure.map_or(outcome.map_err(|error| anyhow!("the display failed: {error}")), Err)
}

impl App<'_> {
    /// Takes the board window, finishing the loading if need be, and leaves the stage `Closed`.
    fn take_board_window(&mut self) -> Option<Box<BoardWindow>> {
        match std::mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Running(running) => return Some(running),
            Stage::Loading(loading) => match loading.finish(self.config) {
                Some(Ok(running)) => return Some(Box::new(running)),
                Some(Err(error)) => self.failure = Some(error),
                None => self.config.leave_work_running(),
            },
            Stage::Unopened | Stage::Closed => {}
        }
        None
    }

    /// Shuts down. The window's objects must be dropped before the connection to the display is.
    fn close(&mut self) {
        if let Stage::Loading(loading) = &self.stage {
            loading.window.set_visible(false);
        }
        let Some(mut running) = self.take_board_window() else { return };
        let totals = running.totals();
        let problems = running.viewer.shut_down();
        if !problems.is_empty() {
            self.failure.get_or_insert(anyhow!(problems.join("; ")));
        }
        if self.failure.is_none() {
            self.failure = self.config.end(&mut running.viewer, totals).err();
        }
        if running.viewer.is_busy() {
            running.window.set_visible(false);
            std::mem::forget(running);
            self.config.leave_work_running();
        }
    }

    fn start_loading(
        &mut self,
        event_loop: &ActiveEventLoop,
        start: impl FnOnce(Host<'_>) -> Result<LoadingWindow>,
    ) {
        let host = Host { event_loop, config: self.config, proxy: &self.proxy, waker: &self.waker };
        let outcome = start(host).map(|loading| self.stage = Stage::Loading(Box::new(loading)));
        self.exit_on_error(event_loop, outcome);
    }

    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<UserEvent> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Stage::Unopened = self.stage {
            self.start_loading(event_loop, LoadingWindow::open);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match (event, &mut self.stage) {
            (UserEvent::Loaded, _) => {
                let Some(running) = self.take_board_window() else { return event_loop.exit() };
                running.window.set_visible(true);
                running.window.request_redraw();
                self.stage = Stage::Running(running);
            }
            (UserEvent::AdapterFailed(begin), Stage::Loading(_)) => {
                if let Stage::Loading(loading) = std::mem::replace(&mut self.stage, Stage::Closed) {
                    self.start_loading(event_loop, |host| loading.try_next_adapter(host, begin));
                }
            }
            (UserEvent::Redraw, Stage::Running(running)) => running.pacer.note_new_state(),
            (UserEvent::ScreenReader(event), Stage::Loading(loading)) => {
                loading.input.handle_screen_reader_event(event)
            }
            (UserEvent::ScreenReader(event), Stage::Running(running)) => {
                if let Some(graphics) = &mut running.graphics {
                    graphics.input.handle_screen_reader_event(event);
                    running.pacer.note_input(Instant::now());
                }
            }
            (UserEvent::Open(file), _) => self.sent_file = Some(file),
            (UserEvent::AskToQuit, Stage::Running(running)) => running.ask_to_quit(event_loop),
            (UserEvent::Quit | UserEvent::AskToQuit, _) => event_loop.exit(),
            _ => {}
        }
        if let Stage::Running(running) = &mut self.stage
            && let Some(file) = self.sent_file.take()
        {
            running.viewer.execute(FileCommand::Open(Source::File(file)));
            running.pacer.note_input(Instant::now());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut outcome = Ok(());
        match (&event, &mut self.stage) {
            (WindowEvent::CloseRequested, Stage::Running(running)) => {
                running.ask_to_quit(event_loop)
            }
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Stage::Loading(loading)) => loading.draw(),
            (WindowEvent::RedrawRequested, Stage::Running(running)) => {
                self.is_wake_pending.store(false, SeqCst);
                outcome = running.draw(event_loop, &self.waker);
            }
            (_, Stage::Loading(loading)) => {
                loading.input.handle_event(&loading.window, &event);
                if loading.input.is_quit_pending() {
                    event_loop.exit();
                }
            }
            (_, Stage::Running(running)) => running.handle_event(&event),
            (_, Stage::Unopened | Stage::Closed) => {}
        }
        self.exit_on_error(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next = match &mut self.stage {
            Stage::Loading(loading) => Some(loading.tick(Instant::now())),
            Stage::Running(running) => running.tick(event_loop, self.config.lifetime()),
            Stage::Unopened | Stage::Closed => None,
        };
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
