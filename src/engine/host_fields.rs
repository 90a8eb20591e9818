//! Drawing for engines that run on the host.
//!
//! The engine counts the cells under each texel, and the GPU turns the counts into a field. It finds
//! them through a directory of square *patches*, so HashLife can count equal patches only once.

use super::error::BoardError;
use super::field::{Contrast, FIELD_FORMAT, FieldRequest, Lattice};
use super::texels::{FieldPlan, with_density, with_texels};
use crate::gpu::{Buffer, Gpu, NamedResources, Shader, Source, Texture, wgsl};
use std::time::{Duration, Instant};

pub(super) const PATCH_LEVEL: u32 = 5;
pub(super) const PATCH_SIDE: u32 = 1 << PATCH_LEVEL;
const GROUP: u32 = 64;

/// A count is sent as the upper half of an `f32`, which is exact up to 256.
pub(super) type Count = u16;

pub(super) fn to_count(value: f32) -> Count {
    (value.to_bits() >> 16) as u16
}

/// A field has up to this many layers of counts. Layer 0 counts the live cells. In a tinted field
/// the others are the sums of their red, green and blue, and otherwise layer 1 counts the heat.
const MAX_LAYERS: usize = 4;

/// The counts for one field.
pub(super) struct Patches {
    pub lattice: Lattice,
    columns_and_rows: [u32; 2],
    /// For each place in reading order, the index in `counts` of each layer's top left texel.
    directory: Vec<[u32; MAX_LAYERS]>,
    /// The distance in `counts` from one row of a patch to the next.
    stride: u32,
    counts: Vec<Count>,
}

impl Patches {
    /// Makes a field in which every place shows one empty patch, until [`Self::show`] gives it
    /// another.
    pub fn shared(lattice: Lattice) -> Self {
        let columns_and_rows = lattice.texels.map(|side| side.div_ceil(PATCH_SIDE));
        Self {
            lattice,
            columns_and_rows,
            directory: vec![[0; MAX_LAYERS]; (columns_and_rows[0] * columns_and_rows[1]) as usize],
            stride: PATCH_SIDE,
            counts: vec![0; (PATCH_SIDE * PATCH_SIDE) as usize],
        }
    }

    /// Makes an empty field in which every texel has its own counts, for [`Self::rows_mut`] to fill.
    pub fn dense(lattice: Lattice, layers: u32) -> Self {
        let mut patches = Self::shared(lattice);
        let [columns, rows] = patches.columns_and_rows;
        let width = columns * PATCH_SIDE;
        patches.stride = layers * width;
        patches.counts = vec![0; (rows * PATCH_SIDE * patches.stride) as usize];
        for (place, starts) in (0..).zip(&mut patches.directory) {
            let corner = (place / columns * patches.stride + place % columns) * PATCH_SIDE;
            for layer in 0..layers {
                starts[layer as usize] = corner + layer * width;
            }
        }
        patches
    }

    /// Returns the texels in one row of one layer of a dense field.
    pub fn width(&self) -> usize {
        (self.columns_and_rows[0] * PATCH_SIDE) as usize
    }

    /// Returns the counts of a dense field: the first row of each layer, then the second, and so on.
    pub fn rows_mut(&mut self) -> &mut [Count] {
        &mut self.counts
    }

    /// Adds an empty patch to a shared field, and returns its index.
    pub fn add_patch(&mut self) -> u32 {
        let start = self.counts.len();
        self.counts.resize(start + (PATCH_SIDE * PATCH_SIDE) as usize, 0);
        start as u32
    }

    pub fn set_count(&mut self, patch: u32, [x, y]: [u64; 2], count: f32) {
        self.counts[patch as usize + (y * u64::from(PATCH_SIDE) + x) as usize] = to_count(count);
    }

    /// Returns the index of the place at this column and row of patches, if it is in the field.
    pub fn place_at(&self, [x, y]: [u64; 2]) -> Option<usize> {
        let [columns, rows] = self.columns_and_rows.map(u64::from);
        (x < columns && y < rows).then(|| (y * columns + x) as usize)
    }

    pub fn show(&mut self, place: usize, layer: usize, patch: u32) {
        self.directory[place][layer] = patch;
    }
}

#[derive(Debug)]
pub(super) struct PatchShader {
    pub has_heat: bool,
    pub is_tinted: bool,
    pub remembers: bool,
}

impl Shader for PatchShader {
    fn source(&self) -> Source {
        let constants = Source::default()
            .constant("PATCH_SIDE", PATCH_SIDE)
            .constant("GROUP", GROUP)
            .constant("TINTED", self.is_tinted)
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

    /// Queues the filling of a field from `patches`, whose heat layer shows `prepared`. Returns the
    /// field's cost to an engine that `started` to count them at that time.
    pub fn fill_field(
        &mut self,
        patches: &Patches,
        prepared: Option<Contrast>,
        request: &FieldRequest<'_>,
        started: Instant,
    ) -> Result<Duration, BoardError> {
        self.directory.refill(&patches.directory);
        self.patches.refill(&patches.counts);
        // Compiling the shader happens only once, so it is left out of the cost.
        let cost = started.elapsed();
        let entries = patches.columns_and_rows;
        let plan = FieldPlan {
            entries,
            stride: patches.stride,
            ..FieldPlan::new(patches.lattice, request, prepared)
        };
        let resources: &NamedResources<'_> = &[
            ("directory", &self.directory),
            ("patches", &self.patches),
            ("previous", request.fading.map_or(&self.blank, |fading| fading.texture)),
            ("dst", request.target),
        ];
        let shader = PatchShader {
            has_heat: request.contrast.is_some(),
            is_tinted: request.colours.is_some(),
            remembers: request.fading.is_some(),
        };
        let kernel = request.gpu.kernel(&shader, "from_patches", resources)?;
        let workgroups = [patches.lattice.texels[1].div_ceil(GROUP), entries[0]];
        let mut encoder = request.gpu.encoder("field");
        kernel.dispatch(&mut encoder.begin_compute_pass(&Default::default()), &plan, workgroups);
        request.gpu.submit(encoder);
        Ok(cost)
    }
}
