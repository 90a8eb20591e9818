//! The render pass that colours the field.

use super::camera::{PixelPos, Pixels};
use super::shaders::{ComposeUniforms, RenderShader, SHADES, Switches};
use super::shades;
use super::{Easing, Field, PICTURE_FORMAT, Rgb, Scene, Tiling, View};
use crate::engine::Contrast;
use crate::gpu::{BackgroundCompiler, Buffer, Gpu, GpuError, NamedResources, Sampler, Texture};
use crate::life::geometry::{CellPos, Point};
use std::sync::Arc;

/// Above this many pixels a cell, cells are drawn as shapes.
const CLOSE_ZOOM: f64 = 4.0;

/// This many pixels is off any screen.
const FAR: f64 = 1e6;

/// Colours fields into targets of one format. It has one uniform buffer, so it can draw only one
/// picture in each submission.
pub(crate) struct Composer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    look: Buffer,
    shades: Texture,
    bilinear: Sampler,
    /// Without a background compiler, drawing waits for its shader to compile.
    compiler: Option<Arc<BackgroundCompiler>>,
}

impl Composer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let look = gpu.uniform("look", ComposeUniforms::default());
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let shades = gpu.texture("shades", [SHADES, 1], PICTURE_FORMAT, usage);
        Self {
            gpu: gpu.clone(),
            format,
            look,
            shades,
            bilinear: gpu.bilinear_sampler(),
            compiler: None,
        }
    }

    /// Makes a composer that never waits for the compiler. A general shader draws the same picture
    /// until the specialised one is ready, which software drivers run far faster.
    pub fn non_blocking(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        compiler: &Arc<BackgroundCompiler>,
    ) -> Self {
        gpu.prepare_painter(&RenderShader::Compose(None), "compose", format.into());
        Self { compiler: Some(compiler.clone()), ..Self::new(gpu, format) }
    }

    /// Draws the board and its frame. The target must be of `scene.pixels`, and freshly cleared.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        field: &Field,
        scene: &Scene,
        easing: &Easing,
    ) -> Result<(), GpuError> {
        self.draw_within(pass, field, scene, easing, ([0; 2], scene.pixels))
    }

    /// Draws as [`Self::draw`] does, but at `corner` in a target of size `whole`.
    pub fn draw_within(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        field: &Field,
        scene: &Scene,
        easing: &Easing,
        (corner, whole): ([u32; 2], Pixels),
    ) -> Result<(), GpuError> {
        let scene = &scene.at(field.generation);
        let has_cells = field.lattice.has_texel_per_cell();
        let switches = Switches {
            is_close: scene.camera.zoom > CLOSE_ZOOM && has_cells,
            shows_heat: field.contrast.is_some(),
            shows_age: scene.view == View::Age && has_cells && field.contrast.is_none(),
            repeats: field.lattice.lap != [0; 2],
            is_framed: has_edge(field, 0) || has_edge(field, 1),
            is_tinted: field.is_tinted,
            has_hexagons: scene.tiling == Tiling::Hexagons,
            has_triangles: matches!(scene.tiling, Tiling::Triangles(_)),
        }
        .bits();
        let exact = RenderShader::Compose(Some(switches));
        let is_ready = |compiler: &BackgroundCompiler| {
            compiler.has_ready(&self.gpu, exact, "compose", self.format.into())
        };
        let shader = if self.compiler.as_deref().is_none_or(is_ready) {
            exact
        } else {
            RenderShader::Compose(None)
        };
        let resources: &NamedResources<'_> = &[
            ("look", &self.look),
            ("field", &field.textures.cells),
            ("glow", &field.textures.glow),
            ("shades", &self.shades),
            ("bilinear", &self.bilinear),
        ];
        let mut look = with_copies(look(field, scene, easing), field, scene);
        look.corner = corner.map(|at| at as f32);
        look.switches = [switches; 4];
        self.look.write(&[look]);
        let ash = 1.0 + (strengths(field, scene).ash - 1.0) * scene.warmth;
        let exposure = easing.exposure.adjusted_for(scene.metering);
        self.shades.fill(&shades::table(scene.palette, exposure, look.remoteness, ash));
        let painter = self.gpu.painter(&shader, "compose", self.format.into(), resources)?;
        let frame = look.line_width + 2.0;
        let Pixels { width, height } = scene.pixels;
        let [left, top, right, bottom] = match scene.tiling {
            Tiling::Squares => look.board,
            _ => [0.0, 0.0, FAR as f32, FAR as f32],
        };
        let [x, right] = [left - frame, right + frame]
            .map(|at| (corner[0] + (at as u32).min(width)).min(whole.width));
        let [y, bottom] = [top - frame, bottom + frame]
            .map(|at| (corner[1] + (at as u32).min(height)).min(whole.height));
        super::layer::draw_in(pass, &painter, &[[x, y, right - x, bottom - y]]);
        Ok(())
    }
}

/// Rises logarithmically from 0 at `from` to 1 at `to`.
fn fade(value: f64, from: f64, to: f64) -> f32 {
    ((value / from).ln() / (to / from).ln()).clamp(0.0, 1.0) as f32
}

fn has_edge(field: &Field, axis: usize) -> bool {
    [field.grid.width(), field.grid.height()][axis] > 0 && field.lattice.lap[axis] == 0
}

/// How strongly each part of a picture shows.
struct Strengths {
    /// Cells with no heat.
    ash: f32,
    halo: f32,
    /// Heat where no cell lives.
    wake: f32,
}

