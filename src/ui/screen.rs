//! Draws a whole frame, board and overlay, into a window's texture or an offscreen one.

use super::bars::minimap;
use super::event_queue::EventQueue;
use super::icons;
use super::overlay::Overlay;
use super::overlay_cache::OverlayCache;
use crate::annotation::use_system_fonts;
use crate::gpu::{BackgroundCompiler, Gpu, GpuError, Pacing, Submission, Texture};
use crate::render::camera::Pixels;
use crate::render::{
    Composer, Easing, Field, Layer, PICTURE_FORMAT, Scene, Split, begin_pass, picture_target,
};
use crate::session::Scenes;
use crate::viewer::Viewer;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Screen {
    pub ctx: egui::Context,
    gpu: Gpu,
    event_queue: EventQueue,
    overlay: Overlay,
    pub(super) overlay_cache: OverlayCache,
    format: wgpu::TextureFormat,
    compiler: Arc<BackgroundCompiler>,
    /// There is one for each board that is shown.
    panes: Vec<Pane>,
    /// The viewer's clock at the last frame.
    clock: f64,
    minimap_composer: Composer,
    minimap_target: Option<Texture>,
    /// The minimap is redrawn only when this changes.
    minimap_source: Option<MinimapSource>,
}

struct Pane {
    composer: Composer,
    easing: Easing,
}

