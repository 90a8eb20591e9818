//! A GPU device, and the window's textures on it.

use crate::engine::AdapterChooser;
use crate::gpu::{self, Gpu, GpuError, LockedDrop};
use anyhow::{Context, Result};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Current;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub(super) struct Surface {
    surface: LockedDrop<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pub gpu: Gpu,
}

impl Surface {
    pub fn open(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        chooser: &AdapterChooser,
    ) -> Result<Self> {
        let instance =
            gpu::instance(&chooser.options, Some(Box::new(event_loop.owned_display_handle())));
        let surface = instance.create_surface(window.clone());
        // The device's error comes first, because a missing driver also makes the surface fail.
        let gpu = chooser.open(&instance, surface.as_ref().ok())?;
        let surface = surface.context("cannot draw to the window")?;
        let mut config = surface
            .get_default_config(gpu.adapter(), 1, 1)
            .context("the GPU cannot draw to this window")?;
        // Colours are already sRGB-encoded, as in exports.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(gpu.adapter()).formats;
        config.format =
            plain.into_iter().find(|format| offered.contains(format)).unwrap_or(config.format);
        // `AutoVsync` would choose `FifoRelaxed`, which tears when a frame is late.
        config.present_mode = wgpu::PresentMode::Fifo;
        Ok(Self { surface: gpu.locked_drop(surface), config, is_configured: false, gpu })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Allows copies into the window's textures, if the display supports them. That can slow
    /// drawing.
    pub fn allow_copies(&mut self, is_wanted: bool) {
        let offered = self.surface.get_capabilities(self.gpu.adapter()).usages;
        let copies = wgpu::TextureUsages::COPY_DST;
        self.config.usage.set(copies, is_wanted && offered.contains(copies));
        self.is_configured = false;
    }

    pub fn next_texture(
        &mut self,
        window: &Window,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let largest = self.gpu.max_texture_side();
        let size =
            [window.inner_size().width, window.inner_size().height].map(|side| side.min(largest));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.gpu.exclusively(|| self.surface.configure(&self.gpu.device(), &self.config));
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

    pub fn present(&self, window: &Window, texture: wgpu::SurfaceTexture) {
        window.pre_present_notify();
        self.gpu.present(|| self.gpu.queue().present(texture));
    }
}

/// Releases a texture of a lost device. wgpu's surface would keep one that is presented or dropped,
/// and later panic over it. It lets go only of one that is dropped by unwinding.
pub(super) fn discard_texture(texture: wgpu::SurfaceTexture) {
    drop(catch_unwind(AssertUnwindSafe(move || {
        let _texture = texture;
        resume_unwind(Box::new(()))
    })));
}
