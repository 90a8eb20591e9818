//! The shape of the textures that hold some number of tiles. Each plane of a tile takes a place.
//!
//! They are plain 2D textures, and as narrow as their height allows: drivers pad a height to whole
//! blocks of rows, which wastes little only when there are many.

use super::layout::TILE_HEIGHT;
use crate::gpu::{Gpu, Texture, Tuning};

/// Tiles whose rows alternate along x. One row of each fills a cache line.
pub(super) const INTERLEAVED: u32 = 4;

/// Tiles side by side in the narrowest atlas.
pub(super) const LINE: u32 = 8;

/// Lines of tiles that lie one above another, as a GPU's blocks of texels do.
pub(super) const STACKED: u32 = 8;

const COLUMN_TEXELS: u32 = LINE * TILE_HEIGHT;
const TEXEL_BYTES: u64 = 16;
const MAX_PARTS: u32 = 16;

/// What a device allows.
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

    /// For each width, the tallest texture.
    fn largest_textures(self) -> impl DoubleEndedIterator<Item = Atlas> {
        (0..(self.side / COLUMN_TEXELS).ilog2() + 1).filter_map(move |column_bits| {
            let row_bytes = u64::from(COLUMN_TEXELS << column_bits) * TEXEL_BYTES;
            let rows = (self.bytes / row_bytes).min(self.side.into()) as u32 / STACKED * STACKED;
            (rows > 0).then_some(Atlas { column_bits, rows, part_bits: rows.max(1).ilog2() + 1 })
        })
    }

    /// One full part of an atlas that has several.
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
    /// The width is 2^this stacks.
    pub column_bits: u32,
    /// Of all its textures together.
    rows: u32,
    /// Each texture but the last has 2^this rows.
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

    /// The places of the largest atlas that has no more than these.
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
