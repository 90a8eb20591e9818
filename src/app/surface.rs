//! Everything that belongs to one GPU device: it is all made again if the device is lost.

use crate::gpu::{self, Gpu, GpuError, GpuOptions};
use crate::ui::{FramePacer, Screen};
use crate::viewer::{Command, Source, Viewer, Waker};
use anyhow::{Context, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;
use wgpu::CurrentSurfaceTexture as Current;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::window::Window;

/// How often a window that cannot be drawn still takes in finished work.
const HIDDEN_TICK: Duration = Duration::from_millis(250);

pub(super) struct Graphics {
    pub input: egui_winit::State,
    screen: Screen,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    modifiers: ModifiersState,
    pub gpu: Gpu,
}

impl Graphics {
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        options: &GpuOptions,
        waker: Waker,
    ) -> Result<Self> {
        let instance = gpu::instance(options, Some(Box::new(event_loop.owned_display_handle())));
        let surface = instance.create_surface(window.clone());
        // With no driver there is no surface either, and the driver is the cause to name.
        let gpu = Gpu::open_for(&instance, surface.as_ref().ok(), options)?;
        let surface = surface.context("cannot draw to the window")?;
        let mut config = surface
            .get_default_config(gpu.adapter(), 1, 1)
            .context("the GPU cannot draw to this window")?;
        // Colours are already sRGB-encoded, as in exports.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(gpu.adapter()).formats;
        config.format =
            plain.into_iter().find(|format| offered.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let screen = Screen::new(&gpu, config.format);
        let window_thread = std::thread::current().id();
        // Requests from this thread come back with the frame that makes them.
        screen.ctx.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != window_thread {
                waker();
            }
        });
        let (scale, largest) =
            (window.scale_factor() as f32, gpu.device().limits().max_texture_dimension_2d as usize);
        let input = egui_winit::State::new(
            screen.ctx.clone(),
            egui::ViewportId::ROOT,
            window,
            Some(scale),
            None,
            Some(largest),
        );
        Ok(Self {
            input,
            screen,
            surface,
            config,
            is_configured: false,
            modifiers: ModifiersState::empty(),
            gpu,
        })
    }

    /// Returns whether the event calls for a frame.
    pub fn take_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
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
                    && !self.screen.ctx.text_edit_focused() =>
            {
                let (key, modifiers) = (egui::Key::V, egui::Modifiers::COMMAND);
                let paste = egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers,
                };
                self.input.egui_input_mut().events.push(paste);
                return true;
            }
            _ => {}
        }
        self.input.on_window_event(window, event).repaint
    }

    pub fn frame(
        &mut self,
        window: &Window,
        viewer: &mut Viewer,
        pacer: &mut FramePacer,
    ) -> Result<(), GpuError> {
        self.gpu.check()?;
        let seconds = pacer.begin_frame();
        let Some(texture) = self.next_texture(window)? else {
            viewer.tick(0.0);
            let is_idle = !viewer.playback.is_running
                && viewer.autosave_due_in().is_none()
                && !self.is_retry_worthwhile(window);
            pacer.end_frame(viewer, HIDDEN_TICK, if is_idle { Duration::MAX } else { HIDDEN_TICK });
            return Ok(());
        };
        let target = texture.texture.create_view(&Default::default());
        self.screen.ctx.options_mut(|options| options.zoom_factor = overlay_scale(window));
        let input = self.input.take_egui_input(window);
        let drawn = match catch_unwind(AssertUnwindSafe(|| {
            self.screen.draw(viewer, input, seconds, &target)
        })) {
            Ok(drawn) => drawn?,
            // egui's renderer panics if the device fails under it.
            Err(panic) => {
                return Err(self
                    .gpu
                    .check()
                    .err()
                    .unwrap_or_else(|| std::panic::resume_unwind(panic)));
            }
        };
        window.pre_present_notify();
        self.gpu.queue().present(texture);
        // A software driver draws as it presents. On a GPU that time is a wait for the display.
        let cost = if crate::engine::Tuning::of(&self.gpu).pacing == crate::engine::Pacing::Software
        {
            self.gpu.wait().map(|()| drawn.submitted.elapsed())?
        } else {
            Duration::ZERO
        };
        pacer.end_frame(viewer, cost, drawn.repaint_after);
        self.input.handle_platform_output(window, drawn.platform);
        Ok(())
    }

    fn is_retry_worthwhile(&self, window: &Window) -> bool {
        window.inner_size().width > 0 && window.is_minimized() != Some(true)
    }

    fn next_texture(&mut self, window: &Window) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let largest = self.gpu.device().limits().max_texture_dimension_2d;
        let size =
            [window.inner_size().width, window.inner_size().height].map(|side| side.min(largest));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.gpu.exclusively(|| self.surface.configure(self.gpu.device(), &self.config));
            self.is_configured = true;
        }
        self.gpu.check()?;
        match self.surface.get_current_texture() {
            Current::Success(texture) => Ok(Some(texture)),
            Current::Suboptimal(texture) => {
                self.is_configured = false;
                Ok(Some(texture))
            }
            Current::Outdated => {
                self.is_configured = false;
                window.request_redraw();
                Ok(None)
            }
            Current::Timeout | Current::Occluded => Ok(None),
            Current::Lost | Current::Validation => {
                self.gpu.check().and(Err(GpuError::Lost("its surface is gone".into())))
            }
        }
    }

    pub fn paste(&mut self, viewer: &mut Viewer) {
        match self.input.clipboard_text() {
            Some(text) => viewer.execute(Command::Stamp(Source::Clipboard(text))),
            None => viewer.inform("The clipboard holds no text."),
        }
    }
}

/// In a small window the overlay shrinks, so that it leaves the middle clear.
fn overlay_scale(window: &Window) -> f32 {
    let size = window.inner_size().to_logical::<f32>(window.scale_factor());
    // In eighths, since each scale needs its own glyphs.
    (8.0 * (size.width / 1100.0).min(size.height / 640.0)).floor().clamp(4.0, 8.0) / 8.0
}
