//! Drawing for engines that run on the host.
//!
//! The engine counts the live cells under each texel, in square patches of texels. Equal patches
//! need be counted only once, because the GPU lays them out through a directory.

use super::error::BoardError;
use super::field::{Contrast, FIELD_FORMAT, FieldRequest, Lattice, Viewport};
use super::texels::{FieldPlan, with_density, with_texels};
use crate::gpu::{Buffer, Gpu, NamedResources, Shader, Source, Texture, wgsl};
use crate::life::geometry::{CellPos, Grid};
use crate::life::tree::{CENTRE, MAX_LEVEL};

const PATCH_LEVEL: u32 = 5;
const PATCH_SIDE: u32 = 1 << PATCH_LEVEL;
const GROUP: u32 = 64;

/// The counts of one patch, by row. Each is the upper half of an `f32`, which is exact up to 256.
type Patch = [[u16; PATCH_SIDE as usize]; PATCH_SIDE as usize];

/// The two sets of cells that a field shows.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Live,
    Heat,
}

/// The counts for one field.
pub(super) struct Patches {
    pub lattice: Lattice,
    /// A texel is 2^`texel_level` cells on a side.
    pub texel_level: u32,
    columns_and_rows: [u32; 2],
    /// For each place in reading order, the number of each layer's patch. Patch 0 is empty.
    directory: Vec<[u32; 2]>,
    patches: Vec<Patch>,
}

impl Patches {
    pub fn covering(viewport: &Viewport) -> Self {
        let lattice = lattice(viewport);
        let columns_and_rows = lattice.texels.map(|side| side / PATCH_SIDE);
        Self {
            lattice,
            texel_level: texel_level(viewport.zoom),
            columns_and_rows,
            directory: vec![[0; 2]; (columns_and_rows[0] * columns_and_rows[1]) as usize],
            patches: vec![Patch::default()],
        }
    }

    /// A patch is 2^`level` cells on a side, and lies where a quadtree's node of that level does.
    pub fn level(&self) -> u32 {
        self.texel_level + PATCH_LEVEL
    }

    /// Returns the index of the place whose top left cell is `corner`, if that is in the field.
    pub fn place_at(&self, corner: CellPos) -> Option<usize> {
        let [columns, rows] = self.columns_and_rows.map(u64::from);
        let x = corner.x.abs_diff(self.lattice.corner.x) >> self.level();
        let y = corner.y.abs_diff(self.lattice.corner.y) >> self.level();
        (x < columns && y < rows).then(|| (y * columns + x) as usize)
    }

    /// Adds an empty patch, and returns its number.
    pub fn add_patch(&mut self) -> u32 {
        self.patches.push(Patch::default());
        self.patches.len() as u32 - 1
    }

    pub fn set_count(&mut self, patch: u32, [x, y]: [u64; 2], count: f32) {
        self.patches[patch as usize][y as usize][x as usize] = (count.to_bits() >> 16) as u16;
    }

    pub fn show(&mut self, place: usize, layer: Layer, patch: u32) {
        self.directory[place][layer as usize] = patch;
    }
}

/// Returns the finest level whose texels are large enough on the screen.
fn texel_level(zoom: f64) -> u32 {
    const COARSEST: u32 = MAX_LEVEL - 1 - PATCH_LEVEL;
    let is_large_enough = |level: &u32| (1u64 << level) as f64 * zoom >= Lattice::MIN_TEXEL_PIXELS;
    (0..COARSEST).find(is_large_enough).unwrap_or(COARSEST)
}

pub(super) fn lattice(viewport: &Viewport) -> Lattice {
    let texel_level = texel_level(viewport.zoom);
    let level = texel_level + PATCH_LEVEL;
    let seen = viewport.cells.intersection(Grid::PLANE.extent()).unwrap_or(viewport.cells);
    let patch_of = |cell: CellPos| [(cell.x - CENTRE.x) >> level, (cell.y - CENTRE.y) >> level];
    let first = patch_of(seen.top_left());
    let last = patch_of(CellPos::new(seen.right() - 1, seen.bottom() - 1));
    Lattice {
        corner: CENTRE + CellPos::new(first[0] << level, first[1] << level),
        texel_cells: [(1u64 << texel_level) as f64; 2],
        texels: [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32 * PATCH_SIDE),
        lap: [0; 2],
    }
}

#[derive(Debug)]
pub(super) struct PatchShader {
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

/// The buffers through which patches reach the GPU. An engine makes them when it is first drawn.
pub(super) struct PatchBuffers {
    directory: Buffer,
    patches: Buffer,
    /// This is bound when there is no previous field.
    blank: Texture,
}

impl PatchBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            directory: gpu.storage("directory", 1 << 12),
            patches: gpu.storage("patches", 1 << 12),
            blank: gpu.texture("blank", [1, 1], FIELD_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING),
        }
    }

    pub fn upload(&mut self, patches: &Patches) {
        self.directory.refill(&patches.directory);
        self.patches.refill(&patches.patches);
    }

    /// Queues the filling of a field from uploaded `patches`, whose heat layer shows `prepared`.
    pub fn fill_field(
        &self,
        patches: &Patches,
        prepared: Option<Contrast>,
        request: &FieldRequest<'_>,
    ) -> Result<(), BoardError> {
        let entries = patches.columns_and_rows;
        let plan = FieldPlan { entries, ..FieldPlan::new(patches.lattice, request, prepared) };
        let resources: &NamedResources<'_> = &[
            ("directory", &self.directory),
            ("patches", &self.patches),
            ("previous", request.fading.map_or(&self.blank, |fading| fading.texture)),
            ("dst", request.target),
        ];
        let shader = PatchShader {
            has_heat: request.contrast.is_some(),
            remembers: request.fading.is_some(),
        };
        let kernel = request.gpu.kernel(&shader, "from_patches", resources)?;
        let workgroups = [patches.lattice.texels[1].div_ceil(GROUP), entries[0]];
        request.gpu.submit(request.gpu.encode(&kernel, &plan, workgroups));
        Ok(())
    }
}
