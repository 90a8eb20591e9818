//! Builds the field, and its glow, from the board.

use super::summaries::{Summaries, tallying};
use super::window::{Scale, Window};
use super::{Scene, View};
use crate::engine::{Board, Contrast, Revision, slot_ranges};
use crate::gpu::shaders::Shader;
use crate::gpu::{Gpu, KernelSpec, Resource};
use crate::life::geometry::Grid;
use crate::render::camera::Pixels;
use bytemuck::{Pod, Zeroable};

/// `Field` in `field.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct FieldUniform {
    first_entry: [i32; 2],
    entries: [u32; 2],
    previous_scale: [f32; 2],
    previous_offset: [f32; 2],
    previous_size: [f32; 2],
    level: u32,
    group_bits: u32,
    texel_area: f32,
    faintest: f32,
    heat_gain: f32,
    heat_decay: f32,
    density_decay: f32,
}

/// What a field was built from. While this stays the same, so does the field.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Contents {
    pub window: Window,
    pub grid: Grid,
    pub contrast: Option<Contrast>,
    revision: Revision,
    generation: u64,
    view: View,
    is_damped: bool,
    faintest: f32,
}

pub(super) struct Field {
    gpu: Gpu,
    /// The field, then the one before it.
    pub textures: [wgpu::TextureView; 2],
    /// The glow, then the step on the way to it.
    pub glow: [wgpu::TextureView; 2],
    pub bilinear: wgpu::Sampler,
    pub contents: Option<Contents>,
}

/// Rounded up, so that resizing a window seldom makes new textures.
pub(super) fn size_for(pixels: Pixels) -> [u32; 2] {
    Window::most_texels(pixels).map(|side| side.next_multiple_of(128))
}

