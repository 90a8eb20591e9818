//! The tile pool's shaders, and the structs and constants that they share with the host.

use super::atlas::{LINE, STACKED, WOVEN};
use super::laws;
use super::layout::{HALO, LOAN, SEAM, TILE_HEIGHT, TILE_WIDTH};
use crate::engine::Contrast;
use crate::engine::texels::{with_density, with_texels};
use crate::gpu::{Shader, Source, shared_struct, wgsl};
use crate::life::geometry::Twist;
use crate::life::rule::Rule;

/// Invocations in a workgroup, in every kernel but those that step or take a whole tile.
pub(super) const GROUP: u32 = 64;

/// Invocations in one row of a dispatch over all slots.
const WIDEST_DISPATCH: u32 = 1 << 21;

/// The words of a directory entry that holds the totals of a tinted field.
pub(super) const TINT_TOTALS: u32 = 5;

pub(super) fn groups_for(invocations: u32) -> [u32; 2] {
    let invocations = invocations.max(1);
    [invocations.min(WIDEST_DISPATCH).div_ceil(GROUP), invocations.div_ceil(WIDEST_DISPATCH)]
}

shared_struct! {
    pub(super) struct PoolShape {
        /// In cells; 0 is unbounded.
        pub size: [u32; 2],
        pub shift: [i32; 2],
        pub last_tile: [i32; 2],
        /// The cells that the last tile has borrowed.
        pub loan: [u32; 2],
        pub column_bits: u32,
        /// The log2 of the height of each of the atlas's textures, if it has several.
        pub part_bits: u32,
        /// A [`Twist`], or 0.
        pub twist: u32,
        /// The tiles on the seam are not woken by all their neighbours, so they never sleep.
        pub has_restless_seam: u32,
    }
}

shared_struct! {
    pub(super) struct Tile {
        /// Slots, by 3 * row + column. So entry 4 is the tile itself, and 0 there marks a free slot.
        pub near: [u32; 9],
        pub shape: u32,
        pub position: [i32; 2],
    }
}

shared_struct! {
    /// For one tile of one texture. Bit b stands for rows 4b..4b+4.
    pub(super) struct RowMasks {
        /// A row whose bit is clear has the same input as one pass ago, so both textures already
        /// hold its output.
        wake: u32,
        /// A row whose bit is clear is empty.
        live: u32,
        /// A row whose bit is clear was left as it was by the pass that wrote this texture.
        changed: u32,
    }
}

shared_struct! {
    pub(super) struct Job {
        slot: u32,
        /// first | end << 8
        rows: u32,
    }
}

shared_struct! {
    pub(super) struct JobCounts {
        /// The size of the indirect dispatch.
        pub groups: [u32; 3],
        pub total: u32,
        pub in_bin: [[u32; 4]; 2],
        /// How many passes were planned before this one.
        pub passes: u32,
        pub padding: [u32; 3],
    }
}

shared_struct! {
    pub(super) struct Pass {
        pub slots: u32,
        pub stamp: u32,
        pub wakes_all: u32,
        /// The two textures may differ in rows that the last pass did not change.
        pub stores_all: u32,
        /// The most in one job.
        pub rows: u32,
        /// Whether the list has room for a tile's job to be split at a gap.
        pub may_split: u32,
        /// The jobs that a pair of bins has room for, and whether there are two pairs and not four.
        pub stretch: u32,
        pub merges_bins: u32,
        pub part: u32,
        pub parts: u32,
    }
}

shared_struct! {
    /// The slots, or the entries of a list, that a dispatch covers.
    pub(super) struct Span {
        pub first: u32,
        pub end: u32,
        /// The number of the state being written, or of the last one that was read.
        pub stamp: u32,
        pub takes_all: u32,
    }
}

shared_struct! {
    pub(super) struct SoupSpan {
        pub size: [u32; 2],
        pub seed: [u32; 2],
        pub threshold: u32,
        pub is_full: u32,
        /// The cells get any state up to this.
        pub highest_state: u32,
        pub padding: u32,
        pub first: u32,
        pub stamp: u32,
    }
}

shared_struct! {
    pub(super) struct Link {
        pub tile: Tile,
        pub slot: u32,
        pub is_new: u32,
    }
}

shared_struct! {
    pub(super) struct Transfer {
        pub slot: u32,
        pub live: u32,
    }
}

