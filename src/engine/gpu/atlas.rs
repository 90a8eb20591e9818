//! An atlas is the set of textures that holds a pool's tiles. Each bit plane of a tile takes one
//! *place* in it, and an atlas too large for one texture is split into *parts*.
//!
//! They are plain 2D textures, and as narrow as their height allows: drivers pad a height to whole
//! blocks of rows, which wastes little only when there are many.

use super::layout::TILE_HEIGHT;
use crate::gpu::{Gpu, Texture, Tuning};

/// This many tiles have their rows interleaved along x, so that one row of each fills a cache line.
pub(super) const INTERLEAVED: u32 = 4;

/// This many tiles lie side by side in the narrowest atlas, and form a line.
pub(super) const LINE: u32 = 8;

/// This many lines lie one above another and form a stack, which matches a GPU's blocks of texels.
pub(super) const STACKED: u32 = 8;

const COLUMN_TEXELS: u32 = LINE * TILE_HEIGHT;
const TEXEL_BYTES: u64 = 16;
const MAX_PARTS: u32 = 16;

/// The limits that a device sets on an atlas.
#[derive(Clone, Copy)]
pub(super) struct AtlasLimits {
    side: u32,
    bytes: u64,
    parts: u32,
}

impl AtlasLimits {
    pub fn of(gpu: &Gpu, tuning: Tuning) -> Self {
        let limits = gpu.device().limits();
        let textures = limits
            .max_storage_textures_per_shader_stage
            .min(limits.max_sampled_textures_per_shader_stage);
        Self {
            side: limits.max_texture_dimension_2d,
            bytes: tuning.largest_texture,
            // A copy between pools binds three atlases.
            parts: (textures / 3).min(MAX_PARTS),
        }
    }

    /// Returns the tallest texture that is allowed at each width.
    fn largest_textures(self) -> impl DoubleEndedIterator<Item = Atlas> {
        (0..(self.side / COLUMN_TEXELS).ilog2() + 1).filter_map(move |column_bits| {
            let row_bytes = u64::from(COLUMN_TEXELS << column_bits) * TEXEL_BYTES;
            let rows = (self.bytes / row_bytes).min(self.side.into()) as u32 / STACKED * STACKED;
            (rows > 0).then_some(Atlas { column_bits, rows, part_bits: rows.max(1).ilog2() + 1 })
        })
    }

    /// Returns the shape of a full part, for an atlas that has several.
    fn part(self) -> Atlas {
        let rounded = |whole: Atlas| {
            let part_bits = whole.rows.ilog2();
            Atlas { rows: 1 << part_bits, part_bits, ..whole }
        };
        let parts = self.largest_textures().map(rounded).rev();
        parts.max_by_key(|part| part.places()).expect("every adapter can make the smallest atlas")
    }

    pub fn max_places(self) -> u64 {
        let single = self.largest_textures().map(Atlas::places).max().unwrap_or(0);
        (u64::from(self.part().places()) * u64::from(self.parts)).max(single.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Atlas {
    /// The atlas is 2^`column_bits` stacks wide.
    pub column_bits: u32,
    /// The height of all its parts together, in texels.
    rows: u32,
    /// Each part but the last is 2^`part_bits` texels high.
    pub part_bits: u32,
}

impl Atlas {
    pub const MIN_PLACES: u32 = LINE * STACKED;

    pub fn holding(places: u32, limits: AtlasLimits) -> Self {
        let shape = limits.largest_textures().find(|largest| largest.places() >= places);
        let shape = shape.unwrap_or_else(|| limits.part());
        Self {
            rows: places.max(1).div_ceil(Self::MIN_PLACES << shape.column_bits) * STACKED,
            ..shape
        }
    }

    /// Returns the places in the largest atlas that has no more than `places`.
    pub fn places_within(places: u32, limits: AtlasLimits) -> u32 {
        let step = Self::MIN_PLACES << Self::holding(places, limits).column_bits;
        places / step * step
    }

    pub fn places(self) -> u32 {
        (self.rows * LINE) << self.column_bits
    }

    pub fn parts(self) -> u32 {
        self.rows.div_ceil(1 << self.part_bits)
    }

    pub fn textures(self, gpu: &Gpu) -> Vec<Texture> {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = |part: u32| {
            let rows = (self.rows - (part << self.part_bits)).min(1 << self.part_bits);
            let size = [COLUMN_TEXELS << self.column_bits, rows];
            gpu.texture("cells", size, wgpu::TextureFormat::Rgba32Uint, usage)
        };
        (0..self.parts()).map(texture).collect()
    }
}

#[test]
fn no_texture_passes_the_limits_and_little_is_wasted() {
    let limits = AtlasLimits { side: 16_384, bytes: i32::MAX as u64, parts: 16 };
    for places in [1281, 20_225, 323_073, 1_040_000, 1_100_000, limits.max_places() as u32] {
        let atlas = Atlas::holding(places, limits);
        let (width, rows) =
            (COLUMN_TEXELS << atlas.column_bits, atlas.rows.min(1 << atlas.part_bits));
        assert!(width.max(rows) <= limits.side && rows >= 32 && atlas.parts() <= limits.parts);
        assert!(u64::from(width * rows) * TEXEL_BYTES <= limits.bytes, "{atlas:?}");
        assert!((places..places + places / 200 + 64).contains(&atlas.places()), "{atlas:?}");
    }
}
