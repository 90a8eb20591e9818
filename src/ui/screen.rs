//! One whole frame, board and overlay, drawn into any texture: the window's, a film's or a test's.

use super::{Overlay, minimap};
use crate::gpu::{Gpu, GpuError, Texture, Ticket};
use crate::render::camera::Pixels;
use crate::render::{Composer, Field, PICTURE_FORMAT, Scene, begin_pass, picture_target};
use crate::session::Scenes;
use crate::viewer::Viewer;
use std::time::Duration;

pub(crate) struct Screen {
    pub ctx: egui::Context,
    gpu: Gpu,
    overlay: Overlay,
    painter: egui_wgpu::Renderer,
    composer: Composer,
    minimap_composer: Composer,
    minimap_target: Option<Texture>,
    /// What the minimap was last drawn from, which is not done again for nothing.
    minimap_source: Option<(u64, Scene)>,
}

/// What a frame asks of the window.
pub(crate) struct Drawn {
    pub platform: egui::PlatformOutput,
    pub repaint_after: Duration,
    pub ticket: Ticket,
}

impl Screen {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let ctx = egui::Context::default();
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            ctx,
            gpu: gpu.clone(),
            overlay: Overlay::default(),
            painter: egui_wgpu::Renderer::new(gpu.device(), format, options),
            composer: Composer::new(gpu, format),
            minimap_composer: Composer::new(gpu, PICTURE_FORMAT),
            minimap_target: None,
            minimap_source: None,
        }
    }

    /// Handles `input`, moves the viewer on by `seconds`, and submits the frame, with the latest
    /// field that there is.
    pub fn draw(
        &mut self,
        viewer: &mut Viewer,
        input: egui::RawInput,
        seconds: f64,
        target: &wgpu::TextureView,
    ) -> Result<Drawn, GpuError> {
        let output = self.lay_out(viewer, input, seconds, target);
        viewer.hub.runner.show(scenes(viewer));
        self.paint(viewer, output, target)
    }

    /// A frame with no window, as rows of RGBA pixels. It waits for a field of the board as it is.
    pub fn photograph(
        &mut self,
        viewer: &mut Viewer,
        pixels: Pixels,
        points_high: f32,
    ) -> Result<Vec<u8>, GpuError> {
        let target = picture_target(&self.gpu, pixels);
        let output = self.lay_out(viewer, Self::input_for(pixels, points_high), 0.0, &target);
        viewer.hub.runner.show_and_wait(scenes(viewer));
        self.paint(viewer, output, &target)?;
        self.gpu.read_texture(self.gpu.encoder("photograph"), target.texture())
    }

    /// The input of a window of this size that nobody touches, laid out as if `points_high` tall.
    pub fn input_for(pixels: Pixels, points_high: f32) -> egui::RawInput {
        let scale = pixels.height as f32 / points_high;
        let size = egui::vec2(pixels.width as f32 / scale, points_high);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
        let mut input = egui::RawInput { screen_rect, ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(scale);
        input
    }

    fn lay_out(
        &mut self,
        viewer: &mut Viewer,
        input: egui::RawInput,
        seconds: f64,
        target: &wgpu::TextureView,
    ) -> egui::FullOutput {
        let pixels = Pixels::new(target.texture().width(), target.texture().height());
        let pixel_ratio =
            input.viewport().native_pixels_per_point.unwrap_or(1.0) * self.ctx.zoom_factor();
        viewer.navigator.resize(pixels, pixel_ratio.into());
        // egui may lay a frame out twice, but time passes only once.
        let mut seconds = Some(seconds);
        self.ctx
            .run_ui(input, |ui| self.overlay.show(ui.ctx(), viewer, seconds.take().unwrap_or(0.0)))
    }

    fn paint(
        &mut self,
        viewer: &Viewer,
        mut output: egui::FullOutput,
        target: &wgpu::TextureView,
    ) -> Result<Drawn, GpuError> {
        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        let repaint_after = root.map_or(Duration::MAX, |root| root.repaint_delay);
        let textures = &mut output.textures_delta;
        let (set, free) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        // egui's renderer panics on a device that has failed.
        self.gpu.check()?;

        let (gpu, mut encoder) = (self.gpu.clone(), self.gpu.encoder("frame"));
        let (device, queue) = (gpu.device(), gpu.queue());
        for (id, deltas) in &set {
            deltas.iter().for_each(|delta| self.painter.update_texture(device, queue, *id, delta));
        }
        let shapes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.texture().width(), target.texture().height()],
            pixels_per_point: output.pixels_per_point,
        };
        self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);

        // Taken as late as can be, and held until they have been submitted.
        let (fields, Scenes { main, minimap }) = (viewer.hub.runner.fields(), scenes(viewer));
        if let Some((field, scene)) = fields.minimap.as_ref().zip(minimap) {
            self.draw_minimap(&mut encoder, field, scene)?;
        }
        let mut pass = begin_pass(&mut encoder, target, main.palette);
        if let Some(field) = fields.main.as_ref().filter(|_| viewer.tuner.fault.is_none()) {
            self.composer.draw(&mut pass, field, &main)?;
        }
        self.painter.render(&mut pass, &shapes, &screen);
        drop(pass);
        let ticket = gpu.submit(encoder);
        free.iter().for_each(|id| self.painter.free_texture(id));
        Ok(Drawn { platform: output.platform_output, repaint_after, ticket })
    }

    fn draw_minimap(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &Field,
        scene: Scene,
    ) -> Result<(), GpuError> {
        if self.minimap_source.replace((field.number, scene)) == Some((field.number, scene)) {
            return Ok(());
        }
        let texture = match self.overlay.minimap {
            Some(old) if old.scene.pixels == scene.pixels => old.texture,
            old => {
                old.into_iter().for_each(|old| self.painter.free_texture(&old.texture));
                let view = self.minimap_target.insert(picture_target(&self.gpu, scene.pixels));
                self.ctx.request_repaint();
                let filter = wgpu::FilterMode::Linear;
                self.painter.register_native_texture(self.gpu.device(), view, filter)
            }
        };
        self.overlay.minimap = Some(minimap::Picture { texture, scene });
        self.minimap_target.iter().try_for_each(|target| {
            self.minimap_composer.draw(
                &mut begin_pass(encoder, target, scene.palette),
                field,
                &scene,
            )
        })
    }
}

fn scenes(viewer: &Viewer) -> Scenes {
    Scenes { main: viewer.scene(), minimap: minimap::scene(viewer) }
}