impl Field {
    pub fn new(gpu: &Gpu, pixels: Pixels) -> Self {
        let [width, height] = size_for(pixels);
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let pair = |label: &str, shrink: u32| {
            let size = [width / shrink, height / shrink, 1];
            [(); 2].map(|()| gpu.texture(label, size, wgpu::TextureFormat::Rgba16Float, usage))
        };
        let bilinear = gpu.device().create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            textures: pair("field", 1),
            glow: pair("glow", 4),
            bilinear,
            contents: None,
        }
    }

    pub fn suits(&self, pixels: Pixels) -> bool {
        let texture = self.textures[0].texture();
        [texture.width(), texture.height()] == size_for(pixels)
    }

    pub fn update(&mut self, board: &Board, summaries: &mut Summaries, scene: &Scene) {
        let window = Window::showing(board, scene);
        let contents = Contents {
            window,
            grid: board.grid(),
            contrast: scene.contrast(),
            revision: board.revision(),
            generation: board.generation(),
            view: scene.view,
            is_damped: scene.damping > 0.0,
            faintest: scene.faintest,
        };
        if self.contents == Some(contents) {
            return;
        }
        let summaries =
            window.scale.is_coarse().then(|| summaries.refresh(board, contents.contrast));
        let uniform = self.gpu.uniform("field", &self.uniform(&contents, board, scene));
        let remembers = contents.contrast.is_some() || contents.is_damped;
        self.textures.swap(0, 1);
        let mut encoder = self.gpu.encoder("field");
        let directory =
            self.record_directory(&mut encoder, board, window, &uniform, summaries.as_ref());

        let (gpu, pool) = (&self.gpu, board.pool());
        let pool_uniform = pool.uniform(gpu, 0..0, 0);
        let mut resources: Vec<(u32, &dyn Resource)> =
            vec![(3, &uniform), (7, &directory), (8, &self.textures[1]), (9, &self.textures[0])];
        let entry = match (window.scale, &summaries) {
            (Scale::Tiles(_), _) => "from_totals",
            (_, Some(summaries)) => {
                resources.push((5, summaries));
                "from_summaries"
            }
            (_, None) => {
                resources.extend([
                    (0, &pool_uniform as &dyn Resource),
                    (1, &pool.cells[0]),
                    (2, &pool.cells[1]),
                ]);
                "from_cells"
            }
        };
        let spec = tallying(Shader::Field, entry, contents.contrast).with("REMEMBER", remembers);
        gpu.kernel(&spec, &resources)
            .record(&mut encoder, [window.texels()[1].div_ceil(64), window.entries[0]]);
        if contents.contrast.is_some() {
            self.record_glow(&mut encoder, window.texels());
        }
        gpu.submit(encoder);
        self.contents = Some(contents);
    }

    fn uniform(&self, contents: &Contents, board: &Board, scene: &Scene) -> FieldUniform {
        let window = contents.window;
        let texel_cells = window.scale.texel_cells();
        let mut uniform = FieldUniform {
            first_entry: window.first_entry,
            entries: window.entries,
            level: window.scale.level(),
            group_bits: window.scale.group_bits(),
            texel_area: (texel_cells[0] * texel_cells[1]) as f32,
            faintest: contents.faintest,
            heat_gain: f32::from(board.contrast() == contents.contrast),
            ..FieldUniform::zeroed()
        };
        // Going back in time, or to another board, forgets what was seen.
        let previous = self.contents.filter(|previous| {
            previous.revision.board == contents.revision.board
                && previous.generation <= contents.generation
                && previous.contrast == contents.contrast
        });
        if let Some(previous) = previous {
            let elapsed = (contents.generation - previous.generation) as f32;
            uniform.previous_scale = [0, 1]
                .map(|axis| (texel_cells[axis] / previous.window.scale.texel_cells()[axis]) as f32);
            uniform.previous_offset =
                previous.window.texel_at([window.corner.x as f64, window.corner.y as f64]);
            uniform.previous_size = previous.window.texels().map(|side| side as f32);
            uniform.heat_decay = match (contents.contrast, scene.view) {
                _ if uniform.heat_gain == 0.0 => 1.0,
                // A track lasts some generations when slow, and some frames when fast.
                (Some(Contrast::Activity), View::Trails) => {
                    (-(elapsed / 48.0).min(0.1 * elapsed.sqrt().min(3.0))).exp()
                }
                _ => 0.0,
            };
            // A damped picture holds still between generations, unless it has to be made anew.
            let is_same_picture = previous.window.scale == window.scale && previous.is_damped;
            uniform.density_decay =
                if is_same_picture && elapsed > 0.0 { scene.damping } else { 0.0 };
        }
        uniform
    }

    /// Finds the tiles in view, and lists them by their place in the window.
    fn record_directory(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        board: &Board,
        window: Window,
        uniform: &wgpu::Buffer,
        summaries: Option<&wgpu::Buffer>,
    ) -> wgpu::Buffer {
        let (gpu, pool) = (&self.gpu, board.pool());
        let directory =
            gpu.storage("directory", 8 * u64::from(window.entries[0] * window.entries[1]));
        let totals_from = summaries.filter(|_| matches!(window.scale, Scale::Tiles(_)));
        for slots in slot_ranges(board.slots()) {
            let groups = slots.len().div_ceil(64) as u32;
            let pool_uniform = pool.uniform(gpu, slots, 0);
            let mut resources: Vec<(u32, &dyn Resource)> =
                vec![(0, &pool_uniform), (3, uniform), (4, &pool.tiles), (6, &directory)];
            resources.extend(totals_from.map(|summaries| (5, summaries as &dyn Resource)));
            let entry = if totals_from.is_some() { "place_totals" } else { "place_slots" };
            gpu.kernel(&KernelSpec::new(Shader::Field, entry), &resources)
                .record(encoder, [groups, 1]);
        }
        directory
    }

    fn record_glow(&self, encoder: &mut wgpu::CommandEncoder, texels: [u32; 2]) {
        let quarter = texels.map(|side| side.div_ceil(4));
        let steps = [
            ("shrink", texels, &self.textures[0], &self.glow[1]),
            ("blur", quarter, &self.glow[1], &self.glow[0]),
        ];
        for (entry, used, from, to) in steps {
            let used = self.gpu.uniform("used texels", &used.map(|side| side as f32));
            let kernel = self.gpu.kernel(
                &KernelSpec::new(Shader::Glow, entry),
                &[(0, &used), (1, from), (2, &self.bilinear), (3, to)],
            );
            kernel.record(encoder, quarter.map(|side| side.div_ceil(8)));
        }
    }
}
