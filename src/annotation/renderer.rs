//! Paints annotations over a picture on the host, one tile at a time, so that it can be of any size.

use super::canvas::Canvas;
use super::content::Annotations;
use crate::gpu::{Gpu, GpuError, LockedDrop, Texture};
use crate::render::camera::Pixels;
use crate::render::{PICTURE_FORMAT, Scene, begin_clear_pass, picture_target};
use crate::session::Status;
use egui::epaint::{ClippedPrimitive, Primitive};
use egui::{Context, FullOutput, Rect, Vec2, vec2};

const TILE: Pixels = Pixels::new(1024, 256);

/// Glyphs are rasterised at between these many pixels a point, which suits the font's texture.
/// Beyond that they are scaled.
const GLYPH_SCALES: [f32; 2] = [0.2, 6.0];

pub(crate) struct AnnotationRenderer {
    gpu: Gpu,
    ctx: Context,
    renderer: LockedDrop<egui_wgpu::Renderer>,
    tile: Texture,
}

impl AnnotationRenderer {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        // egui's renderer panics on a device that has failed.
        gpu.check()?;
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = egui_wgpu::Renderer::new(&gpu.device(), PICTURE_FORMAT, options);
        let renderer = gpu.locked_drop(renderer);
        let tile = picture_target(gpu, TILE);
        let ctx = Context::default();
        super::fonts::use_system_fonts(&ctx);
        Ok(Self { gpu: gpu.clone(), ctx, renderer, tile })
    }

    pub fn paint_over(
        &mut self,
        annotations: &Annotations,
        status: &Status,
        scene: Scene,
        rgba: &mut [u8],
        Pixels { width, height }: Pixels,
    ) -> Result<(), GpuError> {
        self.gpu.check()?;
        let mut output = self.lay_out(annotations, status, scene);
        let scale = scene.pixel_ratio as f32;
        for (id, deltas) in std::mem::take(&mut output.textures_delta.set) {
            for delta in deltas {
                self.renderer.update_texture(&self.gpu.device(), &self.gpu.queue(), id, &delta);
            }
        }
        let meshes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        for y in (0..height).step_by(TILE.height as usize) {
            for x in (0..width).step_by(TILE.width as usize) {
                let [corner, size] = [[x, y], [TILE.width, TILE.height]]
                    .map(|[across, down]| vec2(across as f32, down as f32) / scale);
                let seen = moved_into(&meshes, corner, size);
                if !seen.is_empty() {
                    lay_over(&self.draw(&seen, scale)?, [x, y], rgba, width);
                }
            }
        }
        Ok(())
    }

    fn lay_out(&self, annotations: &Annotations, status: &Status, scene: Scene) -> FullOutput {
        let scale = scene.pixel_ratio as f32;
        let Pixels { width, height } = scene.split.whole_of(scene.pixels);
        let size = vec2(width as f32, height as f32) / scale;
        let longest_side = self.gpu.device().limits().max_texture_dimension_2d.min(8192);
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(longest_side as usize),
            ..Default::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(scale.clamp(GLYPH_SCALES[0], GLYPH_SCALES[1]));
        self.ctx.run_ui(input, |ui| {
            annotations.paint(&Canvas::new(ui.ctx(), scene, status.grid), status)
        })
    }

    fn draw(&mut self, meshes: &[ClippedPrimitive], scale: f32) -> Result<Vec<u8>, GpuError> {
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [TILE.width, TILE.height],
            pixels_per_point: scale,
        };
        let gpu = &self.gpu;
        let mut encoder = self.gpu.encoder("legend");
        self.renderer.update_buffers(&gpu.device(), &gpu.queue(), &mut encoder, meshes, &screen);
        self.renderer.render(&mut begin_clear_pass(&mut encoder, &self.tile), meshes, &screen);
        gpu.read_texture(encoder, self.tile.texture())
    }
}

/// Returns the meshes that have a triangle in a tile, moved so that its corner is their origin.
fn moved_into(meshes: &[ClippedPrimitive], corner: Vec2, size: Vec2) -> Vec<ClippedPrimitive> {
    let tile = Rect::from_min_size(corner.to_pos2(), size);
    let moved = |clipped: &ClippedPrimitive| {
        let Primitive::Mesh(mesh) = &clipped.primitive else { return None };
        let bounds = |corners: [u32; 3]| {
            Rect::from_points(&corners.map(|index| mesh.vertices[index as usize].pos))
        };
        mesh.triangles().any(|corners| bounds(corners).intersects(tile)).then(|| {
            let mut mesh = mesh.clone();
            mesh.translate(-corner);
            ClippedPrimitive {
                clip_rect: tile.translate(-corner),
                primitive: Primitive::Mesh(mesh),
            }
        })
    };
    meshes.iter().filter_map(moved).collect()
}

/// Blends a tile over the picture. The tile's colours are already multiplied by their opacity.
fn lay_over(tile: &[u8], [x, y]: [u32; 2], picture: &mut [u8], width: u32) {
    let rows = picture.as_chunks_mut::<4>().0.chunks_mut(width as usize).skip(y as usize);
    for (row, painted) in rows.zip(tile.as_chunks::<4>().0.chunks(TILE.width as usize)) {
        for (under, over) in row[x as usize..].iter_mut().zip(painted).filter(|(_, it)| it[3] > 0) {
            let seen = |under: u8| ((u16::from(under) * u16::from(!over[3]) + 127) / 255) as u8;
            *under = std::array::from_fn(|at| over[at].saturating_add(seen(under[at])));
        }
    }
}
