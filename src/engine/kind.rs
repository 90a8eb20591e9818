//! The list of engines. This is the only file outside an engine's own folder that names it.

use super::interface::{EngineInfo, Source};
use super::{gpu, hashlife};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use serde::Serialize;
use std::cmp::Reverse;

/// A way of computing generations. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// Compute shaders. They run every rule and grid, and are the fastest on chaotic boards.
    Gpu,
    /// HashLife, on the CPU. It runs rules with two states on a 3x3 block, on the plane, and is the
    /// fastest on regular patterns.
    HashLife,
}

impl EngineKind {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Gpu, Self::HashLife];

    pub(super) const fn info(self) -> &'static EngineInfo {
        match self {
            Self::Gpu => &gpu::INFO,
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

    /// Says whether this engine can run `rule` on `grid`.
    pub fn runs(self, rule: &Rule, grid: Grid) -> bool {
        (self.info().check)(rule, grid).is_ok()
    }

    /// If this engine cannot run `rule` on `grid`, returns the words that complete "it runs only".
    pub(crate) fn limitation(self, rule: &Rule, grid: Grid) -> Option<String> {
        (self.info().check)(rule, grid).err()
    }

    /// Lists the engines that can run `source`, starting with the one that is likely to be fastest.
    pub(crate) fn ranked_for(source: Source<'_>) -> Vec<Self> {
        let mut kinds = Self::able_to_run(source.rule(), source.grid());
        kinds.sort_by_cached_key(|kind| Reverse((kind.info().suitability)(source.form())));
        kinds
    }

    pub(super) fn able_to_run(rule: &Rule, grid: Grid) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|kind| kind.runs(rule, grid)).collect()
    }
}
