//! The tile pool's shaders, and the constants that they share with the host.

use super::atlas::{INTERLEAVED, LINE, STACKED};
use super::codegen;
use super::layout::{HALO, LOAN, SEAM, TILE_HEIGHT, TILE_WIDTH};
use super::records::{
    Job, JobCounts, Link, Pass, PoolShape, RowMasks, SoupSpan, Span, Tile, TileReport, TileWindow,
    Transfer,
};
use crate::engine::field::Contrast;
use crate::engine::texels::{with_density, with_texels};
use crate::gpu::{Shader, Source, wgsl};
use crate::life::geometry::Twist;
use crate::life::rule::Rule;

/// The invocations in a workgroup, for every kernel except those that step cells or take a whole
/// tile.
pub(super) const GROUP: u32 = 64;

/// The most invocations in one row of a dispatch over all slots.
const MAX_DISPATCH: u32 = 1 << 21;

/// The words of a directory entry that holds the totals of a tinted field.
pub(super) const TINT_TOTALS: u32 = 5;

pub(super) fn groups_for(invocations: u32) -> [u32; 2] {
    let invocations = invocations.max(1);
    [invocations.min(MAX_DISPATCH).div_ceil(GROUP), invocations.div_ceil(MAX_DISPATCH)]
}

/// What one pass computes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PassSpec {
    pub generations: u32,
    /// The rules of the pass's even and odd stages.
    pub rules: [Rule; 2],
}

impl PassSpec {
    /// Returns how far from a change rows are woken. A half-length pass wakes enough for a full one
    /// to follow it.
    pub fn reach(&self) -> u32 {
        if 2 * self.generations == HALO { HALO } else { self.lag() }
    }

    /// Returns how many cells away the pass can see.
    pub fn lag(&self) -> u32 {
        self.generations * self.rules[0].range()
    }

    /// Says whether the rows that this pass left asleep may stay asleep through `next`.
    pub fn lets_sleep(&self, next: &Self) -> bool {
        self.rules == next.rules && [self.lag(), self.reach()].contains(&next.lag())
    }
}

#[derive(Clone, Debug)]
pub(super) enum Program {
    Plan { workgroup: u32 },
    Advance { step: PassSpec, workgroup: u32, has_walls: bool, is_finite: bool, is_seam: bool },
    Survey,
    Transfer,
    Link,
    Copy { other_parts: u32, other_planes: u32 },
    Soup,
    Summarise { contrast: Option<Contrast>, has_loans: bool },
    Field { contrast: Option<Contrast>, has_loans: bool, remembers: bool },
    SummariseTints { has_loans: bool },
    TintedField { has_loans: bool },
}

#[derive(Clone, Debug)]
pub(super) struct TileShader {
    pub program: Program,
    /// How many textures the atlas is split into.
    pub parts: u32,
    pub planes: u32,
    pub samples_cells: bool,
}

impl Shader for TileShader {
    fn source(&self) -> Source {
        let planes = self.planes;
        let pool = Source::default()
            .constant("PLANES", planes)
            .constant("HALO", HALO)
            .constant("TILE_W", TILE_WIDTH)
            .constant("TILE_H", TILE_HEIGHT)
            .constant("LOAN", LOAN)
            .constant("SEAM", SEAM)
            .constant("LINE", LINE)
            .constant("INTERLEAVED", INTERLEAVED)
            .constant("STACKED", STACKED)
            .constant("GROUP", GROUP)
            .constant("MAX_DISPATCH", MAX_DISPATCH)
            .structure::<PoolShape>()
            .structure::<Tile>()
            .structure::<Span>()
            .structure::<RowMasks>()
            .atomic_structure::<RowMasks>()
            .unrolled(wgsl!("pool"), planes)
            .code(&self.accessors("cells", "pool", self.parts, planes))
            .code(&self.accessors("back", "pool", self.parts, planes));
        match self.program {
            Program::Plan { workgroup } => with_jobs(pool, workgroup).code(wgsl!("plan")),
            Program::Advance { ref step, workgroup, has_walls, is_finite, is_seam } => {
                let keeps_empty = step.rules.iter().all(|rule| !rule.has_b0());
                let source = with_jobs(pool, workgroup)
                    .constant("GENS", step.generations)
                    .constant("LAG", step.lag() as i32)
                    .constant("SEAM_JOBS", codegen::seam_jobs(&step.rules[0]))
                    .constant("REACH", step.reach())
                    .constant("WALLS", has_walls)
                    .constant("FINITE", is_finite)
                    .constant("ACROSS_SEAM", is_seam)
                    .constant("KLEIN_ROWS", Twist::KleinRows as u32)
                    .constant("KLEIN_COLUMNS", Twist::KleinColumns as u32)
                    .constant("SPHERE", Twist::Sphere as u32)
                    .constant("SKIPS_EMPTY_ROWS", keeps_empty && !is_seam)
                    .code(wgsl!("seam"));
                codegen::code(source, &step.rules)
            }
            Program::Survey => pool.structure::<TileReport>().unrolled(wgsl!("survey"), planes),
            Program::Transfer => pool.structure::<Transfer>().unrolled(wgsl!("transfer"), planes),
            Program::Link => pool.structure::<Link>().code(wgsl!("link")),
            Program::Copy { other_parts, other_planes } => pool
                .code(&self.accessors("other", "other_pool", other_parts, other_planes))
                .code(wgsl!("copy")),
            Program::Soup => pool.structure::<SoupSpan>().unrolled(wgsl!("soup"), planes),
            Program::Summarise { contrast, has_loans } => {
                with_tally(pool, contrast, has_loans).code(wgsl!("stale")).code(wgsl!("summarise"))
            }
            Program::Field { contrast, has_loans, remembers } => {
                with_texels(with_directory(with_tally(pool, contrast, has_loans)), remembers)
                    .code(wgsl!("field"))
            }
            Program::SummariseTints { has_loans } => with_tally(pool, None, has_loans)
                .code(wgsl!("colours"))
                .code(wgsl!("stale"))
                .code(wgsl!("summarise_tints")),
            Program::TintedField { has_loans } => with_directory(with_tally(pool, None, has_loans))
                .constant("TOTALS", TINT_TOTALS)
                .code(wgsl!("colours"))
                .code(wgsl!("tinted_field")),
        }
    }
}