impl Pane {
    fn new(gpu: &Gpu, format: wgpu::TextureFormat, compiler: &Arc<BackgroundCompiler>) -> Self {
        Self { composer: Composer::non_blocking(gpu, format, compiler), easing: Easing::default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct MinimapSource {
    field_number: u64,
    scene: Scene,
}

/// What the window must act on after a frame has been submitted.
pub(crate) struct FrameOutput {
    pub platform: egui::PlatformOutput,
    pub repaint_after: Duration,
    pub submission: Submission,
}

impl Screen {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self::with_context(gpu, format, egui::Context::default())
    }

    /// Compiles every pipeline that a frame needs, so that no frame has to wait for one.
    pub fn with_context(gpu: &Gpu, format: wgpu::TextureFormat, ctx: egui::Context) -> Self {
        let compiler = Arc::default();
        Layer::prepare(gpu, format);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        icons::install(&ctx);
        use_system_fonts(&ctx);
        Self {
            ctx,
            gpu: gpu.clone(),
            event_queue: EventQueue::default(),
            overlay: Overlay::default(),
            overlay_cache: OverlayCache::new(gpu),
            format,
            panes: vec![Pane::new(gpu, format, &compiler)],
            clock: 0.0,
            minimap_composer: Composer::non_blocking(gpu, PICTURE_FORMAT, &compiler),
            compiler,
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
    ) -> Result<FrameOutput, GpuError> {
        let output = self.lay_out(viewer, input, seconds, target);
        viewer.board.runner.show(scenes(viewer));
        self.paint(viewer, output, target)
    }

    /// Waits for the frame to finish where that helps. A software driver would otherwise wait while
    /// it presents, and hold the queue meanwhile. On a shallow queue, the wait also lets the board
    /// submit enough work to outlast presenting.
    pub fn wait_to_present(&self, drawn: &FrameOutput) -> Result<(), GpuError> {
        if self.gpu.tuning().pacing == Pacing::Software || self.gpu.has_shallow_queue() {
            self.gpu.wait_for(&drawn.submission)?;
        }
        self.gpu.check()
    }

    /// Draws a frame offscreen and returns its RGBA pixels. It waits for an up-to-date field first.
    pub fn capture(
        &mut self,
        viewer: &mut Viewer,
        pixels: Pixels,
        points_high: f32,
    ) -> Result<Vec<u8>, GpuError> {
        let target = picture_target(&self.gpu, pixels);
        let output = self.lay_out(viewer, Self::input_for(pixels, points_high), 0.0, &target);
        viewer.board.runner.show_and_wait(scenes(viewer));
        self.paint(viewer, output, &target)?;
        self.gpu.read_texture(self.gpu.encoder("capture"), target.texture())
    }

    /// Returns the input of an idle window of this size, scaled to be `points_high` points tall.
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
        mut input: egui::RawInput,
        seconds: f64,
        target: &wgpu::TextureView,
    ) -> egui::FullOutput {
        self.event_queue.next_batch(&self.ctx, &mut input.events, self.overlay.wants_focus);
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
    ) -> Result<FrameOutput, GpuError> {
        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        let mut repaint_after = root.map_or(Duration::MAX, |root| root.repaint_delay);
        let freed = std::mem::take(&mut output.textures_delta.free);
        // egui's renderer panics on a device that has failed.
        self.gpu.check().inspect_err(|_| output.textures_delta.set.clear())?;

        // The fields must stay alive until the commands that read them have been submitted.
        let Scenes { main, minimap } = scenes(viewer);
        let fields =
            Vec::from_iter((0..main.split.boards).map(|it| viewer.board.runner.fields(it)));
        let mut encoder = self.gpu.encoder("frame");
        let minimap = fields[0].minimap.as_ref().zip(minimap);
        let redrawn = minimap.map(|(field, scene)| self.draw_minimap(&mut encoder, field, scene));
        let redrawn = redrawn.transpose()?.flatten();
        let pixels = Pixels::new(target.texture().width(), target.texture().height());
        self.overlay_cache.update(&mut encoder, &self.ctx, &mut output, pixels, redrawn)?;
        let mut pass = begin_pass(&mut encoder, target, main.palette);
        let seconds = viewer.clock - std::mem::replace(&mut self.clock, viewer.clock);
        self.panes.resize_with(fields.len(), || Pane::new(&self.gpu, self.format, &self.compiler));
        // A board that cannot keep up with its speed triggers frames anyway.
        let is_short_of_time = viewer.playback.is_short_of_time(&viewer.board.status);
        let mut is_easing = false;
        for (board, Pane { composer, easing }) in self.panes.iter_mut().enumerate() {
            if let Some(field) = fields[board].main.as_ref() {
                easing.follow(field, main.fade_seconds, seconds as f32);
                let place = (Split::corner(board, main.pixels), pixels);
                composer.draw_within(&mut pass, field, &main, easing, place)?;
            }
            is_easing |= easing.is_fading() || (easing.is_adapting() && !is_short_of_time);
        }
        if is_easing || !self.event_queue.is_empty() {
            repaint_after = Duration::ZERO;
        }
        self.overlay_cache.lay_over(&mut pass, self.format)?;
        drop(pass);
        let submission = self.gpu.submit(encoder);
        freed.iter().for_each(|id| self.overlay_cache.free_texture(id));
        Ok(FrameOutput { platform: output.platform_output, repaint_after, submission })
    }

    /// Draws the minimap and returns its texture, or returns `None` if it is already up to date.
    fn draw_minimap(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &Field,
        scene: Scene,
    ) -> Result<Option<egui::TextureId>, GpuError> {
        let source = MinimapSource { field_number: field.number, scene };
        if self.minimap_source.replace(source) == Some(source) {
            return Ok(None);
        }
        let texture = match self.overlay.minimap {
            Some(old) if old.scene.pixels == scene.pixels => old.texture,
            old => {
                if let Some(old) = old {
                    self.overlay_cache.free_texture(&old.texture);
                }
                let view = self.minimap_target.insert(picture_target(&self.gpu, scene.pixels));
                self.ctx.request_repaint();
                let renderer = &mut self.overlay_cache.renderer;
                renderer.register_native_texture(&self.gpu.device(), view, wgpu::FilterMode::Linear)
            }
        };
        self.overlay.minimap = Some(minimap::MinimapTexture { texture, scene });
        if let Some(target) = &self.minimap_target {
            let mut easing = Easing::default();
            let mut pass = begin_pass(encoder, target, scene.palette);
            easing.follow(field, 0.0, 0.0);
            self.minimap_composer.draw(&mut pass, field, &scene, &easing)?;
        }
        Ok(Some(texture))
    }
}

fn scenes(viewer: &Viewer) -> Scenes {
    Scenes { main: viewer.scene(), minimap: minimap::scene(viewer) }
}