fn strengths(field: &Field, scene: &Scene) -> Strengths {
    match (field.contrast, scene.view) {
        (None, _) => Strengths { ash: 1.0, halo: 0.0, wake: 0.0 },
        (Some(Contrast::Twin), _) => Strengths { ash: 0.6, halo: 0.45, wake: 0.45 },
        (_, View::Trails) => Strengths { ash: 0.75, halo: 0.0, wake: 0.36 },
        _ => Strengths { ash: 0.6, halo: 0.55, wake: 0.0 },
    }
}

fn look(field: &Field, scene: &Scene, easing: &Easing) -> ComposeUniforms {
    let Scene { camera, pixels, palette, pixel_ratio, .. } = *scene;
    let lattice = &field.lattice;
    let grid = field.grid;
    let extent = grid.extent();
    let first = camera.pixel_of(extent.top_left(), pixels);
    let last = camera.pixel_of(CellPos::new(extent.right(), extent.bottom()), pixels);
    let edge = |at: f64, axis: usize, unbounded: f64| {
        if has_edge(field, axis) { at.clamp(-FAR, FAR) as f32 } else { unbounded as f32 }
    };
    let exposure = easing.exposure.adjusted_for(scene.metering);
    let phase = |axis: usize, laps: i64| {
        ([lattice.corner.x, lattice.corner.y][axis] - laps * lattice.lap[axis]).rem_euclid(10)
            as f32
    };
    let [mean_tint, vivid_tint] = exposure.tint.uniforms();
    let points_per_cell = camera.zoom / pixel_ratio;
    let Strengths { halo, wake, .. } = strengths(field, scene);
    ComposeUniforms {
        board: [
            edge(first.x, 0, -FAR),
            edge(first.y, 1, -FAR),
            edge(last.x, 0, FAR),
            edge(last.y, 1, FAR),
        ],
        ground: palette.ground.floats(),
        outside: palette.outside.floats(),
        lines: palette.lines.floats(),
        aged: palette.density[1].floats(),
        seam_colour: palette.cell().floats(),
        mean_tint,
        vivid_tint,
        heat_ramp: palette.heat.map(Rgb::floats),
        first_texel: lattice.texel_at(camera.point_at(PixelPos::default(), pixels)),
        texels_per_pixel: lattice.texel_cells.map(|cells| (1.0 / (cells * camera.zoom)) as f32),
        used: lattice.texels.map(|side| side as f32),
        major_phase: match scene.tiling {
            Tiling::Triangles(grid) => [grid.is_odd(lattice.corner).into(); 4],
            _ => [phase(0, 0), phase(1, 0), phase(0, 1), phase(1, 1)],
        },
        middle: [pixels.middle().x as f32, pixels.middle().y as f32],
        slant_and_pitch: scene.tiling.slant_and_pitch().map(|cells| cells as f32),
        cold: exposure.cold,
        heat_gain: 1.0 / (exposure.hot - exposure.cold),
        haze: exposure.haze,
        transition: easing.transition,
        remoteness: fade(camera.zoom, 1.0, 0.25),
        shaping: fade(camera.zoom, CLOSE_ZOOM, 4.0 * CLOSE_ZOOM),
        grid: fade(points_per_cell, 5.0, 20.0),
        line_width: pixel_ratio.round().max(1.0) as f32,
        halo,
        wake,
        warmth: scene.warmth,
        ..ComposeUniforms::default()
    }
}

/// Adds the uniforms that draw a torus's copies, and the seams between them.
fn with_copies(mut look: ComposeUniforms, field: &Field, scene: &Scene) -> ComposeUniforms {
    let Scene { camera, pixels, .. } = *scene;
    let lattice = field.lattice;
    let extent = field.grid.extent();
    let corner = [lattice.corner.x, lattice.corner.y];
    let middle = pixels.middle();
    let mut shortest_gap = FAR;
    for axis in 0..2 {
        if lattice.lap[axis] == 0 {
            look.period[axis] = 1e30;
            look.board_end[axis] = 1e30;
            look.seam[axis] = -FAR as f32;
            look.seam_gap[axis] = 1e30;
            continue;
        }
        let texel = lattice.texel_cells[axis];
        let middle = [middle.x, middle.y][axis];
        let period = field.grid.periods()[axis] as f64;
        let end = [extent.right(), extent.bottom()][axis];
        // The nearest copy is used, because an `f32` could not place a far one exactly.
        let nearest = |cells: f64| cells - period * (cells / period).round();
        let from_corner = camera.centre.offset_from(Point::corner_of(lattice.corner))[axis];
        let half_field = f64::from(lattice.texels[axis]) * texel / 2.0;
        let centre = nearest(from_corner - half_field) + half_field;
        look.first_texel[axis] = ((centre - middle / camera.zoom) / texel) as f32;
        look.period[axis] = (period / texel) as f32;
        look.board_end[axis] = ((end - corner[axis]) as f64 / texel) as f32;
        look.margin[axis] = ((lattice.lap[axis] as f64 - period) / texel) as f32;
        let seam = middle + nearest((end - corner[axis]) as f64 - from_corner) * camera.zoom;
        look.focus[axis] = (middle + [scene.focus.x, scene.focus.y][axis]) as f32;
        look.seam[axis] = seam as f32;
        look.seam_gap[axis] = (period * camera.zoom) as f32;
        shortest_gap = shortest_gap.min(period * camera.zoom);
    }
    // Seams fade out as they close up, or they would hide the board.
    ComposeUniforms { seam_strength: 0.2 * fade(shortest_gap, 8.0, 64.0), ..look }
}
