//! The list of engines. This is the only file outside an engine's own folder that names it.

use super::interface::EngineInfo;
use super::{cpu, gpu, hashlife};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use serde::Serialize;

/// A way of computing generations. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// Compute shaders. They run every family of rules on every grid, and are the fastest on large chaotic
    /// boards.
    Gpu,
    /// Vector instructions on all the processor's cores. They run every rule but tables with more
    /// than two states, on any grid that is not twisted, and are the fastest on small boards and where there is no GPU.
    Cpu,
    /// HashLife, on the CPU. It runs every rule on a 3x3 block, on the plane, and is the fastest on
    /// regular patterns.
    HashLife,
}

impl EngineKind {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Gpu, Self::Cpu, Self::HashLife];

    pub(super) const fn info(self) -> &'static EngineInfo {
        match self {
            Self::Gpu => &gpu::INFO,
            Self::Cpu => &cpu::INFO,
            Self::HashLife => &hashlife::INFO,
        }
    }

    /// Returns the name that `--engine` takes, such as `hashlife`.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// Returns the name to show to people, such as `HashLife`.
    pub const fn title(self) -> &'static str {
        self.info().title
    }

    pub(crate) const fn needs_gpu(self) -> bool {
        self.info().needs_gpu
    }

    /// Says whether the engine computes each generation in turn, in the host's memory.
    pub(crate) const fn steps_on_host(self) -> bool {
        !self.needs_gpu() && self.has_top_speed()
    }

    /// Says whether there is a limit to the generations a second that this engine can compute.
    pub(crate) const fn has_top_speed(self) -> bool {
        self.info().max_rate.is_finite()
    }

    /// Says whether this engine can run `rule` on `grid`.
    pub fn runs(self, rule: &Rule, grid: Grid) -> bool {
        (self.info().check)(rule, grid).is_ok()
    }

    /// If this engine cannot run `rule` on `grid`, returns the words that complete "it runs only".
    pub(crate) fn limitation(self, rule: &Rule, grid: Grid) -> Option<String> {
        (self.info().check)(rule, grid).err()
    }

    pub(super) fn able_to_run(rule: &Rule, grid: Grid) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|kind| kind.runs(rule, grid)).collect()
    }
}
