//! Everything that belongs to one GPU device: it is all made again if the device is lost.

use super::input::WindowInput;
use super::surface::{Surface, discard_texture};
use crate::engine::AdapterChooser;
use crate::gpu::GpuError;
use crate::session::Waker;
use crate::ui::{FrameEnd, FrameOutput, FramePacer, Screen};
use crate::viewer::Viewer;
use anyhow::Result;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// A window that cannot be drawn still collects finished work at this interval.
const HIDDEN_TICK: Duration = Duration::from_millis(250);

pub(super) struct Graphics {
    pub input: WindowInput,
    pub screen: Screen,
    pub surface: Surface,
}

impl Graphics {
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        chooser: &AdapterChooser,
        waker: Waker,
    ) -> Result<Self> {
        let surface = Surface::open(event_loop, window, chooser)?;
        let input = WindowInput::new(window, &surface.gpu, waker);
        let ctx = input.state.egui_ctx().clone();
        let screen = Screen::with_context(&surface.gpu, surface.format(), ctx);
        Ok(Self { input, screen, surface })
    }

    /// Returns whether a frame was presented.
    pub fn frame(
        &mut self,
        window: &Window,
        viewer: &mut Viewer,
        pacer: &mut FramePacer,
    ) -> Result<bool, GpuError> {
        self.surface.gpu.check()?;
        let seconds = pacer.begin_frame(Instant::now());
        let Some(texture) = self.surface.next_texture(window)? else {
            viewer.tick(0.0);
            let is_idle = !viewer.playback.is_running && !is_retry_worthwhile(window);
            pacer.skip_frame(Instant::now() + HIDDEN_TICK, is_idle);
            return Ok(false);
        };
        let drawn = self.draw(window, viewer, seconds, &texture);
        let submitted = Instant::now();
        let drawn = drawn.and_then(|drawn| self.screen.wait_to_present(&drawn).map(|()| drawn));
        let FrameOutput { platform, repaint_after, .. } = match drawn {
            Ok(drawn) => drawn,
            Err(fault) => {
                discard_texture(texture);
                return Err(fault);
            }
        };
        self.surface.present(window, texture);
        pacer.end_frame(FrameEnd::now(viewer, submitted, repaint_after));
        self.input.state.handle_platform_output(window, platform);
        Ok(true)
    }

    fn draw(
        &mut self,
        window: &Window,
        viewer: &mut Viewer,
        seconds: f64,
        texture: &wgpu::SurfaceTexture,
    ) -> Result<FrameOutput, GpuError> {
        // Tests lose the device here, at the worst moment, by making this file.
        if cfg!(debug_assertions)
            && std::env::var_os("TEEM_LOSE_DEVICE")
                .is_some_and(|path| std::fs::remove_file(path).is_ok())
        {
            self.surface.gpu.device().destroy();
            self.surface.gpu.wait()?;
        }
        let target = texture.texture.create_view(&Default::default());
        self.screen.ctx.options_mut(|options| options.zoom_factor = overlay_scale(window));
        let input = self.input.state.take_egui_input(window);
        let draw = AssertUnwindSafe(|| self.screen.draw(viewer, input, seconds, &target));
        // egui's renderer panics if the device fails under it.
        catch_unwind(draw).unwrap_or_else(|panic| {
            Err(self.surface.gpu.check().err().unwrap_or_else(|| resume_unwind(panic)))
        })
    }
}

fn is_retry_worthwhile(window: &Window) -> bool {
    window.inner_size().width > 0 && window.is_minimized() != Some(true)
}

/// Returns the overlay's zoom. It shrinks in a small window, to leave the middle clear.
fn overlay_scale(window: &Window) -> f32 {
    let size = window.inner_size().to_logical::<f32>(window.scale_factor());
    // The zoom moves in eighths, because each scale needs its own glyphs.
    (8.0 * (size.width / 1100.0).min(size.height / 640.0)).floor().clamp(4.0, 8.0) / 8.0
}
