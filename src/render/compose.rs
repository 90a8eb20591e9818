//! The render pass that colours the field.

use super::camera::{PixelPos, Pixels};
use super::shaders::{Look, RenderShader};
use super::{Field, Rgb, Scene, View};
use crate::engine::Contrast;
use crate::gpu::{Buffer, Gpu, GpuError, Named, Sampler};
use crate::life::geometry::CellPos;

/// Above this many pixels a cell, cells are drawn as shapes.
const CLOSE_ZOOM: f64 = 4.0;

/// Draws one picture a submission, into targets of one format.
pub(crate) struct Composer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    look: Buffer,
    bilinear: Sampler,
}

impl Composer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let look = gpu.uniform("look", Look::default());
        Self { gpu: gpu.clone(), format, look, bilinear: gpu.bilinear_sampler() }
    }

    /// Draws the board and its frame. The target must be of `scene.pixels`, and freshly cleared.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        field: &Field,
        scene: &Scene,
    ) -> Result<(), GpuError> {
        let is_close = scene.camera.zoom > CLOSE_ZOOM && field.lattice.texel_cells[0] == 1.0;
        let shader = RenderShader::Compose { is_close, shows_heat: field.contrast.is_some() };
        let resources: &Named<'_> = &[
            ("look", &self.look),
            ("field", &field.textures.cells),
            ("glow", &field.textures.glow),
            ("bilinear", &self.bilinear),
        ];
        let look = look(field, scene);
        self.look.write(&[look]);
        let (painter, frame) = (
            self.gpu.painter(&shader, "compose", self.format.into(), resources)?,
            look.line_width + 2.0,
        );
        let ([left, top, right, bottom], Pixels { width, height }) = (look.board, scene.pixels);
        let [x, right] = [left - frame, right + frame].map(|at| (at as u32).min(width));
        let [y, bottom] = [top - frame, bottom + frame].map(|at| (at as u32).min(height));
        super::layer::draw_in(pass, &painter, &[[x, y, right - x, bottom - y]]);
        Ok(())
    }
}

/// From 0 at `from` to 1 at `to`, by equal factors.
fn fade(value: f64, from: f64, to: f64) -> f32 {
    ((value / from).ln() / (to / from).ln()).clamp(0.0, 1.0) as f32
}

fn look(field: &Field, scene: &Scene) -> Look {
    let Scene { camera, pixels, palette, pixel_ratio, .. } = *scene;
    let (lattice, grid) = (&field.lattice, field.grid);
    let extent = grid.extent();
    let first = camera.pixel_of(extent.top_left(), pixels);
    let last = camera.pixel_of(CellPos::new(extent.right(), extent.bottom()), pixels);
    let edge = |at: f64, side: u32, unbounded: f64| {
        if side == 0 { unbounded as f32 } else { at.clamp(-1e6, 1e6) as f32 }
    };
    let points_per_cell = camera.zoom / pixel_ratio;
    let (ash_brightness, halo, wake) = match (field.contrast, scene.view) {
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
        first_texel: lattice.texel_at(camera.point_at(PixelPos::default(), pixels)),
        texels_per_pixel: lattice.texel_cells.map(|cells| (1.0 / (cells * camera.zoom)) as f32),
        used: lattice.texels.map(|side| side as f32),
        major_phase: [lattice.corner.x, lattice.corner.y].map(|at| at.rem_euclid(10) as f32),
        remoteness: fade(camera.zoom, 1.0, 0.25),
        shaping: fade(camera.zoom, CLOSE_ZOOM, 4.0 * CLOSE_ZOOM),
        grid: fade(points_per_cell, 5.0, 20.0),
        line_width: pixel_ratio.round().max(1.0) as f32,
        ash_brightness,
        halo,
        wake,
        padding: 0.0,
    }
}
