//! One whole frame, board and overlay, drawn into any texture: the window's, a film's or a test's.

use super::{Overlay, minimap};
use crate::gpu::{Gpu, GpuError};
use crate::render::camera::Pixels;
use crate::render::{
    Composer, Field, FieldMaker, PICTURE_FORMAT, Scene, begin_pass, picture_target,
};
use crate::viewer::Viewer;
use std::time::{Duration, Instant};

/// While the board runs, the minimap is redrawn once a second for each this many cells.
const MINIMAP_CELLS_PER_SECOND: f64 = 5e8;

pub(crate) struct Screen {
    pub ctx: egui::Context,
    gpu: Gpu,
    overlay: Overlay,
    painter: egui_wgpu::Renderer,
    board: FieldMaker,
    field: Option<Field>,
    composer: Composer,
    minimap: Minimap,
}

struct Minimap {
    maker: FieldMaker,
    composer: Composer,
    target: Option<crate::gpu::Texture>,
    next_update: Instant,
}

/// What a frame asks of the window.
pub(crate) struct Drawn {
    pub platform: egui::PlatformOutput,
    pub repaint_after: Duration,
    /// When the GPU was given the board to read.
    pub submitted: Instant,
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
            board: FieldMaker::default(),
            field: None,
            composer: Composer::new(gpu, format),
            minimap: Minimap {
                maker: FieldMaker::default(),
                composer: Composer::new(gpu, PICTURE_FORMAT),
                target: None,
                next_update: Instant::now(),
            },
        }
    }

    /// Handles `input`, moves the viewer on by `seconds`, and submits the frame.
    pub fn draw(
        &mut self,
        viewer: &mut Viewer,
        input: egui::RawInput,
        seconds: f64,
        target: &wgpu::TextureView,
    ) -> Result<Drawn, GpuError> {
        let pixels = Pixels::new(target.texture().width(), target.texture().height());
        let pixel_ratio =
            input.viewport().native_pixels_per_point.unwrap_or(1.0) * self.ctx.zoom_factor();
        viewer.resize(pixels, pixel_ratio.into());
        // egui may lay a frame out twice, but time passes only once.
        let mut seconds = Some(seconds);
        let mut output = self
            .ctx
            .run_ui(input, |ui| self.overlay.show(ui.ctx(), viewer, seconds.take().unwrap_or(0.0)));
        let mut repaint_after = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |root| root.repaint_delay);
        let (set, free) = (
            std::mem::take(&mut output.textures_delta.set),
            std::mem::take(&mut output.textures_delta.free),
        );

        let scene = viewer.scene();
        let is_minimap_due =
            !viewer.playback.is_running || Instant::now() >= self.minimap.next_update;
        let minimap = minimap::scene(viewer).filter(|_| is_minimap_due);
        let field = viewer.make_field(&mut self.board, &scene);
        let is_current = field.is_some();
        self.field = field.or(self.field.take());
        let minimap = minimap
            .and_then(|scene| Some((viewer.make_field(&mut self.minimap.maker, &scene)?, scene)));
        let submitted = Instant::now();
        if !is_current {
            repaint_after = repaint_after.min(Duration::from_millis(50));
        }
        // egui's renderer panics on a device that has failed.
        self.gpu.check()?;

        let mut encoder = self.gpu.encoder("frame");
        if let Some((field, scene)) = minimap {
            self.draw_minimap(&mut encoder, &field, scene, viewer.status.area)?;
        }
        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        for (id, deltas) in &set {
            deltas.iter().for_each(|delta| self.painter.update_texture(device, queue, *id, delta));
        }
        let shapes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [pixels.width, pixels.height],
            pixels_per_point: output.pixels_per_point,
        };
        self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let mut pass = begin_pass(&mut encoder, target, scene.palette);
        if let Some(field) = self.field.as_ref().filter(|_| viewer.distrust.is_none()) {
            self.composer.draw(&mut pass, field, &scene)?;
        }
        self.painter.render(&mut pass, &shapes, &screen);
        drop(pass);
        self.gpu.submit(encoder);
        free.iter().for_each(|id| self.painter.free_texture(id));
        Ok(Drawn { platform: output.platform_output, repaint_after, submitted })
    }

    /// The input of a window of this size that nobody touches, laid out as if `points_high` tall.
    pub fn input_for(pixels: Pixels, points_high: f32) -> egui::RawInput {
        let scale = pixels.height as f32 / points_high;
        let screen = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(pixels.width as f32 / scale, points_high),
        );
        let mut input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(scale);
        input
    }

    /// A frame with no window, as rows of RGBA pixels.
    pub fn photograph(
        &mut self,
        viewer: &mut Viewer,
        pixels: Pixels,
        points_high: f32,
    ) -> Result<Vec<u8>, GpuError> {
        let target = picture_target(&self.gpu, pixels);
        self.draw(viewer, Self::input_for(pixels, points_high), 0.0, &target)?;
        self.gpu.read_texture(self.gpu.encoder("photograph"), target.texture())
    }

    fn draw_minimap(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &Field,
        scene: Scene,
        area: u64,
    ) -> Result<(), GpuError> {
        let Minimap { composer, target, next_update, .. } = &mut self.minimap;
        *next_update = Instant::now()
            + Duration::from_secs_f64((area as f64 / MINIMAP_CELLS_PER_SECOND).max(0.2));
        let picture = match (self.overlay.minimap, &target) {
            (Some(old), Some(_)) if old.scene.pixels == scene.pixels => {
                minimap::Picture { scene, ..old }
            }
            (old, _) => {
                old.into_iter().for_each(|old| self.painter.free_texture(&old.texture));
                let view = target.insert(picture_target(&self.gpu, scene.pixels));
                self.ctx.request_repaint();
                minimap::Picture {
                    texture: self.painter.register_native_texture(
                        self.gpu.device(),
                        view,
                        wgpu::FilterMode::Linear,
                    ),
                    scene,
                }
            }
        };
        self.overlay.minimap = Some(picture);
        if let Some(target) = target {
            composer.draw(&mut begin_pass(encoder, target, scene.palette), field, &scene)?;
        }
        Ok(())
    }
}
