//! The events that Teem itself sends to the window's event loop.

use super::config::InitFn;
use egui_winit::accesskit_winit;
use std::path::PathBuf;
use winit::event_loop::EventLoopProxy;

pub(super) enum UserEvent {
    Loaded,
    /// The adapter failed its test, so the first board is still to be loaded, on another.
    AdapterFailed(InitFn),
    Redraw,
    /// Closes the window without asking.
    Quit,
    #[cfg_attr(not(target_os = "macos"), expect(dead_code, reason = "only macOS sends it"))]
    AskToQuit,
    #[cfg_attr(not(target_os = "macos"), expect(dead_code, reason = "only the Finder sends it"))]
    Open(PathBuf),
    ScreenReader(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event.window_event)
    }
}

impl UserEvent {
    pub fn send(self, proxy: &EventLoopProxy<Self>) {
        if proxy.send_event(self).is_err() {
            log::debug!("an event came after the window had closed");
        }
    }
}
