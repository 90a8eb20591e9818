//! Generates what a rule adds to the stepping kernel: its WGSL, its lookup table and the length of
//! its passes.

mod circuits;
mod ranged;
mod sums;
mod table;

pub(super) use sums::{MAX_RUNS, most_runs};

use super::layout::HALO;
use crate::gpu::{Gpu, Source, Texture, wgsl};
use crate::life::geometry::Grid;
use crate::life::rule::{Family, Lookups, Rule, RuleKind};

/// The most operations in all the stages of a pass. More would spill registers, and compile slowly.
const MAX_OPERATIONS: u32 = 420;

const LOOKUP_WIDTH: usize = 4096;

/// Returns the most generations that one pass of this rule may advance, under any tuning.
pub(super) fn max_pass_length(rule: &Rule) -> u32 {
    if rule.family() == Family::LifeLike {
        return HALO;
    }
    let within_limits =
        |operations: u32| (MAX_OPERATIONS / operations.max(1)).min(HALO / rule.planes());
    if let Some(circuit) = rule.table_circuit() {
        return within_limits(circuit.operations()).max(1);
    }
    rule.circuit().map_or(1, |circuit| within_limits(circuit.operations()).max(2))
}

/// Returns the number of jobs that a tile on the seam is cut into. A wide neighbourhood loops many
/// times for each row, and Mesa's software driver ends an invocation's loops after 65,535
/// iterations.
pub(super) fn seam_jobs(rule: &Rule) -> u32 {
    if rule.range() > 1 { 8 } else { 1 }
}

/// Says whether the rule's kernel takes a whole tile in each workgroup, and has no use for jobs.
pub(super) fn takes_whole_tiles(rule: &Rule) -> bool {
    rule.ranged().is_some_and(sums::is_needed)
}

/// Adds the rule's WGSL to `source`. `rules` are those of a pass's even and odd stages.
pub(super) fn code(source: Source, rules: &[Rule; 2]) -> Source {
    let planes = rules[0].planes();
    let states = u32::from(rules[0].states());
    let source = source.constant("LOOKUP_WIDTH", LOOKUP_WIDTH as u32).code(wgsl!("lookup"));
    let counting =
        |source: Source| source.constant("STATES", states).unrolled(wgsl!("counting"), planes);
    let source = match rules[0].kind() {
        RuleKind::Ranged(kind) if sums::is_needed(&kind) => {
            return sums::code(counting(source), &kind);
        }
        RuleKind::Block(_) => counting(source)
            .code(wgsl!("generations"))
            .code(wgsl!("block"))
            .code(&circuits::block_function("even_rule", &rules[0]))
            .code(&circuits::block_function("odd_rule", &rules[1])),
        RuleKind::Ranged(kind) => ranged::code(counting(source), &kind),
        RuleKind::Table(_) if let Some(circuit) = rules[0].table_circuit() => source
            .code(wgsl!("generations"))
            .code(wgsl!("table_circuit"))
            .code(&circuits::table_function(circuit)),
        RuleKind::Table(tree) => {
            source.unrolled(wgsl!("table"), planes).code(&table::function(&tree))
        }
    };
    source.code(wgsl!("site")).code(wgsl!("advance"))
}

/// Makes the tables that the generated code reads with `entry_at`. There is one for even generations
/// and one for odd, if the rule alternates.
pub(super) fn lookups(gpu: &Gpu, rule: &Rule, grid: Grid) -> Vec<Texture> {
    let generations = 0..1 + u64::from(rule.alternates_background());
    generations.map(|generation| lookup(gpu, &rule.on_stored_cells(grid, generation))).collect()
}

fn lookup(gpu: &Gpu, rule: &Rule) -> Texture {
    let mut entries = match rule.kind() {
        RuleKind::Ranged(kind) if sums::is_needed(&kind) => sums::entries(&kind),
        RuleKind::Ranged(kind) => ranged::columns(&kind),
        RuleKind::Table(tree) if rule.table_circuit().is_none() => Lookups::of(&tree).entries,
        RuleKind::Block(_) | RuleKind::Table(_) => vec![0],
    };
    let width = entries.len().min(LOOKUP_WIDTH);
    let height = entries.len().div_ceil(LOOKUP_WIDTH);
    entries.resize(width * height, 0);
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let size = [width as u32, height as u32];
    let texture = gpu.texture("lookup", size, wgpu::TextureFormat::R32Uint, usage);
    texture.fill(&entries);
    texture
}