fn with_directory(source: Source) -> Source {
    with_density(source).code(wgsl!("directory"))
}

fn with_jobs(source: Source, workgroup: u32) -> Source {
    source
        .constant("WORKGROUP", workgroup)
        .structure::<TileWindow>()
        .structure::<Pass>()
        .structure::<Job>()
        .structure::<JobCounts>()
        .atomic_structure::<JobCounts>()
        .code(wgsl!("jobs"))
}

fn with_tally(source: Source, contrast: Option<Contrast>, has_loans: bool) -> Source {
    source
        .constant("CONTRAST", contrast.is_some())
        .constant("MARK_DEAD", contrast == Some(Contrast::Twin))
        .constant("LOANS", has_loans)
        .code(wgsl!("tally"))
}

impl TileShader {
    /// Writes the functions `load_NAME` and `store_NAME`, and declares their textures `NAME_in` and
    /// `NAME_out`. WGSL has no portable array of textures, so an atlas in several parts needs a
    /// chain of tests. The planes of a slot take consecutive places.
    fn accessors(&self, name: &str, shape: &str, parts: u32, planes: u32) -> String {
        let (readable, level) = if self.samples_cells {
            ("texture_2d<u32>", ", 0")
        } else {
            ("texture_storage_2d<rgba32uint, read>", "")
        };
        let mut locate = format!("var at = texel({shape}.column_bits, place, row);");
        if parts > 1 {
            locate += &format!("let part = at.y >> {shape}.part_bits;");
            locate += &format!("at.y -= part << {shape}.part_bits;");
        }
        let [mut text, mut loads, mut stores] = [const { String::new() }; 3];
        for part in 0..parts {
            let test = if part + 1 < parts { format!("if part == {part}u") } else { String::new() };
            text += &format!(
                "@bound var {name}_in_{part}: {readable};
                 @bound var {name}_out_{part}: texture_storage_2d<rgba32uint, write>;\n"
            );
            loads += &format!("{test} {{ return textureLoad({name}_in_{part}, at{level}); }}");
            stores += &format!("{test} {{ textureStore({name}_out_{part}, at, cells); return; }}");
        }
        let each_plane = |line: &str| {
            let plane = |plane: u32| line.replace("$i", &format!("{plane}u"));
            String::from_iter((0..planes.min(self.planes)).map(plane))
        };
        let place = format!("slot * {planes}u + $i, row");
        let row_loads = each_plane(&format!("cells[$i] = load_{name}_plane({place});"));
        let row_stores = each_plane(&format!("store_{name}_plane({place}, cells[$i]);"));
        text + &format!(
            "fn load_{name}_plane(place: u32, row: u32) -> vec4u {{ {locate} {loads} }}
             fn store_{name}_plane(place: u32, row: u32, cells: vec4u) {{ {locate} {stores} }}
             fn load_{name}(slot: u32, row: u32) -> Row {{ var cells: Row; {row_loads} return cells; }}
             fn store_{name}(slot: u32, row: u32, cells: Row) {{ {row_stores} }}\n"
        )
    }
}
