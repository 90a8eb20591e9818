//! The shader code and arguments that turn counts of cells into a field's texels. Every engine uses
//! them.

use super::field::{Contrast, FAINTEST, FieldRequest, Lattice, OLDEST};
use crate::gpu::{Source, shared_struct, wgsl};

shared_struct! {
    pub(super) struct FieldPlan {
        /// The directory is a grid over the part of the board in view. Its entries are tiles, or
        /// from far out squares of 2^`group_bits` tiles, and this is its top left entry.
        pub first_entry: [i32; 2],
        pub entries: [u32; 2],
        /// The number of entries once round a torus, or 0 where the board does not repeat.
        pub lap: [i32; 2],
        /// This scale and the offset below map a texel of this field to one of the previous field.
        pub previous_scale: [f32; 2],
        pub previous_offset: [f32; 2],
        pub previous_size: [f32; 2],
        pub previous_lap: [f32; 2],
        pub slots: u32,
        /// For a field that is made from patches, the counts from one row of a patch to the next.
        pub stride: u32,
        pub padding: u32,
        /// A texel is 2^level cells, or summary blocks, on a side.
        pub level: u32,
        pub group_bits: u32,
        pub texel_area: f32,
        pub assumed_age: f32,
        /// This is 1 if the engine has the requested heat prepared, and otherwise 0.
        pub heat_gain: f32,
        pub heat_decay: f32,
        /// The generations since the previous field, or -1 unless a texel is one cell in both.
        pub elapsed: f32,
    }
}

impl FieldPlan {
    /// Fills in everything except where the counts are. `prepared` is the heat that the engine can
    /// show.
    pub fn new(lattice: Lattice, request: &FieldRequest<'_>, prepared: Option<Contrast>) -> Self {
        let mut plan = Self {
            texel_area: (lattice.texel_cells[0] * lattice.texel_cells[1]) as f32,
            assumed_age: request.assumed_age as f32,
            heat_gain: f32::from(prepared == request.contrast),
            ..Self::default()
        };
        if let Some(fading) = request.fading {
            let previous = fading.lattice;
            let corner = lattice.corner;
            plan.previous_scale =
                [0, 1].map(|axis| (lattice.texel_cells[axis] / previous.texel_cells[axis]) as f32);
            let offsets = [
                corner.x.saturating_sub(previous.corner.x),
                corner.y.saturating_sub(previous.corner.y),
            ];
            for (axis, offset) in offsets.into_iter().enumerate() {
                let lap = previous.lap[axis];
                let texel = previous.texel_cells[axis];
                // On a torus the offset is taken the short way round, so that an `f32` holds it
                // exactly.
                let (offset, lap) = match lap {
                    0 => (offset, 1e30),
                    _ => ((offset + lap / 2).rem_euclid(lap) - lap / 2, lap as f64 / texel),
                };
                plan.previous_offset[axis] = (offset as f64 / texel) as f32;
                plan.previous_lap[axis] = lap as f32;
            }
            plan.previous_size = previous.texels.map(|side| side as f32);
            let knows_cells = lattice.has_texel_per_cell() && previous.has_texel_per_cell();
            plan.elapsed = if knows_cells { fading.generations_ago as f32 } else { -1.0 };
            plan.heat_decay = fading.heat;
        }
        plan
    }
}

pub(super) fn with_density(source: Source) -> Source {
    source.constant("FAINTEST", FAINTEST).structure::<FieldPlan>().code(wgsl!("density"))
}

/// Adds the code that writes texels. `source` must already have [`with_density`] and the constant
/// `CONTRAST`.
pub(super) fn with_texels(source: Source, remembers: bool) -> Source {
    source.constant("REMEMBER", remembers).constant("OLDEST", OLDEST as f32).code(wgsl!("texel"))
}
