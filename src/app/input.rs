//! Collects the window's events for the overlay.

use crate::film::Picture;
use crate::gpu::Gpu;
use crate::session::Waker;
use crate::ui::{command_for, picture_image};
use crate::viewer::{Command, Source, Viewer};
use egui::ViewportId;
use egui_winit::accesskit_winit::WindowEvent as ReaderEvent;
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

pub(super) struct WindowInput {
    pub state: egui_winit::State,
    modifiers: ModifiersState,
}

impl WindowInput {
    pub fn new(window: &Window, gpu: &Gpu, waker: Waker) -> Self {
        let ctx = egui::Context::default();
        let window_thread = std::thread::current().id();
        // A request from the window's thread is already in the output of the frame that made it.
        ctx.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != window_thread {
                waker();
            }
        });
        let scale = Some(window.scale_factor() as f32);
        let max_side = Some(gpu.max_texture_side() as usize);
        let state = egui_winit::State::new(ctx, ViewportId::ROOT, window, scale, None, max_side);
        Self { state, modifiers: ModifiersState::empty() }
    }

    /// Returns whether the event calls for a frame.
    pub fn handle_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let is_command_held = if cfg!(target_os = "macos") {
            self.modifiers.super_key()
        } else {
            self.modifiers.control_key()
        };
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // egui would read the clipboard now, before a copy that is under way has reached it.
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if is_command_held
                    && key.state.is_pressed()
                    && key.logical_key == "v"
                    && !self.state.egui_ctx().text_edit_focused() =>
            {
                self.state.egui_input_mut().events.push(egui::Event::Key {
                    key: egui::Key::V,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers: egui::Modifiers::COMMAND,
                });
                return true;
            }
            _ => {}
        }
        self.state.on_window_event(window, event).repaint
    }

    /// Says whether Ctrl+Q is the last of the events that are waiting for a frame.
    pub fn is_quit_pending(&self) -> bool {
        let events = &self.state.egui_input().events;
        events.last().is_some_and(|event| matches!(command_for(event), Some(Command::Quit)))
    }

    pub fn handle_screen_reader_event(&mut self, event: ReaderEvent) {
        match event {
            ReaderEvent::InitialTreeRequested => self.state.egui_ctx().enable_accesskit(),
            ReaderEvent::ActionRequested(request) => {
                self.state.on_accesskit_action_request(request)
            }
            ReaderEvent::AccessibilityDeactivated => self.state.egui_ctx().disable_accesskit(),
        }
    }

    /// egui hands the picture to the clipboard with its next frame.
    pub fn copy_picture(&self, picture: &Picture) {
        self.state.egui_ctx().copy_image(picture_image(picture));
    }

    /// Executes the command that `to` makes of the clipboard's text.
    pub fn paste<C: Into<Command>>(&mut self, viewer: &mut Viewer, to: fn(Source) -> C) {
        match self.state.clipboard_text() {
            Some(text) => viewer.execute(to(Source::Clipboard(text))),
            None => viewer.notices.inform("The clipboard holds no text."),
        }
    }
}
