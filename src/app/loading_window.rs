//! The window before its first board. Shaders compile and the board loads on other threads.

use super::board_window::BoardWindow;
use super::config::{InitFn, WindowConfig};
use super::graphics::Graphics;
use super::input::WindowInput;
use super::surface::Surface;
use super::user_event::UserEvent;
use super::{display, splash};
use crate::engine::AdapterChooser;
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
    chooser: AdapterChooser,
    loaded: Receiver<Result<Loaded>>,
    ticks: usize,
    next_tick: Instant,
}

struct Loaded {
    screen: Screen,
    viewer: Viewer,
}

/// What a window needs from the application in order to start loading.
pub(super) struct Host<'a> {
    pub event_loop: &'a ActiveEventLoop,
    pub config: &'a mut dyn WindowConfig,
    pub proxy: &'a EventLoopProxy<UserEvent>,
    pub waker: &'a Waker,
}

impl LoadingWindow {
    pub fn open(host: Host<'_>) -> Result<Self> {
        let Host { event_loop, proxy, .. } = host;
        let window = Arc::new(event_loop.create_window(display::window_attributes(event_loop))?);
        let chooser = AdapterChooser::new(&host.config.gpu_options());
        let quitter = proxy.clone();
        let begin = host.config.init_fn(Box::new(move || UserEvent::Quit.send(&quitter)));
        let mut loading = Self::start(host, window, chooser, begin)?;
        loading.input.state.init_accesskit(event_loop, &loading.window, proxy.clone());
        Ok(loading)
    }

    /// Starts again in the same window, after the adapter failed its test.
    pub fn try_next_adapter(self, host: Host<'_>, begin: InitFn) -> Result<Self> {
        let Self { mut input, surface, window, chooser, ticks, .. } = self;
        // A window can have only one surface, and AccessKit connects to it only once.
        drop(surface);
        let mut next = Self::start(host, window, chooser, begin)?;
        next.input.state.accesskit = input.state.accesskit.take();
        next.input.state.egui_ctx().enable_accesskit();
        next.ticks = ticks;
        Ok(next)
    }

    /// Opens an adapter, and starts the thread that tests it and then loads the first board.
    fn start(
        host: Host<'_>,
        window: Arc<Window>,
        chooser: AdapterChooser,
        begin: InitFn,
    ) -> Result<Self> {
        let next_tick = Instant::now() + SPLASH_TICK;
        let mut surface = Surface::open(host.event_loop, &window, &chooser)?;
        surface.allow_copies(true);
        let input = WindowInput::new(&window, &surface.gpu, host.waker.clone());

        let gpu = surface.gpu.clone();
        let format = surface.format();
        let ctx = input.state.egui_ctx().clone();
        let takes_drops = !display::is_wayland(host.event_loop);
        let context = host.config.context(&gpu);
        let waker = host.waker.clone();
        let tester = chooser.clone();
        // This leaves `begin` untaken if the adapter is rejected.
        let prepare = move |begin: &mut Option<InitFn>| {
            std::thread::scope(|scope| {
                let screen = scope.spawn(|| Screen::with_context(&gpu, format, ctx));
                if !tester.accepts(&gpu)? {
                    // The device may have failed under that thread too.
                    drop(screen.join());
                    return Ok(None);
                }
                let mut viewer = Viewer::new(&context, Folders::of_user(), waker)?;
                viewer.documents.takes_drops = takes_drops;
                begin.take().map_or(Ok(()), |begin| begin(&mut viewer))?;
                let screen = screen.join().unwrap_or_else(|panic| resume_unwind(panic));
                Ok(Some(Loaded { screen, viewer }))
            })
        };
        let (sender, loaded) = channel();
        let proxy = host.proxy.clone();
        std::thread::spawn(move || {
            let mut begin = Some(begin);
            if let Some(outcome) = guarded(|| prepare(&mut begin)).transpose() {
                // The receiver has gone only if the window was closed meanwhile.
                drop(sender.send(outcome));
                UserEvent::Loaded.send(&proxy);
            } else if let Some(begin) = begin {
                UserEvent::AdapterFailed(begin).send(&proxy);
            }
        });
        Ok(Self { input, surface, window, chooser, loaded, ticks: 0, next_tick })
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

    /// A fault of the device is left for the loading thread to find, which may then try another.
    pub fn draw(&mut self) {
        if self.ticks > 0
            && let Err(error) = splash::show(&mut self.surface, &self.window, self.ticks)
        {
            log::warn!("the splash could not be drawn: {error}");
        }
    }

    /// Waits briefly for the loading to finish. Returns `None` if it is still under way.
    pub fn finish(self, config: &dyn WindowConfig) -> Option<Result<BoardWindow>> {
        let Self { input, mut surface, window, chooser, loaded, .. } = self;
        surface.allow_copies(false);
        Some(loaded.recv_timeout(SHUTDOWN_TIMEOUT).ok()?.map(|Loaded { screen, mut viewer }| {
            if let Some(warning) = chooser.warning(&surface.gpu) {
                config.warn(&warning);
                viewer.notices.inform(warning);
            }
            BoardWindow::new(window, Graphics { input, screen, surface }, viewer, chooser)
        }))
    }
}
