//! The window before its first board. Shaders compile and the board loads on other threads.

use super::board_window::BoardWindow;
use super::config::WindowConfig;
use super::graphics::Graphics;
use super::input::WindowInput;
use super::surface::Surface;
use super::user_event::UserEvent;
use super::{display, splash};
use crate::gpu::GpuOptions;
use crate::io::folders::Folders;
use crate::session::{Waker, guarded};
use crate::ui::Screen;
use crate::viewer::Viewer;
use anyhow::Result;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

/// The splash appears after this long, and then moves on at this interval.
const SPLASH_TICK: Duration = Duration::from_millis(300);

/// If the window is closed while it loads, the loading gets this long to finish cleanly.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(800);

pub(super) struct LoadingWindow {
    /// Keys and dropped files are collected here until there is a board.
    pub input: WindowInput,
    surface: Surface,
    pub window: Arc<Window>,
    options: GpuOptions,
    loaded: Receiver<Result<Loaded>>,
    ticks: usize,
    next_tick: Instant,
}

struct Loaded {
    screen: Screen,
    viewer: Viewer,
}

impl LoadingWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        config: &mut dyn WindowConfig,
        proxy: &EventLoopProxy<UserEvent>,
        waker: Waker,
    ) -> Result<Self> {
        let next_tick = Instant::now() + SPLASH_TICK;
        let window = Arc::new(event_loop.create_window(display::window_attributes(event_loop))?);
        let options = config.gpu_options();
        let mut surface = Surface::open(event_loop, &window, &options)?;
        surface.allow_copies(true);
        let mut input = WindowInput::new(&window, &surface.gpu, waker.clone());
        input.state.init_accesskit(event_loop, &window, proxy.clone());

        let gpu = surface.gpu.clone();
        let format = surface.format();
        let ctx = input.state.egui_ctx().clone();
        let quitter = proxy.clone();
        let proxy = proxy.clone();
        let begin = config.init_fn(Box::new(move || UserEvent::Quit.send(&quitter)));
        let takes_drops = !display::is_wayland(event_loop);
        let context = config.context(&gpu);
        let prepare = move || {
            std::thread::scope(|scope| {
                let screen = scope.spawn(|| Screen::with_context(&gpu, format, ctx));
                let mut viewer = Viewer::new(&context, Folders::of_user(), waker)?;
                viewer.documents.takes_drops = takes_drops;
                begin(&mut viewer)?;
                let screen = screen.join().unwrap_or_else(|panic| resume_unwind(panic));
                Ok(Loaded { screen, viewer })
            })
        };
        let (sender, loaded) = channel();
        std::thread::spawn(move || {
            // The receiver has gone only if the window was closed meanwhile.
            drop(sender.send(guarded(prepare)));
            UserEvent::Loaded.send(&proxy);
        });
        Ok(Self { input, surface, window, options, loaded, ticks: 0, next_tick })
    }

    /// Moves the splash on if that is due, and returns when to call again.
    pub fn tick(&mut self, now: Instant) -> Instant {
        if self.next_tick <= now {
            if self.ticks == 0 {
                self.window.set_visible(true);
            }
            self.ticks += 1;
            self.next_tick = now + SPLASH_TICK;
            self.window.request_redraw();
        }
        self.next_tick
    }

    pub fn draw(&mut self) -> Result<()> {
        if self.ticks > 0 {
            splash::show(&mut self.surface, &self.window, self.ticks)?;
        }
        Ok(())
    }

    /// Waits briefly for the loading to finish. Returns `None` if it is still under way.
    pub fn finish(self) -> Option<Result<BoardWindow>> {
        let Self { input, mut surface, window, options, loaded, .. } = self;
        surface.allow_copies(false);
        Some(loaded.recv_timeout(SHUTDOWN_TIMEOUT).ok()?.map(|Loaded { screen, viewer }| {
            BoardWindow::new(window, Graphics { input, screen, surface }, viewer, options)
        }))
    }
}
