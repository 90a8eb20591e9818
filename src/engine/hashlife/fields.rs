//! Fills fields from the tree. The host counts the cells of each distinct patch of texels in view,
//! and the GPU lays the patches out.

use super::HashLifeEngine;
use crate::engine::texels::{FieldPlan, with_density, with_texels};
use crate::engine::{BoardError, Engine, FIELD_FORMAT, FieldRequest, Lattice, Viewport};
use crate::gpu::{Buffer, Gpu, NamedResources, Shader, Source, Texture, wgsl};
use crate::life::geometry::{CellPos, Grid};
use crate::life::tree::{CENTRE, MAX_LEVEL, Root};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

const PATCH_LEVEL: u32 = 5;
const PATCH_SIDE: u32 = 1 << PATCH_LEVEL;
const GROUP: u32 = 64;

/// Each count is the upper half of an `f32`, which is exact up to 256.
type Patch = [[u16; PATCH_SIDE as usize]; PATCH_SIDE as usize];

#[derive(Debug)]
pub(in crate::engine) struct PatchShader {
    pub has_heat: bool,
    pub remembers: bool,
}

impl Shader for PatchShader {
    fn source(&self) -> Source {
        let constants = Source::default()
            .constant("PATCH_SIDE", PATCH_SIDE)
            .constant("GROUP", GROUP)
            .constant("CONTRAST", self.has_heat);
        with_texels(with_density(constants), self.remembers).code(wgsl!("patches"))
    }
}

pub(super) struct FieldBuffers {
    directory: Buffer,
    patches: Buffer,
    /// Bound in place of a previous field.
    blank: Texture,
}

impl FieldBuffers {
    fn new(gpu: &Gpu) -> Self {
        Self {
            directory: gpu.storage("directory", 1 << 12),
            patches: gpu.storage("patches", 1 << 12),
            blank: gpu.texture("blank", [1, 1], FIELD_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING),
        }
    }
}

/// The level of the nodes that are one texel each.
fn grain_for(zoom: f64) -> u32 {
    const COARSEST: u32 = MAX_LEVEL - 1 - PATCH_LEVEL;
    let is_large_enough = |grain: &u32| (1u64 << grain) as f64 * zoom >= Lattice::MIN_TEXEL_PIXELS;
    (0..COARSEST).find(is_large_enough).unwrap_or(COARSEST)
}

pub(super) fn lattice(viewport: &Viewport) -> Lattice {
    let (grain, plane) = (grain_for(viewport.zoom), Grid::PLANE.extent());
    let (level, seen) =
        (grain + PATCH_LEVEL, viewport.cells.intersection(plane).unwrap_or(viewport.cells));
    let patch_of = |cell: CellPos| [(cell.x - CENTRE.x) >> level, (cell.y - CENTRE.y) >> level];
    let [first, last] =
        [seen.top_left(), CellPos::new(seen.right() - 1, seen.bottom() - 1)].map(patch_of);
    Lattice {
        corner: CENTRE + CellPos::new(first[0] << level, first[1] << level),
        texel_cells: [(1u64 << grain) as f64; 2],
        texels: [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32 * PATCH_SIDE),
        lap: [0; 2],
    }
}

impl HashLifeEngine {
    pub(super) fn queue_field(
        &mut self,
        request: &FieldRequest<'_>,
    ) -> Result<Duration, BoardError> {
        let (started, lattice) = (Instant::now(), lattice(&request.viewport));
        let (grain, entries) =
            (grain_for(request.viewport.zoom), lattice.texels.map(|side| side / PATCH_SIDE));
        let level = grain + PATCH_LEVEL;
        let marked = self.heat.filter(|heat| Some(heat.0) == request.contrast).map(|heat| heat.1);
        let mut directory = vec![[0u32; 2]; (entries[0] * entries[1]) as usize];
        let (mut patches, mut numbers) = (vec![Patch::default()], FxHashMap::default());
        for (layer, root) in [self.root].into_iter().chain(marked).enumerate() {
            let root = self.forest.widened(root, level + 1);
            for (corner, node) in self.forest.nodes_in(root, level, request.viewport.cells) {
                let offsets =
                    [corner.x.abs_diff(lattice.corner.x), corner.y.abs_diff(lattice.corner.y)];
                let [x, y] = offsets.map(|offset| (offset >> level) as u32);
                let count = || {
                    let mut patch = Patch::default();
                    self.summaries.tally(
                        &self.forest,
                        (Root { node, level }, [0; 2]),
                        grain,
                        &mut |[x, y], count| {
                            patch[y as usize][x as usize] = (count.to_bits() >> 16) as u16
                        },
                    );
                    patches.push(patch);
                    patches.len() as u32 - 1
                };
                if x < entries[0] && y < entries[1] {
                    directory[(y * entries[0] + x) as usize][layer] =
                        *numbers.entry(node).or_insert_with(count);
                }
            }
        }

        let plan = FieldPlan { entries, ..FieldPlan::new(lattice, request, self.contrast()) };
        let buffers = self.fields.get_or_insert_with(|| FieldBuffers::new(&self.gpu));
        buffers.directory.refill(&directory);
        buffers.patches.refill(&patches);
        let resources: &NamedResources<'_> = &[
            ("directory", &buffers.directory),
            ("patches", &buffers.patches),
            ("previous", request.fading.map_or(&buffers.blank, |fading| fading.texture)),
            ("dst", request.target),
        ];
        let cost = started.elapsed();
        let shader = PatchShader {
            has_heat: request.contrast.is_some(),
            remembers: request.fading.is_some(),
        };
        let kernel = self.gpu.kernel(&shader, "from_patches", resources)?;
        self.gpu.submit(self.gpu.encode(
            &kernel,
            &plan,
            [lattice.texels[1].div_ceil(GROUP), entries[0]],
        ));
        Ok(cost)
    }
}
