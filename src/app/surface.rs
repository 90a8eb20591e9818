//! Everything that belongs to one GPU device: it is all made again if the device is lost.

use crate::gpu::{self, Gpu, GpuError, GpuOptions};
use crate::session::Waker;
use crate::ui::{Drawn, FrameEnd, FramePacer, Screen};
use crate::viewer::{Command, Source, Viewer};
use anyhow::{Context, Result};
use egui_winit::accesskit_winit::WindowEvent as ReaderEvent;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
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

    pub fn take_screen_reader_event(&mut self, event: ReaderEvent) {
        match event {
            ReaderEvent::InitialTreeRequested => self.screen.ctx.enable_accesskit(),
            ReaderEvent::ActionRequested(request) => {
                self.input.on_accesskit_action_request(request)
            }
            ReaderEvent::AccessibilityDeactivated => self.screen.ctx.disable_accesskit(),
        }
    }

    /// Returns whether a frame was presented.
    pub fn frame(
        &mut self,
        window: &Window,
        viewer: &mut Viewer,
        pacer: &mut FramePacer,
    ) -> Result<bool, GpuError> {
        self.gpu.check()?;
        let seconds = pacer.begin_frame(Instant::now());
        let Some(texture) = self.next_texture(window)? else {
            viewer.tick(0.0);
            let is_idle = !viewer.playback.is_running && !self.is_retry_worthwhile(window);
            pacer.skip_frame(Instant::now() + HIDDEN_TICK, is_idle);
            return Ok(false);
        };
        let drawn = self.draw(window, viewer, seconds, &texture);
        let submitted = Instant::now();
        let drawn = drawn.and_then(|drawn| self.screen.wait_to_present(&drawn).map(|()| drawn));
        let Drawn { platform, repaint_after, .. } = match drawn {
            Ok(drawn) => drawn,
            Err(fault) => {
                release(texture);
                return Err(fault);
            }
        };
        window.pre_present_notify();
        self.gpu.exclusively(|| self.gpu.queue().present(texture));
        pacer.end_frame(FrameEnd::now(viewer, submitted, repaint_after));
        self.input.handle_platform_output(window, platform);
        Ok(true)
    }

    fn draw(
        &mut self,
        window: &Window,
        viewer: &mut Viewer,
        seconds: f64,
        texture: &wgpu::SurfaceTexture,
    ) -> Result<Drawn, GpuError> {
        // Tests lose the device here, at the worst moment, by making this file.
        let trigger = std::env::var_os("TEEM_LOSE_DEVICE").filter(|_| cfg!(debug_assertions));
        if trigger.is_some_and(|path| std::fs::remove_file(path).is_ok()) {
            self.gpu.device().destroy();
            self.gpu.wait()?;
        }
        let target = texture.texture.create_view(&Default::default());
        self.screen.ctx.options_mut(|options| options.zoom_factor = overlay_scale(window));
        let input = self.input.take_egui_input(window);
        let draw = AssertUnwindSafe(|| self.screen.draw(viewer, input, seconds, &target));
        // egui's renderer panics if the device fails under it.
        catch_unwind(draw).unwrap_or_else(|panic| {
            Err(self.gpu.check().err().unwrap_or_else(|| resume_unwind(panic)))
        })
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
            None => viewer.hub.notices.inform("The clipboard holds no text."),
        }
    }
}

/// On a lost device, wgpu's surface keeps a texture that is presented or dropped, and later panics
/// over it. It lets go only of one that is dropped by unwinding.
fn release(texture: wgpu::SurfaceTexture) {
    drop(catch_unwind(AssertUnwindSafe(move || {
        let _texture = texture;
        resume_unwind(Box::new(()))
    })));
}

/// In a small window the overlay shrinks, so that it leaves the middle clear.
fn overlay_scale(window: &Window) -> f32 {
    let size = window.inner_size().to_logical::<f32>(window.scale_factor());
    // In eighths, since each scale needs its own glyphs.
    (8.0 * (size.width / 1100.0).min(size.height / 640.0)).floor().clamp(4.0, 8.0) / 8.0
}
