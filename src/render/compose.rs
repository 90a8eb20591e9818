//! The render pass that colours the field.

use super::field::{Contents, Field};
use super::{Rgb, Scene, View};
use crate::engine::Contrast;
use crate::gpu::Gpu;
use crate::gpu::shaders::Shader;
use crate::life::geometry::CellPos;
use crate::render::camera::PixelPos;
use bytemuck::{Pod, Zeroable};

/// `Look` in `compose.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Look {
    board: [f32; 4],
    ground: [f32; 4],
    outside: [f32; 4],
    lines: [f32; 4],
    density_ramp: [[f32; 4]; 4],
    heat_ramp: [[f32; 4]; 3],
    first_texel: [f32; 2],
    texels_per_pixel: [f32; 2],
    used: [f32; 2],
    major_phase: [f32; 2],
    remoteness: f32,
    shaping: f32,
    grid: f32,
    line_width: f32,
    ash_brightness: f32,
    halo: f32,
    wake: f32,
}

/// Above this many pixels a cell, cells are drawn as shapes.
const CLOSE_ZOOM: f64 = 4.0;

/// The pipelines for one target format.
pub(crate) struct Composer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// By whether they are for a close view, then whether they show heat.
    pipelines: [[Option<wgpu::RenderPipeline>; 2]; 2],
}

impl Composer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), format, pipelines: Default::default() }
    }

    pub(super) fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, field: &Field, scene: &Scene) {
        let Some(contents) = &field.contents else { return };
        let is_close =
            scene.camera.zoom > CLOSE_ZOOM && contents.window.scale.texel_cells()[0] == 1.0;
        let shows_heat = contents.contrast.is_some();
        let pipeline = self.pipelines[usize::from(is_close)][usize::from(shows_heat)]
            .get_or_insert_with(|| compile(&self.gpu, self.format, is_close, shows_heat));
        let look = self.gpu.uniform("look", &look(contents, scene));
        let bindings = self.gpu.bind(
            "compose",
            &pipeline.get_bind_group_layout(0),
            &[(0, &look), (1, &field.textures[0]), (2, &field.glow[0]), (3, &field.bilinear)],
        );
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn compile(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    is_close: bool,
    shows_heat: bool,
) -> wgpu::RenderPipeline {
    let module = gpu.module(Shader::Compose, None);
    let constants = [("CLOSE", f64::from(is_close)), ("HEAT", f64::from(shows_heat))];
    let options =
        || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("compose"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: options(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// From 0 at `from` to 1 at `to`, by equal factors.
fn fade(value: f64, from: f64, to: f64) -> f32 {
    ((value / from).ln() / (to / from).ln()).clamp(0.0, 1.0) as f32
}

fn look(contents: &Contents, scene: &Scene) -> Look {
    let Scene { camera, pixels, palette, pixel_ratio, .. } = *scene;
    let (window, grid) = (&contents.window, contents.grid);
    let extent = grid.extent();
    let first = camera.pixel_of(extent.top_left(), pixels);
    let last = camera.pixel_of(CellPos::new(extent.right(), extent.bottom()), pixels);
    let edge = |at: f64, side: u32, unbounded: f64| {
        if side == 0 { unbounded as f32 } else { at.clamp(-1e6, 1e6) as f32 }
    };
    let points_per_cell = camera.zoom / pixel_ratio;
    let (ash_brightness, halo, wake) = match (contents.contrast, scene.view) {
        (None, _) => (1.0, 0.0, 0.0),
        (Some(Contrast::Twin), _) => (0.6, 0.45, 0.45),
        (_, View::Trails) => (0.75, 0.0, 0.36),
        _ => (0.6, 0.55, 0.0),
    };
    Look {
        board: [
            edge(first.x, grid.width(), -1e6),
            edge(first.y, grid.height(), -1e6),
            edge(last.x, grid.width(), 1e6),
            edge(last.y, grid.height(), 1e6),
        ],
        ground: palette.ground.floats(),
        outside: palette.outside.floats(),
        lines: palette.lines.floats(),
        density_ramp: palette.density.map(Rgb::floats),
        heat_ramp: palette.heat.map(Rgb::floats),
        first_texel: window.texel_at(camera.point_at(PixelPos::default(), pixels)),
        texels_per_pixel: window
            .scale
            .texel_cells()
            .map(|cells| (1.0 / (cells * camera.zoom)) as f32),
        used: window.texels().map(|side| side as f32),
        major_phase: [window.corner.x, window.corner.y].map(|at| at.rem_euclid(10) as f32),
        remoteness: fade(camera.zoom, 1.0, 0.25),
        shaping: fade(camera.zoom, CLOSE_ZOOM, 4.0 * CLOSE_ZOOM),
        grid: fade(points_per_cell, 5.0, 20.0),
        line_width: pixel_ratio.round().max(1.0) as f32,
        ash_brightness,
        halo,
        wake,
    }
}