shared_struct! {
    pub(super) struct Report {
        pub slot: u32,
        pub population: u32,
        /// A byte each: first column, first row, last column, last row.
        pub bounds: u32,
        pub hash_low: u32,
        pub hash_high: u32,
    }
}

/// What one pass computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub generations: u32,
    /// The rules of the pass's even and odd stages.
    pub rules: [Rule; 2],
}

impl Step {
    /// How far a change wakes rows. Half a pass wakes enough for a whole one to follow.
    pub fn reach(self) -> u32 {
        if 2 * self.generations == HALO { HALO } else { self.lag() }
    }

    /// How far it sees.
    pub fn lag(self) -> u32 {
        self.generations * self.rules[0].range()
    }

    /// Whether rows that `self` left asleep may stay so through `next`.
    pub fn lets_sleep(self, next: Self) -> bool {
        self.rules == next.rules && [self.lag(), self.reach()].contains(&next.lag())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Program {
    Plan { workgroup: u32 },
    Advance { step: Step, workgroup: u32, claims_jobs: bool, has_walls: bool, is_seam: bool },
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

#[derive(Clone, Copy, Debug)]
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
            .constant("WOVEN", WOVEN)
            .constant("STACKED", STACKED)
            .constant("GROUP", GROUP)
            .constant("WIDEST_DISPATCH", WIDEST_DISPATCH)
            .structure::<PoolShape>()
            .structure::<Tile>()
            .structure::<Span>()
            .structure::<RowMasks>()
            .atomic_structure::<RowMasks>()
            .unrolled(wgsl!("pool"), planes)
            .code(&self.accessors("cells", "pool", self.parts, planes))
            .code(&self.accessors("spare", "pool", self.parts, planes));
        match self.program {
            Program::Plan { workgroup } => with_jobs(pool, workgroup).code(wgsl!("plan")),
            Program::Advance { step, workgroup, claims_jobs, has_walls, is_seam } => {
                let keeps_empty = step.rules.iter().all(|rule| !rule.stirs_empty_space());
                let source = with_jobs(pool, workgroup)
                    .constant("GENS", step.generations)
                    .constant("LAG", step.lag() as i32)
                    .constant("SEAM_JOBS", laws::seam_jobs(step.rules[0]))
                    .constant("REACH", step.reach())
                    .constant("WALLS", has_walls)
                    .constant("CLAIMS_JOBS", claims_jobs)
                    .constant("ACROSS_SEAM", is_seam)
                    .constant("KLEIN_ROWS", Twist::KleinRows as u32)
                    .constant("KLEIN_COLUMNS", Twist::KleinColumns as u32)
                    .constant("SPHERE", Twist::Sphere as u32)
                    .constant("SKIPS_EMPTY_ROWS", keeps_empty && !is_seam)
                    .code(wgsl!("seam"))
                    .code(wgsl!("site"));
                laws::code(source, step.rules).code(wgsl!("advance"))
            }
            Program::Survey => pool.structure::<Report>().unrolled(wgsl!("survey"), planes),
            Program::Transfer => pool.structure::<Transfer>().unrolled(wgsl!("transfer"), planes),
            Program::Link => pool.structure::<Link>().code(wgsl!("link")),
            Program::Copy { other_parts, other_planes } => pool
                .code(&self.accessors("other", "other_pool", other_parts, other_planes))
                .code(wgsl!("copy")),
            Program::Soup => pool.structure::<SoupSpan>().unrolled(wgsl!("soup"), planes),
            Program::Summarise { contrast, has_loans } => {
                with_tally(pool, contrast, has_loans).code(wgsl!("summarise"))
            }
            Program::Field { contrast, has_loans, remembers } => {
                with_texels(with_directory(with_tally(pool, contrast, has_loans)), remembers)
                    .code(wgsl!("field"))
            }
            Program::SummariseTints { has_loans } => with_tally(pool, None, has_loans)
                .code(wgsl!("colours"))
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
    /// `load_NAME` and `store_NAME`, and their textures `NAME_in` and `NAME_out`. WGSL has no
    /// portable array of textures, so an atlas in several parts is a chain of tests. A slot's
    /// `planes` take places that follow each other.
    fn accessors(&self, name: &str, shape: &str, parts: u32, planes: u32) -> String {
        let (readable, level) = match self.samples_cells {
            true => ("texture_2d<u32>", ", 0"),
            false => ("texture_storage_2d<rgba32uint, read>", ""),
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
